import openpyxl
import pytest

from nlplab_gui import core as nlp
from tests.core.corpus.file_writers import paragraphs, saved, xlsx_of
from tests.core.corpus.reading import read, text_of

TEXTS = ["red fox, runs far", "old hen sits still", "the fox sits down"]
ROWS = [("no", "who", "saying"), (1, "ann", TEXTS[0]), (2, "bo", TEXTS[1]), (3, "ann", TEXTS[2])]


def lines(separator, rows=ROWS):
    cells = [[f'"{cell}"' if separator in str(cell) else str(cell) for cell in row] for row in rows]
    return "".join(separator.join(row) + "\n" for row in cells)


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize(
    "rows",
    [
        ROWS,
        [("Sayings of the farm",), (), *ROWS],
        [("Sayings", "", ""), ("Exported", "2020-01-01", ""), *ROWS],
        [(), *ROWS[:2], ("", "", ""), (), *ROWS[2:], ()],
        [("", *ROWS[0][1:]), *ROWS[1:]],
        [(*row, "") for row in ROWS],
        ROWS[1:],
        [row[1:] for row in ROWS[1:]],
        [("text",), *((text,) for text in TEXTS)],
        [(text,) for text in TEXTS],
    ],
    ids="clean title titles empty-rows index trailing no-header labels-only one-column bare".split(),  # noqa: SIM905
)
def test_tables_as_people_save_them(tmp_path, rows, separator):
    assert paragraphs(text_of(tmp_path, "a.csv", lines(separator, rows))) == TEXTS


@pytest.mark.parametrize("header", ["", "text\n"])
def test_the_commas_of_prose_do_not_make_columns(tmp_path, header):
    prose = ["Well, I never", "Yes, you did", "No, not once"]
    assert paragraphs(text_of(tmp_path, "a.csv", header + "\n".join(prose))) == prose


@pytest.mark.parametrize(
    ("name", "content"),
    [("a.csv", lines(";")), ("a.xlsx", xlsx_of(A=[("Title",), (), *ROWS]))],
    ids=["csv", "xlsx"],
)
def test_columns_are_offered_and_can_be_chosen(tmp_path, name, content):
    [document] = read(tmp_path, name, content)
    assert document.columns == ROWS[0]
    assert "“saying”" in document.note
    assert text_of(tmp_path, name, content, text_column=" WHO").split() == ["ann", "bo", "ann"]
    labelled = read(tmp_path, name, content, label_column="who")
    assert {each.label: paragraphs(each.utf8.decode()) for each in labelled} == {
        "ann": [TEXTS[0], TEXTS[2]],
        "bo": [TEXTS[1]],
    }
    with pytest.raises(nlp.LabError, match=r"no column “body”. Choose one of: no, who, saying"):
        read(tmp_path, name, content, text_column="body")


def test_words_win_over_longer_addresses(tmp_path):
    table = "link,remark\nhttp://example.org/a/very/long/address,red fox\nhttp://example.org/b,老母鸡\n"
    assert paragraphs(text_of(tmp_path, "a.csv", table)) == ["red fox", "老母鸡"]


def test_a_huge_cell_and_a_cell_of_several_lines(tmp_path):
    table = f'id,text\n1,{"word " * 40_000}\n2,"two\n""quoted"" lines"\n'
    assert paragraphs(text_of(tmp_path, "a.csv", table)) == [
        ("word " * 40_000).strip(),
        'two\n"quoted" lines',
    ]


@pytest.mark.parametrize("rest", ["3,old hen\n", '3,"old hen"\n'])
def test_an_unclosed_quote_names_its_line(tmp_path, rest):
    with pytest.raises(nlp.LabError, match="row at line 3"):
        read(tmp_path, "a.csv", f'id,text\n1,red fox\n2,"runs far\n{rest}')


def test_a_row_with_too_many_cells_names_its_line(tmp_path):
    with pytest.raises(nlp.LabError, match="Line 3 has 3 cells"):
        read(tmp_path, "a.csv", "id,text\n1,red fox\n2,runs, far\n3,old hen\n")


@pytest.mark.parametrize("texts", [['"Run," she said', "old hen"], ['"open here', "red fox", 'closed here"']])
def test_quotation_marks_in_unquoted_tsv_are_text(tmp_path, texts):
    table = "id\ttext\n" + "".join(f"{number}\t{text}\n" for number, text in enumerate(texts))
    assert paragraphs(text_of(tmp_path, "a.tsv", table)) == texts


def test_like_sheets_are_documents_and_a_sheet_of_notes_is_not(tmp_path):
    documents = read(
        tmp_path, "a.xlsx", xlsx_of(Notes=[("Exported today",)], First=ROWS, Blank=[], Second=ROWS[:2])
    )
    assert [document.name for document in documents] == ["a.xlsx: First", "a.xlsx: Second"]


def test_a_table_with_only_a_header_is_empty(tmp_path):
    with pytest.raises(nlp.LabError, match="empty"):
        read(tmp_path, "a.csv", "id,text\n")


def test_a_stray_cell_in_the_far_corner_is_refused_but_stray_formatting_is_not(tmp_path):
    book = openpyxl.Workbook()
    book.active["A1"] = "red fox"
    book.active["XFD1048576"].number_format = "0.00"
    assert text_of(tmp_path, "a.xlsx", saved(book)).strip() == "red fox"
    book.active["XFD1048576"] = "x"
    with pytest.raises(nlp.LabError, match="1,048,576 rows and 16,384 columns"):
        read(tmp_path, "a.xlsx", saved(book))


@pytest.mark.parametrize("table", ["id,author,text\n1,Ann,\n2,Bob,\n", "id,author,text\n"])
def test_an_empty_text_column_is_named_and_no_other_is_read_instead(tmp_path, table):
    with pytest.raises(nlp.LabError, match="column “text” is empty"):
        read(tmp_path, "a.csv", table)

import docx
import pytest

from nlplab_gui import core as nlp
from tests.core.corpus.file_writers import docx_of, epub_of, paragraphs, pdf_of, saved
from tests.core.corpus.reading import read, text_of


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("<p><b>R</b>ed</p><p>fox<br>runs</p><script>x</script>", ["Red", "fox\nruns"]),
        ("<table><tr><td>red<td>fox</table><ul><li>old<li>hen</ul>", ["red", "fox", "old", "hen"]),
        ("<title>x</title><style>x</style><!-- x --><p hidden>x<b hidden>x</b></p>caf&eacute;", ["café"]),
        ("<p>red\n\n   fox<br>\n  runs</p><pre>old\nhen</pre>", ["red fox\nruns", "old\nhen"]),
        ("<p>图书\n  馆<ruby>里<rt>li</rt></ruby> 读</p>", ["图书馆里 读"]),
        ("<div>red<p>fox</p>runs</div>", ["red", "fox", "runs"]),
        ("<body style='display:none'>red</body>", ["red"]),
        pytest.param("<font>" * 3000 + "red", ["red"], id="deep"),
    ],
)
def test_html_reads_as_a_browser_shows_it(tmp_path, html, expected):
    assert paragraphs(text_of(tmp_path, "a.HTML", html)) == expected


def test_html_in_a_declared_encoding(tmp_path):
    page = '<meta charset="gb2312"><p>他在喝茶</p>'.encode("gbk")
    assert text_of(tmp_path, "a.htm", page).strip() == "他在喝茶"


def test_markdown_loses_its_markup_and_keeps_its_lines(tmp_path):
    source = (
        "---\ntags: x\n---\n# **R**ed\nthe [fox](http://example.org/x)\nruns ![x](x.png)\n\na|b\n-|-\nc|d\n"
    )
    assert paragraphs(text_of(tmp_path, "a.md", source)) == ["Red", "the fox\nruns", "a", "b", "c", "d"]


def test_docx_joins_runs_and_parts_cells(tmp_path):
    document = docx.Document()
    paragraph = document.add_paragraph()
    paragraph.add_run("R").bold = True
    paragraph.add_run("ed\told")
    for cell, word in zip(document.add_table(1, 2).rows[0].cells, ["fox", "runs"], strict=True):
        cell.text = word
    assert paragraphs(text_of(tmp_path, "a.docx", saved(document))) == ["Red old", "fox", "runs"]


def test_docx_accepts_tracked_changes_and_reads_a_text_box_once(tmp_path):
    box = "<txbxContent><p><r><t>box</t></r></p></txbxContent>"
    body = (
        "<p><del><r><delText>old</delText></r></del><ins><r><t>new</t></r></ins><r><instrText>PAGE</instrText>"
        f"<AlternateContent><Choice>{box}</Choice><Fallback>{box}</Fallback></AlternateContent></r></p>"
    )
    assert text_of(tmp_path, "a.docx", docx_of(body)).split() == ["new", "box"]


def test_epub_follows_its_spine(tmp_path):
    assert text_of(tmp_path, "a.epub", epub_of(["one", "two", "three"])).split() == ["one", "two", "three"]


def test_a_copy_protected_epub_says_so(tmp_path):
    lock = {
        "META-INF/encryption.xml": '<encryption><CipherReference URI="book/part%200.xhtml"/></encryption>'
    }
    with pytest.raises(nlp.LabError, match="copy-protected"):
        read(tmp_path, "a.epub", epub_of(["one"], **lock))


def test_pdf_typography_is_undone(tmp_path):
    pdf = pdf_of([["the gar-", "den has a ﬁsh and a pump-"], ["kin，too"]])
    assert text_of(tmp_path, "a.pdf", pdf).split() == [
        "the",
        "garden",
        "has",
        "a",
        "fish",
        "and",
        "a",
        "pumpkin，too",
    ]


def test_pdf_pages_without_text_are_noted(tmp_path):
    [document] = read(tmp_path, "a.pdf", pdf_of([["red fox"], []]))
    assert document.note == "No text on 1 of 2 pages."


@pytest.mark.parametrize("name", ["a.docx", "a.epub", "a.pdf", "a.xlsx", "a.zip", "a.gz"])
def test_a_file_that_is_not_what_its_name_says(tmp_path, name):
    with pytest.raises(nlp.LabError, match=f"{name}. It is damaged"):
        read(tmp_path, name, "just some words")

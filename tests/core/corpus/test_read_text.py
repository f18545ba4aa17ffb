import codecs

import pytest

from nlplab_gui import core as nlp
from nlplab_gui.core.corpus.read_options import ENCODINGS
from nlplab_gui.core.corpus.readers.decoding import decode
from tests.core.corpus.reading import read, text_of

BOOK = "Chapter 1\n\nThe noise was produced by a fox.\n"
NEW = (
    "The Project Gutenberg eBook of Foxes\n\nTitle: Foxes\n\n"
    "*** START OF THE PROJECT GUTENBERG EBOOK FOXES ***\n\n{}\n"
    "*** END OF THE PROJECT GUTENBERG EBOOK FOXES ***\n\nProject Gutenberg is a trademark.\n"
)
MIDDLE = (
    "Project Gutenberg's Foxes\n***START OF THIS PROJECT GUTENBERG EBOOK FOXES\nAND HENS***\n\n\n"
    "Produced by volunteers\nand proofreaders\n\n{}\nEnd of Project Gutenberg’s Foxes\n\n"
    "*** END OF THIS PROJECT GUTENBERG EBOOK FOXES ***\nDonations\n"
)
OLD = (
    "The Project Gutenberg Etext of Foxes\n***START**THE SMALL PRINT!**FOR PUBLIC DOMAIN ETEXTS**START***\n"
    "Terms\n*END*THE SMALL PRINT! FOR PUBLIC DOMAIN ETEXTS*Ver.04.29.93*END*\n\n{}\n"
    "End of The Project Gutenberg Etext of\nFoxes\n"
)
FOOTER_ONLY = "{}\nEnd of the Project Gutenberg EBook of Foxes\n"


@pytest.mark.parametrize(
    ("text", "encoding", "shown"),
    [
        ("café isn’t red", "utf-8-sig", "utf-8"),
        ("café isn’t red", "utf-16", "utf-16"),
        ("café isn’t red", "utf-16-be", "utf-16-be"),
        ("café isn’t red", "utf-32", "utf-32"),
        ("café isn’t red", "cp1252", "cp1252"),
        ("plain words", "ascii", "ascii"),
        ("他在喆园喝茶", "gbk", "gb18030"),
        ("我們喜歡在圖書館裡讀書，你呢？", "big5", "big5hkscs"),
        ("Мы любим читать книги в библиотеке.", "cp1251", "cp1251"),
        pytest.param("the red fox runs\n" * 30_000 + "café", "cp1252", "cp1252", id="late cp1252"),
        pytest.param("the red fox runs\n" * 30_000 + "café", "utf-8", "utf-8", id="late utf-8"),
    ],
)
def test_encodings_give_the_same_text(tmp_path, text, encoding, shown):
    [document] = read(tmp_path, "a.txt", text.encode(encoding))
    assert (document.utf8.decode(), document.encoding) == (text, shown)


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_every_offered_encoding_can_be_chosen(encoding):
    decoded = decode("red fox".encode(encoding), encoding)
    assert (decoded.utf8.decode(), decoded.encoding) == ("red fox", encoding)


def test_a_chosen_encoding_overrules_detection():
    assert decode("café".encode("mac-roman"), "MacRoman").utf8.decode() == "café"
    assert decode(codecs.BOM_UTF8 + b"fox", "utf-8").utf8.decode() == "fox"


def test_a_wrong_encoding_names_the_file_and_line(tmp_path):
    with pytest.raises(nlp.LabError, match=r"a\.txt\. Line 2 is not valid UTF-8"):
        read(tmp_path, "a.txt", "red\ncafé".encode("cp1252"), encoding="utf-8")


@pytest.mark.parametrize("name", ["klingon", "base64"])
def test_an_unknown_encoding_is_refused(name):
    with pytest.raises(nlp.LabError, match=f"no encoding called “{name}”"):
        decode(b"fox", name)


@pytest.mark.parametrize("end", ["\r\n", "\r"])
def test_line_ends_become_newlines_across_pieces(end):
    text = "ab\n" * 800_000
    assert decode(text.replace("\n", end).encode()).utf8.decode() == text


@pytest.mark.parametrize("edition", [NEW, MIDDLE, OLD, FOOTER_ONLY], ids=["new", "middle", "old", "footer"])
def test_gutenberg_boilerplate_is_left_out_with_a_note(tmp_path, edition):
    [document] = read(tmp_path, "a.txt", edition.format(BOOK).replace("\n", "\r\n"))
    assert document.utf8.decode().strip() == BOOK.strip()
    assert "Project Gutenberg" in document.note
    assert text_of(tmp_path, "a.txt", edition.format(BOOK), keep_boilerplate=True) == edition.format(BOOK)


def test_books_joined_in_one_file_are_all_kept(tmp_path):
    joined = NEW.format("one") + OLD.format("two") + MIDDLE.format("three")
    assert text_of(tmp_path, "a.txt", joined).split() == ["one", "two", "three"]


def test_a_long_text_after_a_footer_is_not_taken_for_the_licence(tmp_path):
    assert text_of(tmp_path, "a.txt", NEW.format("one") + "hen " * 20_000).count("hen") == 20_000


def test_a_text_about_gutenberg_is_untouched(tmp_path):
    essay = "Produced by a press.\n\nThe start of Project Gutenberg was in 1971.\n"
    [document] = read(tmp_path, "a.txt", essay)
    assert (document.utf8.decode(), document.note) == (essay, "")


def test_a_file_cut_off_inside_its_last_character_names_the_line():
    with pytest.raises(nlp.LabError, match="Line 50,001 is not valid UTF-8"):
        decode(("他在喝茶\n" * 50_000 + "茶").encode()[:-1])

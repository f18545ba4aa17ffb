"""EPUB and DOCX, which are both XML in a zip."""

import io
import posixpath
import re
import zipfile
from collections.abc import Iterable
from urllib.parse import unquote
from xml.etree import ElementTree

from nlplab_gui.core.corpus.readers.decoding import decode
from nlplab_gui.core.corpus.readers.limit import check_size
from nlplab_gui.core.corpus.readers.markup import html_text
from nlplab_gui.core.errors import LabError
from nlplab_gui.core.progress import report

_WORD_PARTS = re.compile(r"word/(document\d*|endnotes|footnotes)\.xml")
_WORD_BREAKS = {"p": "\n\n", "br": "\n", "cr": "\n", "tab": " ", "ptab": " ", "noBreakHyphen": "-"}
# Settings, second copies of text boxes and of moved text, and pronunciation guides.
_WORD_UNSEEN = frozenset({"pPr", "Fallback", "moveFrom", "del", "rt"})


def check_parts(archive: zipfile.ZipFile, names: Iterable[str]) -> None:
    check_size(sum(archive.getinfo(name).file_size for name in names))


def epub_text(data: bytes) -> bytes:
    with zipfile.ZipFile(io.BytesIO(data)) as book:
        chapters = _chapters(book)
        check_parts(book, chapters)
        if "META-INF/encryption.xml" in book.namelist():
            locked = _elements(book, "META-INF/encryption.xml", "CipherReference")
            if {unquote(part["URI"]) for part in locked} & set(chapters):
                raise LabError("It is copy-protected. Use an edition without DRM.")
        return b"".join(html_text(decode(book.read(chapter)).utf8) for chapter in chapters)


def _elements(book: zipfile.ZipFile, name: str, tag: str) -> list[dict[str, str]]:
    check_parts(book, [name])
    return [element.attrib for element in ElementTree.fromstring(book.read(name)).iterfind(f".//{{*}}{tag}")]


def _chapters(book: zipfile.ZipFile) -> list[str]:
    """The pages in reading order, less the table of contents."""
    package = _elements(book, "META-INF/container.xml", "rootfile")[0]["full-path"]
    pages = {
        item["id"]: posixpath.normpath(posixpath.join(posixpath.dirname(package), unquote(item["href"])))
        for item in _elements(book, package, "item")
        if "html" in item.get("media-type", "html") and "nav" not in item.get("properties", "").split()
    }
    return [pages[entry["idref"]] for entry in _elements(book, package, "itemref") if entry["idref"] in pages]


class _WordText:
    """A parser target that keeps the text and builds no tree, so that memory follows the text's size."""

    def __init__(self) -> None:
        self.utf8 = io.BytesIO()
        self._unseen_depth = 0
        self._is_text = False

    def start(self, tag: str, _attributes: dict[str, str]) -> None:
        name = tag.rpartition("}")[2]
        self._unseen_depth += name in _WORD_UNSEEN
        self._is_text = name == "t"
        if name == "txbxContent":
            self.utf8.write(b"\n\n")

    def end(self, tag: str) -> None:
        name = tag.rpartition("}")[2]
        self._unseen_depth -= name in _WORD_UNSEEN
        self._is_text = False
        if name in _WORD_BREAKS and not self._unseen_depth:
            self.utf8.write(_WORD_BREAKS[name].encode())

    def data(self, text: str) -> None:
        if self._is_text and not self._unseen_depth:
            self.utf8.write(text.encode())


def docx_text(data: bytes) -> bytes:
    """The body with its tables and text boxes, then the notes. Tracked changes count as accepted."""
    text = _WordText()
    with zipfile.ZipFile(io.BytesIO(data)) as document:
        parts = sorted(filter(_WORD_PARTS.fullmatch, document.namelist()))
        if not parts:
            raise zipfile.BadZipFile
        check_parts(document, parts)
        for name in parts:
            parser = ElementTree.XMLParser(target=text)
            with document.open(name) as part:
                while piece := part.read(1 << 18):
                    report()
                    parser.feed(piece)
            parser.close()
    return text.utf8.getvalue()

"""Which reader takes which file. Each is imported only when a file needs it."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from nlplab_gui.core.corpus.documents import RawDocument, Skipped
from nlplab_gui.core.corpus.read_options import ReadOptions
from nlplab_gui.core.corpus.readers.decoding import decode

# A reader fills in a blank document, which carries the file's name and label.
Reader = Callable[[bytes, RawDocument, ReadOptions], Sequence[RawDocument | Skipped]]


def _plain(data: bytes, blank: RawDocument, options: ReadOptions) -> list[RawDocument]:
    decoded = decode(data, options.encoding)
    return [replace(blank, utf8=decoded.utf8, encoding=decoded.encoding)]


def _html(data: bytes, blank: RawDocument, options: ReadOptions) -> list[RawDocument]:
    from nlplab_gui.core.corpus.readers.markup import html_text

    return [replace(source, utf8=html_text(source.utf8)) for source in _plain(data, blank, options)]


def _markdown(data: bytes, blank: RawDocument, options: ReadOptions) -> list[RawDocument]:
    from nlplab_gui.core.corpus.readers.markup import markdown_text

    return [replace(source, utf8=markdown_text(source.utf8)) for source in _plain(data, blank, options)]


def _delimited(data: bytes, blank: RawDocument, options: ReadOptions) -> list[RawDocument]:
    from nlplab_gui.core.corpus.readers.delimited import delimited_rows
    from nlplab_gui.core.corpus.readers.tables import table_documents

    decoded = decode(data, options.encoding)
    return table_documents(delimited_rows(decoded.utf8), replace(blank, encoding=decoded.encoding), options)


def _workbook(data: bytes, blank: RawDocument, options: ReadOptions) -> list[RawDocument | Skipped]:
    from nlplab_gui.core.corpus.readers.workbooks import workbook_documents

    return workbook_documents(data, blank, options)


def _epub(data: bytes, blank: RawDocument, _options: ReadOptions) -> list[RawDocument]:
    from nlplab_gui.core.corpus.readers.ebooks import epub_text

    return [replace(blank, utf8=epub_text(data))]


def _docx(data: bytes, blank: RawDocument, _options: ReadOptions) -> list[RawDocument]:
    from nlplab_gui.core.corpus.readers.ebooks import docx_text

    return [replace(blank, utf8=docx_text(data))]


def _pdf(data: bytes, blank: RawDocument, _options: ReadOptions) -> list[RawDocument]:
    from nlplab_gui.core.corpus.readers.pdf import pdf_text

    utf8, note = pdf_text(data)
    return [replace(blank, utf8=utf8, note=note)]


# These hold pictures and fonts too, so a file's size says little about its text.
CONTAINERS: dict[str, Reader] = {".epub": _epub, ".docx": _docx, ".pdf": _pdf, ".xlsx": _workbook}
_READERS: dict[str, Reader] = {
    **CONTAINERS,
    **dict.fromkeys([".html", ".htm", ".xhtml"], _html),
    **dict.fromkeys([".md", ".markdown"], _markdown),
    **dict.fromkeys([".csv", ".tsv"], _delimited),
}

_REFUSALS = {
    ".doc .rtf .odt .pages .ppt .pptx": "This format cannot be read. Save it as DOCX, PDF or plain text.",
    ".xls .ods .numbers": "This format cannot be read. Save it as XLSX or CSV.",
    ".mobi .azw .azw3": "This format cannot be read. Convert it to EPUB.",
    ".tar .tgz .7z .rar .bz2 .xz": "This kind of archive cannot be read. Unpack it first.",
    ".zip": "It is an archive inside an archive. Unpack it first.",
    ".png .jpg .jpeg .gif .svg .webp .heic .tif .tiff .bmp .mp3 .wav .m4a .mp4 .mov .avi .mkv": (
        "It is a binary file (a picture or a recording), not text. Open a transcript instead."
    ),
    ".css .js": "It is part of a web page's code, not its text. Rename it to .txt to count it.",
}
# Why a file is passed over without being opened.
UNREADABLE = {suffix: reason for suffixes, reason in _REFUSALS.items() for suffix in suffixes.split()}


def reader_for(suffix: str) -> Reader:
    return _READERS.get(suffix, _plain)

"""The text layer of a PDF."""

import re
import threading
import unicodedata
from contextlib import closing

import pypdfium2

from nlplab_gui.core import display
from nlplab_gui.core.errors import LabError
from nlplab_gui.core.progress import report

# PDFium is not thread-safe, even across documents.
_PDFIUM = threading.Lock()
# What PDFium puts in place of a hyphen and the line end after it.
_BREAK = "\ufffe"
_HYPHEN_AT_PAGE_END = re.compile(r"-(?<=[^\W\d]-)\s*\Z")
# Ligatures, Arabic letter shapes and radicals that stand in for Han characters. Normalising
# everything would also turn Chinese punctuation into ASCII, and x² into x2.
_GLYPH_FORMS = re.compile("[\u2e80-\u2fdf\uf900-\ufdff\ufe70-\ufefc]+")


def pdf_text(data: bytes) -> tuple[bytes, str]:
    """The text, and a note on any pages that have none."""
    pages = [_tidied(page) for page in _pages(data)]
    blank = sum(page.isspace() for page in pages)
    if blank == len(pages):
        raise LabError("It has no text, only pictures of pages. Run text recognition (OCR) on it first.")
    note = f"No text on {blank:,} of {display.plural(len(pages), 'page')}." if blank else ""
    return b"".join(page.encode(errors="ignore") for page in pages), note


def _pages(data: bytes) -> list[str]:
    with _PDFIUM:
        try:
            document = pypdfium2.PdfDocument(data)
        except pypdfium2.PdfiumError as error:
            if error.err_code == pypdfium2.raw.FPDF_ERR_PASSWORD:
                raise LabError("It needs a password. Save a copy without one.") from error
            raise
        with closing(document):
            pages = []
            for number in range(len(document)):
                report(number / len(document))
                with closing(document[number]) as page, closing(page.get_textpage()) as layer:
                    pages.append(layer.get_text_range())
            return pages


def _tidied(page: str) -> str:
    page = _GLYPH_FORMS.sub(lambda forms: unicodedata.normalize("NFKC", forms[0]), page)
    page = page.replace("\r\n", "\n").replace("\r", "\n") + "\n"
    return _HYPHEN_AT_PAGE_END.sub("", page).replace(_BREAK, "")

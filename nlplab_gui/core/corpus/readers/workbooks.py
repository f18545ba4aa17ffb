"""The sheets of an XLSX file."""

import io
import re
import zipfile
from collections.abc import Iterator
from dataclasses import replace

import fastexcel

from nlplab_gui.core.corpus.documents import RawDocument, Skipped
from nlplab_gui.core.corpus.read_options import ReadOptions
from nlplab_gui.core.corpus.readers.limit import TooLarge, check_size
from nlplab_gui.core.corpus.readers.table_layout import Row
from nlplab_gui.core.corpus.readers.tables import table_documents
from nlplab_gui.core.errors import LabError
from nlplab_gui.core.progress import report

_MOST_CELLS = 50_000_000
_SHEET = re.compile(r"xl/worksheets/[^/]+\.xml")
_STATED_CORNER = re.compile(rb'<dimension ref="\w+:([A-Z]+)(\d+)"')
_FILLED_CELL = re.compile(rb'<c r="([A-Z]+)(\d+)"[^>/]*>\s*<[^/]')


def workbook_documents(data: bytes, blank: RawDocument, options: ReadOptions) -> list[RawDocument | Skipped]:
    """The sheet with the most text, and others laid out like it. Notes and summaries are named as skipped."""
    sheets = _sheets(data)
    found: list[RawDocument | Skipped] = []
    for title, rows in sheets.items():
        name = blank.name if len(sheets) == 1 else f"{blank.name}: {title}"
        try:
            found += table_documents(rows, replace(blank, name=name), options)
        except TooLarge:
            raise
        except LabError as error:
            found.append(Skipped(name, str(error)))
    tables = [item for item in found if isinstance(item, RawDocument)]
    if not tables:
        return found or [blank]
    main = max(tables, key=lambda table: len(table.utf8))
    reason = f"Its columns differ from those of {main.name}. Save the sheet as a file of its own to read it."
    return [
        item
        if isinstance(item, Skipped) or options.text_column or item.columns == main.columns
        else Skipped(item.name, reason)
        for item in found
    ]


def _sheets(data: bytes) -> dict[str, Iterator[Row]]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        check_size(sum(part.file_size for part in archive.infolist() if part.filename.endswith(".xml")))
        for name in filter(_SHEET.fullmatch, archive.namelist()):
            _check_extent(archive, name)
    try:
        book = fastexcel.read_excel(data)
        sheets = [book.load_sheet(name, header_row=None, dtypes="string") for name in book.sheet_names]
        return {
            sheet.name: enumerate(sheet.to_polars().fill_null("").iter_rows(), 1)
            for sheet in sheets
            if sheet.visible == "visible" and sheet.height
        }
    except fastexcel.FastExcelError as error:
        raise zipfile.BadZipFile from error


def _check_extent(archive: zipfile.ZipFile, name: str) -> None:
    """fastexcel lays a sheet out as a full grid, and aborts the process if one stray cell makes it vast."""
    with archive.open(name) as sheet:
        piece = sheet.read(1 << 18)
        stated = _STATED_CORNER.search(piece)
        if stated and _column_number(stated[1]) * int(stated[2]) <= _MOST_CELLS:
            return
        # The stated range also covers cells that are merely formatted.
        width = 0
        while piece:
            report()
            if cells := _FILLED_CELL.findall(piece):
                width = max(width, *map(_column_number, {column for column, _ in cells}))
                if width * (rows := int(cells[-1][1])) > _MOST_CELLS:
                    raise LabError(
                        f"A sheet spans {rows:,} rows and {width:,} columns, and the limit is "
                        f"{_MOST_CELLS:,} cells. Delete any stray cells, or save it as CSV."
                    )
            piece = sheet.read(1 << 18)


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters)))

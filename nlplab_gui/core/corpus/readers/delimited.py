"""The rows of a CSV or TSV file."""

import csv
import io
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from nlplab_gui.core.corpus.readers.table_layout import Row, has_column_name, is_number
from nlplab_gui.core.errors import LabError

# A file of one column is split on a character that no text holds.
_NO_SEPARATOR = "\x1f"
_LONGEST_CELL = 2**31 - 1


def delimited_rows(utf8: bytes) -> Iterator[Row]:
    csv.field_size_limit(_LONGEST_CELL)
    separator = _separator(utf8)
    if separator in ("\t", _NO_SEPARATOR) and _quotes_are_text(utf8, separator):
        return _rows(utf8, separator, csv.QUOTE_NONE)
    return _rows(utf8, separator)


def _lines(utf8: bytes) -> io.TextIOWrapper:
    return io.TextIOWrapper(io.BytesIO(utf8), "utf-8")


def _rows(utf8: bytes, separator: str, quoting: int = csv.QUOTE_MINIMAL) -> Iterator[Row]:
    reader = csv.reader(_lines(utf8), delimiter=separator, quoting=quoting, strict=True)  # type: ignore[arg-type]
    line = 1
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise LabError(
            f"The quotation marks in the row at line {line:,} do not pair up. "
            'Close the open one, and write a mark inside a quoted cell twice ("").'
        ) from error


def _quotes_are_text(utf8: bytes, separator: str) -> bool:
    """Programs write TSV with no quoting: every line is a row, and a cell may start with a quotation."""
    if b'"' not in utf8:
        return False
    try:
        for _, cells in _rows(utf8, separator):
            if separator == "\t" and any("\t" in cell and "\n" in cell for cell in cells):
                break
        else:
            return False
    except LabError:
        pass
    return len({line.count(separator) for line in _lines(utf8) if line.strip()}) == 1


def _separator(utf8: bytes) -> str:
    """The one that splits the first rows most evenly. `csv.Sniffer` is misled by the commas of prose."""
    evenness = {separator: _evenness(utf8, separator) for separator in "\t;,|"}
    best = max(evenness, key=evenness.__getitem__)
    is_named, share = evenness[best]
    return best if is_named or share >= 0.5 else _NO_SEPARATOR


def _evenness(utf8: bytes, separator: str) -> tuple[bool, float]:
    """Whether splitting shows a usual column name, and the share of rows with the commonest width."""
    reader = csv.reader(_lines(utf8), delimiter=separator)
    rows = list(islice((cells for cells in reader if "".join(cells).strip()), 200))
    split = [cells for cells in rows if len(cells) > 1]
    if not split:
        return False, 0
    width, times = Counter(map(len, split)).most_common(1)[0]
    is_named = has_column_name(split[0]) or any(
        len(cells) == width and has_column_name(cells) for cells in split[:10]
    )
    is_prose = separator in ",;" and all(
        cell.startswith(" ") and not is_number(cells[0]) for cells in split for cell in cells[1:]
    )
    if not is_named and (is_prose or (len(rows[0]) == 1 and has_column_name(rows[0]))):
        return False, 0
    return is_named, times / len(rows)

"""Documents from the text column of a table."""

import io
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from itertools import chain, islice

from nlplab_gui.core import display
from nlplab_gui.core.corpus.documents import RawDocument
from nlplab_gui.core.corpus.read_options import ReadOptions
from nlplab_gui.core.corpus.readers.limit import check_size
from nlplab_gui.core.corpus.readers.table_layout import Row, cell, find_layout
from nlplab_gui.core.errors import LabError
from nlplab_gui.core.progress import report


def table_documents(rows: Iterable[Row], blank: RawDocument, options: ReadOptions) -> list[RawDocument]:
    """One document, or one for each label, in which every row is a paragraph."""
    filled = (row for row in rows if any(map(str.strip, row[1])))
    first_rows = list(islice(filled, 500))
    if not first_rows:
        return [blank]
    layout = find_layout([cells for _, cells in first_rows])
    text = layout.index_of(options.text_column) if options.text_column else layout.likeliest_text
    label = layout.index_of(options.label_column) if options.label_column else None
    width = len(layout.columns)

    texts: dict[str, io.BytesIO] = defaultdict(io.BytesIO)
    size = 0
    for line, cells in chain(first_rows[layout.title_rows + layout.has_header :], filled):
        if len(cells) > width and any(map(str.strip, cells[width:])):
            raise LabError(
                f"Line {line:,} has {len(cells)} cells, but the table has {display.plural(width, 'column')}. "
                "Put quotation marks round any text that contains the separator."
            )
        if paragraph := cell(cells, text):
            size += texts["" if label is None else cell(cells, label)].write(f"{paragraph}\n\n".encode())
            check_size(size)
            report()

    if not texts:
        raise LabError(f"Its column “{layout.columns[text]}” is empty. Choose a column with text in it.")
    note = f"Text from the column “{layout.columns[text]}”."
    if layout.title_rows:
        note += f" {display.plural(layout.title_rows, 'title row')} left out."
    table = replace(blank, note=note, columns=layout.columns)
    return [
        replace(table, name=f"{blank.name}: {name}", label=name, utf8=utf8.getvalue())
        if name
        else replace(table, utf8=utf8.getvalue())
        for name, utf8 in texts.items()
    ]

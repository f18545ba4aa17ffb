"""Finding the words that are spelt, sounded or typed a certain way."""

from collections.abc import Iterable
from typing import Any

import polars as pl

from nlplab_gui.core.arrays import concatenated_ranges


class Lexicon:
    """A table sorted by its first column, `key`. The rows of a key stand likeliest first."""

    def __init__(self, table: pl.DataFrame) -> None:
        self.table = table.rechunk()

    def find(self, keys: Iterable[str], most: int) -> dict[str, list[tuple[Any, ...]]]:
        """Up to `most` rows for each key that has any, without the key."""
        wanted = pl.Series(list(dict.fromkeys(keys)), dtype=pl.String)
        first, last = (
            self.table["key"].search_sorted(wanted, side).cast(pl.Int64).to_numpy()
            for side in ("left", "right")
        )
        found: dict[str, list[tuple[Any, ...]]] = {}
        for row in self.table[concatenated_ranges(first, (last - first).clip(max=most))].iter_rows():
            found.setdefault(row[0], []).append(row[1:])
        return found


def by_key(table: pl.DataFrame, *columns: str) -> pl.DataFrame:
    """Puts a table with the columns `key`, `word` and `log2p` in the order that a `Lexicon` needs."""
    return table.sort("key", "log2p", "word", descending=[False, True, False]).select("key", "word", *columns)

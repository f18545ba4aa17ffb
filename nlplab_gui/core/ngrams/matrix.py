"""The textbook bigram matrix: each word of a sentence, followed by each other one."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from nlplab_gui.core.arrays import Floats
from nlplab_gui.core.ngrams.counts import Counts
from nlplab_gui.core.ngrams.model import Model
from nlplab_gui.core.ngrams.restaurant import BigramTable
from nlplab_gui.core.ngrams.smoothers import ratio, raw_counts
from nlplab_gui.core.ngrams.vocabulary import END, START, names_of


@dataclass(frozen=True)
class BigramMatrix:
    """Cell [i, j] is about `columns[j]` after `rows[i]`. NaN is 0/0."""

    rows: list[str]
    columns: list[str]
    counts: Floats
    context_counts: Floats
    smoothed: Floats

    def pair(self, cell: int) -> tuple[str, str]:
        """Cells are numbered row by row."""
        row, column = divmod(cell, len(self.columns))
        return self.rows[row], self.columns[column]

    @property
    def share_taken(self) -> float:
        """Of all the counts in the matrix, the share that smoothing takes away."""
        return float(np.maximum(-self.change, 0).sum() / max(self.counts.sum(), 1))

    @property
    def unsmoothed(self) -> Floats:
        return ratio(self.counts, self.context_counts, np.nan)

    @property
    def smoothed_counts(self) -> Floats:
        """The counts that would give the smoothed probabilities with no smoothing."""
        return np.nan_to_num(self.smoothed) * self.context_counts

    @property
    def change(self) -> Floats:
        return np.round(self.smoothed_counts - self.counts, 9)


def bigram_matrix(model: Model, words: Sequence[str]) -> BigramMatrix:
    """`model` is a bigram model of counted text."""
    assert isinstance(model.trie, Counts)
    vocabulary, names = model.vocabulary, names_of(words)
    ids = vocabulary.encode(words)
    firsts, seconds = np.meshgrid([vocabulary.start, *ids], [*ids, vocabulary.end], indexing="ij")
    matches = model.trie.match(firsts.reshape(-1, 1), seconds.ravel(), 2)
    cells = *raw_counts(model.trie, matches, 2)[-1], model.smoother.probabilities(matches)
    return BigramMatrix([START, *names], [*names, END], *(values.reshape(firsts.shape) for values in cells))


def listed_matrix(table: BigramTable, words: Sequence[str]) -> BigramMatrix:
    """NaN is unknown here: the table has no counts, and only some probabilities."""
    rows = [START, *words]
    listed = np.array(
        [[table.probabilities.get((first, second), np.nan) for second in words] for first in rows]
    )
    unknown = np.full(listed.shape, np.nan)
    return BigramMatrix(rows, list(words), unknown, unknown, listed)

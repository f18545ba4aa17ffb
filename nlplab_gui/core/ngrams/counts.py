"""How often each n-gram occurs, and the statistics that smoothers derive from that."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

import numpy as np

from nlplab_gui.core.arrays import Floats, Ints
from nlplab_gui.core.ngrams.sorting import in_blocks, run_bounds, sort_in_place, whole_groups
from nlplab_gui.core.ngrams.trie import Trie
from nlplab_gui.core.ngrams.vocabulary import Vocabulary
from nlplab_gui.core.progress import map_in_threads

Statistic = TypeVar("Statistic")


def remembered(derive: Callable[..., Statistic]) -> Callable[..., Statistic]:
    """Keeps what a function derives from some counts for as long as those counts live."""

    @wraps(derive)
    def recall(counts: "Counts", *arguments: Any) -> Statistic:
        key = (derive, *arguments)
        if key not in counts.derived:
            counts.derived[key] = derive(counts, *arguments)
        return counts.derived[key]

    return recall


class Counts(Trie):
    """The n-grams of a text. They serve every smoother, at this order and any lower one."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        super().__init__(vocabulary)
        self.occurrences: dict[int, Ints] = {}
        self.derived: dict[tuple[Any, ...], Any] = {}

    @property
    def order(self) -> int:
        return len(self.keys) - 1

    def sum_by_context(self, n: int, values: Callable[[slice], np.ndarray]) -> Floats:
        """For each context, the sum of a value over the n-grams that continue it."""

        def add_up(nodes: slice) -> tuple[int, np.ndarray]:
            parents = self.parents(n, nodes)
            first = int(parents[0]) if len(parents) else 0
            parents -= first
            return first, np.bincount(parents, values(nodes))

        sums = np.zeros(self.size(n - 1) + 1)
        for first, part in in_blocks(add_up, self.size(n)):
            sums[first : first + len(part)] += part
        return sums

    @remembered
    def totals(self, n: int) -> Floats:
        """c(h): how often anything follows each context."""
        return self.sum_by_context(n, lambda nodes: self.occurrences[n][nodes])

    @remembered
    def followers(self, n: int) -> Floats:
        """How many different words follow each context."""
        return self.sum_by_context(n, lambda nodes: self.occurrences[n][nodes] > 0)

    @remembered
    def continuations(self, n: int) -> Ints:
        """How many different words precede each n-gram. Nothing precedes `<s>`, so there it is the count."""
        if n == 1:
            return np.bincount(self.suffixes(2), minlength=self.size(1) + 1)
        self.suffixes(n)
        keys = np.empty(self.size(n + 1), np.int64)
        in_blocks(lambda nodes: np.copyto(keys[nodes], self.suffix_keys(n + 1, nodes)), len(keys))
        sort_in_place(keys)
        runs = map_in_threads(lambda block: np.diff(run_bounds(block)).astype(np.int32), whole_groups(keys))
        # <s> has the highest id, so the n-grams that start with it come last.
        return np.concatenate([*runs, self.occurrences[n][sum(map(len, runs)) :]])


def counts_of_counts(counts: Ints, highest: int) -> list[int]:
    """Entry r is how many counts equal r, for r from 1 to `highest`."""
    tallies = in_blocks(
        lambda block: [np.count_nonzero(counts[block] == r) for r in range(1, highest + 1)], len(counts)
    )
    return [0, *np.sum(tallies, axis=0).tolist()]

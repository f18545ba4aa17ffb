"""The least mean number of questions for every range of numbers, by Knuth's dynamic programme."""

import numpy as np

from nlplab_gui.core.arrays import Floats, concatenated_ranges
from nlplab_gui.core.progress import report


class SearchCosts:
    """Optimal search trees if `three_way`, and otherwise optimal order-preserving codes.

    Asking about the number at `k` splits a range after `k`. A three-way guess also takes `k` itself out.
    """

    def __init__(self, p: Floats, three_way: bool) -> None:
        self._removed = int(three_way)
        # `_least[length, start]` is the range's probability times its least mean number of questions.
        self._least = np.zeros((len(p) + 1, len(p) + 1))
        self._least[1, :-1] = p * self._removed
        self._fill(p)

    def best_split(self, start: int, length: int) -> int:
        """The place to ask about. Among equally good ones, the nearest to the middle."""
        offsets = np.arange(length - 1 + self._removed)
        costs = self._least[offsets + 1 - self._removed, start]
        costs = costs + self._least[length - 1 - offsets, start + offsets + 1]
        ties = np.flatnonzero(costs <= costs.min() * (1 + 1e-12))
        return start + int(ties[np.abs(ties - (length - 1) // 2).argmin()])

    def _fill(self, p: Floats) -> None:
        """All ranges of one length at once. A range's best split lies between those of its two sub-ranges."""
        count, width, least = len(p), len(p) + 1, self._least.ravel()
        places = np.arange(count)
        best, mass = places, p
        for length in range(2, count + 1):
            report(length / count, "Finding the best strategy")
            starts = places[: count - length + 1]
            # Summed afresh for each range: a difference of running totals would lose the unlikely numbers.
            mass = mass[:-1] + p[length - 1 :]
            last = np.minimum(best[1:], starts + length - 2 + self._removed)
            widths = last - best[:-1] + 1
            splits = concatenated_ranges(best[:-1], widths)
            owners = np.repeat(starts, widths)
            before = splits - owners
            costs = least[(before + 1 - self._removed) * width + owners]
            costs += least[(length - 1 - before) * width + splits + 1]
            firsts = np.cumsum(widths) - widths
            lowest = np.minimum.reduceat(costs, firsts)
            best = np.minimum.reduceat(np.where(costs == lowest[owners], splits, count), firsts)
            self._least[length, : len(starts)] = lowest + mass

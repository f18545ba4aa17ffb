"""Smoothers that discount what was seen and hand the rest to a shorter context."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from nlplab_gui.core.arrays import Floats, Ints
from nlplab_gui.core.ngrams.counts import Counts, counts_of_counts, remembered
from nlplab_gui.core.ngrams.smoothers import Smoother, ratio
from nlplab_gui.core.ngrams.sorting import ABSENT
from nlplab_gui.core.ngrams.trie import Matches

FALLBACK_DISCOUNTS = (0.5, 1.0, 1.5)
NOT_BACK_OFF = "An ARPA file holds only back-off models. Choose Katz, Witten-Bell or Kneser-Ney."


class Backoff(Smoother):
    """What an ARPA file holds: P(w | h) if `h w` is listed, and otherwise weight(h) × P(w | shorter h)."""

    def __init__(self, listed: dict[int, Floats], weights: dict[int, Floats]) -> None:
        """Both are by n: `listed` for each n-gram, and `weights` for each n-gram's context."""
        self.listed, self.weights, self.order = listed, weights, len(listed)

    def by_order(self, matches: Matches) -> list[Floats]:
        estimates = [self.listed[1][matches.grams[1]]]
        for n in range(2, self.order + 1):
            backed_off = self.weights[n][matches.contexts[n]] * estimates[-1]
            grams = matches.grams[n]
            estimates.append(np.where(grams == ABSENT, backed_off, self.listed[n][grams]))
        return estimates

    def probabilities(self, matches: Matches) -> Floats:
        return self.by_order(matches)[-1]


class Interpolated(Smoother):
    """P(w | h) = (kept(h w) + freed(h) × P(w | shorter h)) / total(h), down to the uniform 1/V."""

    def __init__(self, counts: Counts, totals: dict[int, Floats], freed: dict[int, Floats]) -> None:
        self.counts, self.totals, self.freed, self.order = counts, totals, freed, len(totals)

    @abstractmethod
    def kept(self, n: int, grams: Ints) -> Floats | Ints: ...

    def _mix(self, n: int, grams: Ints, contexts: Ints, lower: Floats) -> Floats:
        total = self.totals[n].take(contexts)
        mixed = self.kept(n, grams) + self.freed[n].take(contexts) * lower
        return np.divide(mixed, total, out=lower.copy(), where=total > 0)

    def by_order(self, matches: Matches) -> list[Floats]:
        estimates: list[Floats] = [np.full(len(matches.reach), 1 / self.counts.vocabulary.size)]
        for n in range(1, self.order + 1):
            estimates.append(self._mix(n, matches.grams[n], matches.contexts[n], estimates[-1]))
        return estimates[1:]

    def probabilities(self, matches: Matches) -> Floats:
        return self.by_order(matches)[-1]

    def as_backoff(self) -> Backoff:
        counts = self.counts
        listed: dict[int, Floats] = {0: np.array([1 / counts.vocabulary.size])}
        for n in range(1, self.order + 1):
            lower = listed[n - 1][counts.suffixes(n)]
            listed[n] = np.append(self._mix(n, np.arange(counts.size(n)), counts.parents(n), lower), 0)
        del listed[0]
        return Backoff(listed, {n: ratio(self.freed[n], self.totals[n], 1.0) for n in listed})


class WittenBell(Interpolated):
    """A context leans on the shorter one by as many counts as it has different followers."""

    def __init__(self, counts: Counts, order: int) -> None:
        followers = {n: counts.followers(n) for n in range(1, order + 1)}
        super().__init__(counts, {n: _witten_bell_totals(counts, n) for n in followers}, followers)

    def kept(self, n: int, grams: Ints) -> Ints:
        return self.counts.occurrences[n].take(grams)


@remembered
def _witten_bell_totals(counts: Counts, n: int) -> Floats:
    return counts.totals(n) + counts.followers(n)


@dataclass(frozen=True)
class KneserNeyLevel:
    adjusted: Ints
    discounts: Floats
    """For adjusted counts of 0, 1, 2, and 3 or more."""
    is_fallback: bool
    totals: Floats
    freed: Floats


class KneserNey(Interpolated):
    """Interpolated modified Kneser-Ney (Chen and Goodman), with KenLM's conventions."""

    def __init__(self, counts: Counts, order: int) -> None:
        self.levels = levels = {n: _kneser_ney_level(counts, n, n == order) for n in range(1, order + 1)}
        super().__init__(counts, {n: levels[n].totals for n in levels}, {n: levels[n].freed for n in levels})
        fallen_back = [n for n in levels if levels[n].is_fallback]
        self.notes = fallback_notes("Kneser-Ney", fallen_back, "the fixed discounts 0.5, 1 and 1.5")

    def kept(self, n: int, grams: Ints) -> Floats:
        adjusted = self.levels[n].adjusted.take(grams)
        return adjusted - self.levels[n].discounts.take(adjusted, mode="clip")


@remembered
def _kneser_ney_level(counts: Counts, n: int, is_highest: bool) -> KneserNeyLevel:
    adjusted = counts.occurrences[n] if is_highest else counts.continuations(n)
    estimated = kneser_ney_discounts(counts_of_counts(adjusted, 4))
    discounts = np.array([0, *(estimated or FALLBACK_DISCOUNTS)])
    totals = counts.totals(n) if is_highest else counts.sum_by_context(n, lambda nodes: adjusted[nodes])
    freed = counts.sum_by_context(n, lambda nodes: discounts.take(adjusted[nodes], mode="clip"))
    return KneserNeyLevel(adjusted, discounts, estimated is None, totals, freed)


def kneser_ney_discounts(tally: Sequence[int]) -> list[float] | None:
    """D₁, D₂ and D₃₊ from the counts of counts, or None where those give no usable values."""
    if not all(tally[1:4]):
        return None
    y = tally[1] / (tally[1] + 2 * tally[2])
    discounts = [r - (r + 1) * y * tally[r + 1] / tally[r] for r in (1, 2, 3)]
    return discounts if min(discounts) > 0 else None


def fallback_notes(method: str, orders: Sequence[int], fallback: str) -> list[str]:
    if not orders:
        return []
    *others, last = map(str, orders)
    where = f"orders {', '.join(others)} and {last}" if others else f"order {last}"
    return [f"The counts give no usable {method} discounts at {where}, so the fallback is {fallback}."]

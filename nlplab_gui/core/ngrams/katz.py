"""Katz back-off with Good-Turing discounts."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from nlplab_gui.core.arrays import Floats
from nlplab_gui.core.ngrams.backoff import Backoff, fallback_notes
from nlplab_gui.core.ngrams.counts import Counts, counts_of_counts, remembered
from nlplab_gui.core.ngrams.smoothers import ratio
from nlplab_gui.core.ngrams.sorting import in_blocks

# Counts above this are trusted as they are.
HIGHEST_DISCOUNTED = 5
FALLBACK_DISCOUNT = 0.5


@dataclass(frozen=True)
class KatzLevel:
    discounts: Floats
    """What is taken from a count of 0, 1, 2, …; the last entry serves all higher counts."""
    is_fallback: bool
    totals: Floats
    freed: Floats
    listed: Floats
    weights: Floats


class Katz(Backoff):
    def __init__(self, counts: Counts, order: int) -> None:
        self.counts = counts
        self.levels = levels = {n: _katz_level(counts, n) for n in range(1, order + 1)}
        super().__init__({n: levels[n].listed for n in levels}, {n: levels[n].weights for n in levels})
        fallen_back = [n for n in levels if levels[n].is_fallback]
        self.notes = fallback_notes("Good-Turing", fallen_back, "to take 0.5 from every count")


def good_turing_discounts(tally: Sequence[int]) -> list[float] | None:
    """Katz's r − d·r for the counts r up to the highest cut-off at which each lies between 0 and r."""
    for cutoff in range(HIGHEST_DISCOUNTED, 1, -1):
        if not all(tally[1 : cutoff + 1]) or (trusted := (cutoff + 1) * tally[cutoff + 1] / tally[1]) >= 1:
            continue
        discounts = [(r - (r + 1) * tally[r + 1] / tally[r]) / (1 - trusted) for r in range(1, cutoff + 1)]
        if all(1e-9 < discount < r - 1e-9 for r, discount in enumerate(discounts, start=1)):
            return discounts
    return None


@remembered
def _katz_level(counts: Counts, n: int) -> KatzLevel:
    seen, size = counts.occurrences[n], counts.vocabulary.size
    estimated = good_turing_discounts(counts_of_counts(seen, HIGHEST_DISCOUNTED + 1))
    discounts = np.array([0, *estimated, 0] if estimated else [0, FALLBACK_DISCOUNT])
    freed = counts.sum_by_context(n, lambda nodes: discounts.take(seen[nodes], mode="clip"))
    # A context with only trusted counts would free nothing, so it gets one more count to give away.
    extra = (freed == 0) & (counts.totals(n) > 0)
    totals, freed = counts.totals(n) + extra, freed + extra
    # Where every word follows a context there is nobody to give to, and the counts stay whole.
    is_full = (counts.followers(n) == size) & (n > 1)
    totals[is_full], freed[is_full] = counts.totals(n)[is_full], 0

    def shares(nodes: slice) -> Floats:
        parents = counts.parents(n, nodes)
        return (seen[nodes] - discounts.take(seen[nodes], mode="clip") * ~is_full[parents]) / totals[parents]

    listed = np.concatenate([*in_blocks(shares, counts.size(n)), [0]])
    if n == 1:
        # Shared evenly, as in the other smoothers: giving it all to <unk> would make unknown words cheap.
        listed[:size] += freed[0] / totals[0] / size
        weights: Floats = np.ones(2)
    else:
        lower, suffixes = _katz_level(counts, n - 1).listed, counts.suffixes(n)
        unclaimed = 1 - counts.sum_by_context(n, lambda nodes: lower[suffixes[nodes]])
        weights = ratio(freed, totals * unclaimed * ~is_full, 1.0)
    return KatzLevel(discounts, estimated is None, totals, freed, listed, weights)

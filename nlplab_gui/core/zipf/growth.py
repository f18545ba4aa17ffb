"""Types against tokens, and Heaps' law V = K N^β."""

import math
from dataclasses import dataclass

import numpy as np

from nlplab_gui.core.arrays import Floats, Ints
from nlplab_gui.core.errors import LabError
from nlplab_gui.core.progress import report
from nlplab_gui.core.zipf.fitting import straight_line

_PIECE = 1 << 19


@dataclass(frozen=True, slots=True)
class Heaps:
    scale: float
    exponent: float

    def types(self, tokens: Floats | Ints) -> Floats:
        return self.scale * tokens**self.exponent


class Growth:
    """The type `new_ids[v - 1]` brings the vocabulary to `v`, as token number `arrivals[v - 1]`."""

    def __init__(self, ids: Ints, type_count: int) -> None:
        self.token_count = len(ids)
        firsts = np.full(type_count, len(ids))
        for start in range(0, len(ids), _PIECE):
            report(start / len(ids), "Finding new words")
            piece = ids[start : start + _PIECE]
            np.minimum.at(firsts, piece, np.arange(start, start + len(piece)))
        self.new_ids = np.argsort(firsts)
        self.arrivals = firsts[self.new_ids] + 1

    def types(self, tokens: Floats | Ints | int) -> Ints:
        """How many types the first `tokens` tokens hold."""
        return np.asarray(np.searchsorted(self.arrivals, tokens, side="right"))

    def heaps(self) -> Heaps:
        """Least squares on logarithms, at each 1% of the text. Log spacing would favour the first pages."""
        if len(self.arrivals) < 2:
            raise LabError("There is nothing to fit, as the text has only one type. Try a longer text.")
        tokens = np.ceil(np.arange(1, 101) * self.token_count / 100)
        intercept, slope = straight_line(np.log(tokens), np.log(self.types(tokens)), np.ones(len(tokens)))
        return Heaps(math.exp(intercept), slope)


def shuffled_types(counts: Ints, tokens: Floats | Ints) -> Floats:
    """The types expected when each token is kept with chance `tokens / N`, whatever the order of the text."""
    frequencies, types = np.unique(counts, return_counts=True)
    return (1 - (1 - tokens[:, None] / counts.sum()) ** frequencies) @ types

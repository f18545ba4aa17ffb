"""A message in two parts: name one of 2^k cells for θ, then send the data in that θ's code."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from nlplab_gui.core.arrays import Floats
from nlplab_gui.core.bayes.belief import Belief
from nlplab_gui.core.bayes.likelihood import log2_likelihood


@dataclass(frozen=True, eq=False)
class TwoPartCode:
    """Cell `i` runs from `edges[i]` to `edges[i + 1]` and stands for the θ at its middle."""

    edges: Floats
    middles: Floats
    theta_bits: Floats
    data_bits: Floats

    @cached_property
    def total_bits(self) -> Floats:
        return self.theta_bits + self.data_bits

    @property
    def best_cell(self) -> int:
        return int(self.total_bits.argmin())

    @property
    def shortest(self) -> float:
        return float(self.total_bits.min())

    def cell_of(self, theta: float) -> int:
        return min(int(theta * len(self.middles)), len(self.middles) - 1)


def two_part_code(prior: Belief, arghs: int, blahs: int, grid_bits: int) -> TwoPartCode:
    edges = np.linspace(0, 1, 2**grid_bits + 1)
    middles = (edges[:-1] + edges[1:]) / 2
    theta_bits = np.maximum(-prior.log2_masses(edges), 0.0)
    return TwoPartCode(edges, middles, theta_bits, 0.0 - log2_likelihood(middles, arghs, blahs))

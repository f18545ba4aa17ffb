"""What every distribution over θ can do, whether it is a prior or a posterior."""

from abc import ABC, abstractmethod
from numbers import Real
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from nlplab_gui.core.arrays import Floats
from nlplab_gui.core.errors import LabError

Interval = tuple[float, float]


class Belief(ABC):
    @abstractmethod
    def update(self, arghs: float, blahs: float) -> Self:
        """The posterior after these counts."""

    @abstractmethod
    def log2_evidence(self, arghs: float, blahs: float) -> float:
        """log₂ of the area under likelihood × prior."""

    @property
    @abstractmethod
    def mean(self) -> float:
        """Also the probability that the next word is an argh."""

    @property
    @abstractmethod
    def mode(self) -> float | None:
        """The most probable θ, or None if no single one is."""

    @abstractmethod
    def density(self, theta: ArrayLike) -> Floats: ...

    @abstractmethod
    def quantile(self, share: ArrayLike) -> Floats: ...

    @abstractmethod
    def log2_masses(self, edges: Floats) -> Floats:
        """log₂ of the probability between each edge and the next."""

    @abstractmethod
    def _highest_density(self, level: float) -> list[Interval] | None: ...

    def interval(self, level: float = 0.95) -> Interval:
        """The credible interval with equal tails."""
        tail = (1 - checked_level(level)) / 2
        low, high = self.quantile(np.array([tail, 1 - tail])).tolist()
        return low, high

    def highest_density(self, level: float = 0.95) -> list[Interval] | None:
        """The shortest set that holds `level`. It may be in pieces, and a flat density has none."""
        return self._highest_density(checked_level(level))


def checked_level(level: float) -> float:
    if not (isinstance(level, Real) and 0 < level < 1):
        raise LabError(f"An interval's level lies between 0 and 1, such as 0.95. It cannot be {level!r}.")
    return level

"""The probability of the data for each θ, and the θ that makes it greatest."""

import math
from numbers import Real

import numpy as np
from numpy.typing import ArrayLike

from nlplab_gui.core.arrays import Floats
from nlplab_gui.core.errors import LabError


def check_numbers(name: str, *values: object) -> None:
    if not all(isinstance(value, Real) and not math.isnan(value) for value in values):
        raise LabError(f"{name} must be single numbers, such as 2 and 8.")


def check_counts(arghs: float, blahs: float) -> None:
    check_numbers("Counts", arghs, blahs)
    if not (0 <= arghs < math.inf and 0 <= blahs < math.inf):
        raise LabError(f"Counts must be finite and 0 or more, not {arghs} and {blahs}.")


def log2_likelihood(theta: ArrayLike, arghs: float, blahs: float) -> Floats:
    """log₂ of θ^arghs (1 − θ)^blahs: the words in their order, so with no binomial coefficient."""
    theta = np.asarray(theta, dtype=np.float64)
    nats = np.zeros_like(theta)
    with np.errstate(divide="ignore"):
        if arghs:
            nats += arghs * np.log(theta)
        if blahs:
            nats += blahs * np.log1p(-theta)
    return nats / math.log(2)


def maximum_likelihood(arghs: float, blahs: float) -> float | None:
    """The observed share, which is undefined with no data."""
    return arghs / (arghs + blahs) if arghs + blahs else None

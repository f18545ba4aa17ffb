"""Array types, and index arithmetic that several topics need."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Flags = NDArray[np.bool_]


def starts_from_lengths(lengths: ArrayLike) -> Ints:
    """Where consecutive runs start, followed by where the last one ends."""
    return np.concatenate(([0], np.cumsum(lengths, dtype=np.int64)))


def concatenated_ranges(starts: Ints, lengths: Ints) -> Ints:
    """The indices `start, start + 1, …` of every run, one run after another."""
    bounds = starts_from_lengths(lengths)
    indices = np.repeat(starts - bounds[:-1], lengths)
    indices += np.arange(bounds[-1])
    return indices

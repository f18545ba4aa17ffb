"""Shannon's bounds on the entropy of a text, from how many guesses its letters took."""

from dataclasses import dataclass

import numpy as np

from nlplab_gui.core.information.measures import Weights, distribution, entropy
from nlplab_gui.core.information.text_entropy import SHANNON_GUESSERS


@dataclass(frozen=True, slots=True)
class Bounds:
    """Bits per letter."""

    lower: float
    upper: float


SHANNONS_PEOPLE = Bounds(*SHANNON_GUESSERS)


def shannon_bounds(counts: Weights) -> Bounds:
    """`counts[i - 1]` letters took exactly i guesses."""
    # The lower bound holds for an ideal guesser, whose shares never rise.
    q = np.sort(distribution(counts))[::-1]
    guesses = np.arange(1, len(q) + 1)
    drops = q - np.append(q[1:], 0)
    return Bounds(lower=float(np.sum(guesses * drops * np.log2(guesses))), upper=entropy(q))

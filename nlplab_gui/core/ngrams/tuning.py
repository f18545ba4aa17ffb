"""Interpolation weights, tuned by EM on held-out text."""

from dataclasses import dataclass

import numpy as np

from nlplab_gui.core.arrays import Floats, Ints
from nlplab_gui.core.ngrams.counting import count_stream
from nlplab_gui.core.ngrams.model import along_stream
from nlplab_gui.core.ngrams.smoothers import mixture_parts
from nlplab_gui.core.ngrams.splitting import sentence_cut
from nlplab_gui.core.ngrams.vocabulary import Vocabulary
from nlplab_gui.core.progress import report

HELD_OUT_SHARE = 0.1
# A handful of weights gains nothing from more text than this.
MOST_HELD_OUT = 50_000
MOST_ITERATIONS = 200
LEAST_GAIN_BITS = 1e-5
# Keeps unknown words possible when the held-out text happens to have none.
LEAST_WEIGHT = 1e-6


@dataclass(frozen=True)
class Tuning:
    weights: tuple[float, ...]
    perplexities: tuple[float, ...]
    """On the held-out text, at each iteration from equal weights."""


def tune_weights(stream: Ints, vocabulary: Vocabulary, order: int) -> Tuning:
    return expectation_maximisation(held_out_parts(stream, vocabulary, order))


def held_out_parts(stream: Ints, vocabulary: Vocabulary, order: int) -> Floats:
    """Each order's estimates for the end of the text, from the counts of the rest."""
    cut = sentence_cut(stream, vocabulary, 1 - min(HELD_OUT_SHARE, MOST_HELD_OUT / len(stream)))
    counts = count_stream(stream[:cut], vocabulary, order)
    held_out = stream[cut : cut + MOST_HELD_OUT]
    return np.hstack(along_stream(counts, held_out, order, lambda found: mixture_parts(counts, found, order)))


def expectation_maximisation(parts: Floats) -> Tuning:
    """A weight becomes the credit that its order earned, over the chances that it had to earn any."""
    takes_part, estimates = (~np.isnan(parts)).astype(float), np.fmax(parts, 0)
    weights = np.full(len(parts), 1 / len(parts))
    bits: list[float] = []
    while True:
        report(None, "Tuning the weights")
        mixed, weight_in_play = np.einsum("i,ij", weights, estimates), np.einsum("i,ij", weights, takes_part)
        bits.append(-float(np.log2(mixed / weight_in_play).mean()))
        if len(bits) > MOST_ITERATIONS or (len(bits) > 1 and bits[-2] - bits[-1] < LEAST_GAIN_BITS):
            return Tuning(tuple(weights.tolist()), tuple(2**cost for cost in bits))
        credit = weights * np.einsum("ij,j", estimates, 1 / mixed)
        chances = np.einsum("ij,j", takes_part, 1 / weight_in_play)
        weights = np.maximum(credit / np.maximum(chances, 1), LEAST_WEIGHT)
        weights /= weights.sum()

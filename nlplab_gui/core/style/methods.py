"""Three ways to judge who wrote a text from its counts of frequent words.

Each gives every author a cost that is a sum over the words, so that any margin can be traced to them.
"""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from nlplab_gui.core.arrays import Floats, Ints
from nlplab_gui.core.information.measures import surprisal
from nlplab_gui.core.progress import report

# λ in "mean loss + λ/2 × Σ weight²", with the loss in nats.
PENALTY = 0.1


@dataclass(frozen=True, eq=False)
class KnownPassages:
    """A row of `counts` for each passage and a column for each listed word; `sizes` counts all tokens."""

    counts: Floats
    sizes: Ints
    authors: Ints

    @property
    def rates(self) -> Floats:
        return self.counts / self.sizes[:, None]

    @property
    def membership(self) -> Floats:
        """A row for each author, with 1 at that author's passages."""
        return np.eye(self.authors.max() + 1)[:, self.authors]


class Delta:
    """Burrows' Delta: the mean distance from an author's rates, in standard deviations."""

    def __init__(self, known: KnownPassages) -> None:
        self.spread = known.rates.std(axis=0, ddof=1)
        self.author_rates = (known.membership @ known.counts) / (known.membership @ known.sizes)[:, None]

    def word_costs(self, counts: Floats, size: int) -> Floats:
        return np.abs(counts / size - self.author_rates) / self.spread / len(counts)

    def scores(self, costs: Floats) -> Floats:
        """Delta itself."""
        return costs


class Unigrams:
    """Each author's add-one unigram model over the listed words, with one more type for all the others."""

    def __init__(self, known: KnownPassages) -> None:
        smoothed = _with_the_rest(known.membership @ known.counts, known.membership @ known.sizes) + 1
        self.bits = surprisal(smoothed / smoothed.sum(axis=1, keepdims=True))

    def word_costs(self, counts: Floats, size: int) -> Floats:
        """Bits. The last column is that of all the other words."""
        return self.bits * _with_the_rest(counts, size)

    def scores(self, costs: Floats) -> Floats:
        """The bits that each author's model needs beyond the best one's."""
        return costs - costs.min()


class Logistic:
    """Logistic regression on the standardised square roots of the rates, with every author weighted alike.

    The root evens out the noise of counting. `losses` is the optimiser's progress, in bits per passage.
    """

    def __init__(self, known: KnownPassages) -> None:
        roots, truth = np.sqrt(known.rates), known.membership
        targets = truth / truth.sum(axis=1, keepdims=True) / len(truth)
        self.centre, self.spread = targets.sum(axis=0) @ roots, roots.std(axis=0)
        self.losses = [math.log2(len(truth))]
        self.weights = self._optimise((roots - self.centre) / self.spread, targets)

    def word_costs(self, counts: Floats, size: int) -> Floats:
        """Bits: the difference between two authors' totals is the log₂ of the odds between them."""
        return -self.weights * (np.sqrt(counts / size) - self.centre) / self.spread / math.log(2)

    def scores(self, costs: Floats) -> Floats:
        """The probability of each author."""
        return np.exp(_log_softmax(-costs * math.log(2)))

    def _optimise(self, features: Floats, targets: Floats) -> Floats:
        from scipy.optimize import minimize

        shape, shares = (len(targets), features.shape[1]), targets.sum(axis=0)

        def loss_and_gradient(weights: Floats) -> tuple[float, Floats]:
            log_p = _log_softmax(weights.reshape(shape) @ features.T)
            gradient = (np.exp(log_p) * shares - targets) @ features
            loss = PENALTY / 2 * (weights @ weights) - np.sum(targets * log_p)
            return float(loss), gradient.ravel() + PENALTY * weights

        def record(intermediate_result: Any) -> None:
            report()
            self.losses.append(intermediate_result.fun / math.log(2))

        start = np.zeros(math.prod(shape))
        # L-BFGS-B wakes the BLAS threads at every step, which is 20 times as slow on a busy machine.
        found = minimize(loss_and_gradient, start, jac=True, method="CG", callback=record, tol=1e-4)
        return found.x.reshape(shape)


def _log_softmax(scores: Floats) -> Floats:
    return scores - np.logaddexp.reduce(scores, axis=0)


def _with_the_rest(counts: Floats, sizes: Floats | int) -> Floats:
    return np.concatenate([counts, np.expand_dims(sizes - counts.sum(axis=-1), -1)], axis=-1)

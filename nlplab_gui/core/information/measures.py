"""Entropy and its relatives, in bits. Each takes counts or probabilities: weights are scaled to sum to 1."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from nlplab_gui.core.arrays import Floats
from nlplab_gui.core.errors import LabError

Weights = ArrayLike | Iterable[float] | Mapping[Any, float]


def distribution(weights: Weights, name: str = "The weights") -> Floats:
    """The weights scaled to sum to 1, in the same shape. `name` is a plural that opens each refusal."""
    values = _as_array(weights, name)
    if not np.isfinite(values).all():
        raise LabError(f"{name} must be finite numbers. Replace the missing or infinite ones.")
    if (values < 0).any():
        raise LabError(f"{name} cannot be negative, and one is {values.min():g}. Use 0 or more.")
    if not values.any():
        raise LabError(f"{name} are {'all zero' if values.size else 'missing'}. Make at least one positive.")
    with np.errstate(over="ignore"):
        total = values.sum()
    return values / total if np.isfinite(total) else distribution(values / values.max())


def _as_array(weights: Any, name: str) -> Floats:
    if isinstance(weights, str | bytes):
        raise LabError(f"{name} must be numbers, not text. Count its symbols first, as Counter(text) does.")
    if isinstance(weights, Mapping):
        weights = weights.values()
    try:
        return np.asarray(weights if isinstance(weights, np.ndarray) else list(weights), dtype=np.float64)
    except (TypeError, ValueError, OverflowError) as error:
        raise LabError(f"{name} must be a list of numbers, or a table with rows of one length.") from error


def surprisal(probabilities: ArrayLike) -> Floats:
    """−log₂ of each probability: the ideal length of its code word, infinite where it is zero."""
    with np.errstate(divide="ignore"):
        return 0.0 - np.log2(np.asarray(probabilities, dtype=np.float64))


def expectation(p: Floats, values: Floats) -> float:
    """Σ p × value, in which an outcome that never happens costs nothing, whatever its value."""
    happens = p > 0
    return float(np.sum(p[happens] * values[happens]))


def entropy(p: Weights) -> float:
    """H(p) = −Σ p log₂ p."""
    probabilities = distribution(p)
    return expectation(probabilities, surprisal(probabilities))


def cross_entropy(p: Weights, q: Weights) -> float:
    """−Σ p log₂ q: the cost of believing q when p is true. Two dicts are matched by key."""
    if isinstance(p, Mapping) and isinstance(q, Mapping):
        outcomes = {**p, **q}
        p, q = [p.get(key, 0) for key in outcomes], [q.get(key, 0) for key in outcomes]
    truth, belief = distribution(p, "The weights of p"), distribution(q, "The weights of q")
    if truth.shape != belief.shape:
        raise LabError(f"p has {truth.size:,} outcomes and q has {belief.size:,}. Give both the same ones.")
    return expectation(truth, surprisal(belief))


def kl_divergence(p: Floats, q: Floats) -> float:
    """KL(p ‖ q) = CE(p, q) − H(p): the bits wasted by believing q."""
    return max(cross_entropy(p, q) - entropy(p), 0.0)


def joint_distribution(table: Weights) -> Floats:
    joint = distribution(table, "The cells of the table")
    if joint.ndim != 2:
        raise LabError("A joint table needs a row for each value of X and a column for each value of Y.")
    return joint


def mutual_information(table: Weights) -> float:
    """I(X;Y) = H(X) + H(Y) − H(X,Y), with a row for each X and a column for each Y."""
    joint = joint_distribution(table)
    return max(entropy(joint.sum(axis=1)) + entropy(joint.sum(axis=0)) - entropy(joint), 0.0)

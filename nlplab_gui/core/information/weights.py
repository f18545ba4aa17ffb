"""Weights as people type them and drag them."""

import re
from collections.abc import Iterable

import numpy as np

from nlplab_gui.core.arrays import Floats
from nlplab_gui.core.errors import LabError


def parse_weight(text: str) -> float:
    """A count, a decimal, a fraction such as 1/3, or a percentage."""
    top, slash, bottom = text.strip().replace("−", "-").partition("/")
    try:
        return float(top.removesuffix("%")) / (float(bottom) if slash else 100 if top.endswith("%") else 1)
    except (ValueError, ZeroDivisionError):
        raise LabError(f"“{text[:30]}” is not a number. Write a weight like 3, 0.25 or 1/3.") from None


def parse_weights(text: str) -> list[float]:
    """Separated by spaces, commas or semicolons."""
    parts = [part for part in re.split(r"[,;，]?\s+|;", text.strip()) if part]
    if len(parts) == 1:
        parts = [part for part in re.split("[,，]", parts[0]) if part]
    # Elsewhere a comma may be a decimal point or mark thousands, so it is refused rather than guessed at.
    return [parse_weight(part.rstrip(",")) for part in parts]


def weights_text(weights: Iterable[float]) -> str:
    return " ".join(f"{weight:.4g}" for weight in weights)


def with_probability(p: Floats, outcome: int, probability: float) -> Floats:
    """One probability set, and the others scaled to share what is left."""
    others = np.arange(len(p)) != outcome
    if not others.any():
        return p
    shares = np.where(others, p, 0.0) if p[others].any() else others.astype(float)
    return np.where(others, shares / shares.sum() * (1 - probability), probability)

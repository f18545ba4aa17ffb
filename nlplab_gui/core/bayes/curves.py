"""Densities sampled for drawing, so that a narrow peak is never missed and an infinite one never rules."""

from dataclasses import dataclass

import numpy as np

from nlplab_gui.core.arrays import Floats
from nlplab_gui.core.bayes.belief import Belief, Interval
from nlplab_gui.core.bayes.point_mass import PointMass

WHOLE_AXIS = (0.0, 1.0)
_NEARLY_ALL = 0.9999
_NARROWEST = 1e-9


@dataclass(frozen=True, eq=False)
class Curve:
    """`height` is how much of it an axis should show. A point mass has no density, only a `spike`."""

    thetas: Floats
    densities: Floats
    height: float
    spike: float | None = None

    def up_to(self, top: float) -> tuple[Floats, Floats]:
        """The points to draw on an axis that ends at `top`."""
        if self.spike is not None:
            return np.array([self.spike, self.spike]), np.array([0, top])
        return self.thetas, np.minimum(self.densities, 1.05 * top)


def density_curve(belief: Belief, window: Interval = WHOLE_AXIS) -> Curve:
    if isinstance(belief, PointMass):
        return Curve(np.empty(0), np.empty(0), 0.0, belief.theta)
    low, high = np.clip(belief.interval(_NEARLY_ALL), *window)
    even = np.linspace(*window, 121)
    # Steps that grow outside the bulk follow its tails down to the axis.
    tails = (high - low) * np.array([0.03, 0.1, 0.3])
    near = np.concatenate((low - tails, np.linspace(low, high, 81), high + tails)).clip(*window)
    thetas = np.union1d(even[(even < low) | (even > high)], near)
    densities = belief.density(thetas)
    shown = densities
    if np.isinf(densities).any():
        margin = (window[1] - window[0]) / 200
        shown = belief.density(thetas.clip(window[0] + margin, window[1] - margin))
    return Curve(thetas, densities, float(shown.max()))


def around(belief: Belief) -> Interval:
    """The stretch of θ that holds nearly all of a belief, with room on each side."""
    low, high = belief.interval(_NEARLY_ALL)
    if isinstance(belief, PointMass):
        return WHOLE_AXIS
    room = max(high - low, _NARROWEST) / 3
    return max(low - room, 0.0), min(high + room, 1.0)


def legible_window(belief: Belief) -> Interval:
    """The whole axis, unless the belief would be a sliver on it."""
    low, high = around(belief)
    return (low, high) if high - low < 0.12 else WHOLE_AXIS

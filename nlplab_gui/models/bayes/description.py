"""Three readings of the likelihood, and the two-part message whose shortest form is the MAP."""

import math
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated, Literal

import numpy as np
from msgspec import Meta

from nlplab_gui.core import display
from nlplab_gui.core.arrays import Floats
from nlplab_gui.core.bayes.belief import Belief
from nlplab_gui.core.bayes.beta import Beta
from nlplab_gui.core.bayes.curves import density_curve
from nlplab_gui.core.bayes.description_length import TwoPartCode, two_part_code
from nlplab_gui.core.bayes.likelihood import log2_likelihood, maximum_likelihood
from nlplab_gui.core.errors import LabError
from nlplab_gui.models.bayes.prior import FLAT, Count, Prior, PriorModel, Probability, theta_text
from nlplab_gui.models.view_model import Context, Example, Params

FINEST_GRID = 10


class DescriptionParams(Params, frozen=True):
    prior: Prior = Prior()
    arghs: Count = 7
    blahs: Count = 3
    theta: Probability = 0.5
    show: Literal["likelihood", "description"] = "likelihood"
    grid_bits: Annotated[int, Meta(ge=0, le=FINEST_GRID)] = 4


@dataclass(frozen=True)
class Readings:
    """The length of the data in the code of each of `thetas`, of the chosen θ, and of the MLE."""

    params: DescriptionParams
    mle: float
    thetas: Floats
    lengths: Floats
    length: float
    least: float

    @property
    def words(self) -> int:
        return self.params.arghs + self.params.blahs

    def relative_likelihood(self, lengths: Floats | float) -> Floats:
        return np.exp2(self.least - lengths)

    @property
    def reading(self) -> str:
        theta, best = theta_text(self.params.theta), theta_text(self.mle)
        if math.isinf(self.length):
            word = "argh" if self.params.theta == 0 else "blah"
            return f"θ = {theta} calls “{word}” impossible, yet it was said: no message is long enough."
        if self.length - self.least < 0.005:
            return (
                f"At θ = {best} the data is most probable, its message is shortest and the cross-entropy is "
                "least: three readings of one optimum, the MLE."
            )
        waste = display.fixed(self.length - self.least)
        return (
            f"A code built for θ = {theta} wastes {waste} bits on this data. "
            f"Slide θ to {best}, and all three curves reach their best together."
        )


@dataclass(frozen=True)
class Description:
    params: DescriptionParams
    code: TwoPartCode
    mode: float | None
    shortest_by_grid: tuple[float, ...]

    def cell_text(self, cell: int) -> str:
        low, high = self.code.edges[cell : cell + 2]
        return f"{theta_text(low, (low, high))} to {theta_text(high, (low, high))}"

    @property
    def grid_axis_top(self) -> float:
        """A very coarse grid can cost so much that it would flatten the differences between the rest."""
        least = min(self.shortest_by_grid)
        return min(max(self.shortest_by_grid), least + 2 * FINEST_GRID) + 1

    @property
    def reading(self) -> str:
        code, best = self.code, self.code.best_cell
        shortest = (
            f"With {display.plural(len(code.middles), 'cell')}, the shortest message takes "
            f"{display.fixed(code.shortest)} bits and names the cell from {self.cell_text(best)}"
        )
        if self.mode is None:
            return f"{shortest}. This posterior has no single MAP."
        if code.edges[best] <= self.mode <= code.edges[best + 1]:
            return f"{shortest}, which holds the MAP, {theta_text(self.mode)}."
        return f"{shortest}. The MAP, {theta_text(self.mode)}, is outside it: this grid is too coarse."


class DescriptionModel(PriorModel[DescriptionParams, Readings | Description]):
    defaults = DescriptionParams()
    examples = (
        Example("Three readings of the likelihood", defaults),
        Example("All three are best at the MLE", DescriptionParams(theta=0.7)),
        Example("More data sharpens the likelihood", DescriptionParams(arghs=700, blahs=300, theta=0.68)),
        Example("The shortest description is the MAP", DescriptionParams(show="description")),
        Example("A finer grid", DescriptionParams(show="description", grid_bits=8, theta=0.7)),
        Example("A flat prior: every cell costs the same", DescriptionParams(FLAT, show="description")),
        Example("1,000 words pay for a finer grid", DescriptionParams(FLAT, 700, 300, 0.7, "description", 3)),
    )

    def compute(self, params: DescriptionParams, context: Context) -> Readings | Description:
        if params.show == "likelihood":
            return _readings(params)
        prior, counts = params.prior.belief(), (params.arghs, params.blahs)
        codes = _codes(prior, *counts)
        shortest = tuple(code.shortest for code in codes)
        return Description(params, codes[params.grid_bits], prior.update(*counts).mode, shortest)


@lru_cache(maxsize=1)
def _codes(prior: Belief, arghs: int, blahs: int) -> list[TwoPartCode]:
    return [two_part_code(prior, arghs, blahs, bits) for bits in range(FINEST_GRID + 1)]


def _readings(params: DescriptionParams) -> Readings:
    counts = params.arghs, params.blahs
    mle = maximum_likelihood(*counts)
    if mle is None:
        raise LabError("With no words, every θ is as good as any other. Give at least one argh or blah.")
    thetas = density_curve(Beta(1, 1).update(*counts)).thetas
    length, least = (0.0 - log2_likelihood([params.theta, mle], *counts)).tolist()
    return Readings(params, mle, thetas, 0.0 - log2_likelihood(thetas, *counts), length, least)

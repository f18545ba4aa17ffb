"""The controls for the prior, and the pad on which one is drawn."""

from collections.abc import Callable
from typing import Any

import numpy as np

from nlplab_gui.models.bayes.prior import KINDS, MOST_WORDS, SHAPE_DECIMALS, Kind, Prior
from nlplab_gui.ui import theme
from nlplab_gui.ui.bar_editor import BarEditor
from nlplab_gui.ui.controls import Binding
from nlplab_gui.ui.plot.plot import Axis
from nlplab_gui.ui.view import View

THETA_TITLE = "θ, the probability of argh"


def add_prior_controls(view: View[Any], when: Callable[[Any], bool] = lambda _: True) -> BarEditor:
    """Fills the side column, and returns the pad. Add that last, so that Save picks the main plot."""
    controls, model = view.controls, view.model

    def field(name: str, less: float = 0) -> Binding:
        if less:
            return Binding(
                lambda params: getattr(params.prior, name) - less,
                lambda value: model.change_prior(**{name: round(value + less, SHAPE_DECIMALS)}),
            )
        return Binding(
            lambda params: getattr(params.prior, name), lambda value: model.change_prior(**{name: value})
        )

    def when_kind(*kinds: Kind) -> Callable[[Any], bool]:
        return lambda params: when(params) and params.prior.kind in kinds

    controls.choice(field("kind"), "Prior", KINDS, when=when)
    for name, label in (("a", "A, for argh"), ("b", "B, for blah")):
        shape = controls.slider(
            field(name), label, 0.1, 100, decimals=SHAPE_DECIMALS, log=True, when=when_kind("standard")
        )
        shape.set_range(0.1, 100, typed=(0, MOST_WORDS))
    for name, label in (("a", "α, extra arghs"), ("b", "β, extra blahs")):
        extra = controls.slider(
            field(name, 1), label, 0, 50, decimals=SHAPE_DECIMALS, when=when_kind("pseudo-counts")
        )
        extra.set_range(0, 50, typed=(-1, MOST_WORDS - 1))
    controls.note(lambda params: _other_convention(params.prior), when=when_kind("standard", "pseudo-counts"))
    controls.slider(field("point"), "Certain that θ is", 0, 1, decimals=2, when=when_kind("point"))

    pad = BarEditor("Draw the prior")
    pad.edited.connect(lambda heights: model.change_prior(heights=heights, learnt=(0, 0)))
    controls.follow(lambda params: _show_pad(pad, params.prior, when_kind("drawn")(params)))
    return pad


def _other_convention(prior: Prior) -> str:
    return f"= {prior.name_as('pseudo-counts' if prior.kind == 'standard' else 'standard')}"


def _show_pad(pad: BarEditor, prior: Prior, is_wanted: bool) -> None:
    """Drawn from the settings, not the result, so that an empty drawing can be mended."""
    pad.setVisible(is_wanted)
    if not is_wanted:
        return
    pad.setFixedHeight(theme.px(115))
    knots = np.linspace(0, 1, len(prior.heights))
    title = f"Drag here to draw the prior{' (now the ' + prior.name + ')' if any(prior.learnt) else ''}"
    with pad.drawing(Axis(low=0, high=1), Axis("height", low=0, high=1.08, show=lambda y: f"{y:.1f}"), title):
        pad.line(knots, prior.heights, "prior", fill=0.2)
        pad.points(knots, prior.heights, "prior", size=8)
    pad.edit(knots, prior.heights)

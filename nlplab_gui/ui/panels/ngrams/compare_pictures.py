"""The pictures of a comparison. Each draws itself and returns its reading."""

import math
from collections.abc import Callable, Sequence

import numpy as np

from nlplab_gui.core import display
from nlplab_gui.core.ngrams.comparison import Method, Outcome
from nlplab_gui.models.ngrams.compare import CONTESTANTS, Compared, Picture, contestant_of
from nlplab_gui.ui import theme
from nlplab_gui.ui.panels.ngrams.shared import order_name
from nlplab_gui.ui.plot.plot import SYMBOLS, Axis, Plot

MOST_POSTERIOR_BARS = 8
ALL_IMPOSSIBLE = "Every model here gives the test text probability 0. Include a smoother under More."


def style_of(method: Method) -> tuple[str, str]:
    """Its colour role and symbol, which stay the same whichever others are shown."""
    index = list(CONTESTANTS).index(contestant_of(method))
    return theme.series_role(index), SYMBOLS[index]


def name_of(method: Method) -> str:
    return CONTESTANTS[contestant_of(method)]


def title_of(outcome: Outcome) -> str:
    return f"{name_of(outcome.method)} {order_name(outcome.order)}"


def _curve(plot: Plot, method: Method, x: Sequence[float], y: Sequence[float]) -> None:
    role, symbol = style_of(method)
    label = name_of(method) + " (∞)" * all(map(math.isinf, y))
    plot.line(x, y, role)
    plot.points(
        x,
        y,
        role,
        label,
        size=11,
        symbol=symbol,
        hover=lambda point: f"{label}: {display.significant(y[point])}",
    )


def by_order(plot: Plot, result: Compared) -> str:
    outcomes = sorted(
        result.outcomes, key=lambda each: (list(CONTESTANTS).index(contestant_of(each.method)), each.order)
    )
    across = Axis("Order", whole_numbers=True, low=0.8, high=result.order + 0.2)
    with plot.drawing(across, Axis("Perplexity", log=True), "Solid: test text. Dotted: training text."):
        for method in dict.fromkeys(each.method for each in outcomes):
            own = [each for each in outcomes if each.method == method]
            orders = [each.order for each in own]
            plot.line(
                orders, [each.training_perplexity for each in own], style_of(method)[0], dash="dot", width=1.5
            )
            _curve(plot, method, orders, [each.test_perplexity for each in own])
    best, crammer = result.outcomes[0], min(result.outcomes, key=lambda each: each.training_perplexity)
    if math.isinf(best.test_perplexity):
        return ALL_IMPOSSIBLE
    verdict = f"No model predicts the test text better than the {title_of(best)}, at {display.significant(best.test_perplexity)}."
    if crammer.test_perplexity <= best.test_perplexity:
        return verdict
    return (
        f"{verdict} The {title_of(crammer)} fits the training text best "
        f"({display.significant(crammer.training_perplexity, 3)}) but gets {display.significant(crammer.test_perplexity)} on the test."
    )


def unseen(plot: Plot, result: Compared) -> str:
    shares = result.unseen_shares
    texts = [display.percent(share) for share in shares]
    height = Axis(
        "Share never seen in training", low=0, high=1.15, show=lambda share: display.percent(share, 0)
    )
    with plot.drawing(
        Axis("N-grams of the test text", categories=[order_name(n + 1) for n in range(len(shares))]), height
    ):
        plot.bars(np.arange(len(shares)), shares, texts=texts, hover=texts.__getitem__)
    consequence = " Without smoothing, each of them has probability 0." * bool(shares[-1])
    return f"{texts[-1]} of the test text's {order_name(result.order)}s never occur in the training text.{consequence}"


def learning(plot: Plot, result: Compared) -> str:
    sizes, name = result.curve_sizes, order_name(result.order)
    curves = {method: curve for method, curve in result.curves.items() if not np.isnan(curve).all()}
    with plot.drawing(
        Axis("Training tokens", log=True), Axis("Test perplexity", log=True), f"{name.capitalize()} models"
    ):
        for method, curve in curves.items():
            _curve(plot, method, sizes, curve)
    finite = {method: curve for method, curve in curves.items() if math.isfinite(curve[-1])}
    if not finite:
        return f"None of these smoothers gives a finite perplexity at order {result.order}. Include another under More."
    if len(sizes) == 1:
        return "The training text is too short to cut into stages. Use a longer one."
    method, curve = min(finite.items(), key=lambda item: item[1][-1])
    first = next(stage for stage, value in enumerate(curve) if not math.isnan(value))
    return (
        f"From {display.count(sizes[first])} to {display.count(sizes[-1])} tokens, the {name_of(method)} {name} goes from "
        f"{display.significant(curve[first])} to {display.significant(curve[-1])}. "
        "Every point uses the whole training text's vocabulary, so they compare fairly."
    )


def posterior(plot: Plot, result: Compared) -> str:
    logs, outcomes = result.log2_posteriors[:MOST_POSTERIOR_BARS], result.outcomes
    texts, prior = [display.power_of_two(each, 3) for each in logs], 1 / len(outcomes)
    models = Axis(categories=[title_of(each) for each in outcomes[: len(logs)]], reverse=True)
    with plot.drawing(Axis("P(model | test text)", low=0, high=1.15), models):
        chances = np.nan_to_num(np.exp2(logs))
        plot.bars(
            np.arange(len(logs)), chances, "posterior", horizontal=True, texts=texts, hover=texts.__getitem__
        )
        plot.rule(x=prior, label=f"prior: 1/{len(outcomes)} each", role="prior")
    if np.isnan(logs[0]):
        return ALL_IMPOSSIBLE
    if len(logs) == 1:
        return "With one model to choose from, the posterior is 1 whatever the text."
    return (
        f"After {display.count(result.test_size)} tokens the {title_of(outcomes[0])} has posterior {texts[0]}. It saves "
        f"{display.fixed(logs[0] - logs[1], 1)} bits on the {title_of(outcomes[1])}, and each bit doubles the odds."
    )


def tuning(plot: Plot, result: Compared) -> str:
    steps = result.tuning.perplexities if result.tuning else ()
    with plot.drawing(Axis("Iteration of EM", whole_numbers=True), Axis("Perplexity on the tuning text")):
        plot.line(np.arange(len(steps)), steps, "fit")
        plot.points(
            np.arange(len(steps)), steps, "fit", hover=lambda step: display.significant(steps[step], 5)
        )
    if result.tuning is None:
        return "The training text is a single sentence, so none can be set aside for tuning."
    names = [*map(order_name, range(result.order, 0, -1)), "floor"]
    mixture = " + ".join(
        f"{display.fixed(weight, 3)} {name}"
        for weight, name in zip(result.tuning.weights, names, strict=True)
    )
    return f"From equal weights, EM reaches {mixture}. It tunes on the end of the training text and never sees the test text."


PICTURES: dict[Picture, tuple[str, Callable[[Plot, Compared], str]]] = {
    "orders": ("Perplexity by order", by_order),
    "unseen": ("Unseen n-grams", unseen),
    "learning": ("Learning curve", learning),
    "posterior": ("Posterior over models", posterior),
    "tuning": ("Tuning by EM", tuning),
}

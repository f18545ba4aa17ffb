"""The pictures of a comparison. Each draws itself and returns its reading."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby

import numpy as np

from nlplab_gui.core import display
from nlplab_gui.core.ngrams.comparison import Method, Outcome
from nlplab_gui.models.ngrams.compare import CONTESTANTS, Compared, Picture, contestant_of
from nlplab_gui.ui import theme
from nlplab_gui.ui.panels.ngrams.shared import order_name
from nlplab_gui.ui.plot.plot import DASHES, SYMBOLS, Axis, Plot

number = display.significant

MOST_CONTENDERS = 4
MANY_UNKNOWN = 0.1
ALL_IMPOSSIBLE = "Every model here gives the test text probability 0. Include a smoother under More."


def _place(method: Method) -> int:
    return list(CONTESTANTS).index(contestant_of(method))


def style_of(method: Method) -> tuple[str, str]:
    """Its colour role and symbol, which stay the same whichever others are shown."""
    return theme.series_role(_place(method)), SYMBOLS[_place(method)]


def name_of(method: Method) -> str:
    return CONTESTANTS[contestant_of(method)]


def _adjective(method: Method) -> str:
    plain = {"tuned": "tuned-weight", "interpolation": "fixed-weight", "add-k": "add-k", "mle": "unsmoothed"}
    return plain.get(contestant_of(method), name_of(method))


def title_of(outcome: Outcome) -> str:
    return f"{_adjective(outcome.method)} {order_name(outcome.order)}"


def _curve(
    plot: Plot, method: Method, x: Sequence[float], y: Sequence[float], *, in_legend: bool = True
) -> None:
    role, symbol = style_of(method)
    label = name_of(method) + " (∞)" * all(map(math.isinf, y))
    plot.line(x, y, role)
    plot.points(
        x,
        y,
        role,
        label * in_legend,
        size=11,
        symbol=symbol,
        hover=lambda point: f"{label}: {number(y[point])}",
    )


def _against_order(plot: Plot, result: Compared, *, on_test: bool) -> None:
    outcomes = sorted(result.outcomes, key=lambda each: (_place(each.method), each.order))
    across = Axis("Order", whole_numbers=True, low=0.8, high=result.order + 0.2)
    with plot.drawing(
        across, Axis("Perplexity", log=True), result.test_title if on_test else "Training text"
    ):
        for method, group in groupby(outcomes, lambda each: each.method):
            own = list(group)
            heights = [each.test_perplexity if on_test else each.training_perplexity for each in own]
            _curve(plot, method, [each.order for each in own], heights, in_legend=on_test)


def on_training(plot: Plot, result: Compared) -> None:
    _against_order(plot, result, on_test=False)


def by_order(plot: Plot, result: Compared) -> str:
    _against_order(plot, result, on_test=True)
    best, crammer = result.outcomes[0], min(result.outcomes, key=lambda each: each.training_perplexity)
    if math.isinf(best.test_perplexity):
        return ALL_IMPOSSIBLE
    verdict = f"On the test text nothing beats the {title_of(best)}, at {number(best.test_perplexity)}."
    if result.unknown_share > MANY_UNKNOWN:
        return (
            f"{verdict} But {display.percent(result.unknown_share, 0)} of the test tokens are unknown words, "
            "which favours any model that makes <unk> cheap."
        )
    if math.isclose(crammer.test_perplexity, best.test_perplexity):
        return verdict
    return (
        f"{verdict} The {title_of(crammer)} gets {number(crammer.training_perplexity, 3)} on the text "
        f"that it learnt, but {number(crammer.test_perplexity)} on the test."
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
        plot.bars(np.arange(len(shares)), np.nan_to_num(shares), texts=texts, hover=texts.__getitem__)
    name = order_name(result.order)
    if np.isnan(shares[-1]):
        return f"No sentence of the test text is long enough to hold a {name}."
    consequence = " Without smoothing, each makes its sentence impossible." * bool(shares[-1])
    return f"{texts[-1]} of the test text's {name}s never occur in training.{consequence}"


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
        return f"None of these gives a finite perplexity at order {result.order}. Include another under More."
    if len(sizes) == 1:
        return "The training text is too short to cut into stages. Use a longer one."
    method, curve = min(finite.items(), key=lambda item: item[1][-1])
    first = next(stage for stage, value in enumerate(curve) if not math.isnan(value))
    return (
        f"From {display.count(sizes[first])} to {display.count(sizes[-1])} tokens, "
        f"the {_adjective(method)} {name} goes from {number(curve[first])} to {number(curve[-1])}. "
        "Every point uses the whole training text's vocabulary, so they compare fairly."
    )


def posterior(plot: Plot, result: Compared) -> str:
    assert result.posterior_trace
    (read, chances), outcomes, logs = result.posterior_trace, result.outcomes, result.log2_posteriors

    def describe(model: int, point: int) -> str:
        return f"{title_of(outcomes[model])}: {number(chances[model, point], 3)} at token {read[point]:,}"

    contenders = sorted({0, *np.argsort(-np.nan_to_num(chances).max(axis=1))[:MOST_CONTENDERS].tolist()})
    with plot.drawing(
        Axis("Test tokens read", log=True, whole_numbers=True),
        Axis("P(model | text so far)", low=0, high=1.05),
    ):
        plot.rule(y=1 / len(outcomes), label=f"prior: 1/{len(outcomes)} each", role="muted")
        # One line for all the also-rans, broken between them.
        others = np.pad(np.delete(chances, contenders, axis=0), ((0, 0), (0, 1)), constant_values=np.nan)
        plot.line(
            np.resize(np.append(read, np.nan), others.size),
            others.ravel(),
            "edge",
            "Others" * bool(others.size),
            width=1,
        )
        for index in contenders:
            outcome = outcomes[index]
            dash = DASHES[(result.order - outcome.order) % len(DASHES)]
            plot.line(
                read,
                chances[index],
                style_of(outcome.method)[0],
                title_of(outcome),
                dash=dash,
                hover=partial(describe, index),
            )
    if np.isnan(logs[0]):
        return ALL_IMPOSSIBLE
    if len(logs) == 1:
        return "With one model to choose from, the posterior is 1 whatever the text."
    return (
        f"After all {display.count(result.test_size)} tokens the {title_of(outcomes[0])} has posterior "
        f"{display.power_of_two(logs[0], 3)}. It saves {display.fixed(logs[0] - logs[1], 1)} bits on the "
        f"{title_of(outcomes[1])}, and each bit doubles the odds."
    )


def tuning(plot: Plot, result: Compared) -> str:
    steps = result.tuning.perplexities if result.tuning else ()
    with plot.drawing(Axis("Iteration of EM", whole_numbers=True), Axis("Perplexity on the tuning text")):
        plot.line(np.arange(len(steps)), steps, "fit")
        plot.points(np.arange(len(steps)), steps, "fit", hover=lambda step: number(steps[step], 5))
    if result.tuning is None:
        return "The training text is a single sentence, so none can be set aside for tuning."
    names = [*map(order_name, range(result.order, 0, -1)), "floor"]
    mixture = " + ".join(
        f"{display.fixed(weight, 3)} {name}"
        for weight, name in zip(result.tuning.weights, names, strict=True)
    )
    return (
        f"From equal weights, EM reaches {mixture}. "
        "It tunes on the end of the training text and never sees the test text."
    )


PICTURES: dict[Picture, tuple[str, Callable[[Plot, Compared], str]]] = {
    "orders": ("Perplexity by order", by_order),
    "unseen": ("Unseen n-grams", unseen),
    "learning": ("Learning curve", learning),
    "posterior": ("Posterior over models", posterior),
    "tuning": ("Tuning by EM", tuning),
}

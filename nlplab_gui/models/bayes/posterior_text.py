"""A posterior in words and formulas."""

import math

from nlplab_gui.core import display
from nlplab_gui.models.bayes.posterior import Inference, Posterior
from nlplab_gui.models.bayes.prior import shape_text, theta_text


def intervals(inference: Inference) -> str:
    if inference.intervals is None:
        return display.UNDEFINED
    pieces = [" to ".join(theta_text(end, piece) for end in piece) for piece in inference.intervals]
    return ", ".join(pieces) if len(pieces) <= 2 else f"{len(pieces)} pieces"


def reading(result: Posterior) -> str:
    data, current = result.data, result.current
    before, after = (theta_text(mean, current.equal_tails) for mean in (current.prior_mean, current.mean))
    if not data.words:
        return (
            f"With no data the posterior is the prior, and “{data.word}” comes next with probability {after}."
        )
    seen = (
        f"“{data.word}” came {display.plural(data.arghs, 'time')} in {display.plural(data.words, data.unit)}"
    )
    if current.prior.kind == "point":
        return f"{seen}, but a prior that is certain cannot learn: θ stays at {after}. {_verdict(current)}"
    moved = (
        f"leaves the expected θ at {after}"
        if before == after
        else f"moves the expected θ from {before} to {after}"
    )
    if result.prior_rules_out_mle:
        mle = theta_text(result.mle)
        return f"{seen}, which {moved}. The prior is zero at {mle}, so no data can take it there."
    return f"{seen}, which {moved}. {_verdict(current)}"


def _verdict(inference: Inference) -> str:
    factor = inference.log2_bayes_factor
    if abs(factor) < math.log2(1.05):
        return "This prior and a fair coin predicted the data about equally well."
    winner, loser = ("this prior", "a fair coin")[:: 1 if factor > 0 else -1]
    times = display.power_of_two(abs(factor), 3)
    return f"The data is {times} times as probable under {winner} as under {loser}."


def formulas(result: Posterior) -> list[str]:
    data, current, prior = result.data, result.current, result.current.prior
    evidence = display.power_of_two(current.log2_evidence, 3)
    likelihood = rf"\theta^{{{data.arghs}}} (1 - \theta)^{{{data.blahs}}}"
    rule = (
        r"\text{posterior} = \frac{\text{likelihood} \times \text{prior}}{\text{evidence}} = "
        rf"\frac{{{likelihood} \times p(\theta)}}{{\text{{{evidence}}}}}"
    )
    if not prior.is_beta:
        return [rule]
    a, b, mean = shape_text(prior.a), shape_text(prior.b), theta_text(current.mean)
    smoothed = rf"\frac{{{data.arghs} + {a}}}{{{data.words} + {a} + {b}}}"
    return [rf"{rule}, \qquad P(\text{{next}}) = {smoothed} = \text{{{mean}}}"]


def working(result: Posterior) -> str:
    data, current, prior = result.data, result.current, result.current.prior
    evidence = (
        "The evidence is the area under likelihood × prior. The Bayes factor divides it by "
        f"{display.power_of_two(-data.words, 3)}, the data's probability under a fair coin."
    )
    if not prior.is_beta:
        return evidence
    a, b = shape_text(prior.a), shape_text(prior.b)
    smoothing = (
        f"add-k smoothing with k = {a}"
        if a == b
        else f"add-k smoothing, with k = {a} for this {data.unit} and {b} for the rest"
    )
    alpha, beta = shape_text(prior.a - 1), shape_text(prior.b - 1)
    mode = (
        f" With pseudo-counts α = {alpha} and β = {beta}, the MAP is "
        f"({data.arghs} + α) / ({data.words} + α + β) = {theta_text(current.mode)}."
    )
    has_peak = min(prior.a + data.arghs, prior.b + data.blahs) >= 1 and current.mode is not None
    return f"P(next) is {smoothing}.{mode * has_peak} {evidence}"

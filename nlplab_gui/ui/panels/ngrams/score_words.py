"""A score in plain words and written-out arithmetic."""

import math

from nlplab_gui.core import display
from nlplab_gui.core.ngrams.scores import Row, Score, conditional
from nlplab_gui.models.ngrams.score import Scored
from nlplab_gui.ui.panels.ngrams.shared import quoted

MOST_FACTORS = 9


def reading(result: Scored) -> str:
    if result.is_flat_floor:
        return (
            f"These are not probabilities: over the whole vocabulary this row sums to {display.significant(result.row_sum)}. "
            "Even gibberish is sure of the floor, so such scores are never ranked."
        )
    if len(result.scores) == 1:
        return _sentence(result.score, is_table=result.vocabulary_size is None)
    return _contest(result)


def _sentence(score: Score, *, is_table: bool) -> str:
    row = score.rows[score.most_surprising]
    if score.culprit and is_table:
        return (
            f"The table does not list {quoted([*row.context, row.word])}. It is only a fragment, "
            "so the probability of this sentence is unknown, not zero."
        )
    if score.culprit:
        return f"{_fault(row)}, and that one factor makes the whole sentence impossible."
    unknown = list(dict.fromkeys(each.word for each in score.rows if each.is_unknown))
    others = f" and {len(unknown) - 1} more" if len(unknown) > 1 else ""
    return (
        f"On average the model is as unsure as if it chose among {display.significant(score.perplexity, 3)} equally "
        f"likely tokens. No token surprises it more than {quoted(row.word)}, at {display.fixed(row.bits, 1)} bits."
        + (f" It reads {quoted(unknown[0])}{others} as <unk>." if unknown else "")
    )


def _fault(row: Row) -> str:
    if row.is_unknown:
        return f"{quoted(row.word)} is an unknown word: the training text never uses it"
    if row.count is None:
        return f"The model gives {quoted(row.word)} no chance here"
    if not row.context_count:
        return f"The training text never has {quoted(row.context)}"
    return f"{quoted(row.word)} is a known word, but the training text never has {quoted([*row.context, row.word])}"


def _contest(result: Scored) -> str:
    ranked = sorted((rank, index) for index, rank in enumerate(result.ranks) if rank)
    if len(ranked) < 2:
        return "The table lacks some pairs of these sentences, so their probabilities are unknown and cannot be ranked."
    (_, first), (second_rank, second) = ranked[:2]
    best, runner_up = result.scores[first], result.scores[second]
    names = quoted(result.texts[first]), quoted(result.texts[second])
    if best.culprit:
        assert result.score.culprit
        return f"Every sentence gets the same zero, so this model cannot tell them apart. {_fault(result.score.culprit)}."
    if second_rank == 1:
        return f"{names[0]} and {names[1]} tie: this model cannot tell them apart."
    if runner_up.culprit:
        return f"Only {names[0]} is possible under this model. {_fault(runner_up.culprit)}."
    times = display.power_of_two(best.log2_probability - runner_up.log2_probability, 3)
    caution = " Every token costs bits, so between different lengths compare perplexities."
    return f"{names[0]} is {times} times as likely as {names[1]}." + caution * (
        len(best.rows) != len(runner_up.rows)
    )


def shown(value: float | None, text: str, missing: str) -> str:
    return missing if value is None or math.isnan(value) else text


def _factors(texts: list[str]) -> str:
    return " × ".join(texts if len(texts) <= MOST_FACTORS else [*texts[: MOST_FACTORS - 2], "…", texts[-1]])


def product(score: Score, missing: str) -> str:
    factors = [shown(row.probability, display.significant(row.probability, 3), missing) for row in score.rows]
    return f"P = {_factors(factors)} = {shown(score.log2_probability, display.power_of_two(score.log2_probability), missing)}"


def chain_rule(score: Score) -> str:
    return f"P = {_factors([conditional(row.word, row.context) for row in score.rows])}"


def arithmetic(result: Scored) -> str:
    return "\n".join(
        f"{' = '.join(filter(None, (step.quantity, step.arithmetic, step.value)))}   ·   {step.reason}"
        for step in result.steps
    )

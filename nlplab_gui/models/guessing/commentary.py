"""What is said about a round of guess-the-number."""

from nlplab_gui.core import display
from nlplab_gui.core.errors import LabError
from nlplab_gui.core.guessing.questions import true_answer
from nlplab_gui.models.guessing.numbers import NumberGame
from nlplab_gui.models.guessing.pools import counted


def banner(game: NumberGame) -> tuple[str, str]:
    """The line across the board, and its colour role."""
    pool, state = game.pool, game.state
    span = f"a {pool.noun} from {pool.name(1)} to {pool.name(pool.size)}"
    if game.secret:
        return _verdict(game, game.secret)
    if state.is_over:
        return "Those answers cannot all be true.", "bad"
    if not game.is_yours:
        return f"Think of {span}. " * (not state.moves) + pool.ask(state.kind, game.question), "ink"
    if not state.moves:
        return f"I am thinking of {span}.", "ink"
    last = state.moves[-1]
    if state.kind == "guess" and pool.words:
        side = "after" if last.answer == "higher" else "before"
        return f"{last.answer.capitalize()}: it comes {side} {pool.name(last.question[0])}.", "ink"
    if state.kind == "guess":
        return f"{last.answer.capitalize()} than {pool.name(last.question[0])}.", "ink"
    return f"{pool.ask(state.kind, last.question)} {last.answer.capitalize()}.", "ink"


def _verdict(game: NumberGame, secret: int) -> tuple[str, str]:
    taken, name = len(game.state.moves), game.pool.name(secret)
    found = f"{name}, in {counted(taken, game.state.kind)}."
    if not game.is_yours:
        return f"Your {game.pool.noun} is {found}", "good"
    lead = game.binary.guesses[secret - 1] - taken
    if lead > 0:
        return f"{found} You beat binary search!", "good"
    if lead == 0:
        return f"{found} A draw with binary search.", "data"
    return f"{found} Binary search wins by {display.count(-lead)}.", "bad"


def reading(game: NumberGame) -> str:
    pool, state = game.pool, game.state
    if game.secret:
        binary, best = (display.count(rival.guesses[game.secret - 1]) for rival in (game.binary, game.best))
        return f"For this secret, binary search needs {binary} and the best strategy {best}. {_moral(game)}"
    if state.is_over:
        return f"{state.contradiction()} Take back your answers until they fit."
    bits = f"{display.fixed(state.bits_left[-1])} bits"
    if len(state.left) == 1:
        standing = f"Only {pool.name(state.left[0])} is left, but it still takes a guess to name it."
    else:
        standing = f"{display.plural(len(state.left), pool.noun)} are possible: {bits} of uncertainty."
    if state.moves:
        standing = f"That answer was worth {display.fixed(state.moves[-1].bits)} bits. {standing}"
    return f"{standing} {_advice(game)}"


def _moral(game: NumberGame) -> str:
    mean, bits = game.best.expected_guesses, game.pool.entropy
    average = f"On average the best takes {display.fixed(mean)}"
    entropy = f"the entropy of {display.fixed(bits)} bits"
    if game.state.kind != "guess":
        return f"{average}: no strategy of yes/no questions averages less than {entropy}."
    if mean < bits:
        return f"{average}, less than {entropy}, because “correct” is a third answer."
    return f"{average}, against {entropy}: “correct” is a third answer, but the last guess counts too."


def _look_up(game: NumberGame) -> str:
    try:
        (number,) = game.pool.read("guess", game.params.looked_up)
    except LabError as error:
        return str(error)
    answer = true_answer(game.state.kind, game.question, number)
    return game.state.why_not(number) or f"For {game.pool.name(number)}, the answer is “{answer}”."


def _advice(game: NumberGame) -> str:
    pool, state = game.pool, game.state
    if game.params.has_look_up and game.params.looked_up.strip():
        return _look_up(game)
    if game.gains is not None and game.question and not state.objection(game.question):
        return f"This question gains {display.fixed(state.gain(game.question))} bits on average."
    if game.gains is not None and state.kind != "subset" and len(state.left) > 1:
        richest = int(game.gains.argmax()) + 1
        return (
            f"No question gains more than the {display.fixed(game.gains.max())} bits of {pool.name(richest)}."
        )
    if game.params.has_look_up:
        return "Answer with the buttons. If you are unsure, type your secret into “Look up”."
    if not game.is_yours:
        return "The computer plays the best strategy. Answer it with the buttons."
    return {
        "guess": f"Click a {pool.noun}, or type one.",
        "threshold": f"Click or type a {pool.noun} to ask whether the secret is that one or comes before it.",
        "subset": f"Click or drag to pick some {pool.noun}s, then ask. Try to halve the chances.",
    }[state.kind]

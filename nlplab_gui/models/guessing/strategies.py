"""Two decision trees, walked side by side to one secret."""

from dataclasses import dataclass
from typing import Annotated, Literal

import numpy as np
from msgspec import Meta

from nlplab_gui.core import display
from nlplab_gui.core.corpus.sources import sample_source
from nlplab_gui.core.guessing.outline import Spot, outline
from nlplab_gui.core.guessing.pools import MOST_NUMBERS, Pool, Shape, number_pool
from nlplab_gui.core.guessing.questions import Kind, true_answer
from nlplab_gui.core.guessing.strategies import Strategy
from nlplab_gui.core.information.measures import cross_entropy
from nlplab_gui.models.guessing.pools import (
    FAVOURITES,
    Drawn,
    Number,
    Size,
    counted,
    pool_of,
    strategies_for,
    unit_of,
)
from nlplab_gui.models.view_model import Context, Example, Params, ViewModel

ROWS = 20
Belief = Literal["", "uniform", "zipf", "geometric", "drawn"]
BELIEFS: dict[Belief, str] = {
    "": "Binary search",
    "uniform": "A tree for uniform",
    "zipf": "A tree for Zipf",
    "geometric": "A tree for geometric",
    "drawn": "A tree for the drawing",
}


class StrategiesParams(Params, frozen=True):
    shape: Shape = "zipf"
    size: Size = 20
    drawn: Drawn = FAVOURITES
    kind: Kind = "guess"
    # The distribution that the rival tree was built for. With none, the rival is binary search.
    belief: Belief = ""
    secret: Number = 1
    # How many questions have been answered. Left out, all have.
    step: Annotated[int, Meta(ge=0, le=MOST_NUMBERS)] | None = None


@dataclass(frozen=True, eq=False)
class Walk:
    """`walked` is the nodes reached so far, and `answered` how many of them have had their answer."""

    title: str
    strategy: Strategy
    mean: float
    spots: dict[int, Spot]
    walked: list[int]
    answered: int
    is_done: bool


@dataclass(frozen=True, eq=False)
class Comparison:
    pool: Pool
    secret: int
    rival: Walk
    best: Walk
    steps: int
    cross_entropy: float | None
    reading: str


class StrategiesModel(ViewModel[StrategiesParams, Comparison]):
    defaults = StrategiesParams()
    shares = ("drawn",)
    examples = (
        Example("Likely numbers belong near the root", StrategiesParams()),
        Example("Binary search gets under the entropy", StrategiesParams("uniform", secret=14)),
        Example("Yes or no cannot", StrategiesParams("uniform", kind="threshold", secret=14)),
        Example("Neither the likeliest nor the median first", StrategiesParams("drawn", secret=17)),
        Example("An order-preserving code", StrategiesParams("drawn", kind="threshold", secret=17)),
        Example("Any subset: a Huffman code", StrategiesParams("drawn", kind="subset", secret=17)),
        Example(
            "Code lengths equal to −log₂ p", StrategiesParams("geometric", 8, kind="threshold", secret=3)
        ),
        Example(
            "The cost of a wrong belief",
            StrategiesParams("uniform", 8, kind="threshold", belief="geometric", secret=7),
        ),
        Example("Step through a thousand numbers", StrategiesParams(size=1000, secret=42, step=0)),
        Example("A thousand words", StrategiesParams("words", 1000, secret=300), sample_source("tom-sawyer")),
    )

    def uses_corpus(self, params: StrategiesParams) -> bool:
        return params.shape == "words"

    def compute(self, params: StrategiesParams, context: Context) -> Comparison:
        pool = pool_of(params.shape, params.size, params.drawn, context)
        rival_tree, best_tree = strategies_for(pool, params.kind)
        if params.belief:
            rival_tree = strategies_for(number_pool(params.belief, pool.size, params.drawn), params.kind)[1]
        secret = min(params.secret, pool.size)
        rival = _walk(BELIEFS[params.belief], rival_tree, pool, secret, params.step)
        best = _walk("The best strategy", best_tree, pool, secret, params.step)
        lengths = np.array([tree.guesses[secret - 1] for tree in (rival_tree, best_tree)])
        steps = int(lengths[np.isfinite(lengths)].max(initial=0))
        if params.step is not None and params.step < steps:
            reading = " ".join(_last_step(walk, pool, secret, params.step) for walk in (rival, best))
        else:
            reading = f"{_rival_reading(rival, best, pool)} {_best_reading(best.strategy, pool, secret)}"
        wrong = cross_entropy(pool.p, rival_tree.p) if params.belief else None
        return Comparison(pool, secret, rival, best, steps, wrong, reading)

    def take_step(self, change: int) -> None:
        """Stepping on from the end starts again."""
        if self.result:
            steps = self.result.steps
            now = steps if self.params.step is None else min(self.params.step, steps)
            step = 0 if now + change > steps else max(now + change, 0)
            self.update(step=None if step == steps else step)


def _walk(title: str, strategy: Strategy, pool: Pool, secret: int, step: int | None) -> Walk:
    path = strategy.path(secret)
    questions = sum(strategy.nodes[node].asks for node in path)
    answered = questions if step is None else min(step, questions)
    walked = path[: answered + 1]
    spots = outline(strategy, pool.p, walked, ROWS)
    is_done = bool(path) and answered == questions
    return Walk(title, strategy, strategy.mean_guesses(pool.p), spots, walked, answered, is_done)


def _last_step(walk: Walk, pool: Pool, secret: int, step: int) -> str:
    kind = walk.strategy.kind
    if not walk.walked:
        return f"{walk.title} never asks about {pool.name(secret)}."
    if step > walk.answered:
        return f"{walk.title} has finished, in {counted(walk.answered, kind)}."
    question = walk.strategy.question(walk.walked[max(step - 1, 0)])
    if not step:
        return f"{walk.title} opens with: {pool.ask(kind, question)}"
    return f"{walk.title}: {pool.ask(kind, question)} {true_answer(kind, question, secret).capitalize()}."


def _rival_reading(rival: Walk, best: Walk, pool: Pool) -> str:
    lost = [number for number in pool.possible.tolist() if number not in rival.strategy.code_words]
    if lost:
        return f"{rival.title} never finds {pool.listing(lost)}: q is zero there and p is not."
    waste = rival.mean - best.mean
    if waste < 1e-9:
        return f"{rival.title} is as good as any strategy here."
    unit = unit_of(best.strategy.kind)
    return f"{rival.title} wastes {display.significant(waste, 2)} {unit} a round on average."


def _best_reading(best: Strategy, pool: Pool, secret: int) -> str:
    if not pool.p[secret - 1]:
        return f"{pool.name(secret)} has probability 0, so the best strategy leaves it out."
    if best.kind != "guess":
        code = "a Huffman code" if best.kind == "subset" else "an optimal order-preserving code"
        return f"The best is {code}: its answers spell code words, and its mean is at least the entropy."
    below = " Its mean is under the entropy because “correct” is a third answer."
    first = pool.name(best.question(0)[0])
    return f"The best, an optimal search tree, starts at {first}." + below * (
        best.expected_guesses < pool.entropy
    )

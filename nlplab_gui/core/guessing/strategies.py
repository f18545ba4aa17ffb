"""Strategies as decision trees: binary search, and the best there is for a known distribution."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from nlplab_gui.core.arrays import Floats, Ints
from nlplab_gui.core.errors import LabError
from nlplab_gui.core.guessing.questions import ANSWERS, CODE_LETTERS, KINDS, Answer, Kind, Question
from nlplab_gui.core.guessing.search_costs import SearchCosts
from nlplab_gui.core.information.huffman import huffman_code
from nlplab_gui.core.information.measures import Weights, distribution, expectation

# The table of costs grows with the square of this.
MOST_WEIGHTS = 10_000

# Given the start and length of a range of places, and the questions asked so far: the place to ask about.
Chooser = Callable[[int, int, int], int]


@dataclass(frozen=True, slots=True)
class Node:
    """A point of the game at which the secret is among `Strategy.order[start:stop]`.

    `answer` led here from `parent`. A node asks about `order[place]`, or finds it, or both.
    """

    parent: int | None
    answer: Answer | None
    depth: int
    start: int
    stop: int
    place: int
    asks: bool
    finds: bool


@dataclass(frozen=True, eq=False, repr=False)
class Strategy:
    """A decision tree over the numbers 1, 2, … that `p` makes possible. Parents precede their children."""

    kind: Kind
    p: Floats
    order: Ints
    nodes: tuple[Node, ...]

    def __repr__(self) -> str:
        return f"<Strategy that takes {self.expected_guesses:.4g} guesses on average>"

    @cached_property
    def guesses(self) -> Floats:
        """`guesses[n - 1]` questions find the number n: infinitely many if the tree leaves it out."""
        guesses = np.full(len(self.p), np.inf)
        for number, index in self._node_of.items():
            guesses[number - 1] = self.nodes[index].depth + self.nodes[index].asks
        return guesses

    @property
    def expected_guesses(self) -> float:
        return self.mean_guesses(self.p)

    @property
    def worst_case(self) -> int:
        return int(self.guesses[self.order - 1].max())

    def mean_guesses(self, truth: Floats) -> float:
        """The cost of playing this tree when the secret comes from `truth`."""
        return expectation(truth, self.guesses)

    @cached_property
    def code_words(self) -> dict[int, str]:
        """The answers that lead to each number, one letter an answer."""
        spelt: list[str] = []
        for node in self.nodes:
            spelt.append(spelt[node.parent or 0] + CODE_LETTERS[node.answer] if node.answer else "")
        last = CODE_LETTERS["correct"] if self.kind == "guess" else ""
        return {number: spelt[index] + last for number, index in self._node_of.items()}

    def question(self, index: int) -> Question:
        node = self.nodes[index]
        first = node.start if self.kind == "subset" else node.place
        return tuple(sorted(self.order[first : node.place + 1].tolist()))

    def child(self, index: int, answer: Answer) -> int | None:
        return self._children.get((index, answer))

    def path(self, number: int) -> list[int]:
        """The nodes from the root to the one that finds `number`. None at all if the tree leaves it out."""
        path, index = [], self._node_of.get(number)
        while index is not None:
            path.append(index)
            index = self.nodes[index].parent
        return path[::-1]

    @cached_property
    def _node_of(self) -> dict[int, int]:
        return {int(self.order[node.place]): index for index, node in enumerate(self.nodes) if node.finds}

    @cached_property
    def _children(self) -> dict[tuple[int | None, Answer | None], int]:
        return {(node.parent, node.answer): index for index, node in enumerate(self.nodes)}


def best_strategy(weights: Weights, kind: Kind = "guess") -> Strategy:
    """The fewest questions on average, when the number n is the secret in proportion to `weights[n - 1]`.

    For "guess" (higher, lower or correct) that is an optimal search tree, for "threshold" (is it ≤ k?) an
    optimal order-preserving code, and for "subset" a Huffman code. A number of weight 0 is never asked about.
    """
    p, order = _possible_numbers(weights, kind)
    if kind == "subset":
        return _huffman_tree(p, order)
    costs = SearchCosts(p[order - 1], three_way=kind == "guess")
    return _grow(kind, p, order, lambda start, length, _: costs.best_split(start, length))


def binary_search(weights: Weights, kind: Kind = "guess") -> Strategy:
    """Always halves the possible numbers, however likely each is. The middle is rounded down."""
    p, order = _possible_numbers(weights, kind)
    return _grow(kind, p, order, lambda start, length, _: start + (length - 1) // 2)


def _possible_numbers(weights: Weights, kind: Kind) -> tuple[Floats, Ints]:
    p = distribution(weights)
    if kind not in list(KINDS):
        raise LabError(f"There is no kind of question called {kind!r}. Choose from {', '.join(KINDS)}.")
    if p.ndim != 1:
        raise LabError("The weights must be one flat list, with a weight for each number.")
    if len(p) > MOST_WEIGHTS:
        raise LabError(f"A strategy covers at most {MOST_WEIGHTS:,} numbers, not {len(p):,}. Give fewer.")
    return p, np.flatnonzero(p) + 1


def _huffman_tree(p: Floats, numbers: Ints) -> Strategy:
    """The canonical form of the code, likeliest numbers first, whose subsets are the easiest to read."""
    lengths = np.sort([len(word) for word in huffman_code(p).words if word is not None])

    def half_way(start: int, length: int, depth: int) -> int:
        shares = np.exp2(depth - lengths[start : start + length].astype(float))
        return start + int(np.searchsorted(np.cumsum(shares), 0.5))

    return _grow("subset", p, numbers[np.argsort(-p[numbers - 1], kind="stable")], half_way)


def _grow(kind: Kind, p: Floats, order: Ints, choose: Chooser) -> Strategy:
    # No recursion: a geometric distribution makes a tree as deep as it has numbers.
    three_way, answers = kind == "guess", ANSWERS[kind]
    nodes: list[Node] = []
    waiting: list[tuple[int | None, Answer | None, int, int, int]] = [(None, None, 0, 0, len(order))]
    while waiting:
        parent, answer, depth, start, stop = waiting.pop()
        is_last = stop - start == 1
        place = start if is_last else choose(start, stop - start, depth)
        if not is_last:
            sides = (answers[-1], place + 1, stop), (answers[0], start, place + 1 - three_way)
            waiting += [(len(nodes), side, depth + 1, low, high) for side, low, high in sides if low < high]
        asks, finds = three_way or not is_last, three_way or is_last
        nodes.append(Node(parent, answer, depth, start, stop, place, asks, finds))
    return Strategy(kind, p, order, tuple(nodes))

"""A decision tree cut down to a few rows, so that one of any size can be read."""

import heapq
from dataclasses import dataclass

from nlplab_gui.core.arrays import Floats
from nlplab_gui.core.guessing.questions import ANSWERS
from nlplab_gui.core.guessing.strategies import Strategy


@dataclass(frozen=True, slots=True)
class Spot:
    """Where a node is drawn. A folded one stands for its whole subtree; a fork sits between two rows."""

    node: int
    column: int
    row: float
    is_folded: bool


def outline(strategy: Strategy, p: Floats, path: list[int], most_rows: int) -> dict[int, Spot]:
    """Opens as much of the end of `path` as fits, and then the likeliest other branches."""
    path = path or [0]
    top, rows = len(path) - 1, 1 + _rows_added(strategy, path[-1])
    while top and rows + _rows_added(strategy, path[top - 1]) <= most_rows:
        top -= 1
        rows += _rows_added(strategy, path[top])
    opened = set(path[top:])

    def by_likelihood(parent: int) -> list[tuple[float, int]]:
        nodes = [
            (child, strategy.nodes[child]) for child in _children(strategy, parent) if child not in opened
        ]
        return [(-p[strategy.order[node.start : node.stop] - 1].sum(), child) for child, node in nodes]

    waiting = sorted(entry for parent in opened for entry in by_likelihood(parent))
    while waiting:
        _, index = heapq.heappop(waiting)
        if rows + _rows_added(strategy, index) <= most_rows:
            rows += _rows_added(strategy, index)
            opened.add(index)
            for entry in by_likelihood(index):
                heapq.heappush(waiting, entry)
    return _place(strategy, path[top], opened)


def _children(strategy: Strategy, index: int) -> list[int]:
    children = (strategy.child(index, answer) for answer in ANSWERS[strategy.kind])
    return [child for child in children if child is not None]


def _rows_added(strategy: Strategy, index: int) -> int:
    return len(_children(strategy, index)) + strategy.nodes[index].finds - 1


def _place(strategy: Strategy, top: int, opened: set[int]) -> dict[int, Spot]:
    nodes = strategy.nodes
    shown = [top, *(child for parent in opened for child in _children(strategy, parent))]
    is_fork = {index: index in opened and not nodes[index].finds for index in shown}
    spots, rows = {}, 0
    for index in sorted(shown, key=lambda index: (nodes[index].place, is_fork[index])):
        column = nodes[index].depth - nodes[top].depth
        spots[index] = Spot(index, column, rows - is_fork[index] / 2, index not in opened)
        rows += not is_fork[index]
    return spots

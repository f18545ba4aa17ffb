"""Huffman's code: the shortest code, on average, with a whole number of bits for each outcome."""

import heapq
from dataclasses import dataclass
from itertools import count

from nlplab_gui.core.information.measures import Weights, distribution


@dataclass(frozen=True, slots=True)
class Branch:
    """A fork of the tree. Each side is another fork or the index of an outcome."""

    zero: "Branch | int"
    one: "Branch | int"


@dataclass(frozen=True, slots=True)
class HuffmanCode:
    """`words[i]` is the code word of outcome `i`: None if it never happens, empty if nothing else does."""

    tree: Branch | int
    words: tuple[str | None, ...]
    expected_length: float


def huffman_code(weights: Weights) -> HuffmanCode:
    p = distribution(weights).ravel().tolist()
    tree = _merge_the_rarest(p)
    words = _code_words(tree)
    expected_length = sum(p[outcome] * len(word) for outcome, word in words.items())
    return HuffmanCode(tree, tuple(map(words.get, range(len(p)))), expected_length)


def _merge_the_rarest(p: list[float]) -> Branch | int:
    # Ties go to the oldest node, which gives the shallowest of the optimal trees.
    age = count()
    heap: list[tuple[float, int, int, Branch | int]] = [
        (p[outcome], next(age), outcome, outcome) for outcome in reversed(range(len(p))) if p[outcome] > 0
    ]
    heapq.heapify(heap)
    while len(heap) > 1:
        # The side with the earlier outcome gets the 0, so that the words read in order.
        zero, one = sorted((heapq.heappop(heap), heapq.heappop(heap)), key=lambda entry: entry[2])
        heapq.heappush(heap, (zero[0] + one[0], next(age), zero[2], Branch(zero[3], one[3])))
    return heap[0][3]


def _code_words(tree: Branch | int) -> dict[int, str]:
    # No recursion: a geometric distribution makes a tree as deep as it has outcomes.
    words, waiting = {}, [(tree, "")]
    while waiting:
        node, word = waiting.pop()
        if isinstance(node, Branch):
            waiting += [(node.zero, word + "0"), (node.one, word + "1")]
        else:
            words[node] = word
    return words

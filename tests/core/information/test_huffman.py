from itertools import permutations

import numpy as np
import pytest

from nlplab_gui.core.information.huffman import Branch, huffman_code
from nlplab_gui.core.information.measures import entropy


@pytest.mark.parametrize(
    ("weights", "expected"),
    [
        ([1] * 20, 4.4),
        ([1 / k for k in range(1, 21)], 3.66894083209),
        ([2.0**-k for k in range(20)], 1.99997997282),
        ([1, 2, 9, 2, 3, 1, 25, 2, 1, 2, 4, 1, 12, 1, 1, 2, 26, 1, 3, 1], 3.29),
        ([1, 8, 1], 1.2),
        ([1] * 1000, 9.976),
        ([2.0**-k for k in range(1000)], 2),
    ],
)
def test_expected_lengths(weights, expected):
    assert huffman_code(weights).expected_length == pytest.approx(expected, rel=1e-10)


def test_halves_and_quarters():
    assert huffman_code([4, 2, 1, 1]).words == ("0", "10", "110", "111")


def test_an_impossible_outcome_has_no_word_and_a_certain_one_needs_none():
    assert huffman_code([1, 0, 1]).words == ("0", None, "1")
    assert huffman_code([1, 0, 1]).tree == Branch(0, 2)
    assert huffman_code([0, 7]).words == (None, "")


@pytest.mark.parametrize("seed", range(10))
def test_no_word_starts_another_and_the_mean_is_within_a_bit_of_the_entropy(seed):
    weights = np.random.default_rng(seed).random(12) ** 4
    code = huffman_code(weights)
    assert not any(long.startswith(short) for short, long in permutations(code.words, 2))
    assert entropy(weights) <= code.expected_length < entropy(weights) + 1

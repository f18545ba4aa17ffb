from functools import cache

import numpy as np
import pytest

from nlplab_gui import core as nlp
from nlplab_gui.core.guessing.outline import outline
from nlplab_gui.core.guessing.questions import KINDS, true_answer
from nlplab_gui.core.guessing.strategies import best_strategy, binary_search

K = np.arange(1, 21)
LUCKY = [1, 2, 9, 2, 3, 1, 25, 2, 1, 2, 4, 1, 12, 1, 1, 2, 26, 1, 3, 1]


@pytest.mark.parametrize(
    ("weights", "search_tree", "midpoint", "alphabetic", "huffman", "first_guess", "first_thresholds"),
    [
        (np.ones(20), 3.7, 3.7, 4.4, 4.4, 10, [10]),
        (1 / K, 3.18674526831, 3.70155812942, 3.66894083209, 3.66894083209, 3, [3]),
        (0.5**K, 419426 / 209715, 1307563 / 349525, 699043 / 349525, 699043 / 349525, 1, [1]),
        (LUCKY, 2.48, 3.88, 3.54, 3.29, 7, [7]),
        ([1, 8, 1], 1.2, 1.2, 1.9, 1.2, 2, [1, 2]),
        (np.ones(100), 5.8, 5.8, 6.72, 6.72, 50, [50]),
        (np.ones(1000), 8.987, 8.987, 9.976, 9.976, 500, [500]),
    ],
)
def test_exact_means(weights, search_tree, midpoint, alphabetic, huffman, first_guess, first_thresholds):
    best = [nlp.best_strategy(weights), *(best_strategy(weights, kind) for kind in ("threshold", "subset"))]
    means = [strategy.expected_guesses for strategy in (*best, binary_search(weights))]
    assert means == pytest.approx([search_tree, alphabetic, huffman, midpoint], rel=1e-10)
    assert best[0].question(0) == (first_guess,)
    assert best[1].question(0)[0] in first_thresholds


@pytest.mark.parametrize(("size", "worst"), [(20, 5), (100, 7), (1000, 10)])
def test_worst_case_of_binary_search(size, worst):
    assert binary_search(np.ones(size)).worst_case == worst


def least_mean_by_trying_everything(p, kind):
    @cache
    def least(numbers):
        if len(numbers) < 2:
            return sum(p[n] for n in numbers) * (kind == "guess")
        if kind == "subset":
            sides = [
                tuple(n for i, n in enumerate(numbers) if m >> i & 1) for m in range(1, 2 ** len(numbers) - 1)
            ]
            splits = [(side, tuple(n for n in numbers if n not in side)) for side in sides]
        elif kind == "guess":
            splits = [(numbers[:i], numbers[i + 1 :]) for i in range(len(numbers))]
        else:
            splits = [(numbers[:i], numbers[i:]) for i in range(1, len(numbers))]
        return sum(p[n] for n in numbers) + min(least(low) + least(high) for low, high in splits)

    return least(tuple(np.flatnonzero(p).tolist()))


def random_weights(seed, most):
    random = np.random.default_rng(seed)
    size = random.integers(1, most + 1)
    weights = random.integers(0, 4, size) if seed % 2 else random.random(size) ** 6
    weights[random.integers(size)] += 1
    return weights / weights.sum()


@pytest.mark.parametrize(("kind", "most"), [("guess", 30), ("threshold", 30), ("subset", 7)])
def test_no_strategy_is_better(kind, most):
    for seed in range(40):
        p = random_weights(seed, most)
        assert best_strategy(p, kind).expected_guesses == pytest.approx(
            least_mean_by_trying_everything(p, kind)
        )


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("build", [best_strategy, binary_search])
def test_true_answers_lead_to_the_secret_and_spell_its_code_word(kind, build):
    letters = {"lower": "L", "higher": "H", "correct": "C", "yes": "0", "no": "1"}
    for seed in range(10):
        strategy = build(random_weights(seed, 25), kind)
        for secret in strategy.order.tolist():
            node, spelt = 0, ""
            while node is not None and strategy.nodes[node].asks:
                answer = true_answer(kind, strategy.question(node), secret)
                node, spelt = strategy.child(node, answer), spelt + letters[answer]
            assert spelt == strategy.code_words[secret]
            assert len(spelt) == strategy.guesses[secret - 1]


def test_a_tree_for_the_wrong_distribution_costs_the_cross_entropy_when_q_is_dyadic():
    tree = best_strategy([4, 2, 1, 1], "subset")
    assert tree.mean_guesses(np.full(4, 0.25)) == (1 + 2 + 3 + 3) / 4


def test_a_tree_never_finds_a_number_that_it_thinks_impossible():
    tree = best_strategy([1, 0, 1], "threshold")
    assert (tree.expected_guesses, tree.mean_guesses(np.full(3, 1 / 3)), tree.path(2)) == (1, np.inf, [])


@pytest.mark.parametrize("kind", KINDS)
def test_a_thousand_geometric_numbers_take_two_questions(kind):
    assert best_strategy(0.5 ** np.arange(1000), kind).expected_guesses == pytest.approx(2)


@pytest.mark.parametrize(
    ("weights", "cause"),
    [
        ([1, -1], "negative"),
        ([0, 0], "all zero"),
        ([], "missing"),
        ([[1, 2]], "flat"),
        ([1] * 10_001, "10,000"),
    ],
)
def test_bad_weights_are_refused(weights, cause):
    with pytest.raises(nlp.LabError, match=cause):
        nlp.best_strategy(weights)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("weights", [[1], LUCKY, 0.5**K, np.ones(200), 0.5 ** np.arange(200)])
def test_an_outline_fits_its_rows_and_shows_the_secret(kind, weights):
    strategy = best_strategy(weights, kind)
    path = strategy.path(len(weights))
    spots = outline(strategy, strategy.p, path, 20)
    rows = [spot.row for spot in spots.values() if spot.row % 1 == 0]
    assert rows == list(range(min(len(weights), len(rows))))
    assert min(len(weights), 19) <= len(rows) <= 20
    assert not spots[path[-1]].is_folded
    assert (len(spots) < len(strategy.nodes)) == (len(weights) > 20)

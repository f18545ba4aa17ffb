import math

import numpy as np
import pytest

from nlplab_gui import core as nlp
from nlplab_gui.core.information.measures import distribution, kl_divergence

JOINT = np.array([[8, 3, 1], [1, 2, 3], [1, 0, 1]])
P_X, P_Y = [0.6, 0.3, 0.1], [0.5, 0.25, 0.25]


def exactly(value):
    return pytest.approx(value, rel=1e-10)


def test_entropy_of_worked_distributions():
    assert nlp.entropy(P_X) == exactly(1.29546184424)
    assert nlp.entropy(P_Y) == 1.5
    assert nlp.entropy(JOINT) == exactly(2.54643934467)
    assert nlp.entropy([1] * 20) == exactly(4.32192809489)
    assert str(nlp.entropy([0, 5])) == "0.0"


def test_cross_entropy_and_kl_are_not_symmetric():
    assert nlp.cross_entropy(P_X, P_Y) == exactly(1.4)
    assert kl_divergence(P_X, P_Y) == exactly(0.104538155762)
    assert nlp.cross_entropy(P_Y, P_X) == exactly(1.63320621935)
    assert kl_divergence(P_Y, P_X) == exactly(0.133206219346)


def test_mutual_information_is_the_divergence_from_independence():
    product = np.outer(P_X, P_Y)
    assert nlp.mutual_information(JOINT.tolist()) == exactly(0.249022499567)
    assert nlp.cross_entropy(JOINT, product) == exactly(2.79546184424)
    assert kl_divergence(JOINT, product) == exactly(0.249022499567)
    assert nlp.cross_entropy(product, JOINT) == kl_divergence(product, JOINT) == math.inf


def test_capacity_of_a_binary_symmetric_channel():
    assert nlp.mutual_information([[0.45, 0.05], [0.05, 0.45]]) == exactly(0.531004406411)


def test_dicts_are_matched_by_key():
    assert nlp.entropy({"a": 2, "b": 1, "c": 1}) == 1.5
    assert nlp.cross_entropy({"a": 1}, {"b": 3, "a": 1}) == 2
    assert nlp.cross_entropy({"a": 1, "z": 1}, {"a": 1, "b": 1}) == math.inf


def test_weights_too_large_to_add_are_still_scaled():
    assert distribution([1e308, 1e308]).tolist() == [0.5, 0.5]


@pytest.mark.parametrize(
    ("weights", "cause"),
    [
        ([1, -2], "negative"),
        ([0, 0], "all zero"),
        ([], "missing"),
        ([1, math.nan], "finite"),
        ([1, math.inf], "finite"),
        (["one"], "numbers"),
        ([[1, 2], [3]], "rows of one length"),
        (0.5, "list"),
    ],
)
def test_bad_weights_are_explained(weights, cause):
    with pytest.raises(nlp.LabError, match=cause):
        nlp.entropy(weights)


def test_mismatched_shapes_are_explained():
    with pytest.raises(nlp.LabError, match="2 outcomes and q has 3"):
        nlp.cross_entropy([1, 1], [1, 1, 1])
    with pytest.raises(nlp.LabError, match="row for each"):
        nlp.mutual_information([1, 2])


def test_a_string_of_digits_is_not_taken_for_weights():
    with pytest.raises(nlp.LabError, match="not text"):
        nlp.entropy("1100")

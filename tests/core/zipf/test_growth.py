import numpy as np
import pytest

from nlplab_gui import core as nlp
from nlplab_gui.core.zipf import growth
from nlplab_gui.core.zipf.growth import Growth, shuffled_types


def test_growth_agrees_with_counting_a_set(monkeypatch):
    monkeypatch.setattr(growth, "_PIECE", 64)
    ids = np.unique(np.random.default_rng(0).zipf(1.5, 500), return_inverse=True)[1]
    curve = Growth(ids, ids.max() + 1)
    assert list(curve.types(np.arange(501))) == [len(set(ids[:length])) for length in range(501)]
    assert list(curve.new_ids) == list(dict.fromkeys(ids))


@pytest.mark.parametrize(("scale", "exponent"), [(8, 0.5), (3, 0.7)])
def test_heaps_is_recovered(scale, exponent):
    tokens = np.arange(1, 200_001)
    ids = np.minimum(tokens, (scale * tokens**exponent).round().astype(int)) - 1
    fit = Growth(ids, ids.max() + 1).heaps()
    assert (fit.scale, fit.exponent) == pytest.approx((scale, exponent), rel=0.005)


def test_one_type_has_no_fit():
    with pytest.raises(nlp.LabError, match="only one type"):
        Growth(np.zeros(9, int), 1).heaps()


def test_the_shuffled_curve_is_the_mean_of_real_shuffles():
    random = np.random.default_rng(0)
    counts = 400 // np.arange(1, 301)
    ids = np.repeat(np.arange(300), counts)
    lengths = np.array([100, 1000, len(ids)])
    mean = np.mean([Growth(random.permutation(ids), 300).types(lengths) for _ in range(300)], axis=0)
    assert shuffled_types(counts, lengths) == pytest.approx(mean, rel=0.015)

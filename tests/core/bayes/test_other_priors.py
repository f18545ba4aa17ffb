import math

import numpy as np
import pytest
from scipy import stats

from nlplab_gui.core.bayes.drawn import Drawn
from nlplab_gui.core.bayes.point_mass import PointMass
from nlplab_gui.core.errors import LabError

RAMP = Drawn(tuple(np.linspace(0, 3, 21)))  # The same as Beta(2, 1).


@pytest.mark.parametrize(("arghs", "blahs"), [(0, 1), (7, 3), (700, 300), (3, 10**7), (10**8, 10**8)])
def test_a_drawn_ramp_agrees_with_its_beta(arghs, blahs):
    posterior, reference = RAMP.update(arghs, blahs), stats.beta(2.0 + arghs, 1.0 + blahs)
    close = {"abs": reference.std() / 50}
    assert posterior.mean == pytest.approx(reference.mean(), **close)
    assert posterior.mode == pytest.approx((arghs + 1) / (arghs + blahs + 1), **close)
    assert posterior.interval(0.95) == pytest.approx(reference.interval(0.95), **close)
    [(low, high)] = posterior.highest_density(0.95)
    assert reference.cdf(high) - reference.cdf(low) == pytest.approx(0.95, abs=0.003)
    nats = math.lgamma(arghs + 2) + math.lgamma(blahs + 1) - math.lgamma(arghs + blahs + 3) + math.log(2)
    assert RAMP.log2_evidence(arghs, blahs) == pytest.approx(nats / math.log(2), abs=1e-3)


def test_cell_masses_of_a_drawing():
    assert 2 ** RAMP.log2_masses(np.linspace(0, 1, 5)) == pytest.approx(np.array([1, 3, 5, 7]) / 16)


@pytest.mark.parametrize("words", [1000, 10**7])
def test_no_data_moves_belief_to_where_the_prior_is_zero(words):
    low, high = Drawn((1, 1, 0, 0, 0)).update(0.7 * words, 0.3 * words).interval(0.95)
    assert 0.5 - 10 / words < low < high < 0.5


def test_two_humps_give_two_pieces_and_no_mode():
    humps = Drawn((0, 1, 0, 1, 0))
    assert humps.mode is None
    assert np.ravel(humps.highest_density(0.75)) == pytest.approx([0.125, 0.375, 0.625, 0.875], abs=2e-3)


def test_a_flat_drawing_has_no_mode_and_an_empty_one_is_refused():
    assert (Drawn((2, 2, 2)).mode, Drawn((2, 2, 2)).highest_density()) == (None, None)
    with pytest.raises(LabError, match="all zero"):
        Drawn((0, 0, 0))


def test_a_point_mass_ignores_data_unless_the_data_is_impossible():
    assert PointMass(0.5).update(700, 300).interval() == (0.5, 0.5)
    assert PointMass(0.5).log2_evidence(7, 3) == pytest.approx(-10)
    with pytest.raises(LabError, match="impossible"):
        PointMass(1).update(7, 3)

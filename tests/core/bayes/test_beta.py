import math

import numpy as np
import pytest
from scipy import stats

from nlplab_gui import core as nlp
from nlplab_gui.core.bayes.likelihood import maximum_likelihood

# Prior, counts, MLE, MAP, mean, log₂ evidence, P(two more arghs), equal tails, highest density.
# The figures are closed forms and bisections in mpmath.
# fmt: off
WORKED = [
    ((1, 1), (7, 3), 0.7, 0.7, 0.666666666667, -10.3663222142, 0.461538461538,
     (0.390257440428, 0.890736556181), [(0.412047441093, 0.906627667218)]),
    ((1, 1), (70, 30), 0.7, 0.7, 0.696078431373, -91.2608720513, 0.486579097658,
     (0.603852871352, 0.781021273696), [(0.606566259828, 0.783445791667)]),
    ((1, 1), (700, 300), 0.7, 0.7, 0.699600798403, -886.074802393, 0.489650808055,
     (0.670860458936, 0.727586434963), [(0.671130908615, 0.727847316512)]),
    ((2, 8), (7, 3), 0.7, 0.444444444444, 0.45, -13.4952616915, 0.214285714286,
     (0.244474689466, 0.665002155988), [(0.241166845519, 0.661476471528)]),
    ((2, 8), (70, 30), 0.7, 0.657407407407, 0.654545454545, -97.1125556482, 0.430466830467,
     (0.563624442716, 0.740142675266), [(0.565580952116, 0.741944472642)]),
    ((2, 8), (700, 300), 0.7, 0.695436507937, 0.69504950495, -892.505881688, 0.483303463878,
     (0.666312500989, 0.723054854168), [(0.666574550596, 0.723307913885)]),
    ((3, 9), (7, 3), 0.7, 0.45, 0.454545454545, -12.7987908755, 0.217391304348,
     (0.257130626406, 0.65979369072), [(0.254390153074, 0.656898821308)]),
    ((3, 9), (70, 30), 0.7, 0.654545454545, 0.651785714286, -96.4891189997, 0.42683312263,
     (0.561575325764, 0.73686070244), [(0.563460429926, 0.738600873789)]),
    ((3, 9), (700, 300), 0.7, 0.69504950495, 0.694664031621, -891.964115073, 0.482767500751,
     (0.665946427255, 0.722652870134), [(0.666207427415, 0.722904945637)]),
    ((0.5, 0.5), (7, 3), 0.7, 0.722222222222, 0.681818181818, -10.8401286632, 0.482954545455,
     (0.394181681851, 0.907305406062), [(0.420548428259, 0.925455767056)]),
    ((0.5, 0.5), (70, 30), 0.7, 0.70202020202, 0.69801980198, -91.7808306747, 0.489298194525,
     (0.605453493369, 0.783158571381), [(0.60822326721, 0.785628729536)]),
    ((0.5, 0.5), (700, 300), 0.7, 0.7002002002, 0.6998001998, -886.599945911, 0.489929980199,
     (0.671050346075, 0.727793842064), [(0.671321344386, 0.728055236906)]),
    ((1, 1), (0, 0), None, None, 0.5, 0.0, 0.333333333333,
     (0.025, 0.975), None),
    ((1, 1), (0, 10), 0.0, 0.0, 0.0833333333333, -3.45943161864, 0.0128205128205,
     (0.00229897221381, 0.284914152918), [(0.0, 0.238404190381)]),
    ((1, 1), (10, 0), 1.0, 1.0, 0.916666666667, -3.45943161864, 0.846153846154,
     (0.715085847082, 0.997701027786), [(0.761595809619, 1.0)]),
    ((1, 1), (1, 0), 1.0, 1.0, 0.666666666667, -1.0, 0.5,
     (0.158113883008, 0.987420882907), [(0.22360679775, 1.0)]),
    ((2, 8), (0, 0), None, 0.125, 0.2, 0.0, 0.0545454545455,
     (0.0281449734779, 0.482496514917), [(0.00862933459818, 0.433444719798)]),
    ((2, 8), (0, 10), 0.0, 0.0555555555556, 0.1, -2.24792751344, 0.0142857142857,
     (0.0130121643718, 0.260280654195), [(0.00295369645241, 0.227856673311)]),
    ((2, 8), (10, 0), 1.0, 0.611111111111, 0.6, -13.0358300728, 0.371428571429,
     (0.383577923314, 0.797478561023), [(0.390832952224, 0.803848497337)]),
    ((2, 8), (1, 0), 1.0, 0.222222222222, 0.272727272727, -2.32192809489, 0.0909090909091,
     (0.0667395111777, 0.556095462308), [(0.0464465942333, 0.522428421913)]),
    ((3, 9), (0, 0), None, 0.2, 0.25, 0.0, 0.0769230769231,
     (0.0602177341729, 0.51775585236), [(0.0405551664084, 0.483723659323)]),
    ((3, 9), (0, 10), 0.0, 0.1, 0.136363636364, -3.01088831614, 0.0237154150198,
     (0.0304889676215, 0.303774406914), [(0.0176085123998, 0.276593407822)]),
    ((3, 9), (10, 0), 1.0, 0.6, 0.590909090909, -12.3837533763, 0.359683794466,
     (0.384354390379, 0.781803143115), [(0.39029005469, 0.787113217407)]),
    ((3, 9), (1, 0), 1.0, 0.272727272727, 0.307692307692, -2.0, 0.10989010989,
     (0.0992460911496, 0.571858461878), [(0.0828892909905, 0.548485439005)]),
    ((0.5, 0.5), (0, 0), None, None, 0.5, 0.0, 0.375,
     (0.00154133313344, 0.998458666867), [(0.0, 0.460770452136), (0.539229547864, 1.0)]),
    ((0.5, 0.5), (0, 10), 0.0, 0.0, 0.0454545454545, -2.50473830853, 0.00568181818182,
     (4.78904331576e-05, 0.217196267509), [(0.0, 0.170773108245)]),
    ((0.5, 0.5), (10, 0), 1.0, 1.0, 0.954545454545, -2.50473830853, 0.914772727273,
     (0.782803732491, 0.999952109567), [(0.829226891755, 1.0)]),
    ((0.5, 0.5), (1, 0), 1.0, 1.0, 0.75, -1.0, 0.625,
     (0.14674631631, 0.999614419019), [(0.228519813806, 1.0)]),
]
# fmt: on


def exactly(value):
    return None if value is None else pytest.approx(value, rel=1e-10)


@pytest.mark.parametrize("case", WORKED, ids=lambda case: f"{case[0]}+{case[1]}")
def test_worked_posteriors(case):
    shapes, counts, mle, mode, mean, evidence, two_arghs, equal_tails, densest = case
    prior = nlp.Beta(*shapes)
    posterior = prior.update(*counts)
    assert maximum_likelihood(*counts) == exactly(mle)
    assert (posterior.mode, posterior.mean) == (exactly(mode), exactly(mean))
    assert prior.log2_evidence(*counts) == exactly(evidence)
    assert 2 ** posterior.log2_evidence(2, 0) == exactly(two_arghs)
    assert posterior.interval(0.95) == exactly(equal_tails)
    assert posterior.highest_density(0.95) == (densest and [exactly(piece) for piece in densest])


@pytest.mark.parametrize(
    ("counts", "bits"), [((7, 3), -1.55341322194), ((70, 30), -3.13178212823), ((700, 300), -4.78390316198)]
)
def test_a_density_is_no_code_length_because_it_goes_negative(counts, bits):
    assert -math.log2(nlp.Beta(1, 1).update(*counts).density(0.7)) == exactly(bits)


@pytest.mark.parametrize("shapes", [(2001, 2001), (4, 1e7), (1.2, 30), (0.3, 0.8), (1e9, 3e9)])
def test_highest_density_holds_the_level_between_equally_dense_ends(shapes):
    reference = stats.beta(*shapes)
    pieces = nlp.Beta(*shapes).highest_density(0.9)
    assert sum(reference.cdf(high) - reference.cdf(low) for low, high in pieces) == pytest.approx(0.9)
    low, high = (end for piece in pieces for end in piece if 0 < end < 1)
    assert reference.pdf(low) == pytest.approx(reference.pdf(high), rel=1e-3)


def test_masses_too_small_for_a_float_are_still_right():
    fine = (np.arange(400_000) + 0.5) / 400_000
    log_cells = np.logaddexp.reduce(stats.beta(2001, 2001).logpdf(fine).reshape(16, -1), axis=1)
    expected = (log_cells - math.log(len(fine))) / math.log(2)
    assert expected[0] < -4000
    assert nlp.Beta(2001, 2001).log2_masses(np.linspace(0, 1, 17)) == pytest.approx(expected, abs=0.01)


@pytest.mark.parametrize("shapes", [(0, 1), (2, -1), (math.nan, 1), (1, math.inf)])
def test_impossible_shapes_are_refused(shapes):
    with pytest.raises(nlp.LabError, match="shape"):
        nlp.Beta(*shapes)


def test_negative_counts_and_a_level_in_percent_are_refused():
    with pytest.raises(nlp.LabError, match="0 or more"):
        nlp.Beta(2, 8).update(-1, 3)
    with pytest.raises(nlp.LabError, match="between 0 and 1"):
        nlp.Beta(2, 8).interval(95)


@pytest.mark.parametrize("odd", ["2", None, [1, 2], math.nan])
def test_what_is_not_a_number_is_refused(odd):
    for call in (nlp.Beta, nlp.Beta(2, 8).update):
        with pytest.raises(nlp.LabError, match="single numbers"):
            call(odd, 3)
    with pytest.raises(nlp.LabError, match="between 0 and 1"):
        nlp.Beta(2, 8).interval(odd)

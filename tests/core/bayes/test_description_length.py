import pytest

from nlplab_gui.core.bayes.beta import Beta
from nlplab_gui.core.bayes.description_length import two_part_code
from nlplab_gui.core.bayes.likelihood import log2_likelihood
from nlplab_gui.core.bayes.point_mass import PointMass

# Counts, data bits at the MLE, the best k, and the shortest message for k = 0 to 8 under a flat prior.
# fmt: off
WORKED = [
    ((7, 3), 8.81290899231, 1, [10.0, 9.90526249495, 10.9916158336, 11.8181943849, 12.8252913033,
                                13.8132457854, 14.8136593266, 15.8129299371, 16.8129562352]),
    ((70, 30), 88.1290899231, 1, [100.0, 90.0526249495, 91.9161583362, 91.1819438488, 92.2529130327,
                                  93.1324578536, 94.1365932665, 95.1292993707, 96.1295623516]),
    ((700, 300), 881.290899231, 3, [1000.0, 891.526249495, 901.161583362, 884.819438488, 886.529130327,
                                    886.324578536, 887.365932665, 888.292993707, 889.295623516]),
]
# fmt: on


@pytest.mark.parametrize(("counts", "at_mle", "best_k", "totals"), WORKED)
def test_worked_message_lengths(counts, at_mle, best_k, totals):
    shortest = [two_part_code(Beta(1, 1), *counts, k).shortest for k in range(9)]
    assert shortest == pytest.approx(totals, rel=1e-10)
    assert shortest.index(min(shortest)) == best_k
    assert -log2_likelihood(0.7, *counts) == pytest.approx(at_mle, rel=1e-10)


def test_on_a_fine_grid_the_shortest_message_is_at_the_map():
    code = two_part_code(Beta(2, 8), 7, 3, 10)
    assert code.best_cell == code.cell_of(8 / 18)


def test_a_certain_prior_needs_no_bits_for_theta():
    code = two_part_code(PointMass(1.0), 7, 0, 2)
    assert code.theta_bits.tolist() == [float("inf")] * 3 + [0]

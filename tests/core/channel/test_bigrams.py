import math

import polars as pl
import pytest

from nlplab_gui.core.channel.bigrams import Bigrams, interpolated

P = {"fox": 0.25, "hen": 0.25, "yak": 0.5}


@pytest.fixture
def bigrams():
    rows = [("red", "hen", 1), ("old", "fox", 2), ("red", "fox", 6)]
    pairs = pl.DataFrame(
        [(*row, math.log2(P[row[1]])) for row in rows], ["first", "word", "count", "log2p"], orient="row"
    )
    return Bigrams(interpolated(pairs, unlisted=1, least_backoff=0.1))


def test_a_worked_pair(bigrams):
    # 7 seen and (2 + 5) × 1 unseen give a back-off of 1/2; the listed words hold half of all probability.
    assert 2 ** bigrams.log2p("red", "fox", -2) == pytest.approx(1 / 2 * 1 / 4 + 1 / 2 * 1 / 2 * 6 / 7)


@pytest.mark.parametrize("previous", ["red", "old", "unlisted"])
def test_each_context_sums_to_one(bigrams, previous):
    assert sum(2 ** bigrams.log2p(previous, word, math.log2(p)) for word, p in P.items()) == pytest.approx(1)

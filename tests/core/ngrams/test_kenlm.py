"""Figures from KenLM 0.3.0, on the sentences that `halves` gives."""

import re
from functools import cache

import pytest

from nlplab_gui import core as nlp
from nlplab_gui.core.corpus.samples import read_sample


@cache
def halves():
    """Cut by a rule of its own, so that the figures do not depend on the app's tokeniser."""
    text = read_sample("tom-sawyer")[0].utf8.decode().lower()
    lines = [" ".join(words) for part in re.split("[.!?]", text) if (words := re.findall("[a-z]+", part))]
    return "\n".join(lines[100:4500]) + "\n", "\n".join(lines[4500:5000]) + "\n"


def corpora():
    return [nlp.corpus_from_text(text, pretokenized=True) for text in halves()]


@pytest.mark.parametrize(
    ("order", "lmplz"), [(2, 232.770779), (3, 216.619987), (4, 215.500145), (5, 215.652832), (6, 215.765075)]
)
def test_kneser_ney_perplexity_is_that_of_lmplz(order, lmplz):
    training, test = corpora()
    assert nlp.train(training, order).perplexity(test) == pytest.approx(lmplz, rel=1e-6)


@pytest.mark.parametrize(
    ("smoothing", "kenlm"), [("katz", 254.742622), ("witten-bell", 286.494620), ("kneser-ney", 216.619980)]
)
def test_a_saved_trigram_gives_what_kenlm_got_from_it(tmp_path, smoothing, kenlm):
    training, test = corpora()
    nlp.train(training, 3, smoothing).save_arpa(tmp_path / "model.arpa")
    assert nlp.load_arpa(tmp_path / "model.arpa").perplexity(test) == pytest.approx(kenlm, rel=1e-6)

"""Frequency against rank, with Zipf's and Mandelbrot's curves."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

import numpy as np
from msgspec import Meta
from msgspec.structs import asdict

from nlplab_gui.core import display
from nlplab_gui.core.arrays import Ints
from nlplab_gui.core.corpus.corpus import Corpus
from nlplab_gui.core.corpus.rules import HAN
from nlplab_gui.core.corpus.sources import sample_source
from nlplab_gui.core.zipf.fitting import log_spaced
from nlplab_gui.core.zipf.rank_fits import Method, RankCurve
from nlplab_gui.core.zipf.verdicts import RankFits, fit_ranks, line_verdict, shift_verdict, unit_verdict
from nlplab_gui.models.view_model import Context, Example, Params, ViewModel
from nlplab_gui.models.zipf.comparison import ComparingParams, Text, fit_or_reason, texts_of

LONGEST_SEARCH = 200
MAX_SCALE, MAX_SHIFT, MAX_EXPONENT = 1e8, 100, 3
_MOST_FOUND = 8
# Every rank to 10,000, and beyond it still far more than a screen has pixels.
_POINT_RATIO = 1.0001
_TOM = sample_source("tom-sawyer")


class HandCurve(Params, frozen=True):
    scale: Annotated[float, Meta(ge=1, le=MAX_SCALE)] = 4000.0
    shift: Annotated[float, Meta(ge=0, le=MAX_SHIFT)] = 0.0
    exponent: Annotated[float, Meta(ge=0, le=MAX_EXPONENT)] = 1.0


class RanksParams(ComparingParams, frozen=True):
    word: Annotated[str, Meta(max_length=LONGEST_SEARCH)] = ""
    method: Method = "likelihood"
    residuals: bool = False
    hand: HandCurve | None = None


@dataclass(frozen=True)
class RankedText:
    text: Text
    ranks: Ints  # those that are drawn
    fits: RankFits | None
    why_no_fit: str


@dataclass(frozen=True)
class Ranks:
    params: RanksParams
    texts: Sequence[RankedText]
    found: Ints  # the ranks of the words searched for
    table_ranks: Ints
    hand: RankCurve | None
    reading: str


_CHINESE_QUESTION = Example(
    "Chinese: by character, by word, or neither?", RanksParams(others=("unit",)), sample_source("yuan-drama")
)


class RanksModel(ViewModel[RanksParams, Ranks]):
    defaults = RanksParams()
    examples = (
        Example("Zipf and Mandelbrot on a novel", RanksParams(), _TOM),
        Example("Find some words", RanksParams(word="tom fence whitewash"), _TOM),
        Example("Least squares gives another exponent", RanksParams(method="least-squares"), _TOM),
        Example("Where the curves miss", RanksParams(residuals=True), _TOM),
        Example("Fit a curve by hand", RanksParams(hand=HandCurve()), _TOM),
        Example(
            "Three authors, one law",
            RanksParams(others=(sample_source("persuasion"), sample_source("federalist"))),
            _TOM,
        ),
        Example("Random typing gives a line too", RanksParams(others=("typing",)), _TOM),
        Example("Pure Zipf needs no ρ", RanksParams(others=("pure-zipf",)), _TOM),
        Example("Stems against words", RanksParams(others=("stem",)), _TOM),
        _CHINESE_QUESTION,
    )

    def compute(self, params: RanksParams, context: Context) -> Ranks:
        texts = [_ranked(text, params.method, context) for text in texts_of(params, context)]
        corpus = context.corpus
        sought = _sought(corpus, params.word)
        found = np.array([corpus.word_ids[word] + 1 for word in sought if word in corpus.word_ids], int)
        table_ranks = np.union1d(_round_ranks(corpus.type_count), found)
        hand = RankCurve(**asdict(params.hand)) if params.hand else None
        reading = _word_reading(texts[0], sought) if sought else _reading(texts, hand)
        return Ranks(params, texts, found, table_ranks, hand, reading)

    def set_by_hand(self, is_on: bool) -> None:
        """The curve starts as f = P/r through the commonest word."""
        corpus = self.workspace.corpus
        start = HandCurve(float(min(corpus.counts[0], MAX_SCALE))) if corpus else HandCurve()
        self.update(hand=start if is_on else None)

    def ask_about_chinese(self) -> None:
        """Of the active corpus if it is Chinese, or else of the sample."""
        corpus = self.workspace.corpus
        if corpus and len(re.findall(f"[{HAN}]", "".join(corpus.vocabulary[:20]))) >= 10:
            self.set_params(_CHINESE_QUESTION.params)
        else:
            self.show_example(_CHINESE_QUESTION)


def _ranked(text: Text, method: Method, context: Context) -> RankedText:
    corpus = text.corpus

    def measure() -> tuple[Ints, RankFits | None, str]:
        ranks = log_spaced(corpus.type_count, _POINT_RATIO)
        return ranks, *fit_or_reason(lambda: fit_ranks(corpus.counts, method))

    return RankedText(text, *context.cached(("ranks", corpus, method), measure))


def _round_ranks(last: int) -> Ints:
    """A few from each power of ten, or all of a vocabulary small enough to check by hand."""
    rounds = np.outer(10 ** np.arange(9), [1, 2, 3, 5]).ravel() if last > 40 else np.arange(1, last)
    return np.append(rounds[rounds < last], last)


def _sought(corpus: Corpus, typed: str) -> list[str]:
    if not typed.strip():
        return []
    if typed in corpus.word_ids:
        return [typed]
    words = [word for sentence in corpus.tokenise(typed) for word in sentence]
    return list(dict.fromkeys(words))[:_MOST_FOUND] or [typed.strip()]


def _word_reading(main: RankedText, sought: Sequence[str]) -> str:
    corpus = main.text.corpus
    if missing := [word for word in sought if word not in corpus.word_ids]:
        return f"“{missing[0][:40]}” is not among the types of {main.text.name}, so it has no rank."
    ranks = [corpus.word_ids[word] + 1 for word in sought]
    if len(sought) > 1:
        products = ", ".join(
            f"{display.count(rank * int(corpus.counts[rank - 1]))} for “{word[:20]}”"
            for word, rank in zip(sought[:4], ranks, strict=False)
        )
        return f"Zipf's f ∝ 1/r says that frequency × rank is constant. Here it is {products}."
    count = int(corpus.counts[ranks[0] - 1])
    ties = int(np.count_nonzero(corpus.counts == count)) - 1
    tied = f", tied with {display.plural(ties, 'other type')}" * bool(ties)
    sentence = f"“{sought[0][:40]}” occurs {display.plural(count, 'time')} and has rank {ranks[0]:,}{tied}."
    if not main.fits:
        return sentence
    zipf, mandelbrot = (
        display.significant(curve.frequency(np.array(ranks))[0], 3)
        for curve in (main.fits.zipf, main.fits.mandelbrot)
    )
    return f"{sentence} At that rank Zipf's line predicts {zipf} and Mandelbrot's curve {mandelbrot}."


def _reading(texts: Sequence[RankedText], hand: RankCurve | None) -> str:
    main = texts[0]
    if not main.fits:
        return main.why_no_fit
    if hand:
        yours, fitted = (main.fits.counts.typical_miss(curve) for curve in (hand, main.fits.mandelbrot))
        return (
            f"Your curve typically misses a token's frequency by {_miss(yours)}, "
            f"against {_miss(fitted)} for the fitted Mandelbrot curve."
        )
    if len(texts) == 1:
        return f"{line_verdict(main.fits)} {shift_verdict(main.fits)}"
    return _comparison(main.text, main.fits, texts[1:])


def _miss(share: float) -> str:
    return display.percent(share, 0) if share < 0.75 else f"a factor of {display.significant(1 + share, 2)}"


def _comparison(text: Text, fits: RankFits, others: Sequence[RankedText]) -> str:
    exponents = [fits.zipf.exponent]
    for other in others:
        if not other.fits:
            return f"{other.text.name}: {other.why_no_fit}"
        if _differ_in_unit(text, other.text):
            pair = (fits, other.fits) if text.corpus.rules.unit == "word" else (other.fits, fits)
            return unit_verdict(*pair)
        exponents.append(other.fits.zipf.exponent)
    if len(others) == 1 and (second := others[0].fits):
        first, other_first = (display.fixed(exponent) for exponent in exponents)
        lead = f"{others[0].text.name} has Zipf's B = {other_first}, against {first} for {text.name}."
        return f"{lead} {shift_verdict(second, 'There, ρ')}"
    return (
        f"Zipf's B runs from {display.fixed(min(exponents))} to {display.fixed(max(exponents))} over these "
        f"{len(exponents)} texts. A larger B is a steeper fall from common types to rare ones."
    )


def _differ_in_unit(first: Text, second: Text) -> bool:
    return bool(
        first.source
        and second.source
        and first.source.origin() == second.source.origin()
        and first.source.rules.unit != second.source.rules.unit
    )

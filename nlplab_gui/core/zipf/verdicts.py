"""Both rank laws fitted to one text, and what the fits say."""

from dataclasses import dataclass
from typing import Literal

from nlplab_gui.core import display
from nlplab_gui.core.arrays import Ints
from nlplab_gui.core.zipf.rank_fits import Method, RankCurve, RankedCounts

# Ranks are read off the same sample as the frequencies, so likelihood-ratio tests and BIC find a
# bend even in pure Zipf. The bar is instead a saving worth having, plus what chance gives a short text.
WORTHWHILE_BITS = 0.01
CHANCE_BITS = 10.0
FEWEST_TOKENS = 200
# Zipf's line misses the English samples by 15% to 34%.
CLOSE_ENOUGH = 0.35
_SAME_MISS = 0.03
_UNITS = ("word", "character")


@dataclass(frozen=True, slots=True)
class RankFits:
    """`bits_saved` always compares the likelihood fits, as only those are tuned to save bits."""

    counts: RankedCounts
    tokens: int
    zipf: RankCurve
    mandelbrot: RankCurve
    bits_saved: float

    @property
    def bits_needed(self) -> float:
        return WORTHWHILE_BITS + CHANCE_BITS / self.tokens

    @property
    def shift_answer(self) -> Literal["yes", "no", "unknown"]:
        """Does Mandelbrot's extra parameter earn its place?"""
        if self.tokens < FEWEST_TOKENS:
            return "unknown"
        return "yes" if self.bits_saved >= self.bits_needed else "no"

    @property
    def zipf_miss(self) -> float:
        return self.counts.typical_miss(self.zipf)

    @property
    def obeys_zipf(self) -> bool:
        """An alphabet can stay near a line for most of its tokens, yet it falls exponentially."""
        return self.zipf_miss <= CLOSE_ENOUGH and not self.mandelbrot.is_at_limit


def fit_ranks(counts: Ints, method: Method) -> RankFits:
    ranks = RankedCounts(counts)
    zipf, mandelbrot = ranks.zipf("likelihood"), ranks.mandelbrot("likelihood")
    saved = ranks.bits_per_token(zipf) - ranks.bits_per_token(mandelbrot)
    if method != "likelihood":
        zipf, mandelbrot = ranks.zipf(method), ranks.mandelbrot(method)
    return RankFits(ranks, int(counts.sum()), zipf, mandelbrot, saved)


def line_verdict(fits: RankFits) -> str:
    return (
        f"Zipf's straight line typically misses a token's frequency by {display.percent(fits.zipf_miss, 0)}."
    )


def shift_verdict(fits: RankFits, subject: str = "Mandelbrot's ρ") -> str:
    if fits.shift_answer == "unknown":
        return f"{subject} cannot be judged on only {fits.tokens} tokens."
    saved, needed = display.fixed(fits.bits_saved, 3), display.fixed(fits.bits_needed, 3)
    earns = "earns" if fits.shift_answer == "yes" else "does not earn"
    return f"{subject} {earns} its place: it saves {saved} bits per token, where {needed} would be enough."


def unit_verdict(words: RankFits, characters: RankFits) -> str:
    """Does the text obey Zipf's law by word, by character, or neither?"""
    by_word, by_character = words.zipf_miss, characters.zipf_miss
    if min(words.tokens, characters.tokens) < FEWEST_TOKENS:
        answer = "The text is too short to say whether it obeys Zipf's law"
    elif not words.obeys_zipf and not characters.obeys_zipf:
        answer = "The text obeys Zipf's law neither by word nor by character"
    elif words.obeys_zipf != characters.obeys_zipf:
        obeys, other = _UNITS if words.obeys_zipf else _UNITS[::-1]
        answer = f"The text obeys Zipf's law by {obeys} but not by {other}"
    elif abs(by_word - by_character) < _SAME_MISS:
        answer = "The text obeys Zipf's law about as well by word as by character"
    else:
        better, worse = _UNITS if by_word < by_character else _UNITS[::-1]
        answer = f"The text obeys Zipf's law by {better} better than by {worse}"
    return (
        f"{answer}: the straight line typically misses by {display.percent(by_word, 0)} for words "
        f"and {display.percent(by_character, 0)} for characters."
    )

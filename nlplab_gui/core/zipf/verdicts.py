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
# To obey is to be this near Zipf's line for most types. Even pure Zipf leaves a few far off by chance.
CLOSE_FACTOR = 4.0
MOST_TYPES = 0.95
_SAME_FACTOR = 1.2
_UNITS = ("word", "character")


@dataclass(frozen=True, slots=True)
class RankFits:
    """`bits_saved` and `margin` come from the likelihood fits, so no verdict turns on the method."""

    counts: RankedCounts
    tokens: int
    zipf: RankCurve
    mandelbrot: RankCurve
    bits_saved: float
    margin: float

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
    def obeys_zipf(self) -> bool:
        return self.margin <= CLOSE_FACTOR


def fit_ranks(counts: Ints, method: Method) -> RankFits:
    ranks = RankedCounts(counts)
    zipf, mandelbrot = ranks.zipf("likelihood"), ranks.mandelbrot("likelihood")
    saved = ranks.bits_per_token(zipf) - ranks.bits_per_token(mandelbrot)
    margin = ranks.margin(zipf, MOST_TYPES)
    if method != "likelihood":
        zipf, mandelbrot = ranks.zipf(method), ranks.mandelbrot(method)
    return RankFits(ranks, int(counts.sum()), zipf, mandelbrot, saved, margin)


def line_verdict(fits: RankFits) -> str:
    miss = display.percent(fits.counts.typical_miss(fits.zipf), 0)
    return f"Zipf's straight line typically misses a token's frequency by {miss}."


def shift_verdict(fits: RankFits, subject: str = "Mandelbrot's ρ") -> str:
    if fits.shift_answer == "unknown":
        return f"{subject} cannot be judged on only {fits.tokens} tokens."
    saved, needed = display.fixed(fits.bits_saved, 3), display.fixed(fits.bits_needed, 3)
    earns = "earns" if fits.shift_answer == "yes" else "does not earn"
    return f"{subject} {earns} its place: it saves {saved} bits per token, where {needed} would be enough."


def unit_verdict(words: RankFits, characters: RankFits) -> str:
    """Does the text obey Zipf's law by word, by character, or neither?"""
    by_word, by_character = words.margin, characters.margin
    if min(words.tokens, characters.tokens) < FEWEST_TOKENS:
        answer = "The text is too short to say whether it obeys Zipf's law"
    elif not words.obeys_zipf and not characters.obeys_zipf:
        answer = "The text obeys Zipf's law neither by word nor by character"
    elif words.obeys_zipf != characters.obeys_zipf:
        obeys, other = _UNITS if words.obeys_zipf else _UNITS[::-1]
        answer = f"The text obeys Zipf's law by {obeys} but not by {other}"
    elif max(by_word, by_character) < _SAME_FACTOR * min(by_word, by_character):
        answer = "The text obeys Zipf's law about as well by word as by character"
    else:
        better, worse = _UNITS if by_word < by_character else _UNITS[::-1]
        answer = f"The text obeys Zipf's law by {better} better than by {worse}"
    return (
        f"{answer}: {display.percent(MOST_TYPES, 0)} of the words are within a factor of "
        f"{display.fixed(by_word, 1)} of the likeliest line, against {display.fixed(by_character, 1)} "
        f"for characters. Up to {CLOSE_FACTOR:g} counts as obeying."
    )

"""Both rank laws fitted to one text, and what the fits say."""

from dataclasses import dataclass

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
    def shift_earns_its_place(self) -> bool:
        return self.bits_saved >= self.bits_needed

    @property
    def zipf_miss(self) -> float:
        return self.counts.typical_miss(self.zipf)


def fit_ranks(counts: Ints, method: Method) -> RankFits:
    ranks = RankedCounts(counts)
    zipf, mandelbrot = ranks.zipf("likelihood"), ranks.mandelbrot("likelihood")
    saved = ranks.bits_per_token(zipf) - ranks.bits_per_token(mandelbrot)
    if method != "likelihood":
        zipf, mandelbrot = ranks.zipf(method), ranks.mandelbrot(method)
    return RankFits(ranks, int(counts.sum()), zipf, mandelbrot, saved)


def shift_verdict(fits: RankFits) -> str:
    if fits.tokens < FEWEST_TOKENS:
        return (
            f"With only {fits.tokens} tokens, it is too soon to say whether Mandelbrot's ρ earns its place."
        )
    saved, needed = display.fixed(fits.bits_saved, 3), display.fixed(fits.bits_needed, 3)
    if fits.shift_earns_its_place:
        return f"Mandelbrot's ρ earns its place: it saves {saved} bits a token, and the bar is {needed}."
    return f"Mandelbrot's ρ does not earn its place: it saves {saved} bits a token, and the bar is {needed}."


def unit_verdict(words: RankFits, characters: RankFits) -> str:
    """Does the text obey Zipf's law by word, by character, or neither?"""
    by_word, by_character = words.zipf_miss, characters.zipf_miss
    if min(words.tokens, characters.tokens) < FEWEST_TOKENS:
        answer = "The text is too short to say whether it obeys Zipf's law"
    elif min(by_word, by_character) > CLOSE_ENOUGH:
        answer = "The text obeys Zipf's law neither by word nor by character"
    elif abs(by_word - by_character) < _SAME_MISS:
        answer = "The text obeys Zipf's law about as well by word as by character"
    else:
        better, worse = ("word", "character") if by_word < by_character else ("character", "word")
        contrast = "but not" if max(by_word, by_character) > CLOSE_ENOUGH else "better than"
        answer = f"The text obeys Zipf's law by {better} {contrast} by {worse}"
    return (
        f"{answer}: the straight line typically misses by {display.percent(by_word, 0)} for words "
        f"and {display.percent(by_character, 0)} for characters."
    )

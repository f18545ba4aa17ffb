"""A text as one stream of letters and spaces: Shannon's 27 symbols, or another script's own characters."""

from dataclasses import dataclass

import numpy as np

from nlplab_gui.core.arrays import Ints
from nlplab_gui.core.corpus.corpus import Corpus
from nlplab_gui.core.errors import LabError

SHANNON_ALPHABET = " abcdefghijklmnopqrstuvwxyz"
VISIBLE_SPACE = "␣"
# Several novels' worth: more would slow the views down and teach nothing new.
CORPUS_BYTES = 2_000_000

_LETTER = r"\p{L}\p{M}〇"
_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}"


@dataclass(frozen=True, eq=False)
class Symbols:
    """`text[i]` is `alphabet[ids[i]]`. `is_whole` is false if only the start of a corpus was read."""

    text: str
    alphabet: str
    ids: Ints
    is_whole: bool = True

    @property
    def is_shannon(self) -> bool:
        return self.alphabet == SHANNON_ALPHABET


def symbols_of(text: str, is_whole: bool = True) -> Symbols:
    """Lower-case, with one space for each run of anything but letters. Mostly a–z means only a–z."""
    import polars as pl

    lower = pl.Series([text.encode(errors="replace").decode()]).str.normalize("NFC").str.to_lowercase()
    letters, latin = (lower.str.count_matches(pattern).item() for pattern in (f"[{_LETTER}]", "[a-z]"))
    if not letters:
        raise LabError("This text has no letters. Choose a text with words in it.")
    is_latin = 2 * latin > letters
    if not is_latin:
        # Between Han characters a space is only line wrapping or segmentation. A match uses up the
        # character after it, so a second pass closes every other gap.
        for _ in range(2):
            lower = lower.str.replace_all(rf"([{_UNSPACED}])\s+([{_UNSPACED}])", "${1}${2}")
    stream = lower.str.replace_all("[^a-z]+" if is_latin else f"[^{_LETTER}]+", " ").item().strip()
    points = np.frombuffer(stream.encode("utf-32-le"), dtype=np.uint32)
    alphabet = SHANNON_ALPHABET if is_latin else "".join(map(chr, np.flatnonzero(np.bincount(points))))
    id_of_point = np.zeros(ord(alphabet[-1]) + 1, dtype=np.int32)
    id_of_point[list(map(ord, alphabet))] = np.arange(len(alphabet))
    return Symbols(stream, alphabet, id_of_point[points], is_whole)


def corpus_symbols(corpus: Corpus) -> Symbols:
    """The symbols of the corpus as it was written, whatever its counting rules, up to `CORPUS_BYTES`."""
    parts, room = [], CORPUS_BYTES
    for document in corpus.documents:
        parts.append(document.utf8[:room])
        room -= len(document.utf8)
        if room < 0:
            break
    return symbols_of(b"\n\n".join(parts).decode(errors="ignore"), is_whole=room >= 0)


def visible(symbols: str) -> str:
    return symbols.replace(" ", VISIBLE_SPACE)

"""Choosing the words to compare. Only texts of known authorship have a say."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from nlplab_gui.core.arrays import Flags, Floats, Ints
from nlplab_gui.core.errors import LabError
from nlplab_gui.core.style.authors import Authorship
from nlplab_gui.core.style.counts import WordCounts

WordKind = Literal["function", "all", "content"]

WORD_KINDS: dict[WordKind, str] = {
    "function": "Function words (style)",
    "all": "All words",
    "content": "Content words (topic)",
}
# docs/style-accuracy.md says how these were chosen.
DEFAULT_KIND: WordKind = "function"
DEFAULT_WORDS = 100
MOST_WORDS = 1_000

# With fewer listed function words than this among the 100 commonest, the lists do not fit the language.
_FUNCTION_WORDS_IN_100 = 20


@dataclass(frozen=True, eq=False)
class WordList:
    """Commonest first. `kind` is "all" wherever function words cannot be told from the rest."""

    kind: WordKind
    words: tuple[str, ...]
    columns: Ints
    dropped: tuple[str, ...]

    def first(self, count: int) -> "WordList":
        return replace(self, words=self.words[:count], columns=self.columns[:count])


def frequent_words(counts: WordCounts, authors: Authorship, kind: WordKind, most: int) -> WordList:
    """The commonest words of a kind, less any that has the same rate in every known text."""
    rates = _balanced_rates(counts, authors)
    if counts.is_function_word[_commonest(counts, rates, 100)].sum() < _FUNCTION_WORDS_IN_100:
        kind = "all"
    if kind != "all":
        rates = rates * (counts.is_function_word == (kind == "function"))
    columns = _commonest(counts, rates, most)
    varies = _varies(counts.text_rates(columns)[authors.known])
    if not varies.any():
        raise LabError(
            "No frequent word tells the known texts apart: each has the same rate in all of them. "
            "Add longer or different texts, or count more words."
        )
    kept, dropped = (tuple(counts.vocabulary[c] for c in columns[mask]) for mask in (varies, ~varies))
    return WordList(kind, kept, columns[varies], dropped)


def _balanced_rates(counts: WordCounts, authors: Authorship) -> Floats:
    """Each word's rate summed over the authors, so that the one who wrote most does not choose the list."""
    weights = np.zeros(len(counts.names))
    weights[authors.known] = 1 / authors.totals(counts.sizes)[authors.of_text[authors.known]]
    return counts.texts.T @ weights


def _commonest(counts: WordCounts, rates: Floats, most: int) -> Ints:
    used = np.flatnonzero(rates)
    if len(used) > most:
        used = used[rates[used] >= np.partition(rates[used], -most)[-most]]
    # Ties go by spelling, because the order of the columns depends on the unknown texts too.
    ranked = sorted(used.tolist(), key=lambda column: (-rates[column], counts.vocabulary[column]))
    return np.array(ranked[:most], dtype=np.int64)


def _varies(rates: Floats) -> Flags:
    return np.ptp(rates, axis=0) > 1e-9 * rates.max(axis=0)

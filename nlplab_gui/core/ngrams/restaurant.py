"""The textbook fragment of bigram probabilities from restaurant queries."""

import math
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

from nlplab_gui.core.corpus.building import tokenise
from nlplab_gui.core.corpus.rules import Rules
from nlplab_gui.core.errors import LabError
from nlplab_gui.core.ngrams.scores import NOTHING_TO_SCORE, Row, Score
from nlplab_gui.core.ngrams.vocabulary import START
from nlplab_gui.core.resources import RESOURCES

BRITISH_FOOD = "I want to eat British food"


@dataclass(frozen=True, eq=False)
class BigramTable:
    """It lists only some pairs, and no sentence ends. An unlisted pair has an unknown probability."""

    source: str
    probabilities: dict[tuple[str, str], float]

    def tokenise(self, text: str) -> list[list[str]]:
        """Words are spelt as in the table, however they were typed."""
        spellings = {word.lower(): word for _, word in self.probabilities}
        return [[spellings.get(word, word) for word in sentence] for sentence in tokenise(text, Rules())]

    def score(self, text: str) -> Score:
        return self.score_sentences(self.tokenise(text))

    def score_sentences(self, sentences: Sequence[Sequence[str]]) -> Score:
        if not sentences:
            raise LabError(NOTHING_TO_SCORE)
        known = {word for _, word in self.probabilities}
        rows, total = [], 0.0
        for previous, word in (pair for words in sentences for pair in pairwise([START, *words])):
            probability = self.probabilities.get((previous, word))
            bits = None if probability is None else -math.log2(probability)
            total += math.nan if bits is None else bits
            so_far = None if math.isnan(total) else total
            matched = 0 if probability is None else 2
            rows.append(
                Row(word, (previous,), None, None, probability, bits, so_far, matched, word not in known)
            )
        return Score(rows, -total)


@cache
def restaurant_table() -> BigramTable:
    table = tomllib.loads((RESOURCES / "tables/restaurant-bigrams.toml").read_text(encoding="utf-8"))
    pairs = {(first, second): p for first, row in table["after"].items() for second, p in row.items()}
    return BigramTable(table["source"], pairs)

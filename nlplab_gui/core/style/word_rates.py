"""One word's rate in each text, and in groups of texts."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from nlplab_gui.core.arrays import Floats, Ints
from nlplab_gui.core.style.counts import WordCounts


@dataclass(frozen=True, eq=False)
class WordRates:
    """Uses in 1,000 tokens."""

    of_texts: Floats
    of_groups: Floats


def word_rates(counts: WordCounts, word: str, groups: Sequence[Ints]) -> WordRates:
    uses: Floats = np.zeros(len(counts.names))
    if word in counts.word_ids:
        uses = counts.text_counts(np.array([counts.word_ids[word]]))[:, 0]
    pooled = [uses[texts].sum() / counts.sizes[texts].sum() for texts in groups]
    return WordRates(1000 * uses / np.maximum(counts.sizes, 1), 1000 * np.array(pooled))

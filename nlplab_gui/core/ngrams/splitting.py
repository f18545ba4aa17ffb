"""Setting part of a text aside."""

import numpy as np

from nlplab_gui.core.arrays import Ints
from nlplab_gui.core.errors import LabError
from nlplab_gui.core.ngrams.vocabulary import Vocabulary


def sentence_cut(stream: Ints, vocabulary: Vocabulary, share: float) -> int:
    """The start of the sentence nearest to a share of the way through, leaving a sentence on each side."""
    starts = np.flatnonzero(stream == vocabulary.start)[1:]
    if not len(starts):
        raise LabError(
            "The text has too few sentences to set some aside. Use a longer one, "
            "or change how sentences end on the Corpus tab."
        )
    return int(starts[np.argmin(np.abs(starts - share * len(stream)))])

"""Setting part of a text aside."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from nlplab_gui.core.arrays import Ints
from nlplab_gui.core.corpus.corpus import Corpus
from nlplab_gui.core.errors import LabError
from nlplab_gui.core.ngrams.vocabulary import Vocabulary


@dataclass(frozen=True, eq=False)
class Split:
    """Two streams over the training text's vocabulary. Other words of the test text are `<unk>`."""

    vocabulary: Vocabulary
    training: Ints
    test: Ints

    def predictions(self, stream: Ints) -> int:
        return int(np.count_nonzero(stream != self.vocabulary.start))

    @cached_property
    def training_size(self) -> int:
        return self.predictions(self.training)

    @cached_property
    def test_size(self) -> int:
        return self.predictions(self.test)

    @cached_property
    def unknown_share(self) -> float:
        return int(np.count_nonzero(self.test == self.vocabulary.unknown)) / self.test_size


def sentence_cut(stream: Ints, vocabulary: Vocabulary, share: float) -> int:
    """The start of the sentence nearest to a share of the way through, leaving a sentence on each side."""
    starts = np.flatnonzero(stream == vocabulary.start)[1:]
    if not len(starts):
        raise LabError(
            "The text is a single sentence, so none can be held out. Use a longer text, "
            "or change how sentences end on the Corpus tab."
        )
    return int(starts[np.argmin(np.abs(starts - share * len(stream)))])


def hold_out_end(corpus: Corpus, share: float) -> Split:
    whole = Vocabulary.of(corpus)
    stream = whole.stream_of_corpus(corpus)
    cut = sentence_cut(stream, whole, 1 - share)
    is_known = np.zeros(whole.start + 1, dtype=bool)
    is_known[stream[:cut]] = True
    is_known[[whole.start, whole.end, whole.unknown]] = False
    vocabulary = Vocabulary(int(is_known.sum()))
    new_ids = np.where(is_known, np.cumsum(is_known) - 1, vocabulary.unknown).astype(np.int32)
    new_ids[[whole.start, whole.end]] = vocabulary.start, vocabulary.end
    return Split(vocabulary, new_ids[stream[:cut]], new_ids[stream[cut:]])


def against(training: Corpus, test: Corpus) -> Split:
    vocabulary = Vocabulary.of(training)
    return Split(vocabulary, vocabulary.stream_of_corpus(training), vocabulary.stream_of_corpus(test))

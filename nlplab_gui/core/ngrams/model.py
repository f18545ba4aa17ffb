"""A language model: n-grams and a smoother, ready to score."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import TypeVar

import numpy as np
from numpy.typing import ArrayLike

from nlplab_gui.core.arrays import Floats, Ints
from nlplab_gui.core.corpus.building import tokenise
from nlplab_gui.core.corpus.corpus import Corpus
from nlplab_gui.core.errors import LabError, checked_text
from nlplab_gui.core.ngrams.counts import Counts
from nlplab_gui.core.ngrams.scores import NOTHING_TO_SCORE, Row, Score, log2, perplexity
from nlplab_gui.core.ngrams.smoothers import Smoother, raw_counts
from nlplab_gui.core.ngrams.sorting import ABSENT, SEARCH_SCALE, in_blocks
from nlplab_gui.core.ngrams.trie import Matches, Trie
from nlplab_gui.core.ngrams.vocabulary import END, START, Vocabulary, names_of

Answer = TypeVar("Answer")

_AT_A_TIME = 1 << 16


def check_corpus(corpus: object) -> None:
    if not isinstance(corpus, Corpus):
        raise LabError("This needs a corpus. Make one with load_corpus(path) or corpus_from_text(text).")


def along_stream(trie: Trie, stream: Ints, order: int, work: Callable[[Matches], Answer]) -> list[Answer]:
    """Does `work` on the matches of every predicted symbol, a block at a time."""

    def match(block: slice) -> list[Answer]:
        lead_in = min(block.start, order - 1)
        matches = trie.match_stream(stream[block.start - lead_in : block.stop], order)
        places = lead_in + np.flatnonzero(stream[block] != trie.vocabulary.start)
        return [work(matches[some]) for some in np.array_split(places, len(places) // _AT_A_TIME + 1)]

    return list(chain.from_iterable(in_blocks(match, len(stream), "Scoring", SEARCH_SCALE)))


@dataclass(frozen=True, eq=False, repr=False)
class Model:
    trie: Trie
    smoother: Smoother

    def __repr__(self) -> str:
        return f"<Model of order {self.order} over {self.vocabulary.size:,} symbols>"

    @property
    def order(self) -> int:
        return self.smoother.order

    @property
    def vocabulary(self) -> Vocabulary:
        return self.trie.vocabulary

    @property
    def notes(self) -> Sequence[str]:
        """The fallbacks that the model needed, as sentences."""
        return self.smoother.notes

    def tokenise(self, text: str) -> Sequence[Sequence[str]]:
        return tokenise(checked_text(text), self.vocabulary.rules)

    def score(self, text: str) -> Score:
        """Word by word. Several sentences are scored one after another and pooled."""
        return self.score_sentences(self.tokenise(text))

    def score_sentences(self, sentences: Sequence[Sequence[str]]) -> Score:
        matches = self.match_sentences(sentences)
        names = [name for words in sentences for name in (START, *names_of(words), END)]
        places = [place for place, name in enumerate(names) if name != START]
        probabilities = self.smoother.probabilities(matches)
        bits = 0 - log2(probabilities)
        totals = np.cumsum(bits)
        seen, context_seen = self._counts(matches)
        matched = self.matched_orders(matches)
        rows = [
            Row(
                word=names[place],
                context=tuple(names[place - matches.reach[i] + 1 : place]),
                count=seen[i],
                context_count=context_seen[i],
                probability=None if np.isnan(probabilities[i]) else float(probabilities[i]),
                bits=None if np.isnan(probabilities[i]) else float(bits[i]),
                total_bits=float(totals[i]),
                matched_order=int(matched[i]),
                is_unknown=bool(matches.grams[1][i] == self.vocabulary.unknown),
            )
            for i, place in enumerate(places)
        ]
        return Score(rows, -float(totals[-1]))

    def match_sentences(self, sentences: Sequence[Sequence[str]]) -> Matches:
        if not sentences:
            raise LabError(NOTHING_TO_SCORE)
        stream = self.vocabulary.stream_of_sentences(sentences)
        return self.trie.match_stream(stream, self.order)[np.flatnonzero(stream != self.vocabulary.start)]

    def _counts(self, matches: Matches) -> list[list[int | None]]:
        if not isinstance(self.trie, Counts):
            return [[None] * len(matches.reach)] * 2
        return raw_counts(self.trie, matches, self.order)[-1].astype(int).tolist()

    def matched_orders(self, matches: Matches) -> Ints:
        words = matches.grams[1]
        matched = (words != self.vocabulary.unknown).astype(int)
        for n in range(2, self.order + 1):
            matched[matches.grams[n] != ABSENT] = n
        return matched

    def perplexity(self, corpus: Corpus) -> float:
        """Pooled over the sentences. Unknown words count, as `<unk>`."""
        check_corpus(corpus)
        stream = self.vocabulary.stream_of_corpus(corpus)
        sums = along_stream(self.trie, stream, self.order, lambda found: self.log2_matches(found).sum())
        return perplexity(float(sum(sums)), int(np.count_nonzero(stream != self.vocabulary.start)))

    def next_words(self, text: str = "") -> dict[str, float]:
        """The distribution of the word after the start of a sentence, likeliest first."""
        sentences = self.tokenise(text)
        probabilities = self.after(sentences[-1] if sentences else [])
        ranking = np.argsort(-probabilities, kind="stable").tolist()
        names = self.vocabulary.names
        return dict(zip((names[word] for word in ranking), probabilities[ranking].tolist(), strict=True))

    def after(self, words: Sequence[str]) -> Floats:
        """The distribution, by id, of the word after `<s>` and these words."""
        probabilities = self.distribution([self.vocabulary.start, *self.vocabulary.encode(words)])
        if np.isnan(probabilities[0]):
            context = " ".join([START, *words][1 - self.order :])
            raise LabError(
                f"“{context}” never occurs in the training text, so what follows it is undefined (0/0). "
                "Choose a smoother or a lower order."
            )
        return probabilities

    def distribution(self, history: ArrayLike) -> Floats:
        """P(id | history) for every id that can be predicted."""
        return self.smoother.probabilities(self.trie.match_all(np.asarray(history, np.int32), self.order))

    def log2_probabilities(self, histories: ArrayLike, words: ArrayLike) -> Floats:
        """log₂ P(words[i] | histories[i]). A short history is padded on the left with −1."""
        matches = self.trie.match(np.asarray(histories, np.int32), np.asarray(words, np.int32), self.order)
        return self.log2_matches(matches)

    def log2_sequence(self, stream: ArrayLike) -> Floats:
        """log₂ P of each id but `<s>`, given those before it."""
        return np.concatenate(along_stream(self.trie, np.asarray(stream), self.order, self.log2_matches))

    def log2_matches(self, matches: Matches) -> Floats:
        return log2(self.smoother.probabilities(matches))

    def save_arpa(self, path: str | os.PathLike[str]) -> None:
        from nlplab_gui.core.ngrams.arpa_writing import save_arpa

        save_arpa(self.trie, self.smoother, path)

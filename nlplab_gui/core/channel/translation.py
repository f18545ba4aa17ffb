"""Translation: the channel that turns each hidden word into a foreign one, and moves some of them."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain
from typing import NamedTuple

import numpy as np

from nlplab_gui.core.channel.chinese import chinese
from nlplab_gui.core.channel.decoder import best_path
from nlplab_gui.core.channel.english import english
from nlplab_gui.core.channel.language import Blend, Dictionary, LanguageModel, Trained
from nlplab_gui.core.channel.lattice import Arc, Lattice
from nlplab_gui.core.channel.model_one import NULL, ModelOne
from nlplab_gui.core.channel.pairs import Pair, bundled_pairs, has_han, read_pairs, words_of
from nlplab_gui.core.channel.speech import word_errors
from nlplab_gui.core.corpus.building import corpus_from_text
from nlplab_gui.core.ngrams.training import train
from nlplab_gui.core.progress import report

MOST_ITERATIONS = 20
_WINDOW = 4  # A word may be translated ahead of this many less one.
_SOURCES, _SILENT_WORDS = 4, 5
_JUMP = -2.0  # log₂ P for each word jumped over.
_LEAST_LINKED = 0.3  # The share of a hidden word's tokens that make it a source worth proposing.
_DICTIONARY_SHARE = 0.3
_ORDER = 3


@dataclass(frozen=True)
class Accuracy:
    sentences: int
    exact: int
    word_error_rate: float


class _Channel(NamedTuple):
    sources: dict[str, list[tuple[str, float]]]  # For each observed word: hidden ones, with log₂ P.
    silent: list[tuple[str, float]]  # Hidden words like `the`, which the other language does without.


class Translator:
    """One direction. To translate into English, it models how English turns into Chinese."""

    def __init__(self, pairs: Sequence[Pair], into_english: bool) -> None:
        self.pairs, self.into_english = pairs, into_english
        self.model = ModelOne(*self._sides(pairs), MOST_ITERATIONS)
        self._reverse = ModelOne(self.model.observed, self.model.hidden, MOST_ITERATIONS)
        self._channels: dict[int, _Channel] = {}

    def _sides(self, pairs: Sequence[Pair]) -> tuple[list[Sequence[str]], list[Sequence[str]]]:
        first, second = map(list, zip(*pairs, strict=True))
        return (second, first) if self.into_english else (first, second)

    @property
    def dictionary(self) -> Dictionary:
        return english() if self.into_english else chinese()

    @cached_property
    def language(self) -> LanguageModel:
        """Trained on the pairs' own sentences in the hidden language."""
        text = "\n".join(" ".join(sentence) for sentence in self.model.hidden)
        own = Trained(train(corpus_from_text(text, pretokenized=True), _ORDER, "kneser-ney"), self.dictionary)
        return Blend(own, self.dictionary, _DICTIONARY_SHARE)

    def words(self, text: str) -> list[str]:
        """Chinese is cut by longest match, so that its words are those of the pairs."""
        words = []
        for run in words_of(text):
            while run:
                sizes = range(min(len(run), 8), 0, -1) if has_han(run) else [len(run)]
                size = next((n for n in sizes if run[:n] in self.model.observed_words), sizes[-1])
                words.append(run[:size])
                run = run[size:]
        return words

    def lattice(self, observed: Sequence[str], iteration: int) -> Lattice:
        """A node is a set of words translated so far, and whether a silent word has just been put in."""
        sources, silent = self._channel(iteration)
        options = [sources.get(word, [(word, 0.0)]) for word in observed]
        arcs = []
        for first, ahead in _coverages(len(observed)):
            report()
            node = _node(first, ahead)
            arcs += [self._arc(node, node + 1, word, channel, (first, first)) for word, channel in silent]
            for jump in range(min(_WINDOW, len(observed) - first)):
                if ahead >> jump & 1:
                    continue
                at, target = first + jump, _node(*_covered(first, ahead | 1 << jump))
                for word, channel in options[at]:
                    arc = self._arc(node, target, word, channel + _JUMP * jump, (at, at + 1))
                    arc = arc._replace(unread=observed[at] not in self.model.observed_words)
                    arcs += [arc, arc._replace(source=node + 1)] if word != NULL else [arc]
        return Lattice(observed, arcs, _node(len(observed), 0), " " if self.into_english else "")

    def _arc(self, source: int, target: int, word: str, channel: float, span: tuple[int, int]) -> Arc:
        return Arc(source, target, "I" if word == "i" else word, (word,) if word else (), channel, span=span)

    def _channel(self, iteration: int) -> _Channel:
        """Model 1 gives t. Which words to propose, and which go untranslated, come from the agreed links."""
        if iteration not in self._channels:
            links = self._links(iteration)
            hidden, observed = (Counter(chain(*side)) for side in (self.model.hidden, self.model.observed))
            sources: dict[str, list[tuple[str, float]]] = {word: [] for word in observed}
            silent = []
            for (word, source), count in links.most_common():
                if word == NULL:
                    silent.append((source, math.log2(count / (hidden[source] + 1))))
                elif source == NULL:
                    sources[word].append((NULL, math.log2(count / observed.total())))
                elif len(sources[word]) < _SOURCES and (
                    not sources[word] or count >= _LEAST_LINKED * hidden[source]
                ):
                    sources[word].append((source, math.log2(self.model.t(word, source, iteration))))
            self._channels[iteration] = _Channel(sources, silent[:_SILENT_WORDS])
        return self._channels[iteration]

    def _links(self, iteration: int) -> Counter[tuple[str, str]]:
        """How often each (observed, hidden) is linked, one to one. Words left over are linked to NULL."""
        links: Counter[tuple[str, str]] = Counter()
        alignments = zip(self.model.alignments(iteration), self._reverse.alignments(iteration), strict=True)
        for hidden, observed, (there, back) in zip(
            self.model.hidden, self.model.observed, alignments, strict=True
        ):
            report()
            agreement = there[:, 1:] * back[:, 1:].T
            free_observed, free_hidden = dict(enumerate(observed)), dict(enumerate(hidden))
            for cell in np.argsort(-agreement, axis=None, kind="stable").tolist():
                row, column = divmod(cell, len(hidden))
                if row in free_observed and column in free_hidden:
                    links[free_observed.pop(row), free_hidden.pop(column)] += 1
            links.update((word, NULL) for word in free_observed.values())
            links.update((NULL, word) for word in free_hidden.values())
        return links

    def accuracy(self, unseen: Sequence[Pair], language: LanguageModel, iteration: int) -> Accuracy:
        errors = []
        for meant, observed in zip(*self._sides(unseen), strict=True):
            report(len(errors) / len(unseen), "Translating unseen sentences")
            path = best_path(self.lattice(observed, iteration), language)
            errors.append(word_errors(meant, [word for arc in path for word in arc.words]))
        words = sum(map(len, self._sides(unseen)[0]))
        return Accuracy(len(unseen), errors.count(0), sum(errors) / words)


def _coverages(size: int) -> Iterator[tuple[int, int]]:
    """The first word not yet translated, and as bits those after it that are."""
    for first in range(size):
        for ahead in range(0, 1 << min(_WINDOW, size - first), 2):
            yield first, ahead


def _covered(first: int, ahead: int) -> tuple[int, int]:
    while ahead & 1:
        first, ahead = first + 1, ahead >> 1
    return first, ahead


def _node(first: int, ahead: int) -> int:
    """Always even. The odd node after it is the same coverage just after a silent word."""
    return (first << _WINDOW) + ahead


@lru_cache(4)
def translator(pairs: str, into_english: bool) -> Translator:
    return Translator(read_pairs(pairs), into_english)


def unseen_pairs(seen: Sequence[Pair]) -> list[Pair]:
    """The bundled test sentences, without any that the training pairs hold."""
    sides = {side for pair in seen for side in pair}
    return [pair for pair in read_pairs(bundled_pairs("unseen-pairs")) if sides.isdisjoint(pair)]

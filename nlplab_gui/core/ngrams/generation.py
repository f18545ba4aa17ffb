"""Letting a model speak."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache, partial

import numpy as np

from nlplab_gui.core.arrays import Floats, Ints
from nlplab_gui.core.information.measures import entropy
from nlplab_gui.core.ngrams.model import Model
from nlplab_gui.core.ngrams.smoothers import AddK
from nlplab_gui.core.ngrams.vocabulary import START
from nlplab_gui.core.progress import report

# The end of a sentence as a token, which no word can be mistaken for.
ENDING = ""


@dataclass(frozen=True)
class Choices:
    """The likeliest next words, and how the whole distribution is spread."""

    names: Sequence[str]
    tokens: Sequence[str]
    phrases: Sequence[Sequence[str]]
    """The longest n-gram of the training text behind each."""
    probabilities: Floats
    entropy: float
    possible: int


@dataclass(frozen=True, slots=True)
class Sample:
    words: tuple[str, ...]
    is_finished: bool
    """False if it was cut off before the model chose `</s>`."""


def likeliest_after(model: Model, words: Sequence[str], most: int) -> Choices:
    vocabulary, row = model.vocabulary, model.after(words)
    best = _likeliest(row, most)
    names = [vocabulary.names[word] for word in best]
    tokens = [
        vocabulary.words[word] if word < vocabulary.type_count else ENDING if word == vocabulary.end else name
        for word, name in zip(best, names, strict=True)
    ]
    history = np.array([vocabulary.start, *vocabulary.encode(words)])[-model.order :]
    matched = model.matched_orders(model.trie.match(np.tile(history, (len(best), 1)), best, model.order))
    phrases = [[START, *words, name][-n:] if n else [] for name, n in zip(names, matched, strict=True)]
    return Choices(names, tokens, phrases, row[best], entropy(row), int(np.count_nonzero(row)))


def _likeliest(probabilities: Floats, most: int) -> Ints:
    """The ids of the highest probabilities above zero, highest first. Ties go to the lower id."""
    least = np.partition(probabilities, -most)[-most] if most < len(probabilities) else 0
    candidates = np.flatnonzero((probabilities >= least) & (probabilities > 0))
    return candidates[np.argsort(-probabilities[candidates], kind="stable")[:most]]


def sample_sentences(model: Model, how_many: int, longest: int, seed: int) -> list[Sample]:
    random = np.random.default_rng([seed, model.order])
    # Only the last context is kept: the empty one recurs at every word, and the others seldom do.
    chances = lru_cache(1)(partial(_cumulative_chances, model))
    vocabulary = model.vocabulary
    samples: list[Sample] = []
    for _ in range(how_many):
        report(len(samples) / how_many, "Drawing sentences")
        history = [vocabulary.start]
        while len(history) <= longest and history[-1] != vocabulary.end:
            words, bounds = chances(tuple(history[max(0, len(history) - model.order + 1) :]))
            history.append(int(words[np.searchsorted(bounds, random.random() * bounds[-1], side="right")]))
        names = tuple(vocabulary.names[word] for word in history[1:] if word != vocabulary.end)
        samples.append(Sample(names, history[-1] == vocabulary.end))
    return samples


def _cumulative_chances(model: Model, context: tuple[int, ...]) -> tuple[Ints, Floats]:
    smoother = model.smoother
    if isinstance(smoother, AddK) and not smoother.k:
        # Unsmoothed, only the words seen after the context can follow, and they are few.
        counts, n = smoother.counts, len(context) + 1
        node = counts.find_phrases(list(np.array(context)[:, np.newaxis]))[0] if context else 0
        children = counts.children(n, int(node))
        return counts.last_words(n, children), np.cumsum(counts.occurrences[n][children], dtype=float)
    return np.arange(model.vocabulary.size), np.cumsum(model.distribution(context))

"""Language models as the decoder sees them: a built-in one, or an n-gram model of some corpus."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, Protocol, TypeVar
from weakref import WeakKeyDictionary

import numpy as np
import polars as pl

from nlplab_gui.core.channel.lattice import PAUSE, STOP
from nlplab_gui.core.errors import LabError

if TYPE_CHECKING:
    from nlplab_gui.core.ngrams.model import Model

Index = TypeVar("Index")
Question = tuple[Any, tuple[str, ...]]
Answer = tuple[float, Hashable]

_DICTIONARY_SHARE = 0.02
_LOG2_STOP = -4.0  # The dictionaries do not model where sentences end.
_MOST_OWN_WORDS = 30_000
_own_indexes: "WeakKeyDictionary[object, dict[object, Any]]" = WeakKeyDictionary()


class LanguageModel(Protocol):
    @property
    def start(self) -> Hashable: ...

    def score(self, questions: Sequence[Question]) -> list[Answer]:
        """For each (state, words): log₂ P(words | state), and the state after them."""


class Dictionary(ABC):
    """A built-in model, which gives every string some probability."""

    start: Hashable
    known: dict[str, float]

    @abstractmethod
    def step(self, state: Any, word: str) -> Answer: ...

    def score(self, questions: Sequence[Question]) -> list[Answer]:
        answers = []
        for state, words in questions:
            total = 0.0
            for word in words:
                log2p, state = self.step(state, word)
                total += log2p
            answers.append((total, state))
        return answers


class NoModel:
    """Finds all words equally likely, so that the channel decides alone."""

    start = None

    def score(self, questions: Sequence[Question]) -> list[Answer]:
        return [(0.0, None)] * len(questions)


class Trained:
    """An n-gram model, mixed with a little of the dictionary so that it can rank words that it never saw."""

    def __init__(self, model: "Model", dictionary: Dictionary) -> None:
        self.model, self._dictionary = model, dictionary
        self._vocabulary = model.vocabulary
        self._opening = (-1,) * (max(model.order, 2) - 2) + (self._vocabulary.start,)
        self.start = (self._opening, dictionary.start)
        self._stems: dict[str, list[str]] = {}

    @property
    def knows_words(self) -> bool:
        return self._vocabulary.rules.unit == "word"

    def knows_any(self, words: Iterable[str]) -> bool:
        ids = self._ids(set(words))
        return any(self._vocabulary.unknown not in ids[word] for word in ids if word != STOP)

    def score(self, questions: Sequence[Question]) -> list[Answer]:
        ids = self._ids({word for _, words in questions for word in words})
        histories, predicted, owners = [], [], []  # For each token; its owner is a word.
        backups: list[float] = []  # For each word, the dictionary's log₂ P.
        askers, states = [], []
        for asker, ((history, context), words) in enumerate(questions):
            for word in words:
                backup, context = self._dictionary.step(context, word)
                if word == PAUSE or (word == STOP and history == self._opening):
                    continue
                for token in ids[word]:
                    histories.append(history)
                    predicted.append(token)
                    owners.append(len(backups))
                    history = self._opening if word == STOP else (*history[1:], token)
                backups.append(_LOG2_STOP if word == STOP else backup)
                askers.append(asker)
            states.append((history, context))
        totals = np.zeros(len(questions))
        if predicted:
            own = np.bincount(owners, self._log2_probabilities(histories, predicted))
            mixed = np.logaddexp2(own + np.log2(1 - _DICTIONARY_SHARE), backups + np.log2(_DICTIONARY_SHARE))
            totals = np.bincount(askers, mixed, len(questions)).astype(float)
        return list(zip(totals.tolist(), states, strict=True))

    def _log2_probabilities(self, histories: list[tuple[int, ...]], predicted: list[int]) -> np.ndarray:
        log2p = self.model.log2_probabilities(histories, predicted)
        return np.where(np.isnan(log2p) | (np.array(predicted) == self._vocabulary.unknown), -np.inf, log2p)

    def _ids(self, words: set[str]) -> dict[str, list[int]]:
        ids = {word: [self._id(token) for token in self._tokens(word)] for word in words - {PAUSE, STOP}}
        return ids | {STOP: [self._vocabulary.end]}

    def _id(self, token: str) -> int:
        known = self._vocabulary.word_ids
        return known.get(token, known.get(token.capitalize(), self._vocabulary.unknown))

    def _tokens(self, word: str) -> list[str]:
        if not self.knows_words:
            return list(word)
        if not (self._vocabulary.rules.stem and word.isascii()):
            return [word]
        if word not in self._stems:
            self._stems[word] = list((self.model.tokenise(word) or [[word]])[0])
        return self._stems[word]


class Blend:
    """A weighted mean of two models' log probabilities, so that a sentence must please both."""

    def __init__(self, first: LanguageModel, second: LanguageModel, second_share: float) -> None:
        self._models, self._share = (first, second), second_share
        self.start = (first.start, second.start)

    def score(self, questions: Sequence[Question]) -> list[Answer]:
        first, second = (
            model.score([(states[side], words) for states, words in questions])
            for side, model in enumerate(self._models)
        )
        return [
            ((1 - self._share) * a + self._share * b, (a_state, b_state))
            for (a, a_state), (b, b_state) in zip(first, second, strict=True)
        ]


def language_model(model: "Model | None", dictionary: Dictionary) -> LanguageModel:
    """What a public function's `model=` stands for."""
    if model is None:
        return dictionary
    if not hasattr(model, "log2_probabilities"):
        raise LabError("`model` must be an n-gram model. Make one with `train` or `load_arpa`.")
    return Trained(model, dictionary)


def own_indexes(language: LanguageModel, build: Callable[[pl.DataFrame], Index]) -> list[Index]:
    """A channel's index of a trained model's words, so that it can propose names that no dictionary has.

    `build` gets the columns `word` and `log2p`, and is called once for each vocabulary.
    """
    if not isinstance(language, Trained) or language.model.vocabulary.rules.stem:
        return []
    vocabulary = language.model.vocabulary
    indexes = _own_indexes.setdefault(vocabulary, {})
    if build not in indexes:
        words = pl.Series("word", list(vocabulary.words[:_MOST_OWN_WORDS]), pl.String).str.to_lowercase()
        ranked = words.unique(maintain_order=True).to_frame().with_row_index("rank", offset=1)
        indexes[build] = build(ranked.select("word", log2p=(0.1 / pl.col("rank")).log(2)))
    return [indexes[build]]

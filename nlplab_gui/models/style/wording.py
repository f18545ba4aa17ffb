"""Phrases that the Style views share."""

from collections.abc import Sequence
from typing import Literal

from nlplab_gui.core import display
from nlplab_gui.core.style.word_list import WordKind, WordList

# In the order of a verdict's votes, with their majority last.
Method = Literal["delta", "unigram", "logistic", "majority"]
METHODS: dict[Method, str] = {
    "delta": "Burrows' Delta",
    "unigram": "Unigram model",
    "logistic": "Logistic regression",
    "majority": "Their majority",
}
SHORT_TITLES = ("Delta", "Unigram", "Logistic")


def describe_words(words: WordList, kind: WordKind, wanted: int) -> str:
    """Which words counted, and why they are not the ones asked for."""
    noun = {"all": "word", "function": "function word", "content": "content word"}[words.kind]
    notes = [f"Counting {display.plural(len(words.words), noun)}."]
    if words.kind != kind:
        notes.append("These texts have few English or Chinese function words, so all words count.")
    if len(words.words) < wanted and words.dropped:
        notes.append(f"Dropped for having the same rate in every known text: {len(words.dropped):,}.")
    if len(words.words) + len(words.dropped) < wanted:
        notes.append("The known texts have no more.")
    return " ".join(notes)


def joined(parts: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(parts[:-1]), *parts[-1:])))

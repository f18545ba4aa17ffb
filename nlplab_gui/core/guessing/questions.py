"""The three kinds of question about a secret number, and what an answer tells."""

from typing import Literal

import numpy as np

from nlplab_gui.core.arrays import Floats, Ints
from nlplab_gui.core.information.measures import surprisal

Kind = Literal["guess", "threshold", "subset"]
Answer = Literal["lower", "correct", "higher", "yes", "no"]
# The numbers that a question names: one for a guess or a threshold, any amount for a subset.
Question = tuple[int, ...]

KINDS: dict[Kind, str] = {
    "guess": "Higher, lower or correct",
    "threshold": "Yes or no: is it ≤ k?",
    "subset": "Yes or no: is it one of these?",
}
ANSWERS: dict[Kind, tuple[Answer, ...]] = {
    "guess": ("lower", "correct", "higher"),
    "threshold": ("yes", "no"),
    "subset": ("yes", "no"),
}
CODE_LETTERS: dict[Answer, str] = {"lower": "L", "correct": "C", "higher": "H", "yes": "0", "no": "1"}


def split(kind: Kind, question: Question, numbers: Ints) -> dict[Answer, Ints]:
    """The numbers that would give each answer. An answer that none of them gives is left out."""
    if kind == "guess":
        choices = np.sign(numbers - question[0]) + 1
    elif kind == "threshold":
        choices = numbers > question[0]
    else:
        choices = ~np.isin(numbers, question)
    parts = {answer: numbers[choices == index] for index, answer in enumerate(ANSWERS[kind])}
    return {answer: part for answer, part in parts.items() if len(part)}


def true_answer(kind: Kind, question: Question, secret: int) -> Answer:
    return next(iter(split(kind, question, np.array([secret]))))


def is_settled(kind: Kind, numbers: Ints, last_answer: Answer | None) -> bool:
    """A guess must be named aloud, even the last number left. A yes or no may leave it unsaid."""
    return last_answer == "correct" if kind == "guess" else len(numbers) == 1


def expected_gains(kind: Kind, p: Floats) -> Floats:
    """The entropy of the answer, in bits, if each number in turn is asked about.

    `p` is the distribution of the secret. A subset question is taken to name that number alone.
    """
    through = np.cumsum(p)
    above = np.append(np.cumsum(p[:0:-1])[::-1], 0)
    below = np.append(0, through[:-1])
    shares = {"guess": (below, p, above), "threshold": (through, above), "subset": (p, below + above)}
    answers = np.array(shares[kind])
    return np.maximum((answers * surprisal(np.where(answers > 0, answers, 1))).sum(axis=0), 0)

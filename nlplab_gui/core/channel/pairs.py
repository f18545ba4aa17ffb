"""A parallel corpus as text that people edit: `我 是 学生 = I am a student`, a pair on each line."""

import re
import unicodedata
from functools import cache
from typing import NamedTuple

from nlplab_gui.core.channel.chinese import HAN
from nlplab_gui.core.channel.prose import WORD, plain
from nlplab_gui.core.channel.segmentation import segment
from nlplab_gui.core.errors import LabError
from nlplab_gui.core.progress import report
from nlplab_gui.core.resources import RESOURCES

MOST_PAIRS, MOST_WORDS = 2_000, 40
_HAS_HAN = re.compile(f"[{HAN}]")
_EXAMPLE = "Write each pair like this: 我 是 学生 = I am a student"


class Pair(NamedTuple):
    chinese: tuple[str, ...]
    english: tuple[str, ...]


@cache
def bundled_pairs(name: str = "pairs") -> str:
    return (RESOURCES / f"channel/{name}.txt").read_text(encoding="utf-8")


def words_of(text: str) -> tuple[str, ...]:
    return tuple(plain(word) for word in WORD.findall(unicodedata.normalize("NFKC", text)))


def has_han(text: str) -> bool:
    return bool(_HAS_HAN.search(text))


def read_pairs(text: str) -> list[Pair]:
    """Either language may come first, before `=`, `|` or a tab. Chinese with no spaces is segmented."""
    lines = [(number, line) for number, line in enumerate(text.splitlines(), 1) if WORD.search(line)]
    if not lines:
        raise LabError(f"There are no sentence pairs to learn from. {_EXAMPLE}")
    if len(lines) > MOST_PAIRS:
        raise LabError(
            f"There are {len(lines):,} sentence pairs, and the limit is {MOST_PAIRS:,}. Remove some."
        )
    return [_read_pair(number, line) for number, line in lines]


def _read_pair(number: int, line: str) -> Pair:
    report()
    sides = sorted(filter(WORD.search, re.split(r"[=＝|\t]", line)), key=has_han, reverse=True)
    if [has_han(side) for side in sides] != [True, False]:
        raise LabError(f"Line {number} of the pairs needs one Chinese side and one English side. {_EXAMPLE}")
    chinese, english = sides
    pair = Pair(
        words_of(chinese if " " in chinese.strip() else " ".join(segment(chinese))), words_of(english)
    )
    if max(map(len, pair)) > MOST_WORDS:
        raise LabError(f"Line {number} of the pairs has more than {MOST_WORDS} words on a side. Split it up.")
    return pair

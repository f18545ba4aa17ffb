"""Cutting runs of Chinese characters into words, simplified or traditional."""

from functools import cache
from typing import Any

import numpy as np
import polars as pl

from nlplab_gui.core import progress
from nlplab_gui.core.arrays import Ints

# The segmenter holds the GIL, so it gets a few milliseconds' work at a time.
_CHARACTERS_A_CALL = 5_000


def cut_into_words(runs: pl.Series) -> pl.Series:
    """Each run as a list of its words, in the characters that it was written in."""
    import rjieba

    codes = np.frombuffer(runs.str.join("\n").item().encode("utf-32-le"), np.uint32)
    text = _simplified(codes).tobytes().decode("utf-32-le")
    lengths, start = [], 0
    while start < len(text):
        progress.report()
        stop = text.rfind("\n", start, start + _CHARACTERS_A_CALL) + 1
        words = rjieba.cut(text[start : stop or start + _CHARACTERS_A_CALL])
        if not stop and start + _CHARACTERS_A_CALL < len(text):
            # The run goes on, so its last few words may have been cut short. The next call sees them again.
            words = words[:-8] or words
        lengths.append(np.fromiter(map(len, words), np.int32))
        start += int(lengths[-1].sum())
    cuts = np.cumsum(np.concatenate(lengths))[:-1]
    cuts = cuts[(codes[cuts] != ord("\n")) & (codes[cuts - 1] != ord("\n"))]
    spaced = np.insert(codes, cuts, ord(" ")).tobytes().decode("utf-32-le")
    return pl.Series([spaced]).str.split("\n").explode().str.split(" ")


def _simplified(codes: Ints) -> Ints:
    """The segmenter's dictionary is simplified. One character for one keeps the cuts in place."""
    present = np.flatnonzero(np.bincount(codes))
    table = np.zeros(present[-1] + 1, np.uint32)
    table[present] = [simplified_character(code) for code in present.tolist()]
    return table[codes]


@cache
def simplified_character(code: int) -> int:
    return ord(_converter().convert(chr(code))[0])


@cache
def _converter() -> Any:
    import opencc

    return opencc.OpenCC("t2s")

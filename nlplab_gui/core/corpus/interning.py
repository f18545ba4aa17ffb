"""Numbering distinct strings."""

import secrets

import numpy as np
import polars as pl

from nlplab_gui.core.arrays import Ints

_SEED = secrets.randbits(64)


def intern(strings: pl.Series) -> tuple[pl.Series, Ints]:
    """The distinct strings, and the index among them of each one given.

    Strings are told apart by a 64-bit hash, which is several times as quick as polars' categoricals. Two
    of a million distinct strings collide once in 37 million runs, and the seed keeps a file from aiming at that.
    """
    hashes = strings.hash(_SEED).to_numpy()
    everyone = np.arange(len(hashes))
    delegates = _last_in_slot(hashes, everyone)
    waiting = np.flatnonzero(hashes[delegates] != hashes)
    while len(waiting):
        theirs = hashes[waiting]
        delegates[waiting] = chosen = _last_in_slot(theirs, waiting)
        waiting = waiting[hashes[chosen] != theirs]
    distinct = np.flatnonzero(delegates == everyone)
    numbers = np.empty(len(hashes), np.intp)
    numbers[distinct] = np.arange(len(distinct))
    return strings.gather(distinct), numbers[delegates]


def _last_in_slot(hashes: Ints, places: Ints) -> Ints:
    """For each hash, the last of the places whose hashes share its slot in a table."""
    table = np.empty(1 << len(hashes).bit_length(), np.intp)
    slots = hashes.view(np.int64) & (len(table) - 1)
    table[slots] = places
    return table[slots]

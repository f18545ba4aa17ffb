"""Counting n-grams by packing each into one integer and sorting."""

import numpy as np

from nlplab_gui.core.arrays import Ints
from nlplab_gui.core.errors import LabError
from nlplab_gui.core.ngrams.counts import Counts
from nlplab_gui.core.ngrams.sorting import (
    ABSENT,
    BLOCK,
    SEARCH_SCALE,
    in_blocks,
    run_bounds,
    sort_in_place,
    whole_groups,
)
from nlplab_gui.core.ngrams.vocabulary import Vocabulary
from nlplab_gui.core.progress import map_in_threads

KEY_BITS = 63
# Peak memory, rounded up from measurements with the hungriest smoother.
BYTES_PER_TOKEN = 24
BYTES_PER_NGRAM = 52


def count_stream(stream: Ints, vocabulary: Vocabulary, order: int) -> Counts:
    """The counts of a stream that starts with `<s>`."""
    _refuse_if_too_large(stream, vocabulary, order)
    return _count(stream, vocabulary, order)


def _count(stream: Ints, vocabulary: Vocabulary, order: int) -> Counts:
    counts = Counts(vocabulary)
    prefixes = stream
    while not counts.occurrences or counts.order < order:
        known = counts.order
        width = min(order - known, (KEY_BITS - counts.size(known).bit_length()) // counts.word_bits)
        _add_levels(counts, _sorted_keys(counts, stream, prefixes, width), width)
        if counts.order < order:
            prefixes = _longer_prefixes(counts, stream, prefixes, known)
    return counts


def _ahead(stream: Ints, block: slice, distance: int, filler: int) -> Ints:
    words = stream[block.start + distance : block.stop + distance]
    missing = block.stop - block.start - len(words)
    return np.pad(words, (0, missing), constant_values=filler) if missing else words


def _sorted_keys(counts: Counts, stream: Ints, prefixes: Ints, width: int) -> Ints:
    """At each position: the node of the longest counted n-gram that starts there, then `width` more words.

    Places past the end of the sentence hold `word_mask`.
    """
    keys = np.empty(len(stream), np.int64)
    blank = counts.word_mask

    def pack(block: slice) -> None:
        packed = keys[block]
        packed[:] = prefixes[block]
        has_ended = np.zeros(len(packed), dtype=bool)
        for distance in range(counts.order, counts.order + width):
            has_ended |= _ahead(stream, block, distance - 1, blank) == counts.vocabulary.end
            packed <<= counts.word_bits
            packed |= _ahead(stream, block, distance, blank) | has_ended * np.int32(blank)

    in_blocks(pack, len(stream), "Counting n-grams")
    sort_in_place(keys)
    return keys[np.searchsorted(keys, 0) :]


def _add_levels(counts: Counts, keys: Ints, width: int) -> None:
    groups = whole_groups(keys, width * counts.word_bits)
    blocks = map_in_threads(lambda block: _levels_of(counts, block, width), groups, "Counting n-grams")
    if not counts.occurrences:
        firsts = np.arange(counts.size(1) + 1, dtype=np.int64) << width * counts.word_bits
        counts.occurrences[1] = np.append(np.diff(np.searchsorted(keys, firsts[:-1])), [0, 0])
    earlier_parents: Ints = np.zeros(len(blocks), np.int64)
    for _ in range(width):
        earlier_parents = _join_level(counts, [block.pop() for block in blocks], earlier_parents)


def _levels_of(counts: Counts, grams: Ints, width: int) -> list[tuple[Ints, Ints]]:
    """The keys and counts of each level in one block, longest first. Nodes are numbered within the block."""
    levels = []
    bounds = run_bounds(grams)
    grams = grams.take(bounds[:-1])
    for remaining in reversed(range(width)):
        words, occurrences = grams & counts.word_mask, np.diff(bounds).astype(np.int32)
        parents = grams = grams >> counts.word_bits
        if remaining:
            runs = run_bounds(grams)
            grams, bounds = grams.take(runs[:-1]), bounds.take(runs)
            parents = np.repeat(np.cumsum(grams & counts.word_mask != counts.word_mask) - 1, np.diff(runs))
        is_real = words != counts.word_mask
        levels.append((counts.key(parents, words)[is_real], occurrences[is_real]))
    return levels


def _join_level(counts: Counts, blocks: list[tuple[Ints, Ints]], earlier_parents: Ints) -> Ints:
    """Adds one level, and returns how many of its nodes come before each block."""
    starts = np.cumsum([0, *(len(keys) for keys, _ in blocks)])
    keys, occurrences = np.empty(starts[-1], np.int64), np.zeros(starts[-1] + 1, np.int32)

    def place(index: int) -> None:
        nodes = slice(starts[index], starts[index + 1])
        np.add(blocks[index][0], earlier_parents[index] << counts.word_bits, out=keys[nodes])
        occurrences[nodes] = blocks[index][1]

    map_in_threads(place, range(len(blocks)))
    counts.keys.append(keys)
    counts.occurrences[counts.order] = occurrences
    return starts


def _longer_prefixes(counts: Counts, stream: Ints, prefixes: Ints, known: int) -> Ints:
    def extend(block: slice) -> Ints:
        nodes = prefixes[block]
        for n in range(known + 1, counts.order + 1):
            nodes = counts.find(n, nodes, _ahead(stream, block, n - 1, ABSENT))
        return nodes.astype(np.int32)

    return np.concatenate(in_blocks(extend, len(stream), "Counting n-grams", SEARCH_SCALE))


def free_memory() -> int:
    import psutil

    return psutil.virtual_memory().available


def _refuse_if_too_large(stream: Ints, vocabulary: Vocabulary, order: int) -> None:
    free = free_memory()
    if len(stream) * (BYTES_PER_TOKEN + BYTES_PER_NGRAM * (order - 1)) <= free:
        return
    # Longer texts repeat themselves more, so a sample overstates the share of distinct n-grams.
    sample = stream[: 4 * BLOCK]
    counts = _count(sample, vocabulary, order)
    shares = np.cumsum([0, *(counts.size(n) / len(sample) for n in range(2, order + 1))])
    needs = len(stream) * (BYTES_PER_TOKEN + BYTES_PER_NGRAM * shares)
    if (fitting := int(np.count_nonzero(needs <= free))) < order:
        remedy = f"Order {fitting} would fit." if fitting else "Close other programs or use a shorter text."
        raise LabError(
            f"A model of order {order} on this text needs about {needs[-1] / 1e9:.1f} GB of memory, "
            f"and {free / 1e9:.1f} GB is free. {remedy}"
        )

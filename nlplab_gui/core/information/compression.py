"""Everyday compressors, set the same task as a language model."""

import bz2
import lzma
import zlib
from collections.abc import Callable

import numpy as np

from nlplab_gui.core.information.symbols import Symbols
from nlplab_gui.core.progress import map_in_threads

COMPRESSORS: dict[str, Callable[[bytes], bytes]] = {
    "zlib": lambda data: zlib.compress(data, 9),
    "bz2": bz2.compress,
    "lzma": lambda data: lzma.compress(data, lzma.FORMAT_ALONE),
}


def compressed_sizes(symbols: Symbols, length: int) -> dict[str, int]:
    """The bytes that each compressor takes for the first `length` symbols."""
    packed = (
        symbols.ids[:length].astype(np.min_scalar_type(len(symbols.alphabet) - 1).newbyteorder(">")).tobytes()
    )
    sizes = map_in_threads(lambda compress: len(compress(packed)), COMPRESSORS.values(), "Compressing")
    return dict(zip(COMPRESSORS, sizes, strict=True))


def added_bits(before: dict[str, int], after: dict[str, int], symbols_added: int) -> dict[str, float]:
    """Bits per symbol that more text adds to the compressed text before it."""
    return {name: 8 * max(after[name] - before[name], 0) / symbols_added for name in after}

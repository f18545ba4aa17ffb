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


def compressed_bits(symbols: Symbols, cut: int) -> dict[str, float]:
    """Bits per symbol that the text after `cut` adds to the compressed text before it."""
    packed = symbols.ids.astype(np.min_scalar_type(len(symbols.alphabet) - 1).newbyteorder(">"))
    training, whole = packed[:cut].tobytes(), packed.tobytes()

    def added_bits(compress: Callable[[bytes], bytes]) -> float:
        return 8 * max(len(compress(whole)) - len(compress(training)), 0) / (len(packed) - cut)

    return dict(
        zip(COMPRESSORS, map_in_threads(added_bits, COMPRESSORS.values(), "Compressing"), strict=True)
    )

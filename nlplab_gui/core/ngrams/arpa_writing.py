"""Saving a back-off model as an ARPA file."""

import gzip
import os
from contextlib import nullcontext
from typing import IO, cast

import msgspec
import numpy as np
import polars as pl

from nlplab_gui.core.errors import LabError
from nlplab_gui.core.ngrams.backoff import NOT_BACK_OFF, Backoff, Interpolated
from nlplab_gui.core.ngrams.smoothers import Smoother
from nlplab_gui.core.ngrams.sorting import BLOCK
from nlplab_gui.core.ngrams.trie import Trie
from nlplab_gui.core.progress import report
from nlplab_gui.core.saving import atomic_file

# Other tools skip this comment. It lets the model read typed text as it did before it was saved.
RULES_COMMENT = "#nlplab-rules:"
# The format's stand-in for a probability of zero.
LEAST_PROBABILITY = 1e-99


def save_arpa(trie: Trie, smoother: Smoother, path: str | os.PathLike[str]) -> None:
    """Compressed if the name ends in .gz."""
    model = smoother.as_backoff() if isinstance(smoother, Interpolated) else smoother
    if not isinstance(model, Backoff):
        raise LabError(NOT_BACK_OFF)
    is_packed = os.fspath(path).lower().endswith(".gz")
    with (
        atomic_file(path) as file,
        gzip.GzipFile("", "wb", 1, file) if is_packed else nullcontext(file) as out,
    ):
        _write(trie, model, cast(IO[bytes], out))


def _write(trie: Trie, model: Backoff, out: IO[bytes]) -> None:
    sizes = {n: trie.size(n) for n in range(1, model.order + 1)}
    names = pl.Series(trie.vocabulary.names, dtype=pl.String)
    out.write(RULES_COMMENT.encode() + msgspec.json.encode(trie.vocabulary.rules) + b"\n\\data\\\n")
    out.write("".join(f"ngram {n}={size}\n" for n, size in sizes.items()).encode())
    written = 0
    for n, size in sizes.items():
        out.write(f"\n\\{n}-grams:\n".encode())
        for start in range(0, size, BLOCK):
            report(written / sum(sizes.values()), "Saving the model")
            entries = _entries(trie, model, names, n, np.arange(start, min(start + BLOCK, size)))
            text = entries.write_csv(
                separator="\t", include_header=False, quote_style="never", float_precision=7
            )
            out.write(text.encode())
            written += len(entries)
    out.write(b"\n\\end\\\n")


def _entries(trie: Trie, model: Backoff, names: pl.Series, n: int, nodes: np.ndarray) -> pl.DataFrame:
    probabilities = model.listed[n][nodes]
    if n == 1:
        probabilities[nodes == trie.vocabulary.start] = 0
    words = pl.concat_str([pl.lit(names.gather(column)) for column in trie.spell(n, nodes)], separator=" ")
    weights = [_log10(model.weights[n + 1][nodes]).alias("weight")] if n < model.order else []
    return pl.select(_log10(probabilities).alias("probability"), words.alias("words"), *weights)


def _log10(values: np.ndarray) -> pl.Series:
    return pl.Series(np.log10(np.maximum(values, LEAST_PROBABILITY)))

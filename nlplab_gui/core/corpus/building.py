"""Counting documents into a corpus."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

import numpy as np
import polars as pl

from nlplab_gui.core import progress
from nlplab_gui.core.arrays import Ints, starts_from_lengths
from nlplab_gui.core.corpus import scanning
from nlplab_gui.core.corpus.corpus import Corpus
from nlplab_gui.core.corpus.documents import RawDocument, Skipped, typed_document
from nlplab_gui.core.corpus.layout import lay_out
from nlplab_gui.core.corpus.rules import Rules, make_rules
from nlplab_gui.core.errors import LabError

_WORDS_A_CALL = 20_000


def corpus_from_text(text: str, **rules: Any) -> Corpus:
    return build_corpus([typed_document(text)], make_rules(**rules))


def build_corpus(documents: Sequence[RawDocument], rules: Rules, skipped: Sequence[Skipped] = ()) -> Corpus:
    corpus = count_documents(documents, rules)
    if not corpus.token_count:
        subject = documents[0].name if len(documents) == 1 else "The text"
        raise LabError(
            f"{subject} has no {rules.unit}s to count. Choose a text with letters or digits in it."
        )
    return replace(corpus, skipped=list(skipped))


@lru_cache(maxsize=256)
def tokenise(text: str, rules: Rules) -> tuple[tuple[str, ...], ...]:
    """The sentences of a short text, as tokens."""
    corpus = count_documents([typed_document(text)], rules)
    return tuple(tuple(corpus.sentence(index)) for index in range(corpus.sentence_count))


def count_documents(raw_documents: Sequence[RawDocument], rules: Rules) -> Corpus:
    """Like `build_corpus`, but the corpus may be empty."""
    documents, segmented = lay_out(raw_documents or [typed_document("")], rules)
    batches = scanning.batches(documents, segmented)
    categories = pl.Categories.random()
    shared = pl.Categorical(categories)
    # Polars forgets the categories once no series uses them.
    anchor = pl.Series([], dtype=shared)
    parts = progress.map_in_threads(
        lambda batch: scanning.scan(batch, documents, rules, shared), batches, "Counting"
    )
    words = categories.to_series()
    del anchor

    counts = np.zeros(len(words), np.int64)
    for part in parts:
        counts += np.bincount(part.ids, minlength=len(words))
    ranked, rank_of_code = _rank(words, counts, rules)
    document_sizes = np.zeros(len(documents), np.int64)
    for batch, part in zip(batches, parts, strict=True):
        np.add.at(document_sizes, [index for index, _, _ in batch.stretches], part.tokens_of_stretch)
    document_starts = starts_from_lengths(document_sizes)

    total = document_starts[-1]
    ids, offsets, sizes = np.empty(total, np.int32), np.empty(total, np.uint32), np.empty(total, np.uint8)
    starts_sentence = np.zeros(total + 1, bool)
    starts_sentence[document_starts] = True
    # Each part is freed as it is copied, so the tokens are never held twice.
    while parts:
        progress.report()
        part = parts.pop()
        span = slice(total - len(part.ids), total)
        ids[span], offsets[span], sizes[span] = rank_of_code.take(part.ids), part.offsets, part.sizes
        starts_sentence[part.sentence_starts + span.start] = True
        total = span.start
    return Corpus(
        rules=rules,
        vocabulary=_as_list(ranked["word"]),
        counts=ranked["count"].to_numpy(),
        ids=ids,
        sentence_starts=np.flatnonzero(starts_sentence),
        document_starts=document_starts,
        token_offsets=offsets,
        token_sizes=sizes,
        documents=documents,
        forms=_as_list(ranked["forms"]) if "forms" in ranked else (),
    )


def _rank(words: pl.Series, counts: Ints, rules: Rules) -> tuple[pl.DataFrame, Ints]:
    """The types, commonest first and then alphabetical, and where each given word went."""
    table = pl.DataFrame({"word": words, "count": counts}).with_row_index("code")
    table = table.sort("count", "word", descending=[True, False])
    rank_of_code = np.empty(len(words), np.int32)
    if rules.stem and rules.unit == "word" and not rules.pretokenized:
        table = table.group_by(_stems(table["word"]).alias("stem")).agg(
            "code", pl.sum("count"), forms=pl.col("word").str.join(", ")
        )
        table = table.rename({"stem": "word"}).sort("count", "word", descending=[True, False])
        codes = table.with_row_index("rank").select("rank", "code").explode("code").drop_nulls()
        rank_of_code[codes["code"].to_numpy()] = codes["rank"].to_numpy()
    else:
        rank_of_code[table["code"].to_numpy()] = np.arange(len(words))
    return table, rank_of_code


def _stems(words: pl.Series) -> pl.Series:
    import Stemmer

    stemmer = Stemmer.Stemmer("english", 0)
    chunks = [
        pl.Series(stemmer.stemWords(words.slice(start, _WORDS_A_CALL).to_list()), dtype=pl.String)
        for start in range(0, len(words) + 1, _WORDS_A_CALL)
    ]
    return pl.concat(chunks)


def _as_list(words: pl.Series) -> list[str]:
    """In slices, since one long conversion would hold the GIL."""
    return [
        word
        for start in range(0, len(words), _WORDS_A_CALL)
        for word in words.slice(start, _WORDS_A_CALL).to_list()
    ]

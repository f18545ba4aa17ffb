"""Where a corpus comes from and how it is counted, as plain data that a lesson can hold."""

from collections.abc import Sequence
from pathlib import Path

import msgspec
from msgspec.structs import replace

from nlplab_gui.core.corpus.documents import RawDocument, Skipped, typed_document
from nlplab_gui.core.corpus.read_options import ReadOptions
from nlplab_gui.core.corpus.rules import Rules
from nlplab_gui.core.corpus.samples import SAMPLES, read_sample


class Source(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """One of a bundled sample, files and folders, or pasted text."""

    name: str
    sample: str = ""
    paths: tuple[str, ...] = ()
    text: str = ""
    reading: ReadOptions = ReadOptions()
    rules: Rules = Rules()

    def __post_init__(self) -> None:
        if sum(map(bool, (self.sample, self.paths, self.text))) != 1:
            raise ValueError("A corpus needs exactly one of sample, paths and text")
        if self.sample and self.sample not in SAMPLES:
            raise ValueError(f"There is no sample called {self.sample}")

    def unnamed(self) -> "Source":
        """Equal for sources that give the same corpus."""
        return replace(self, name="")

    def origin(self) -> "Source":
        """Equal for sources that give the same documents, however they are counted."""
        return replace(self, name="", rules=Rules())

    def counted(self, **rules: object) -> "Source":
        """The same text under changed rules."""
        return replace(self, rules=replace(self.rules, **rules))


def sample_source(sample: str) -> Source:
    return Source(name=SAMPLES[sample].title, sample=sample)


def file_source(paths: Sequence[str | Path]) -> Source:
    resolved = [Path(path).absolute() for path in paths]
    first = resolved[0].stem or str(resolved[0])
    name = first if len(resolved) == 1 else f"{first} and {len(resolved) - 1} more"
    return Source(name=name, paths=tuple(map(str, resolved)))


def read_source(source: Source) -> tuple[Sequence[RawDocument], Sequence[Skipped]]:
    if source.sample:
        return read_sample(source.sample), []
    if source.text:
        return [typed_document(source.text, "Pasted text")], []
    from nlplab_gui.core.corpus.loading import read_documents

    return read_documents(source.paths, source.reading)

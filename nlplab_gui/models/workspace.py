"""The corpora that the user has, the active one, and what jobs share."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from nlplab_gui.core.corpus.corpus import Corpus
from nlplab_gui.core.corpus.rules import Rules
from nlplab_gui.core.corpus.samples import SAMPLES
from nlplab_gui.core.corpus.sources import Source, file_source, read_source, sample_source
from nlplab_gui.models.cache import Cache
from nlplab_gui.models.jobs import JobRunner

FIRST_SAMPLE = "tom-sawyer"
_MOST_RECENT = 10


class Workspace(QObject):
    """A source becomes active only once it has loaded, so a failure leaves everything as it was."""

    sources_changed = Signal()
    corpus_changed = Signal()
    requested = Signal()  # a corpus has been asked for
    loading_changed = Signal()
    failed = Signal(str)
    announced = Signal(str)  # passing news, such as a finished save
    lines_requested = Signal(object)

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.jobs = JobRunner(self)
        self.cache = Cache()
        self.sources = [sample_source(sample) for sample in SAMPLES]
        self.active = sample_source(FIRST_SAMPLE)
        self.corpus: Corpus | None = None
        self.loading: Source | None = None
        self.recent: list[tuple[str, ...]] = []
        self.shared: dict[tuple[str, str], object] = {}  # settings that the views of a tab have in common
        self._is_revising = False
        self._corpora: dict[Source, Corpus] = {}

    @property
    def wanted(self) -> Source:
        """The active source, or its revision while that is being counted."""
        return self.loading if self.loading and self._is_revising else self.active

    def as_listed(self, source: Source) -> Source:
        """The source under the name that it has in the list, or would get there."""
        for known in self.sources:
            if known.unnamed() == source.unnamed():
                return known
        taken = any(known.name == source.name and known.rules != source.rules for known in self.sources)
        return replace(
            source,
            name=self._unused_name(f"{source.name} ({source.rules.differences()})" if taken else source.name),
        )

    def restore(
        self, sources: Sequence[Source], active: Source | None, recent: Sequence[tuple[str, ...]]
    ) -> None:
        """Before anything has loaded."""
        if active in sources and active:
            self.sources, self.active = list(dict.fromkeys(sources)), active
        self.recent = list(recent)

    def load(self, source: Source) -> Corpus:
        """The corpus of any source, listed or not. Slow the first time, so call it from a job."""
        key = source.unnamed()
        return self._corpora.get(key) or self.cache.get(
            ("corpus", key, key.origin()), lambda: self._count(key)
        )

    def reread(self, source: Source) -> Corpus:
        """Like `load`, for files that may have changed. Later loads get the new reading."""
        key, origin = source.unnamed(), source.origin()
        corpus = self._count(key, reread=True)
        stale = [old for known, old in self._corpora.items() if known.origin() == origin]
        self._corpora = {known: kept for known, kept in self._corpora.items() if known.origin() != origin}
        for part in (origin, *stale):
            self.cache.forget(part)
        return self.cache.get(("corpus", key, origin), lambda: corpus)

    def activate(
        self,
        source: Source,
        then: Callable[[], None] | None = None,
        otherwise: Callable[[], None] | None = None,
    ) -> None:
        """`then` is called if it loads, and `otherwise` if it fails."""
        self._start(source, self.load, then=then, otherwise=otherwise)

    def open_files(self, paths: Sequence[str | Path]) -> None:
        source = file_source(paths)
        source = next((known for known in self.sources if known.paths == source.paths), source)

        def remember() -> None:
            self.recent = [source.paths, *(paths for paths in self.recent if paths != source.paths)][
                :_MOST_RECENT
            ]

        self._start(source, self.reread, then=remember)

    def open_text(self, text: str) -> None:
        if text.strip():
            self.activate(Source(name="Pasted text", text=text))
        else:
            self.failed.emit("There is no text to paste. Copy some text first.")

    def revise(self, source: Source) -> None:
        """Read or count the active corpus another way."""
        plain = self.active.name.removesuffix(f" ({self.active.rules.differences()})")
        name = (
            plain
            if source.rules.differences() == Rules().differences()
            else f"{plain} ({source.rules.differences()})"
        )
        self._start(replace(source, name=name), self.load, replaced=self.active, revising=True)

    def cancel_loading(self) -> None:
        self.jobs.cancel(self)
        self._set_loading(None)
        if self.corpus is None:
            self.activate(sample_source(FIRST_SAMPLE))

    def rename(self, name: str) -> None:
        if name.strip() and name.strip() != self.active.name:
            index = self.sources.index(self.active)
            self.active = self.sources[index] = replace(self.active, name=self._unused_name(name.strip()))
            self.sources_changed.emit()
            self.corpus_changed.emit()

    def remove_active(self) -> None:
        """The list is never left empty, and the corpus goes only once another can take its place."""
        others = [source for source in self.sources if source != self.active]
        ready = [source for source in others if source.unnamed() in self._corpora or source.sample]
        if not others:
            self.failed.emit("This is the only corpus. Open another before removing it.")
        else:
            self._start((ready or others)[0], self.load, replaced=self.active)

    def save(self, path: Path, write: Callable[[], object], on_problem: Callable[[str], None]) -> None:
        """Write a file in a job that quitting waits for."""
        self.announced.emit(f"Saving {path.name}…")

        def fail(problem: str) -> None:
            self.announced.emit("")
            on_problem(problem)

        self.jobs.submit(path, write, lambda _: self.announced.emit(f"Saved {path.name}"), fail)

    def show_lines(self, words: Sequence[str], source: Source | None = None) -> None:
        """Ask for the corpus lines behind these tokens, in the active corpus unless another is named."""
        if source is None:
            self.lines_requested.emit(tuple(words))
        else:
            self.activate(source, lambda: self.lines_requested.emit(tuple(words)))

    def _count(self, source: Source, *, reread: bool = False) -> Corpus:
        from nlplab_gui.core.corpus.building import build_corpus

        for known, corpus in {} if reread else list(self._corpora.items()):
            if known.origin() == source.origin():
                return build_corpus(
                    [document.raw for document in corpus.documents], source.rules, corpus.skipped
                )
        documents, skipped = read_source(source)
        return build_corpus(documents, source.rules, skipped)

    def _start(
        self,
        source: Source,
        load: Callable[[Source], Corpus],
        *,
        then: Callable[[], None] | None = None,
        otherwise: Callable[[], None] | None = None,
        replaced: Source | None = None,
        revising: bool = False,
    ) -> None:
        def succeed(corpus: Corpus) -> None:
            self._adopt(source, corpus, replaced or self._former_place_of(source), then)

        def fail(problem: str) -> None:
            self._set_loading(None)
            self.failed.emit(problem)
            if otherwise:
                otherwise()
            if self.corpus is None and source.sample != FIRST_SAMPLE:
                self.activate(self.active if source != self.active else sample_source(FIRST_SAMPLE))

        self.loading, self._is_revising = source, revising
        self.requested.emit()
        self.jobs.submit(self, lambda: load(source), succeed, fail, patient=self.corpus is not None)
        self.loading_changed.emit()

    def _adopt(
        self, source: Source, corpus: Corpus, replaced: Source | None, then: Callable[[], None] | None
    ) -> None:
        before = self.active, self.corpus
        place = len(self.sources)
        if replaced in self.sources:
            place = self.sources.index(replaced)
            del self.sources[place]
        if (listed := self.as_listed(source)) not in self.sources:
            self.sources.insert(place, listed)
        self.active, self.corpus = listed, corpus
        self._keep_only_listed({**self._corpora, listed.unnamed(): corpus})
        self._set_loading(None)
        self.sources_changed.emit()
        # First, so that a view that is about to be hidden or reset does not compute for nothing.
        if then:
            then()
        if before != (self.active, self.corpus):
            self.corpus_changed.emit()

    def _former_place_of(self, source: Source) -> Source | None:
        """The listed source of this name, if its files have moved away."""
        named = (
            known for known in self.sources if source.paths and known.paths and known.name == source.name
        )
        return next((known for known in named if not any(map(os.path.exists, known.paths))), None)

    def _keep_only_listed(self, corpora: dict[Source, Corpus]) -> None:
        kept = {key: corpora[key] for source in self.sources if (key := source.unnamed()) in corpora}
        for key, corpus in self._corpora.items():
            if kept.get(key) is not corpus:
                self.cache.forget(corpus)
                self.cache.forget(key)
        self._corpora = kept

    def _unused_name(self, name: str) -> str:
        taken = {source.name for source in self.sources}
        numbered = (f"{name} {number}" for number in range(2, len(taken) + 3))
        return name if name not in taken else next(other for other in numbered if other not in taken)

    def _set_loading(self, source: Source | None) -> None:
        self.loading = source
        self.loading_changed.emit()

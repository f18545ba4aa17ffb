"""The texts that the Style tab studies, and their labels. All its views share them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Generic, TypeVar, cast

from msgspec import Meta
from msgspec.structs import replace

from nlplab_gui.core.corpus.corpus import Corpus
from nlplab_gui.core.corpus.documents import Skipped
from nlplab_gui.core.corpus.sources import Source, file_source, sample_source
from nlplab_gui.core.errors import LabError
from nlplab_gui.core.style.authors import Authorship, authorship_from_labels
from nlplab_gui.core.style.counts import WordCounts, count_words, named_apart
from nlplab_gui.core.style.word_list import DEFAULT_KIND, DEFAULT_WORDS, MOST_WORDS, WordKind
from nlplab_gui.models.view_model import Context, Params, ViewModel

FEWEST_WORDS = 2
_MOST_ADDED = 200
_LONGEST_LABEL = 100

Label = tuple[Annotated[str, Meta(max_length=2_000)], Annotated[str, Meta(max_length=_LONGEST_LABEL)]]


class StyleParams(Params, frozen=True):
    collection: Source = sample_source("federalist")
    added: Annotated[tuple[Source, ...], Meta(max_length=_MOST_ADDED)] = ()
    # A text's name, and the label that it has in place of its own.
    labels: Annotated[tuple[Label, ...], Meta(max_length=100_000)] = ()
    labelling: bool = False
    kind: WordKind = DEFAULT_KIND
    words: Annotated[int, Meta(ge=FEWEST_WORDS, le=MOST_WORDS)] = DEFAULT_WORDS


@dataclass(frozen=True, eq=False)
class Study:
    sources: tuple[Source, ...]
    corpora: tuple[Corpus, ...]
    counts: WordCounts
    names: tuple[str, ...]
    given_labels: tuple[str, ...]
    labels: tuple[str, ...]
    authors: Authorship

    @property
    def skipped(self) -> list[Skipped]:
        return [file for corpus in self.corpora for file in corpus.skipped]


P = TypeVar("P", bound=StyleParams)
F = TypeVar("F")


@dataclass(frozen=True, eq=False)
class Outcome(Generic[F]):
    """With no finding, the texts are to be labelled; `problem` then says what they lack, if anything."""

    study: Study
    finding: F | None
    problem: str = ""


class StyleModel(ViewModel[P, Outcome[F]]):
    shares: Sequence[str] = ("collection", "added", "labels")

    def find(self, params: P, study: Study, context: Context) -> F:
        raise NotImplementedError

    def uses_corpus(self, params: P) -> bool:
        return False

    def compute(self, params: P, context: Context) -> Outcome[F]:
        study = _study(params, context)
        try:
            if not params.labelling:
                return Outcome(study, self.find(params, study, context))
            study.authors.require_two()
        except LabError as error:
            return Outcome(study, None, str(error))
        return Outcome(study, None)

    @property
    def visited(self) -> dict[Source, dict[str, object]]:
        """Each collection's added texts and labels as they were left, so that an example loses nothing."""
        return cast(
            dict[Source, dict[str, object]], self.workspace.shared.setdefault((__name__, "visited"), {})
        )

    def collections(self) -> list[Source]:
        """The workspace's corpora, and those that only this tab has opened."""
        latest = {source.origin(): source for source in (*self.visited, *self.workspace.sources)}
        return [*latest.values(), self.params.collection]

    def set_params(self, params: P) -> None:
        if params.collection != self.params.collection:
            self.visited.setdefault(self.params.collection, _own_work(self.params))
        self.visited[params.collection] = _own_work(params)
        super().set_params(params)

    def use(self, collection: Source) -> None:
        self.update(collection=collection, **self.visited.get(collection, _own_work(self.defaults)))

    def open_paths(self, paths: Sequence[str], *, replaces: bool | None = None) -> None:
        """Unless told, texts by several authors replace the collection, and others join it."""
        if not paths:
            return
        source = replace(file_source(paths), rules=self.params.collection.rules)

        def adopt(corpus: Corpus) -> None:
            labels = {document.label for document in corpus.documents} - {""}
            if len(labels) > 1 if replaces is None else replaces:
                self.use(source)
            elif source.paths != self.params.collection.paths:
                self.add(source)
            self.recompute()

        # Read first, so that a bad file leaves the collection as it was.
        self.notify(f"Reading {source.name}…")
        self.workspace.jobs.submit(
            (self, "opening"), lambda: self.workspace.reread(source), adopt, self.notify
        )

    def add_text(self, text: str) -> None:
        if any(map(str.isalnum, text)):
            self.add(Source(name="Pasted text", text=text))
        else:
            self.notify("There is no text to paste. Copy some text first.")

    def relabel(self, names: Sequence[str], label: str) -> None:
        labels = dict(self.params.labels) | dict.fromkeys(names, label.strip()[:_LONGEST_LABEL])
        self.update(labels=tuple(labels.items()), labelling=True)

    def show_lines(self, words: Sequence[str]) -> None:
        """In the first of the tab's corpora that has the word."""
        if self.result:
            study = self.result.study
            having = (
                s
                for s, corpus in zip(study.sources, study.corpora, strict=True)
                if words[0] in corpus.word_ids
            )
            self.workspace.show_lines(words, next(having, study.sources[0]))

    def add(self, source: Source) -> None:
        known = any(each.origin() == source.origin() for each in self.params.added)
        self.update(added=self.params.added + (source,) * (not known))


def _own_work(params: StyleParams) -> dict[str, object]:
    return {"added": params.added, "labels": params.labels}


def _study(params: StyleParams, context: Context) -> Study:
    sources = (
        params.collection,
        *(replace(source, rules=params.collection.rules) for source in params.added),
    )
    corpora = tuple(map(context.load, sources))
    counts = context.cached(("style counts", *corpora), lambda: count_words(corpora))

    def labelled() -> Study:
        names, changed = named_apart(counts.names), dict(params.labels)
        given = tuple(document.label for corpus in corpora for document in corpus.documents)
        labels = tuple(changed.get(name, label) for name, label in zip(names, given, strict=True))
        return Study(
            sources, corpora, counts, names, given, labels, authorship_from_labels(labels, counts.sizes)
        )

    return context.cached(("style study", params.labels, *corpora), labelled)

"""The state behind a view: frozen Params in, a frozen result out."""

import json
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Annotated, Any, Generic, TypeVar

import msgspec
from PySide6.QtCore import QObject, Signal

from nlplab_gui.core.corpus.corpus import Corpus
from nlplab_gui.core.corpus.sources import Source
from nlplab_gui.core.errors import LabError
from nlplab_gui.models.versioned import encode
from nlplab_gui.models.workspace import Workspace


class Params(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A view's inputs. Every field has a default, and `msgspec.Meta` bounds wherever a file could do harm."""


LARGEST_SEED = 999_999
Seed = Annotated[int, msgspec.Meta(ge=0, le=LARGEST_SEED)]

P = TypeVar("P", bound=Params)
R = TypeVar("R")
Value = TypeVar("Value")


def settings_of(params: Params) -> dict[str, Any]:
    """Params as they stand in a file."""
    return json.loads(encode(params))


def params_from(settings: dict[str, Any], defaults: P) -> P:
    try:
        return msgspec.convert(settings_of(defaults) | settings, type(defaults), str_keys=True)
    except msgspec.ValidationError as error:
        raise LabError(f"a setting is not valid: {error}") from error


@dataclass(frozen=True)
class Example(Generic[P]):
    title: str
    params: P
    source: Source | None = None  # the corpus that it needs, if any


class Context:
    """What a computation may read. Safe on any thread."""

    def __init__(self, workspace: Workspace, source: Source | None = None) -> None:
        self.source = source or workspace.active
        self.load = workspace.load
        self._corpus = None if source else workspace.corpus
        self._cache = workspace.cache

    @property
    def corpus(self) -> Corpus:
        """The corpus that was active when the computation was asked for."""
        return self._corpus or self.load(self.source)

    def cached(self, key: tuple[Hashable, ...], build: Callable[[], Value]) -> Value:
        """A slow value, built once. With a corpus in its key, it is dropped along with that corpus."""
        return self._cache.get(key, build)


class ViewModel(QObject, Generic[P, R]):
    """Subclasses give `defaults`, `examples` and `compute`."""

    params_changed = Signal()
    state_changed = Signal()  # of `result`, `problem`, `notice` or `is_busy`

    defaults: P
    examples: Sequence[Example[P]] = ()
    shares: Sequence[str] = ()  # fields that have one value in all the views of a tab that list them

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        self.params = self.defaults
        self.result: R | None = None
        self.problem = ""
        self.notice = ""
        self._visible = False
        self._settled_for: tuple[object, ...] | None = None
        self._running_for: tuple[object, ...] | None = None
        self._prepared: tuple[tuple[object, ...], R] | None = None
        workspace.corpus_changed.connect(self._refresh)

    def compute(self, params: P, context: Context) -> R:
        """Runs on a worker thread, so it reads its arguments only. Expected problems are `LabError`s."""
        raise NotImplementedError

    def uses_corpus(self, params: P) -> bool:
        return True

    @property
    def is_busy(self) -> bool:
        return self._settled_for != self._inputs()

    @property
    def fresh_result(self) -> R | None:
        """The result, only if it belongs to the present settings and corpus."""
        return None if self.is_busy else self.result

    def update(self, **changes: Any) -> None:
        """Change some settings. Values out of bounds are refused with a notice."""
        try:
            self.set_params(msgspec.convert(msgspec.structs.asdict(self.params) | changes, type(self.params)))
        except (msgspec.ValidationError, LabError) as error:
            self.params_changed.emit()
            self.notify(_refusal(error))

    def set_params(self, params: P) -> None:
        had_notice, self.notice = bool(self.notice), ""
        self.workspace.shared |= {self._shared_key(field): getattr(params, field) for field in self.shares}
        if params != self.params:
            self.params = params
            self.params_changed.emit()
            self._refresh()
        if had_notice:
            self.state_changed.emit()

    def show_example(self, example: Example[P]) -> None:
        if example.source:
            self.workspace.activate(example.source, lambda: self.set_params(example.params))
        else:
            self.set_params(example.params)

    def recompute(self) -> None:
        """For when something that the Params only name, such as a file, has changed."""
        self._settled_for = self._running_for = None
        self._refresh()

    def prepare(self, params: P, source: Source | None) -> None:
        """Compute ahead, so that the next scene of a lesson appears at once."""
        context = Context(self.workspace, source and self.workspace.as_listed(source))

        def work() -> tuple[tuple[object, ...], R]:
            inputs = (params, context.source, context.corpus) if self.uses_corpus(params) else (params,)
            return inputs, self.compute(params, context)

        def keep(prepared: tuple[tuple[object, ...], R]) -> None:
            self._prepared = prepared

        # All views share one ticket, since only the next scene is worth preparing.
        self.workspace.jobs.submit(ViewModel, work, keep, lambda _: None, patient=False)

    def notify(self, notice: str) -> None:
        """Explain something that was refused. The result stands, and the next change clears the notice."""
        self.notice = notice
        self.state_changed.emit()

    def set_visible(self, visible: bool) -> None:
        if visible and self.shares:
            shared = self.workspace.shared
            values = {
                field: shared[key] for field in self.shares if (key := self._shared_key(field)) in shared
            }
            self.set_params(msgspec.structs.replace(self.params, **values))
        self._visible = visible
        self._refresh()

    def _shared_key(self, field: str) -> tuple[str, str]:
        return type(self).__module__.rpartition(".")[0], field

    def _inputs(self) -> tuple[object, ...]:
        if not self.uses_corpus(self.params):
            return (self.params,)
        return self.params, self.workspace.active, self.workspace.corpus

    def _refresh(self) -> None:
        inputs, jobs = self._inputs(), self.workspace.jobs
        if self._visible and inputs == self._running_for:
            return
        awaits_corpus = self.workspace.corpus is None and self.uses_corpus(self.params)
        if not self._visible or not self.is_busy or awaits_corpus:
            jobs.cancel(self)
            self._running_for = None
            if self.is_busy and not self._visible:
                # A hidden view must not keep a removed corpus alive.
                self.result, self.problem, self._settled_for = None, "", None
            self.state_changed.emit()
            return

        def settle(result: R | None, problem: str = "") -> None:
            self.result, self.problem = result, problem
            self._settled_for, self._running_for = inputs, None
            self.state_changed.emit()

        params, context = self.params, Context(self.workspace)
        prepared, self._prepared = self._prepared, None
        if prepared and prepared[0] == inputs:
            jobs.cancel(self)
            settle(prepared[1])
            return
        self._running_for = inputs
        jobs.submit(
            self,
            lambda: self.compute(params, context),
            settle,
            partial(settle, None),
            patient=self.result is not None,
        )
        if self._running_for is not None:
            self.state_changed.emit()


def _refusal(error: Exception) -> str:
    if isinstance(error, LabError):
        return str(error)
    demand, _, field = str(error).partition(" - at `$.")
    for jargon, plain in {
        "Expected `str` of length <=": "the most characters allowed is",
        "Expected `array` of length <=": "the most entries allowed is",
        "Expected `int`": "it must be a whole number",
        "Expected `float`": "it must be a number",
        ">=": "of at least",
        "<=": "of at most",
    }.items():
        demand = demand.replace(jargon, plain)
    return f"That {field.strip('`').replace('_', ' ') or 'value'} was not used: {demand}."

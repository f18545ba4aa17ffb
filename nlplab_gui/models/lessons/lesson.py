"""A lesson as plain data."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from nlplab_gui.core.corpus.sources import Source
from nlplab_gui.models.view_model import Params, params_from

MOST_SCENES = 1_000
LONGEST_TITLE = 200
LONGEST_NOTE = 2_000

Title = Annotated[str, Meta(max_length=LONGEST_TITLE)]
# The default Params of a view, by its id. Raises `LabError` for an unknown one.
DefaultsOf = Callable[[str], Params]


class Scene(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    view: str
    title: Title = ""
    note: Annotated[str, Meta(max_length=LONGEST_NOTE)] = ""
    corpus: Source | None = None
    settings: dict[str, Any] = {}
    withheld: bool = False
    formula: bool = False

    def params(self, defaults_of: DefaultsOf) -> Params:
        """The settings, checked against the view's own. Raises `LabError` if they do not fit."""
        return params_from(self.settings, defaults_of(self.view))

    def with_paths(self, change: Callable[[str], str]) -> "Scene":
        """The scene with every file path in it changed."""
        corpus = self.corpus and replace(self.corpus, paths=tuple(map(change, self.corpus.paths)))
        return replace(self, corpus=corpus, settings=_with_paths(self.settings, change))

    def missing_paths(self) -> list[str]:
        paths: list[str] = []

        def note(path: str) -> str:
            paths.append(path)
            return path

        self.with_paths(note)
        return [path for path in paths if not os.path.exists(path)]  # noqa: PTH110 (never raises)


class Lesson(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    title: Title = "Untitled lesson"
    scenes: Annotated[tuple[Scene, ...], Meta(max_length=MOST_SCENES)] = ()

    def with_paths(self, change: Callable[[str], str]) -> "Lesson":
        return replace(self, scenes=tuple(scene.with_paths(change) for scene in self.scenes))

    def relocated(self, missing: str, found: str) -> "Lesson":
        """With a missing file's new place, which its missing neighbours are looked for in too."""

        def moved(path: str) -> str:
            beside = Path(found).parent / Path(path).name
            is_lost_neighbour = Path(path).parent == Path(missing).parent and not Path(path).exists()
            return (
                found if path == missing else str(beside) if is_lost_neighbour and beside.exists() else path
            )

        return self.with_paths(moved)


def _with_paths(value: Any, change: Callable[[str], str], key: str = "") -> Any:
    if isinstance(value, dict):
        return {name: _with_paths(item, change, name) for name, item in value.items()}
    if isinstance(value, list):
        return [_with_paths(item, change, key) for item in value]
    is_path = isinstance(value, str) and value and (key == "paths" or key.endswith("_path"))
    return change(value) if is_path else value

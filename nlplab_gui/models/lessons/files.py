"""Lesson files: versioned JSON that holds inputs only."""

import os
from pathlib import Path
from typing import Annotated, Any

import msgspec

from nlplab_gui.core.corpus.sources import Source
from nlplab_gui.core.errors import LabError
from nlplab_gui.core.resources import RESOURCES
from nlplab_gui.core.saving import write_bytes
from nlplab_gui.models.lessons.lesson import MOST_SCENES, DefaultsOf, Lesson, Scene, Title
from nlplab_gui.models.versioned import LARGEST_FILE, encode, read_versioned

FORMAT, VERSION = "nlplab-lesson", 1
SUFFIX = ".json"
BUILT_IN = {"words-and-ngrams": "Words and n-grams", "bits-and-bayes": "Bits and Bayes"}


class _File(msgspec.Struct, forbid_unknown_fields=True):
    """Scenes refer to corpora by key, so that a pasted text is held once."""

    format: str
    version: int
    title: Title
    corpora: dict[str, Source]
    scenes: Annotated[list[dict[str, Any]], msgspec.Meta(max_length=MOST_SCENES)]


def built_in_path(name: str) -> Path:
    return RESOURCES / "lessons" / f"{name}{SUFFIX}"


def read_lesson(path: Path, defaults_of: DefaultsOf) -> Lesson:
    """The whole lesson, checked down to each view's settings, with absolute paths."""
    file = read_versioned(path, _File, FORMAT, VERSION)
    scenes = []
    for number, fields in enumerate(file.scenes, 1):
        try:
            key = fields.get("corpus")
            if key is not None and not (isinstance(key, str) and key in file.corpora):
                raise LabError("its corpus is not among the lesson's corpora")
            scene = msgspec.convert(fields | {"corpus": file.corpora.get(key or "")}, Scene)
            scene.params(defaults_of)
            scenes.append(scene.with_paths(lambda relative: _absolute(relative, path.parent)))
        except (LabError, msgspec.ValidationError, RecursionError) as error:
            raise LabError(f"{path.name} is damaged in scene {number}: {str(error).rstrip('.')}.") from error
    return Lesson(title=file.title, scenes=tuple(scenes))


def write_lesson(lesson: Lesson, path: Path, defaults_of: DefaultsOf) -> None:
    if os.path.isfile(path) and path.stat().st_size:  # noqa: PTH113 (never raises)
        try:
            read_lesson(path, defaults_of)
        except LabError as error:
            raise LabError(f"{error} It has not been overwritten: save under another name.") from error
    scenes = lesson.with_paths(lambda absolute: _relative(absolute, path.parent)).scenes
    sources = dict.fromkeys(scene.corpus for scene in scenes if scene.corpus)
    keys = {source: str(number) for number, source in enumerate(sources, 1)}
    fields = [
        msgspec.to_builtins(scene) | ({"corpus": keys[scene.corpus]} if scene.corpus else {})
        for scene in scenes
    ]
    file = _File(FORMAT, VERSION, lesson.title, {key: source for source, key in keys.items()}, fields)
    content = msgspec.json.format(encode(file)) + b"\n"
    if len(content) > LARGEST_FILE:
        raise LabError(
            f"A lesson can hold at most {LARGEST_FILE // 10**6} MB. Open the pasted text from a file instead."
        )
    write_bytes(path, content)


def _relative(path: str, folder: Path) -> str:
    try:
        return Path(os.path.relpath(path, folder)).as_posix()
    except ValueError:  # on another Windows drive
        return Path(path).as_posix()


def _absolute(path: str, folder: Path) -> str:
    path = path.replace("\\", "/")
    # Merely looking at a network path would send the reader's Windows credentials to its host.
    if path.startswith(("//", "/??/")) or "\0" in path:
        raise LabError("it refers to a file by a network address or an impossible name")
    return os.path.normpath(folder.absolute() / path)

"""The lesson being edited or presented, with undo."""

from pathlib import Path
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from nlplab_gui.core.errors import LabError
from nlplab_gui.models.lessons.lesson import MOST_SCENES, Lesson, Scene

_MOST_UNDOS = 200


class LessonEditor(QObject):
    changed = Signal()

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.lesson = Lesson()
        self.index = 0
        self.path: Path | None = None
        self.stamp = ""  # of the file, when it was last read or written
        self._saved: Lesson | None = self.lesson
        self._past: list[tuple[Lesson, int]] = []
        self._future: list[tuple[Lesson, int]] = []
        self._typing_in: object = None

    @property
    def scene(self) -> Scene | None:
        return self.lesson.scenes[self.index] if self.lesson.scenes else None

    @property
    def is_edited(self) -> bool:
        return self.lesson != self._saved

    @property
    def file_has_changed(self) -> bool:
        """Whether something else has written the lesson's file."""
        return _stamp(self.path) not in ("", self.stamp)

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    @property
    def can_redo(self) -> bool:
        return bool(self._future)

    def start(
        self, lesson: Lesson, path: Path | None = None, *, index: int = 0, edited: bool = False
    ) -> None:
        self.path, self.stamp, self._saved = path, _stamp(path), None if edited else lesson
        self._past, self._future = [], []
        self._show(lesson, index)

    def mark_saved(self, path: Path) -> None:
        self.path, self.stamp, self._saved = path, _stamp(path), self.lesson
        self.changed.emit()

    def go_to(self, index: int) -> None:
        self._show(self.lesson, index)

    def add(self, scene: Scene) -> None:
        """After the current scene."""
        scenes, place = self.lesson.scenes, self.index + bool(self.lesson.scenes)
        if len(scenes) >= MOST_SCENES:
            raise LabError(f"A lesson can have at most {MOST_SCENES:,} scenes. Start another lesson.")
        self.edit(replace(self.lesson, scenes=(*scenes[:place], scene, *scenes[place:])), place)

    def revise_scene(self, **changes: Any) -> None:
        if self.scene:
            scenes = list(self.lesson.scenes)
            scenes[self.index] = replace(self.scene, **changes)
            typed = (self.index, *changes) if changes.keys() <= {"title", "note"} else None
            self.edit(replace(self.lesson, scenes=tuple(scenes)), self.index, typing_in=typed)

    def retitle(self, title: str) -> None:
        self.edit(replace(self.lesson, title=title), self.index, typing_in="title")

    def move_scene(self, place: int) -> None:
        scenes = list(self.lesson.scenes)
        if 0 <= place < len(scenes):
            scenes.insert(place, scenes.pop(self.index))
            self.edit(replace(self.lesson, scenes=tuple(scenes)), place)

    def delete_scene(self) -> None:
        scenes = self.lesson.scenes
        self.edit(replace(self.lesson, scenes=scenes[: self.index] + scenes[self.index + 1 :]), self.index)

    def edit(self, lesson: Lesson, index: int, *, typing_in: object = None) -> None:
        """A run of typing in one field is undone in one step."""
        if lesson == self.lesson:
            return
        if typing_in is None or typing_in != self._typing_in:
            self._past = [*self._past[-_MOST_UNDOS:], (self.lesson, self.index)]
        self._future = []
        self._show(lesson, index)
        self._typing_in = typing_in

    def undo(self) -> None:
        if self._past:
            self._future.append((self.lesson, self.index))
            self._show(*self._past.pop())

    def redo(self) -> None:
        if self._future:
            self._past.append((self.lesson, self.index))
            self._show(*self._future.pop())

    def _show(self, lesson: Lesson, index: int) -> None:
        self.lesson, self.index = lesson, max(min(index, len(lesson.scenes) - 1), 0)
        self._typing_in = None
        self.changed.emit()


def _stamp(path: Path | None) -> str:
    try:
        return f"{path.stat().st_mtime_ns} {path.stat().st_size}" if path else ""
    except (OSError, ValueError):
        return ""

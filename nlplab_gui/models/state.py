"""How the app was left, kept on disk so that a crash loses nothing."""

import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta
from PySide6.QtCore import QLockFile

from nlplab_gui.core.corpus.sources import Source
from nlplab_gui.core.errors import LabError
from nlplab_gui.core.saving import write_bytes
from nlplab_gui.models.lessons.lesson import Lesson
from nlplab_gui.models.versioned import encode, read_versioned

FORMAT, VERSION = "nlplab-state", 1
LEAST_ZOOM, MOST_ZOOM = 0.7, 2.5
_MOST_WINDOWS = 20


class State(msgspec.Struct, frozen=True, kw_only=True):
    format: str = FORMAT
    version: int = VERSION
    sources: tuple[Source, ...] = ()
    active: Source | None = None
    recent: tuple[Annotated[tuple[str, ...], Meta(min_length=1)], ...] = ()
    view: str = ""
    settings: dict[str, dict[str, Any]] = {}
    lesson: Lesson = Lesson()
    lesson_path: str = ""
    lesson_stamp: str = ""
    withheld: bool = False
    lesson_edited: bool = False
    scene: int = 0
    scenes_shown: bool = False
    lessons_offered: bool = False
    dark: bool = False
    zoom: Annotated[float, Meta(ge=LEAST_ZOOM, le=MOST_ZOOM)] = 1.0
    geometry: bytes = b""


class StateFile:
    """Each running copy takes a file of its own, so that none overwrites another's unsaved lesson."""

    def __init__(self, folder: Path) -> None:
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
        for number in range(1, _MOST_WINDOWS):
            self.path = folder / ("state.json" if number == 1 else f"state-{number}.json")
            self._claim = QLockFile(f"{self.path}.lock")
            self._claim.setStaleLockTime(0)
            if self._claim.tryLock(0) or self._claim.error() != QLockFile.LockError.LockFailedError:
                break
        self.is_first = number == 1
        self._writing = threading.Lock()
        self._is_safe_to_write = True
        self.latest = State()

    def read(self) -> tuple[State, str]:
        """The state, and what to tell the user if it had to be set aside."""
        try:
            return read_versioned(self.path, State, FORMAT, VERSION), ""
        except LabError as error:
            if isinstance(error.__cause__, FileNotFoundError | NotADirectoryError):
                return State(), ""
            kept = self.path.with_name(f"{self.path.stem}-unread-{time.time_ns()}.json")
            try:
                self.path.rename(kept)
            except OSError:
                kept, self._is_safe_to_write = self.path, False
            return State(), f"The app has started afresh. {error} The file is kept as {kept}."

    def write(self) -> None:
        """Write `latest`, from any thread."""
        if not self._is_safe_to_write:
            raise LabError(f"{self.path} could not be read, and will not be overwritten.")
        with self._writing:
            write_bytes(self.path, encode(self.latest))

    def release(self) -> None:
        self._claim.unlock()

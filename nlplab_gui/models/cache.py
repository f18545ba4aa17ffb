"""Slow results that jobs share: each is built once, however many ask for it at a time."""

import threading
import time
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any, TypeVar

from nlplab_gui.core import progress

Value = TypeVar("Value")
Key = tuple[Hashable, ...]

_MOST_ENTRIES = 64
_MOST_OF_MEMORY = 0.2
# Enough for any one view, which would otherwise rebuild its own values at every keystroke.
_FEWEST_ENTRIES = 10
# A build outlives its job by this many seconds, so that the job for the next keystroke can adopt it.
_GRACE = 0.3


@dataclass
class _Build:
    ended: threading.Event = field(default_factory=threading.Event)
    wanted_at: float = field(default_factory=time.monotonic)
    news: tuple[float | None, str] = (None, "")


class Cache:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._values: dict[Key, Any] = {}  # least recently used first
        self._builds: dict[Key, _Build] = {}

    def get(self, key: Key, build: Callable[[], Value]) -> Value:
        while True:
            with self._lock:
                if key in self._values:
                    self._values[key] = self._values.pop(key)
                    return self._values[key]
                running = self._builds.get(key)
                if running is None:
                    started = self._builds[key] = _Build()
            if running is None:
                return self._build(key, build, started)
            while not running.ended.wait(0.03):
                progress.report(*running.news)
                running.wanted_at = time.monotonic()

    def forget(self, part: Hashable) -> None:
        """Drop every value whose key holds `part`."""
        with self._lock:
            self._values = {key: value for key, value in self._values.items() if part not in key}

    def _build(self, key: Key, build: Callable[[], Value], state: _Build) -> Value:
        tell_job = progress.current_listener()

        def listen(fraction: float | None, activity: str) -> None:
            if activity:
                state.news = fraction, activity
            try:
                tell_job(fraction, activity)
                state.wanted_at = time.monotonic()
            except progress.Cancelled:
                if time.monotonic() - state.wanted_at > _GRACE:
                    raise

        try:
            with progress.listening(listen):
                value = build()
            with self._lock:
                while len(self._values) >= _MOST_ENTRIES or (
                    len(self._values) >= _FEWEST_ENTRIES and _memory_is_short()
                ):
                    del self._values[next(iter(self._values))]
                self._values[key] = value
            return value
        finally:
            with self._lock:
                del self._builds[key]
            state.ended.set()


def _memory_is_short() -> bool:
    import psutil

    return psutil.Process().memory_info().rss > _MOST_OF_MEMORY * psutil.virtual_memory().total

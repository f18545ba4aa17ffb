"""Progress and cancellation for slow work, without a callback in every signature."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar, copy_context
from typing import TypeVar

Item = TypeVar("Item")
Answer = TypeVar("Answer")
Listener = Callable[[float | None, str], None]

# More threads add memory faster than speed.
THREADS = min(os.cpu_count() or 1, 4)

_listener: ContextVar[Listener] = ContextVar("progress_listener", default=lambda fraction, activity: None)


class Cancelled(BaseException):
    """Unwinds work that nobody waits for. Not an `Exception`, so that no reader swallows it."""


def report(fraction: float | None = None, activity: str = "") -> None:
    """Say how far the work is. Raises `Cancelled` if it is no longer wanted."""
    _listener.get()(fraction, activity)


def current_listener() -> Listener:
    return _listener.get()


@contextmanager
def listening(listener: Listener) -> Iterator[None]:
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def stream_in_threads(
    work: Callable[[Item], Answer], items: Iterable[Item], activity: str = ""
) -> Iterator[Answer]:
    """`map` over all cores, for work that releases the GIL, with progress after each item."""
    items = list(items)
    if len(items) < 2:
        yield from map(work, items)
        return
    pool = ThreadPoolExecutor(THREADS)
    try:
        futures = deque(pool.submit(copy_context().run, work, item) for item in items)
        while futures:
            report(1 - len(futures) / len(items), activity)
            yield futures.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)


def map_in_threads(work: Callable[[Item], Answer], items: Iterable[Item], activity: str = "") -> list[Answer]:
    return list(stream_in_threads(work, items, activity))

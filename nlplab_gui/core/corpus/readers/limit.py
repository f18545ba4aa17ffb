"""The most text that one corpus may hold."""

import io
from typing import IO

from nlplab_gui.core.errors import LabError
from nlplab_gui.core.progress import report

MAX_BYTES = 1_000_000_000
_PIECE = 1 << 21


class TooLarge(LabError):
    """Stops the whole load, where other failures skip one file."""


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise TooLarge("more than 1 GB of text once unpacked, which is the limit. Open a smaller part")


def read_within_limit(stream: IO[bytes]) -> bytes:
    """Counts what arrives, since an archive may understate what it holds."""
    data = io.BytesIO()
    while piece := stream.read(_PIECE):
        data.write(piece)
        check_size(data.tell())
        report()
    return data.getvalue()

"""Writing a file so that a failure leaves the old one whole."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from nlplab_gui.core.errors import LabError


@contextmanager
def atomic_file(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """A file to write, which takes the place of `path` only once it is complete."""
    target = Path(path).resolve()
    draft = target.parent / f".{secrets.token_hex(6)}.part"
    try:
        with draft.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        cause = error.strerror or error
        raise LabError(f"Could not save {target.name}: {cause}. Try another folder or disk.") from error
    finally:
        with suppress(OSError):
            draft.unlink()

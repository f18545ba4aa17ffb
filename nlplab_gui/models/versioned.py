"""Reading and writing the app's own JSON files, which begin by naming their format and version."""

import json
from pathlib import Path
from typing import TypeVar

import msgspec

from nlplab_gui.core.errors import LabError

Content = TypeVar("Content")

LARGEST_FILE = 200_000_000


class _Header(msgspec.Struct):
    format: str
    version: int


def encode(content: object) -> bytes:
    """As JSON. Half of a surrogate pair, which editing an emoji can leave behind, becomes a question mark."""
    return json.dumps(msgspec.to_builtins(content), ensure_ascii=False).encode(errors="replace")


def read_versioned(path: Path, kind: type[Content], format_name: str, version: int) -> Content:
    try:
        if path.exists() and not path.is_file():
            raise LabError(f"{path.name} is not a file.")
        if path.stat().st_size > LARGEST_FILE:
            raise LabError(f"{path.name} is larger than the limit of {LARGEST_FILE // 10**6} MB.")
        data = path.read_bytes()
        # An editor may have saved it with a byte-order mark, or as UTF-16.
        text = data.decode(json.detect_encoding(data))
        header = msgspec.json.decode(text, type=_Header)
        if header.format != format_name or header.version < 1:
            raise LabError(f"{path.name} is not an {format_name} file.")
        if header.version > version:
            raise LabError(
                f"{path.name} was saved by a newer NLP Lab (format {header.version}). "
                "Update the app to open it."
            )
        return msgspec.json.decode(text, type=kind)
    except OSError as error:
        raise LabError(f"Could not open {path.name}: {error.strerror}.") from error
    except (msgspec.DecodeError, ValueError, RecursionError) as error:
        raise LabError(f"{path.name} is damaged, or is not an {format_name} file: {error}.") from error

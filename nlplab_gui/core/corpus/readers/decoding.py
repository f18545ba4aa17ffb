"""Bytes to text, for every text file that the app reads."""

import codecs
import io
from collections.abc import Iterator
from dataclasses import dataclass

import chardet

from nlplab_gui.core.corpus.read_options import ENCODINGS
from nlplab_gui.core.errors import LabError
from nlplab_gui.core.progress import report

# Converting a little at a time keeps memory low and the window live.
_PIECE = 1 << 18


@dataclass(frozen=True, slots=True)
class Decoded:
    """Valid UTF-8 with `\\n` line ends and no byte-order mark, and the encoding that it came from."""

    utf8: bytes
    encoding: str


def decode(data: bytes, encoding: str | None = None) -> Decoded:
    """Detects the encoding unless one is given."""
    codec = _named(encoding or _detected(data))
    # Clean UTF-8 converts to itself, so nothing is written until a piece differs from what was read.
    unchanged, converted = 0, io.BytesIO()
    try:
        for piece in _as_utf8(data, codec):
            if not converted.tell() and data.startswith(piece, unchanged):
                unchanged += len(piece)
            else:
                converted.write(piece)
    except UnicodeError as error:
        before = error.object[: error.start] if isinstance(error, UnicodeDecodeError) else b""
        line = (data[:unchanged] + converted.getvalue()).count(b"\n") + before.count(b"\n") + 1
        raise LabError(
            f"Line {line:,} is not valid {ENCODINGS.get(codec, codec)}. "
            "Choose another encoding, or save the file again as UTF-8."
        ) from error
    return Decoded(data[:unchanged] + converted.getvalue(), codec)


def _as_utf8(data: bytes, codec: str) -> Iterator[bytes]:
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(codec)(), translate=True)
    for start in range(0, len(data), _PIECE):
        report()
        text = decoder.decode(data[start : start + _PIECE])
        yield (text if start else text.removeprefix("\ufeff")).encode()
    yield decoder.decode(b"", final=True).encode()


def _named(encoding: str) -> str:
    try:
        "a".encode(encoding)
    except (LookupError, ValueError) as error:
        raise LabError(f"There is no encoding called “{encoding}”. Try utf-8, cp1252 or gb18030.") from error
    return codecs.lookup(encoding).name.removesuffix("-sig")


def _detected(data: bytes) -> str:
    encoding = chardet.detect(
        data,
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        prefer_superset=False,
        max_bytes=len(data) + 1,
        compat_names=False,
    )["encoding"]
    if encoding is None:
        raise LabError("It is a binary file, not text. Save it as plain text first.")
    return encoding

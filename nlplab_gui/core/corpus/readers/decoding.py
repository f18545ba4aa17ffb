"""Bytes to text, for every text file that the app reads."""

import codecs
import io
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
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(codec)(), translate=True)
    utf8 = io.BytesIO()
    try:
        for start in range(0, len(data), _PIECE):
            report()
            text = decoder.decode(data[start : start + _PIECE])
            utf8.write((text if start else text.removeprefix("\ufeff")).encode())
        utf8.write(decoder.decode(b"", final=True).encode())
    except UnicodeError as error:
        before = error.object[: error.start] if isinstance(error, UnicodeDecodeError) else b""
        line = utf8.getvalue().count(b"\n") + before.count(b"\n") + 1
        raise LabError(
            f"Line {line:,} is not valid {ENCODINGS.get(codec, codec)}. "
            "Choose another encoding, or save the file again as UTF-8."
        ) from error
    return Decoded(utf8.getvalue(), codec)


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

"""Bytes to text, for every file that the app reads."""

import codecs
import io
from collections.abc import Iterator
from dataclasses import dataclass

import chardet

from nlplab_gui.core.corpus.read_options import ENCODINGS
from nlplab_gui.core.errors import LabError
from nlplab_gui.core.progress import report

_PIECE = 1 << 20


@dataclass(frozen=True, slots=True)
class Decoded:
    """Valid UTF-8 with `\\n` line ends and no byte-order mark, and the encoding that it came from."""

    utf8: bytes
    encoding: str

    @property
    def text(self) -> str:
        return self.utf8.decode()


def decode(data: bytes, encoding: str | None = None) -> Decoded:
    """Detects the encoding unless one is given. Data that is clean UTF-8 already is not copied."""
    codec = _named(encoding) if encoding else _detected(data)
    try:
        if codec == "utf-8" and b"\r" not in data and not data.startswith(codecs.BOM_UTF8):
            for _ in _pieces(data, codec):
                pass
            return Decoded(data, codec)
        utf8 = io.BytesIO()
        utf8.writelines(piece.encode() for piece in _pieces(data, codec))
        return Decoded(utf8.getvalue(), codec)
    except UnicodeError as error:
        fault = _first_fault(data, codec)
        if encoding is None and fault > len(data) - 4:  # Cut off in the middle of its last character.
            return decode(data[:fault], codec)
        line = data.count(b"\n", 0, fault) + 1
        raise LabError(
            f"Line {line:,} is not valid {ENCODINGS.get(codec, codec)}. "
            "Choose another encoding, or save the file as UTF-8."
        ) from error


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
        prefer_superset=True,
        max_bytes=max(len(data), 1),
        compat_names=False,
    )["encoding"]
    if encoding is None:
        raise LabError("It is a binary file, not text. Save it as plain text first.")
    # ASCII is reported under a superset, and UTF-8 is the superset that needs no conversion.
    return "utf-8" if encoding == "cp1252" and data.isascii() else _named(encoding)


def _pieces(data: bytes, codec: str) -> Iterator[str]:
    """The text a little at a time, which keeps memory low and the window live."""
    with io.TextIOWrapper(io.BytesIO(data), codec) as text:
        yield text.read(1).removeprefix("\ufeff")
        while piece := text.read(_PIECE):
            report()
            yield piece


def _first_fault(data: bytes, codec: str) -> int:
    try:
        data.decode(codec)
    except UnicodeDecodeError as error:
        return error.start
    return 0

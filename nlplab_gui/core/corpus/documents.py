"""What readers hand to the tokeniser."""

import re
from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class RawDocument:
    """A text before counting: valid UTF-8 with `\\n` line ends and a blank line between paragraphs."""

    name: str
    utf8: bytes = field(repr=False)
    label: str = ""
    encoding: str = ""
    note: str = ""
    columns: tuple[str, ...] = ()  # of the table that it came from


@dataclass(frozen=True, slots=True)
class Skipped:
    name: str
    reason: str


def typed_document(text: str, name: str = "Text") -> RawDocument:
    """Text that was typed, pasted or passed in as a string."""
    return RawDocument(name, re.sub(r"\r(?:\r?\n)?", "\n", text).encode(errors="replace"))

"""What readers hand to the tokeniser."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class RawDocument:
    """A text before counting: valid UTF-8 with `\\n` line ends and a blank line between paragraphs."""

    name: str
    utf8: bytes
    label: str = ""
    encoding: str = ""
    note: str = ""


@dataclass(frozen=True, slots=True)
class Skipped:
    name: str
    reason: str

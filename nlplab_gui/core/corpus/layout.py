"""How a document is laid out: what its line ends mean, and whether its Chinese is already segmented."""

import re
from collections.abc import Sequence
from itertools import pairwise

from nlplab_gui.core import progress
from nlplab_gui.core.corpus.corpus import Document
from nlplab_gui.core.corpus.documents import RawDocument
from nlplab_gui.core.corpus.rules import Rules, SentenceRule

_WINDOW = 4_000
_WINDOWS = 8
_WIDEST_WRAP = 200
_SHORT = 2_000

_HAN = "[\u3007\u3400-\u9fff\uf900-\ufaff\U00020000-\U000323af]"
_HAN_RUN = re.compile(f"{_HAN}+")
_HAN_GAP = re.compile(f"{_HAN}[ \t\u3000]{{1,2}}(?={_HAN}|[，。、！？；：])")
_STOP = re.compile(r"[.!?]+(?![^\W_])|[。！？．।؟!?]+")
_STOP_AT_LINE_END = re.compile(r"[.!?。！？．][\"'”’」) ]*\n(?= *\S)")
# In UTF-8, Han characters are the three-byte sequences from E4 to E9, and the four-byte ones from F0 A0.
_WRAP_IN_HAN = re.compile(
    rb"\n(?:(?<=[\xe4-\xe9]..\n)|(?<=\xf0[\xa0-\xb2]..\n))(?=[\xe4-\xe9]|\xf0[\xa0-\xb2])", re.DOTALL
)


def lay_out(documents: Sequence[RawDocument], rules: Rules) -> tuple[list[Document], list[bool]]:
    """The documents with their sentence rules settled, and whether each is segmented."""
    short = [raw.utf8 for raw in documents if len(raw.utf8) < _SHORT]
    # A row of a table is too short to judge alone.
    verdict_on_short = _is_segmented(_sample(b"\n".join(short))) if len(short) > 100 else None
    chosen: SentenceRule = "lines" if rules.pretokenized else rules.sentences
    laid_out, segmented = [], []
    for index, raw in enumerate(documents):
        if index % 1000 == 0:
            progress.report()
        sample, utf8 = _sample(raw.utf8), raw.utf8
        pooled = verdict_on_short if len(utf8) < _SHORT else None
        segmented.append(_is_segmented(sample) if pooled is None else pooled)
        rule = _sentence_rule(sample) if chosen == "auto" else chosen
        if rule == "punctuation" and not segmented[-1] and not sample.isascii() and _HAN_RUN.search(sample):
            utf8 = _unwrap_chinese(utf8)
        laid_out.append(Document(raw, rule, utf8))
    return laid_out, segmented


def _sample(utf8: bytes) -> str:
    """Stretches from all over the text, so that a table of contents cannot decide for a novel."""
    if len(utf8) > _WINDOW * _WINDOWS:
        step = len(utf8) // _WINDOWS
        utf8 = b"\n\n".join(utf8[start : start + _WINDOW] for start in range(0, step * _WINDOWS, step))
    return utf8.decode(errors="ignore")


def _is_segmented(sample: str) -> bool:
    """Segmented Chinese has a space after about every second character; spaces as commas are far rarer."""
    if sample.isascii():
        return False
    return 0 < sum(map(len, _HAN_RUN.findall(sample))) <= 4 * len(_HAN_GAP.findall(sample))


def _sentence_rule(sample: str) -> SentenceRule:
    if "\n" not in (sample := sample.strip()):
        return "punctuation"
    lines = [line.strip() for line in sample.split("\n")]
    breaks = [
        (len(line), _first_word_width(following)) for line, following in pairwise(lines) if line and following
    ]
    margin = sorted(width for width, _ in breaks)[len(breaks) * 9 // 10] if breaks else 0
    # Wrapping breaks a line only where the next word does not fit.
    ragged = len(breaks) >= 20 and 3 * sum(width + word < 0.8 * margin for width, word in breaks) > len(
        breaks
    )
    stops = len(_STOP.findall(sample))
    if stops * (3 if ragged else 12) < sum(map(bool, lines)):
        return "lines"
    ending_in_stops = len(_STOP_AT_LINE_END.findall(sample))
    is_unwrapped = margin > _WIDEST_WRAP or (ragged and 4 * ending_in_stops > len(breaks))
    return "both" if is_unwrapped else "punctuation"


def _first_word_width(line: str) -> int:
    return 1 if _HAN_RUN.match(line[0]) else len(line.partition(" ")[0]) + 1


def _unwrap_chinese(utf8: bytes) -> bytes:
    """Chinese is wrapped anywhere, in mid-word too, so a line end between two characters is no gap."""
    parts, start = [], 0
    while start < len(utf8):
        # Short calls leave the window its share of the GIL. Each ends just inside a line.
        stop = utf8.find(b"\n", start + 200_000) + 4
        stop = stop if stop > start + 4 else len(utf8)
        parts.append(_WRAP_IN_HAN.sub(b"", utf8[start:stop]))
        start = stop
    return b"".join(parts) if sum(map(len, parts)) < len(utf8) else utf8

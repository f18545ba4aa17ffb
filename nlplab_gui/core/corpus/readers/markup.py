"""The text that a browser would show for HTML and Markdown."""

import io
import re
from collections.abc import Iterator

import pyromark
from selectolax.lexbor import LexborHTMLParser, LexborNode

from nlplab_gui.core.progress import report

_UNSEEN = (
    "script, style, template, noscript, iframe, svg, select, textarea, title, rt, rp, annotation, "
    "[hidden], [style*='display:none' i], [style*='display: none' i], .pagenum, .footnote-reference"
)
_BLOCKS = frozenset(
    "address article aside blockquote button caption center dd details div dl dt fieldset figcaption "  # noqa: SIM905
    "figure footer form h1 h2 h3 h4 h5 h6 header hr legend li main nav ol p pre section summary "
    "table td th tr ul".split()
)
# XHTML may write `<title/>`, which an HTML parser would leave open to the end of the file.
_SELF_CLOSED = re.compile(rb"<(title|script|style|textarea|iframe|a|span|div)(\s[^<>]*)?/>")
_CHINESE = "[\u3000-\u30ff\u3400-\u9fff\uff00-\uffef\U00020000-\U0003ffff]"
_WRAP_IN_CHINESE = re.compile(rf"\n(?<={_CHINESE}\n)[ \t]*(?={_CHINESE})")
_WRAP = re.compile(r"\n[ \t\n]*")
_MARKDOWN = (
    pyromark.Options.ENABLE_TABLES
    | pyromark.Options.ENABLE_FOOTNOTES
    | pyromark.Options.ENABLE_STRIKETHROUGH
    | pyromark.Options.ENABLE_TASKLISTS
    | pyromark.Options.ENABLE_YAML_STYLE_METADATA_BLOCKS
)


def html_text(utf8: bytes) -> bytes:
    if b"http://www.w3.org/1999/xhtml" in utf8[:2000]:
        utf8 = _SELF_CLOSED.sub(rb"<\1\2></\1>", utf8)
    return _visible_text(utf8, keep_lines=False)


def markdown_text(utf8: bytes) -> bytes:
    """Line ends stay, as in plain text, since a line may be a sentence."""
    return _visible_text(pyromark.html(utf8.decode(), options=_MARKDOWN).encode(), keep_lines=True)


def _visible_text(html: bytes, keep_lines: bool) -> bytes:
    page = LexborHTMLParser(html)
    if page.body is None:
        return b""
    for node in reversed(page.body.css(_UNSEEN)):
        if node.tag != "body":  # Some pages hide everything until a script has run.
            node.decompose()
    text = io.BytesIO()
    for paragraph in _paragraphs(page.body, keep_lines):
        if paragraph := paragraph.strip():
            report()
            text.write(f"{paragraph}\n\n".encode())
    return text.getvalue()


def _paragraphs(body: LexborNode, keep_lines: bool) -> Iterator[str]:
    pieces: list[str] = []
    preformatted = int(keep_lines)
    for node, is_opening in _walk(body):
        tag = node.tag
        if tag in _BLOCKS:
            yield "".join(pieces)
            pieces.clear()
            if tag == "pre":
                preformatted += 1 if is_opening else -1
        elif is_opening and tag == "br":
            pieces.append("\n")
        elif is_opening and tag == "-text":
            text = node.text_content or ""
            if pieces and pieces[-1] == "\n":
                text = text.lstrip(" \t\n")
            if text:
                pieces.append(text if preformatted else _WRAP.sub(" ", _WRAP_IN_CHINESE.sub("", text)))
    yield "".join(pieces)


def _walk(root: LexborNode) -> Iterator[tuple[LexborNode, bool]]:
    """Each node as it opens and as it closes, without recursion: unclosed tags nest very deeply."""
    ancestors: list[LexborNode] = []
    node = root.first_child
    while node is not None or ancestors:
        if node is None:
            closed = ancestors.pop()
            yield closed, False
            node = closed.next
        else:
            yield node, True
            ancestors.append(node)
            node = node.first_child

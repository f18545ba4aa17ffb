"""From files, folders and archives to a corpus."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import msgspec

from nlplab_gui.core import display
from nlplab_gui.core.corpus.building import build_corpus
from nlplab_gui.core.corpus.corpus import Corpus
from nlplab_gui.core.corpus.documents import RawDocument, Skipped
from nlplab_gui.core.corpus.read_options import ReadOptions
from nlplab_gui.core.corpus.readers.files import READ_ERRORS, File, find_files, reason_for
from nlplab_gui.core.corpus.readers.formats import CONTAINERS, UNREADABLE, reader_for
from nlplab_gui.core.corpus.readers.gutenberg import without_boilerplate
from nlplab_gui.core.corpus.readers.limit import TooLarge, check_size, read_within_limit
from nlplab_gui.core.corpus.rules import make_rules
from nlplab_gui.core.errors import LabError
from nlplab_gui.core.progress import report

Location = str | os.PathLike[str]

_BOILERPLATE_NOTE = "Project Gutenberg's header and footer are left out."
_EMPTY = "It is empty. Choose a file with text in it."
# A part missing from a document's zip is a LookupError, and malformed XML a SyntaxError.
_FILE_ERRORS = (LabError, LookupError, SyntaxError, *READ_ERRORS)


def load_corpus(
    path_or_paths: Location | Iterable[Location],
    *,
    encoding: str | None = None,
    text_column: str | None = None,
    label_column: str | None = None,
    keep_boilerplate: bool = False,
    **rules: Any,
) -> Corpus:
    """The corpus in a file, a folder, an archive, or a list of them."""
    counting = make_rules(**rules)
    choices = {"encoding": encoding, "text_column": text_column, "label_column": label_column}
    try:
        options = msgspec.convert({**choices, "keep_boilerplate": keep_boilerplate}, ReadOptions)
    except msgspec.ValidationError as error:
        raise LabError(f"A reading option is of the wrong kind: {error}.") from error
    is_many = isinstance(path_or_paths, Iterable) and not isinstance(path_or_paths, str)
    paths: list[Any] = list(path_or_paths) if is_many else [path_or_paths]  # type: ignore[arg-type]
    if not all(isinstance(path, str | os.PathLike) for path in paths):
        raise LabError("This needs the path of a file, a folder or an archive, or a list of such paths.")
    documents, skipped = read_documents(paths, options)
    return build_corpus(documents, counting, skipped)


def read_documents(
    paths: Iterable[Location], options: ReadOptions
) -> tuple[list[RawDocument], list[Skipped]]:
    """At least one document, and the files that gave none."""
    places = _existing(paths)
    subject = places[0].name if len(places) == 1 else f"these {len(places)} files"
    try:
        found = list(_read_all(places, options))
    except TooLarge as error:
        raise LabError(f"Could not read {subject}: there is {error}.") from error
    documents = [item for item in found if isinstance(item, RawDocument)]
    skipped = [item for item in found if isinstance(item, Skipped)]
    if not documents:
        raise LabError(_why_nothing(subject, skipped))
    return _named_apart(documents), skipped


def _existing(paths: Iterable[Location]) -> list[Path]:
    places = list(dict.fromkeys(Path(os.path.abspath(os.path.expanduser(path))) for path in paths if path))  # noqa: PTH100, PTH111
    if not places:
        raise LabError("No file was given. Choose a file, a folder or an archive.")
    for place in places:
        if not os.path.exists(place):  # noqa: PTH110 (Path.exists raises for some bad names)
            raise LabError(f"Could not find {place.name} in {place.parent}. Check that it has not moved.")
    return places


def _survey(places: Sequence[Path]) -> int:
    """Counts the files, and refuses too much text from their stated sizes before any is read."""
    files = size = 0
    for file in find_files(places):
        report(None, "Looking for files")
        files += 1
        if isinstance(file, File) and file.suffix not in UNREADABLE and file.suffix not in CONTAINERS:
            check_size(size := size + file.size)
    return files


def _read_all(places: Sequence[Path], options: ReadOptions) -> Iterator[RawDocument | Skipped]:
    files = _survey(places)
    size = 0
    for done, file in enumerate(find_files(places)):
        report(done / files if 1 < files > done else None, f"Reading {file.name}")
        for item in _read(file, options) if isinstance(file, File) else [file]:
            if isinstance(item, RawDocument):
                check_size(size := size + len(item.utf8))
                yield _finished(item, options)
            else:
                yield item


def _read(file: File, options: ReadOptions) -> Sequence[RawDocument | Skipped]:
    if file.suffix in UNREADABLE and file.size:
        return [Skipped(file.name, UNREADABLE[file.suffix])]
    try:
        check_size(file.size)
        with file.open() as stream:
            data = read_within_limit(stream)
        if not data:
            raise LabError(_EMPTY)
        return reader_for(file.suffix)(data, RawDocument(file.name, b"", file.label), options)
    except TooLarge:
        raise
    except _FILE_ERRORS as error:
        return [Skipped(file.name, reason_for(error))]


def _finished(document: RawDocument, options: ReadOptions) -> RawDocument | Skipped:
    if not options.keep_boilerplate and not document.columns:
        book = without_boilerplate(document.utf8)
        if book is not document.utf8:
            document = replace(document, utf8=book, note=f"{document.note} {_BOILERPLATE_NOTE}".strip())
    if not document.utf8 or document.utf8.isspace():
        return Skipped(document.name, _EMPTY)
    return document


def _named_apart(documents: Iterable[RawDocument]) -> list[RawDocument]:
    """Results are reported by name, and files from two folders may share one."""
    uses: Counter[str] = Counter()
    named = []
    for document in documents:
        uses[document.name] += 1
        use = uses[document.name]
        named.append(document if use == 1 else replace(document, name=f"{document.name} ({use})"))
    return named


def _why_nothing(subject: str, skipped: Sequence[Skipped]) -> str:
    if not skipped:
        return f"Could not read {subject}: it holds no files. Choose another folder."
    if len(skipped) == 1:
        return f"Could not read {skipped[0].name}. {skipped[0].reason}"
    reasons = [f"{file.name}: {file.reason}" for file in skipped[:3]]
    if len(skipped) > len(reasons):
        reasons.append(f"{display.plural(len(skipped) - len(reasons), 'more file')} could not be read.")
    return " ".join([f"Found no text in {subject}.", *reasons])

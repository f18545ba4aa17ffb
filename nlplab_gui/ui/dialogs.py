"""Asking for files and names."""

import re
from collections.abc import Mapping
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget


def file_stem(title: str) -> str:
    """A title as a file name that every system accepts."""
    return re.sub(r"[\W_]+", "-", title.lower()).strip("-")[:60] or "untitled"


def ask_where_to_save(parent: QWidget, title: str, formats: Mapping[str, str]) -> Path | None:
    """`formats` maps suffixes to their names. The dialog adds the suffix, so that it asks before overwriting."""
    filters = {f"{name} (*{suffix})": suffix for suffix, name in formats.items()}
    dialog = QFileDialog(parent, f"Save {title}")
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setNameFilters(list(filters))
    dialog.setDefaultSuffix(next(iter(formats)))
    dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(filters[chosen]))
    dialog.selectFile(file_stem(title))
    path = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
    dialog.deleteLater()
    return path

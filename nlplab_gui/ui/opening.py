"""The ways to bring in a text, and to let one go."""

from PySide6.QtCore import QMimeData
from PySide6.QtWidgets import QApplication, QFileDialog, QWidget

from nlplab_gui.core.corpus.read_options import FILE_SUFFIXES
from nlplab_gui.models.workspace import Workspace
from nlplab_gui.ui import dialogs


def ask_for_texts(parent: QWidget, title: str = "Open texts") -> list[str]:
    patterns = " ".join(f"*{suffix}" for suffix in FILE_SUFFIXES)
    return QFileDialog.getOpenFileNames(parent, title, filter=f"Texts ({patterns});;All files (*)")[0]


def open_files(parent: QWidget, workspace: Workspace) -> None:
    if paths := ask_for_texts(parent):
        workspace.open_files(paths)


def open_folder(parent: QWidget, workspace: Workspace) -> None:
    if folder := QFileDialog.getExistingDirectory(parent, "Open a folder of texts"):
        workspace.open_files([folder])


def remove_corpus(parent: QWidget, workspace: Workspace) -> None:
    question = "This text was pasted, so the app may hold its only copy. Remove it?"
    if not workspace.active.text or dialogs.confirm(parent, question):
        workspace.remove_active()


def local_paths(data: QMimeData) -> list[str]:
    return [url.toLocalFile() for url in data.urls() if url.isLocalFile()]


def paste(workspace: Workspace) -> None:
    """Copied files are opened, and copied text becomes a corpus."""
    clipboard = QApplication.clipboard()
    data = clipboard.mimeData()
    if data and (paths := local_paths(data)):
        workspace.open_files(paths)
    else:
        workspace.open_text(clipboard.text())

"""The window."""

from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QMainWindow

from nlplab_gui.models.workspace import Workspace
from nlplab_gui.ui import theme
from nlplab_gui.ui.view_stack import ViewStack
from nlplab_gui.ui.widgets.basics import boxed, column
from nlplab_gui.ui.widgets.inputs import Choice


class MainWindow(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        theme.current().apply(dark=theme.current().dark, scale=theme.current().scale)
        self.workspace = workspace = Workspace(self)
        choice = Choice("Corpus")
        choice.setMinimumContentsLength(16)
        workspace.sources_changed.connect(
            lambda: choice.show_options({s: s.name for s in workspace.sources}, workspace.active)
        )
        choice.changed.connect(workspace.activate)
        self.stack = ViewStack(workspace, choice)
        self.menuBar().addMenu("File")
        self.setCentralWidget(boxed(column(self.stack.navigation, (self.stack, 1), spacing=0)))
        self.resize(1280, 720)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.workspace.jobs.close()

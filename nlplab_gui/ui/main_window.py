"""The window: it puts the parts together, and remembers how it was left."""

import gc
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QByteArray, QEvent, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QIcon
from PySide6.QtWidgets import QMainWindow

from nlplab_gui.core.errors import LabError
from nlplab_gui.core.resources import RESOURCES, settings_folder
from nlplab_gui.models.corpus.concordance import ConcordanceParams
from nlplab_gui.models.lessons.files import SUFFIX
from nlplab_gui.models.state import State, StateFile
from nlplab_gui.models.workspace import Workspace
from nlplab_gui.ui import opening, theme
from nlplab_gui.ui.appearance import Appearance
from nlplab_gui.ui.help import HelpWindow
from nlplab_gui.ui.lessons.player import LessonPlayer
from nlplab_gui.ui.lessons.scene_bar import SceneBar
from nlplab_gui.ui.lessons.scene_list import SceneList
from nlplab_gui.ui.menus import Menus
from nlplab_gui.ui.registry import VIEWS, import_views
from nlplab_gui.ui.strips import LessonOffer, LoadingStrip, Toast
from nlplab_gui.ui.view_stack import ViewStack
from nlplab_gui.ui.widgets.basics import Label, boxed, button, column, row
from nlplab_gui.ui.widgets.frame_parts import MessageBar
from nlplab_gui.ui.widgets.inputs import Choice

_FIRST_SIZE = QSize(1280, 760)
_WINDOW_FRAME = QSize(4, 40)
_REMEMBER_AFTER_MS = 1000


class MainWindow(QMainWindow):
    def __init__(self, folder: Path | None = None) -> None:
        """`folder` is where the state is kept, if not in the usual place."""
        super().__init__()
        self._state_file = StateFile(folder or settings_folder())
        state, trouble = self._state_file.read()
        theme.current().apply(dark=state.dark, scale=state.zoom)
        self.workspace = Workspace(self)
        self.corpus_choice = Choice("Corpus")
        self.stack = ViewStack(
            self.workspace, boxed(row(Label("Corpus", "muted", wrap=False), self.corpus_choice))
        )
        self.player = LessonPlayer(self.workspace, self.stack)
        self.scene_bar, self.scene_list = SceneBar(self.player), SceneList(self.player)
        self.appearance = Appearance(self, self.stack, self.scene_list, state)
        self.message, self.offer = MessageBar(closable=True), LessonOffer(self.player)
        self.loading = LoadingStrip(self.workspace)
        self.help: HelpWindow | None = None
        self._has_warned_of_forgetting = False
        self._lay_out()
        self.toast = Toast(self)
        self._menus = Menus(self)
        self._restore(state)
        self._connect()
        self._show_state()
        self.message.say(trouble)

    def start(self, paths: Sequence[str] = ()) -> None:
        """Load what was active, or else these texts or this lesson."""
        if not paths or _is_lesson(paths):
            self.workspace.activate(self.workspace.active)
        self.workspace.corpus_changed.connect(self._warm_up, Qt.ConnectionType.SingleShotConnection)
        editor = self.player.editor
        if paths:
            self.open_paths(paths)
        elif editor.path and editor.file_has_changed and not editor.is_edited:
            self.player.open(editor.path)

    def open_paths(self, paths: Sequence[str]) -> None:
        self.message.say("")
        if _is_lesson(paths):
            self.player.open(Path(paths[0]))
        else:
            self.workspace.open_files(paths)

    def add_scene(self) -> None:
        self.player.add_scene()
        if not self.appearance.scenes_shown:
            self.appearance.toggle_scenes()
        self.scene_list.title.setFocus()
        self.scene_list.title.selectAll()

    def show_help(self, page: str, section: str = "") -> None:
        self.help = self.help or HelpWindow(self)
        self.help.show_page(page, section)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.WindowStateChange and self.isVisible():
            self._menus.refresh()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.mimeData().hasUrls() or event.mimeData().hasText():
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        paths = opening.local_paths(event.mimeData())
        if paths and (_is_lesson(paths) or not self.stack.current.accept_paths(paths)):
            self.open_paths(paths)
        elif event.mimeData().hasUrls() and not paths:
            self.message.say(
                "That is a link, and NLP Lab does not use the network. Save the page, then drop the file."
            )
        elif not paths:
            self.workspace.open_text(event.mimeData().text())

    def closeEvent(self, event: QCloseEvent) -> None:
        """The next start reopens an edited lesson, so closing asks about it only where it would not."""
        if self.appearance.is_presenting:
            self.appearance.present(False)
        self._state_file.latest = self._state()
        try:
            self._state_file.write()
            will_reopen = self._state_file.is_first
        except LabError:
            will_reopen = False
        if not will_reopen and not self.player.may_discard():
            event.ignore()
            return
        self.hide()
        self._rememberer.stop()
        self.workspace.jobs.close()
        self._state_file.release()

    def _lay_out(self) -> None:
        self.corpus_choice.setMinimumContentsLength(19)
        look = self.appearance
        self._presenter_tools = boxed(
            row(
                button("Controls", look.toggle_controls, "link"),
                button("Leave", look.leave_full_screen, "link"),
            )
        )
        self.scene_bar.tools.insertWidget(0, self._presenter_tools)
        view = column(self.scene_bar, self.message, (self.stack, 1), spacing=0)
        middle = row((view, 1), self.scene_list, spacing=0)
        self.setCentralWidget(
            boxed(column(self.stack.navigation, (middle, 1), self.loading, self.offer, spacing=0))
        )
        self.setAcceptDrops(True)
        self.setMinimumSize(640, 420)
        self.setWindowIcon(QIcon(str(RESOURCES / "icons" / "nlplab.svg")))

    def _connect(self) -> None:
        workspace = self.workspace
        self._rememberer = QTimer(self, singleShot=True, interval=_REMEMBER_AFTER_MS)
        self._rememberer.timeout.connect(self._remember)
        self.corpus_choice.changed.connect(workspace.activate)
        workspace.failed.connect(self.message.say)
        workspace.announced.connect(self.toast.say)
        workspace.requested.connect(self._clear_message)
        workspace.lines_requested.connect(self._show_lines)
        self.player.said.connect(self.message.say)
        self.stack.settings_changed.connect(self._remember_soon)
        for signal in (
            workspace.sources_changed,
            workspace.loading_changed,
            self.stack.view_changed,
            self.player.editor.changed,
            self.appearance.changed,
        ):
            signal.connect(self._show_state)

    def _warm_up(self) -> None:
        """With the first corpus on screen, import the other views, so that no click waits for that."""
        # What is loaded by then lasts, and freezing it keeps later collections short.
        self.workspace.jobs.submit(self, import_views, lambda _: gc.freeze(), self.message.say, patient=False)

    def _clear_message(self) -> None:
        # Until a corpus has loaded, the message may be about start-up itself.
        if self.workspace.corpus is not None:
            self.message.say("")

    def _show_lines(self, words: Sequence[str]) -> None:
        self.stack.show_view("corpus.concordance", ConcordanceParams(" ".join(words)[:1000]))

    def _show_state(self) -> None:
        workspace, editor = self.workspace, self.player.editor
        names = {source: source.name for source in workspace.sources}
        self.corpus_choice.show_options(
            names, workspace.loading if workspace.loading in names else workspace.active
        )
        self._presenter_tools.setVisible(self.appearance.is_presenting)
        if self.appearance.is_presenting:
            self.offer.hide()
        lesson = f"{editor.lesson.title}{' (edited)' * editor.is_edited} — " if editor.scene else ""
        self.setWindowTitle(f"{lesson}NLP Lab")
        self._menus.refresh()
        self._remember_soon()

    def _restore(self, state: State) -> None:
        self.workspace.restore(state.sources, state.active, state.recent)
        self.stack.saved_settings = dict(state.settings)
        self.stack.show_view(
            state.view if state.view in VIEWS else self.stack.current_id, withheld=state.withheld
        )
        path = Path(state.lesson_path) if state.lesson_path else None
        self.player.editor.start(state.lesson, path, index=state.scene, edited=state.lesson_edited)
        self.player.editor.stamp = state.lesson_stamp
        if state.lessons_offered:
            self.offer.hide()
        self.appearance.apply()
        if not self.restoreGeometry(QByteArray(state.geometry)):
            self.resize(_FIRST_SIZE.boundedTo(self.screen().availableSize() - _WINDOW_FRAME))

    def _state(self) -> State:
        workspace, editor, look = self.workspace, self.player.editor, self.appearance
        return State(
            sources=tuple(workspace.sources),
            active=workspace.active,
            recent=tuple(workspace.recent),
            view=self.stack.current_id,
            settings=self.stack.settings(),
            lesson=editor.lesson,
            lesson_path=str(editor.path or ""),
            lesson_stamp=editor.stamp,
            withheld=self.stack.is_withheld,
            lesson_edited=editor.is_edited,
            scene=editor.index,
            scenes_shown=look.scenes_shown,
            lessons_offered=True,
            dark=look.is_dark,
            zoom=look.zoom,
            geometry=bytes(self.saveGeometry().data()),
        )

    def _remember_soon(self) -> None:
        if not self._rememberer.isActive():
            self._rememberer.start()

    def _remember(self) -> None:
        def warn(problem: str) -> None:
            if not self._has_warned_of_forgetting:
                self.message.say(
                    f"The app cannot remember how it was left, so save your lesson yourself. {problem}"
                )
            self._has_warned_of_forgetting = True

        file = self._state_file
        file.latest = self._state()
        self.workspace.jobs.submit(file, file.write, lambda _: None, warn, patient=False)


def _is_lesson(paths: Sequence[str]) -> bool:
    return len(paths) == 1 and paths[0].lower().endswith(SUFFIX)

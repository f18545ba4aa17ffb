"""The menus, which are also the home of every shortcut."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QUrl
from PySide6.QtGui import QAction, QDesktopServices, QKeySequence
from PySide6.QtWidgets import QInputDialog, QMenu

from nlplab_gui.core.corpus.samples import SAMPLES
from nlplab_gui.core.corpus.sources import sample_source
from nlplab_gui.core.resources import log_path
from nlplab_gui.models.lessons.files import BUILT_IN
from nlplab_gui.ui import opening
from nlplab_gui.ui.registry import TABS, VIEWS
from nlplab_gui.ui.widgets.basics import literal
from nlplab_gui.ui.widgets.figure import Figure

if TYPE_CHECKING:
    from nlplab_gui.ui.main_window import MainWindow


class Menus:
    def __init__(self, window: "MainWindow") -> None:
        self._window = window
        self._ticks: list[tuple[QAction, Callable[[], bool]]] = []
        self._conditions: list[tuple[QAction, Callable[[], bool]]] = []
        bar = window.menuBar()
        self._fill_file(bar.addMenu("&File"))
        self._fill_view(bar.addMenu("&View"))
        self._fill_lesson(bar.addMenu("&Lesson"))
        self._fill_help(bar.addMenu("&Help"))

    def refresh(self) -> None:
        for action, is_ticked in self._ticks:
            action.setChecked(is_ticked())
        for action, is_possible in self._conditions:
            action.setEnabled(is_possible())

    def _add(
        self,
        menu: QMenu,
        title: str,
        act: Callable[[], object],
        *keys: str,
        ticked: Callable[[], bool] | None = None,
        when: Callable[[], bool] | None = None,
    ) -> None:
        action = menu.addAction(title)
        action.triggered.connect(lambda: act())
        action.triggered.connect(self.refresh)
        action.setShortcuts([QKeySequence(key) for key in keys])
        # On the window too, so that the keys work while presenter mode hides the menus.
        self._window.addAction(action)
        if ticked:
            action.setCheckable(True)
            self._ticks.append((action, ticked))
        if when:
            self._conditions.append((action, when))

    def _fill_file(self, menu: QMenu) -> None:
        window, workspace = self._window, self._window.workspace
        self._add(menu, "&Open texts…", partial(opening.open_files, window, workspace), "Ctrl+O")
        self._add(menu, "Open a &folder…", partial(opening.open_folder, window, workspace), "Ctrl+Shift+O")
        self._add(menu, "&Paste text as a corpus", partial(opening.paste, workspace), "Ctrl+V")
        samples = menu.addMenu("&Samples")
        for sample, about in SAMPLES.items():
            self._add(samples, literal(about.title), partial(workspace.activate, sample_source(sample)))
        recent = menu.addMenu("&Recent files")
        recent.aboutToShow.connect(partial(self._list_recent, recent))
        menu.addSeparator()
        self._add(menu, "Re&name this corpus…", self._rename)
        self._add(menu, "Re&move this corpus", partial(opening.remove_corpus, window, workspace))
        self._add(
            menu, "Stop loading", workspace.cancel_loading, "Ctrl+.", when=lambda: bool(workspace.loading)
        )
        menu.addSeparator()
        self._add(menu, "Save the main picture or table…", partial(self._export_main, copy=False), "Ctrl+E")
        self._add(
            menu, "Copy the main picture or table", partial(self._export_main, copy=True), "Ctrl+Shift+C"
        )
        export = menu.addMenu("&Export")
        export.aboutToShow.connect(partial(self._list_exports, export))
        menu.addSeparator()
        self._add(menu, "&Quit", window.close, "Ctrl+Q")

    def _fill_view(self, menu: QMenu) -> None:
        stack, look = self._window.stack, self._window.appearance
        self._add(
            menu,
            "&Presenter mode",
            lambda: look.present(not look.is_presenting),
            "F5",
            "Shift+F5",
            ticked=lambda: look.is_presenting,
        )
        self._add(menu, "&Full screen", look.toggle_full_screen, "F11", ticked=self._window.isFullScreen)
        self._add(menu, "Leave full screen", look.leave_full_screen, "Esc", when=self._window.isFullScreen)
        self._add(menu, "Show the &controls", look.toggle_controls, "F8", ticked=lambda: look.controls_shown)
        self._add(
            menu,
            "&Hide the result",
            lambda: stack.withhold(not stack.is_withheld),
            "F9",
            ticked=lambda: stack.is_withheld,
        )
        self._add(menu, "Show or hide the f&ormula", lambda: stack.current.formula_fold.button.click(), "F7")
        menu.addSeparator()
        self._add(menu, "Zoom &in", partial(look.zoom_by, 0.1), "Ctrl++", "Ctrl+=")
        self._add(menu, "Zoom o&ut", partial(look.zoom_by, -0.1), "Ctrl+-")
        self._add(menu, "&Actual size", lambda: look.zoom_by(1 - look.zoom), "Ctrl+0")
        self._add(menu, "&Dark theme", look.toggle_dark, "Ctrl+D", ticked=lambda: look.is_dark)
        menu.addSeparator()
        self._add(menu, "&Next view", partial(stack.step, 1), "Ctrl+Tab", "Ctrl+PgDown")
        self._add(menu, "Pre&vious view", partial(stack.step, -1), "Ctrl+Shift+Tab", "Ctrl+PgUp")
        for index, title in enumerate(TABS.values()):
            self._add(menu, title, partial(stack.tab_bar.setCurrentIndex, index), f"Ctrl+{index + 1}")

    def _fill_lesson(self, menu: QMenu) -> None:
        window, player, editor = self._window, self._window.player, self._window.player.editor

        def has_scenes() -> bool:
            return editor.scene is not None

        for name, title in BUILT_IN.items():
            self._add(menu, title, partial(player.open_built_in, name))
        menu.addSeparator()
        self._add(menu, "&Open a lesson…", player.ask_and_open, "Ctrl+Shift+L")
        self._add(menu, "&Save the lesson", player.save, "Ctrl+S", when=has_scenes)
        self._add(
            menu,
            "Save the lesson &as…",
            partial(player.save, elsewhere=True),
            "Ctrl+Shift+S",
            when=has_scenes,
        )
        self._add(menu, "&Close it and start a new one", player.close_lesson, "Ctrl+N")
        menu.addSeparator()
        self._add(menu, "A&dd this as a scene", window.add_scene, "Ctrl+Shift+A")
        self._add(
            menu,
            "&Edit the scenes",
            window.appearance.toggle_scenes,
            "Ctrl+L",
            ticked=lambda: window.appearance.scenes_shown,
        )
        self._add(menu, "&Undo", partial(player.change, editor.undo), "Ctrl+Z", when=lambda: editor.can_undo)
        self._add(
            menu,
            "&Redo",
            partial(player.change, editor.redo),
            "Ctrl+Shift+Z",
            "Ctrl+Y",
            when=lambda: editor.can_redo,
        )
        menu.addSeparator()
        self._add(
            menu,
            "&Next scene",
            partial(player.step, 1),
            "PgDown",
            when=lambda: has_scenes() or window.stack.is_withheld,
        )
        self._add(menu, "&Previous scene", partial(player.step, -1), "PgUp", when=has_scenes)
        self._add(menu, "Restart this scene", player.show_scene, "Ctrl+R", when=has_scenes)

    def _fill_help(self, menu: QMenu) -> None:
        window = self._window

        def explain_view() -> None:
            spec = VIEWS[window.stack.current_id]
            window.show_help(spec.topic, spec.title)

        self._add(menu, "About this &view", explain_view, "F1")
        self._add(menu, "Lessons and &keys", partial(window.show_help, "teaching"))
        self._add(menu, "Show the &log", lambda: QDesktopServices.openUrl(QUrl.fromLocalFile(log_path())))

    def _list_recent(self, menu: QMenu) -> None:
        workspace = self._window.workspace
        menu.clear()
        for paths in workspace.recent:
            more = f" and {len(paths) - 1} more" * (len(paths) > 1)
            menu.addAction(literal(f"{Path(paths[0]).name}{more}"), partial(workspace.open_files, paths))
        if not workspace.recent:
            menu.addAction("None yet").setEnabled(False)

    def _list_exports(self, menu: QMenu) -> None:
        view = self._window.stack.current
        menu.clear()
        for part in view.exportables():
            menu.addSection(literal(part.accessibleName()))
            view.exporter.fill_menu(menu, part)

    def _export_main(self, *, copy: bool) -> None:
        """The one with the keyboard focus, or else the largest picture, or else the largest table."""
        view = self._window.stack.current
        if parts := view.exportables():
            part = max(
                parts,
                key=lambda part: (part.hasFocus(), isinstance(part, Figure), part.width() * part.height()),
            )
            if copy:
                view.exporter.copy(part)
            elif isinstance(part, Figure):
                view.exporter.save_picture(part)
            else:
                view.exporter.save_csv(part)

    def _rename(self) -> None:
        workspace = self._window.workspace
        name, accepted = QInputDialog.getText(
            self._window, "Rename this corpus", "Name", text=workspace.active.name
        )
        if accepted:
            workspace.rename(name)

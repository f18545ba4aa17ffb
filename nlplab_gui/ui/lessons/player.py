"""Between scenes and the screen: showing one, capturing one, and opening and saving the lesson."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QFileDialog, QMessageBox

from nlplab_gui.core.errors import LabError
from nlplab_gui.models.lessons import files
from nlplab_gui.models.lessons.editor import LessonEditor
from nlplab_gui.models.lessons.lesson import Lesson, Scene
from nlplab_gui.models.view_model import settings_of
from nlplab_gui.models.workspace import Workspace
from nlplab_gui.ui import dialogs
from nlplab_gui.ui.registry import VIEWS, defaults_of
from nlplab_gui.ui.view_stack import ViewStack

_PAUSE_BEFORE_PREPARING_MS = 150


class LessonPlayer(QObject):
    said = Signal(str)  # a message for the window, or "" to clear it

    def __init__(self, workspace: Workspace, stack: ViewStack) -> None:
        super().__init__(stack)
        self._workspace, self._stack = workspace, stack
        self.editor = LessonEditor(self)
        self._preparer = QTimer(self, singleShot=True, interval=_PAUSE_BEFORE_PREPARING_MS)
        self._preparer.timeout.connect(self._prepare_next)

    def show_scene(self, index: int | None = None, *, reveal: bool = False) -> None:
        if index is not None:
            self.editor.go_to(index)
        if not (scene := self.editor.scene):
            return
        self.said.emit("")
        try:
            params = scene.params(defaults_of)
        except LabError as error:
            self.said.emit(f"This scene cannot be shown: {error}.")
            return

        def show() -> None:
            self._stack.view(scene.view).formula_fold.set_open(scene.formula)
            self._stack.show_view(scene.view, params, withheld=scene.withheld and not reveal).focus_on_play()
            self._preparer.start()

        def show_lack() -> None:
            self._stack.show_view(scene.view, params).withhold("This scene's corpus could not be opened.")

        if scene.corpus:
            self._workspace.activate(scene.corpus, show, show_lack)
        else:
            if self._workspace.corpus is not None:
                self._workspace.cancel_loading()
            show()

    def step(self, steps: int) -> None:
        """A step forward first reveals a withheld result."""
        if steps > 0 and self._stack.is_withheld:
            self._stack.withhold(False)
        elif 0 <= self.editor.index + steps < len(self.editor.lesson.scenes):
            self.show_scene(self.editor.index + steps, reveal=steps < 0)

    def add_scene(self) -> None:
        scene = self._capture()
        try:
            self.editor.add(replace(scene, title=VIEWS[scene.view].title, withheld=self._stack.is_withheld))
        except LabError as error:
            self.said.emit(str(error))

    def update_scene(self) -> None:
        now = self._capture()
        self.editor.revise_scene(view=now.view, corpus=now.corpus, settings=now.settings, formula=now.formula)

    def change(self, edit: Callable[[], None]) -> None:
        """Make an edit, and show the current scene if it has become another."""
        before = self.editor.scene
        edit()
        if (now := self.editor.scene) and (
            not before
            or (now.view, now.corpus, now.settings) != (before.view, before.corpus, before.settings)
        ):
            self.show_scene()

    def locate_missing(self) -> None:
        missing = self.editor.scene.missing_paths() if self.editor.scene else []
        if not missing:
            return
        title = f"Where is {Path(missing[0]).name}?"
        if Path(missing[0]).suffix:
            found = QFileDialog.getOpenFileName(self._stack, title)[0]
        else:
            found = QFileDialog.getExistingDirectory(self._stack, title)
        if found:
            self.editor.edit(self.editor.lesson.relocated(missing[0], str(Path(found))), self.editor.index)
            self.show_scene()

    def close_lesson(self) -> None:
        if self.may_discard():
            self.editor.start(Lesson())

    def open_built_in(self, name: str) -> None:
        self.open(files.built_in_path(name), is_own=False)

    def ask_and_open(self) -> None:
        if path := QFileDialog.getOpenFileName(
            self._stack, "Open a lesson", filter=f"Lessons (*{files.SUFFIX})"
        )[0]:
            self.open(Path(path))

    def open(self, path: Path, *, is_own: bool = True) -> None:
        def start(lesson: Lesson) -> None:
            edited = self.editor.is_edited
            if self.may_discard():
                was_just_saved = edited and not self.editor.is_edited and self.editor.path == path.absolute()
                self.editor.start(
                    self.editor.lesson if was_just_saved else lesson, path.absolute() if is_own else None
                )
                self.show_scene()

        # Checking a lesson imports the views that it uses, which takes too long for the GUI thread.
        self._workspace.jobs.submit(self, lambda: files.read_lesson(path, defaults_of), start, self.said.emit)

    def save(self, *, elsewhere: bool = False) -> bool:
        path = None if elsewhere else self.editor.path
        question = "The lesson's file has changed since it was opened here. Replace it?"
        if path and self.editor.file_has_changed and not dialogs.confirm(self._stack, question):
            return False
        path = path or dialogs.ask_where_to_save(
            self._stack, self.editor.lesson.title, {files.SUFFIX: "Lesson"}
        )
        if path is None:
            return False
        try:
            files.write_lesson(self.editor.lesson, path, defaults_of)
        except LabError as error:
            self.said.emit(str(error))
            return False
        self.editor.mark_saved(path)
        self._workspace.announced.emit(f"Saved {path.name}")
        return True

    def may_discard(self) -> bool:
        if not self.editor.is_edited:
            return True
        choices = QMessageBox.StandardButton
        question = "The open lesson has changes that are not saved. Save them first?"
        answer = QMessageBox.question(
            self._stack, "NLP Lab", question, choices.Save | choices.Discard | choices.Cancel, choices.Save
        )
        return self.save() if answer == choices.Save else answer == choices.Discard

    def _capture(self) -> Scene:
        view = self._stack.current
        return Scene(
            view=self._stack.current_id,
            corpus=self._workspace.active if view.model.uses_corpus(view.model.params) else None,
            settings=settings_of(view.model.params),
            formula=view.formula_fold.is_open,
        )

    def _prepare_next(self) -> None:
        scenes, following = self.editor.lesson.scenes, self.editor.index + 1
        if following < len(scenes):
            scene = scenes[following]
            with suppress(LabError):
                params = scene.params(defaults_of)
                self._stack.view(scene.view).model.prepare(params, scene.corpus)

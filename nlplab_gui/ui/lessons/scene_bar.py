"""The current scene's title and note, above the view."""

from PySide6.QtWidgets import QFrame

from nlplab_gui.ui.lessons.player import LessonPlayer
from nlplab_gui.ui.widgets.basics import Label, button, column, row


class SceneBar(QFrame):
    def __init__(self, player: LessonPlayer) -> None:
        super().__init__()
        self._editor = player.editor
        self.setProperty("kind", "offer")
        self.title, self.note, self.place = Label(kind="title"), Label(), Label(wrap=False)
        self._locate = button("Locate the missing file…", player.locate_missing)
        self._back = button("‹ Back", lambda: player.step(-1), "link")
        forward = button("Next ›", lambda: player.step(1), "link")
        self.tools = row(self._locate, self._back, self.place, forward, spacing=12)
        self.setLayout(column(row((self.title, 1), self.tools), self.note, spacing=0))
        self.setContentsMargins(16, 4, 16, 6)
        self._editor.changed.connect(self._sync)
        self._sync()

    def _sync(self) -> None:
        scene = self._editor.scene
        self.setVisible(scene is not None)
        if scene:
            self.title.setText(scene.title)
            self.note.setText(scene.note)
            self.note.setVisible(bool(scene.note))
            self.place.setText(f"{self._editor.index + 1} of {len(self._editor.lesson.scenes)}")
            self._back.setEnabled(self._editor.index > 0)
            self._locate.setVisible(bool(scene.missing_paths()))

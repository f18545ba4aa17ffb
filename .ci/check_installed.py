"""Starts the installed `nlplab` command, and waits for Tom Sawyer to be on screen."""

import sys
from importlib.metadata import entry_points

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from nlplab_gui.core.resources import RESOURCES


def look() -> None:
    window = next(each for each in app.topLevelWidgets() if hasattr(each, "stack"))
    if headlines := window.stack.current.headlines.text():
        print(f"The installed app shows {window.workspace.active.name}: {headlines}")
        watch.stop()
        window.close()


assert "site-packages" in RESOURCES.parts, RESOURCES
assert all(
    (RESOURCES / name).is_dir() for name in ("channel", "corpora", "help", "icons", "lessons", "tables")
)
app = QApplication([])
watch = QTimer(interval=100)
watch.timeout.connect(look)
watch.start()
QTimer.singleShot(60_000, lambda: app.exit(1))
(command,) = entry_points(group="console_scripts", name="nlplab")
sys.exit(command.load()([]))

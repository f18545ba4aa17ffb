"""From the command to the window, beside a bare PySide6 window with one pyqtgraph plot."""

import os
import subprocess
import sys
import tempfile
import time
from statistics import median

import tests.benchmarks.windows  # noqa: F401 (chooses the platform)

# Each program prints the clock when a thing has first been painted.
WATCH = """
import os, time
from PySide6.QtCore import QTimer
def when_painted(kind, condition, then=lambda: None):
    paint, seen = kind.paintEvent, []
    def paintEvent(self, event):
        paint(self, event)
        if not seen and condition(self):
            seen.append(1)
            QTimer.singleShot(0, lambda: (print(time.time(), flush=True), then()))
    kind.paintEvent = paintEvent
"""
BARE = """
import pyqtgraph as pg
when_painted(pg.PlotWidget, lambda plot: True, lambda: os._exit(0))
app = pg.mkQApp()
plot = pg.PlotWidget()
plot.plot([1, 2, 3])
plot.resize(1280, 760)
plot.show()
app.exec()
"""
OURS = """
from nlplab_gui import app
from nlplab_gui.ui.widgets.frame_parts import Headlines
from nlplab_gui.ui.widgets.table import Table
def finish():
    import psutil
    print(psutil.Process().memory_info().rss / 1e6, flush=True)
    os._exit(0)
when_painted(Headlines, lambda headlines: True)
when_painted(Table, lambda table: table.columns(), finish)
app.main([])
"""


def run(program):
    with tempfile.TemporaryDirectory() as home:
        start, environment = time.time(), os.environ | {"NLPLAB_HOME": home}
        done = subprocess.run(
            [sys.executable, "-c", WATCH + program], env=environment, capture_output=True, check=True
        )
    return [value - start if value > start else value for value in map(float, done.stdout.split())]


def main():
    bare, window, novel, megabytes = map(median, zip(*(run(BARE) + run(OURS) for _ in range(7)), strict=True))
    print(f"A bare window appears in {bare * 1000:.0f} ms.")
    print(f"Ours appears in {window * 1000:.0f} ms: {window / bare:.2f} times that.")
    print(
        f"Tom Sawyer is on screen in {novel * 1000:.0f} ms: {novel / bare:.2f} times that, "
        f"in {megabytes:.0f} MB."
    )


if __name__ == "__main__":
    main()

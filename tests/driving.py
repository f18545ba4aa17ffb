"""Driving the app from tests and benchmarks."""

import time

import numpy as np
from PySide6.QtCore import QCoreApplication
from PySide6.QtWidgets import QWidget


def settle(workspace, timeout=120):
    """Wait until every job has delivered and the screen shows the outcome."""
    deadline = time.monotonic() + timeout
    while True:
        QCoreApplication.processEvents()
        if workspace.jobs.is_idle:
            QCoreApplication.processEvents()
            if workspace.jobs.is_idle:
                return
        assert time.monotonic() < deadline, "a job never finished"
        time.sleep(0.001)


def use_text(workspace, text, **rules):
    """Make some text the active corpus."""
    from nlplab_gui.core.corpus.sources import Source

    workspace.activate(Source(name="Text", text=text).counted(**rules))
    settle(workspace)


def named(parent, name, kind=QWidget):
    """The widget with this accessible name, a visible one if there is any."""
    found = [widget for widget in parent.findChildren(kind) if widget.accessibleName() == name]
    assert found, f"no widget is called {name}"
    return max(found, key=lambda widget: widget.isVisible())


def pixels(image):
    """An image as rows of 0xRRGGBB."""
    image = image.convertToFormat(image.Format.Format_RGB32)
    return np.frombuffer(image.constBits(), np.uint32).reshape(image.height(), -1) & 0xFFFFFF


def pixels_of_role(widget, role):
    """How many of a widget's pixels have a theme colour."""
    from nlplab_gui.ui import theme

    return int((pixels(widget.grab().toImage()) == theme.colour(role).rgb() & 0xFFFFFF).sum())

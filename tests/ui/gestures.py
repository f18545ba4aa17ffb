"""Mouse and keyboard gestures on a view's named controls."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tests.driving import named, settle


def drag(plot, *points):
    """Through points given in the plot's data values."""
    places = [plot.position_of(*point).toPoint() for point in points]
    QTest.mousePress(plot, Qt.MouseButton.LeftButton, pos=places[0])
    for place in places[1:]:
        QTest.mouseMove(plot, place)
    QTest.mouseRelease(plot, Qt.MouseButton.LeftButton, pos=places[-1])


def click(view, name):
    QTest.mouseClick(named(view, name), Qt.MouseButton.LeftButton)
    settle(view.model.workspace)


def retype(view, name, text):
    box = named(view, name)
    box.selectAll()
    QTest.keyClicks(box, text)
    settle(view.model.workspace)

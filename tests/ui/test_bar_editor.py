import pytest
from PySide6.QtCore import Qt

from nlplab_gui.ui.bar_editor import BarEditor
from nlplab_gui.ui.plot.plot import Axis
from tests.ui.gestures import drag


def five_bars(qtbot, **options):
    editor, edits = BarEditor("Bars", **options), []
    qtbot.addWidget(editor)
    editor.resize(500, 400)
    editor.show()
    with editor.drawing(Axis(categories="abcde"), Axis(low=0, high=1.2)):
        editor.bars(range(5), [0.5] * 5)
    editor.edit(range(5), [0.5] * 5)
    editor.edited.connect(edits.append)
    return editor, edits


def test_a_quick_sweep_paints_the_bars_that_it_skips(qtbot):
    editor, edits = five_bars(qtbot)
    drag(editor, (3, 0.2), (0, 0.8))
    assert edits[-1] == pytest.approx([0.8, 0.6, 0.4, 0.2, 0.5], abs=0.01)


def test_without_sweep_a_drag_holds_one_bar_within_its_bounds(qtbot):
    editor, edits = five_bars(qtbot, sweep=False)
    drag(editor, (1, 0.2), (4, 1.15))
    assert edits[-1] == (0.5, 1, 0.5, 0.5, 0.5)


def test_arrow_keys_choose_and_change_a_bar(qtbot):
    editor, edits = five_bars(qtbot)
    for key in (Qt.Key.Key_Left, Qt.Key.Key_Down, Qt.Key.Key_Down):
        qtbot.keyClick(editor, key)
    assert edits[-1] == (0.5, 0.5, 0.5, 0.5, 0.4)
    assert "0.4" in editor.hover_text

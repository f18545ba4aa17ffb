"""Typeset formulas. They are set only while they can be seen, and off the GUI thread."""

import threading
from collections.abc import Sequence
from functools import lru_cache

from PySide6.QtCore import QByteArray, QRectF
from PySide6.QtGui import QPainter, QPaintEvent, QShowEvent
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QWidget

from nlplab_gui.models.jobs import JobRunner
from nlplab_gui.ui import theme

_GAP = 6
_typesetter = threading.Lock()


@lru_cache(maxsize=128)
def typeset(latex: str, colour: str, size: int) -> bytes:
    import ziamath

    with _typesetter:
        ziamath.config.svg2 = False  # Qt draws SVG 1 only
        return ziamath.Latex(latex, size=size, color=colour).svg().encode()


class Formulas(QWidget):
    def __init__(self, jobs: JobRunner) -> None:
        super().__init__()
        self._jobs = jobs
        self.latex: Sequence[str] = ()
        self._pictures: list[QSvgRenderer] = []
        self.setFixedHeight(0)

    def set_latex(self, latex: Sequence[str]) -> None:
        self.latex = latex
        if self.isVisible():
            self._typeset()

    def showEvent(self, event: QShowEvent) -> None:
        self._typeset()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            top = 0.0
            for picture in self._pictures:
                size = picture.defaultSize().toSizeF()
                shrink = min(1.0, self.width() / max(size.width(), 1))
                picture.render(painter, QRectF(0, top, size.width() * shrink, size.height() * shrink))
                top += size.height() + _GAP

    def _typeset(self) -> None:
        lines, ink, size = self.latex, theme.colour("ink").name(), theme.px(17)
        self.setAccessibleName("; ".join(lines))
        # The old numbers go at once; their space stays, so that nothing jumps.
        self._pictures = []
        self.update()
        self._jobs.submit(
            self, lambda: [typeset(line, ink, size) for line in lines], self._show, lambda _: None
        )

    def _show(self, drawings: list[bytes]) -> None:
        self._pictures = [QSvgRenderer(QByteArray(drawing)) for drawing in drawings]
        self.setFixedHeight(sum(picture.defaultSize().height() + _GAP for picture in self._pictures))
        self.update()

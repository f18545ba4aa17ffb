"""Figures and widgets as PNG, SVG and PDF."""

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF, QPoint, QSizeF
from PySide6.QtGui import QImage, QPageSize, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QWidget

from nlplab_gui.ui import theme
from nlplab_gui.ui.widgets.figure import Figure

# Twice the screen's detail, which holds up in print.
_DETAIL = 2
_SCREEN_DPI = 96


def image_of(widget: QWidget) -> QImage:
    image = QImage(widget.size() * _DETAIL, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(_DETAIL)
    image.fill(theme.colour("paper"))
    with QPainter(image) as painter:
        if isinstance(widget, Figure):
            widget.paint_on(painter)
        else:
            widget.render(painter, QPoint())
    return image


def png_of(widget: QWidget) -> bytes:
    buffer = _buffer()
    image_of(widget).save(buffer, "PNG")  # type: ignore[call-overload]
    return bytes(buffer.data().data())


def svg_of(figure: Figure) -> bytes:
    buffer, generator = _buffer(), QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)
    generator.setOutputDevice(buffer)
    generator.setResolution(_SCREEN_DPI)
    generator.setSize(figure.size())
    generator.setViewBox(figure.rect())
    generator.setTitle(figure.accessibleName())
    with QPainter(generator) as painter:
        figure.paint_on(painter)
    return bytes(buffer.data().data())


def pdf_of(figure: Figure) -> bytes:
    buffer = _buffer()
    writer = QPdfWriter(buffer)
    writer.setTitle(figure.accessibleName())
    writer.setResolution(_SCREEN_DPI)
    points = QSizeF(figure.size()) * (72 / _SCREEN_DPI)
    writer.setPageSize(QPageSize(points, QPageSize.Unit.Point, "", QPageSize.SizeMatchPolicy.ExactMatch))
    writer.setPageMargins(QMarginsF())
    with QPainter(writer) as painter:
        figure.paint_on(painter)
    return bytes(buffer.data().data())


def file_of(figure: Figure, suffix: str) -> bytes:
    return {".svg": svg_of, ".pdf": pdf_of}.get(suffix.lower(), png_of)(figure)


def _buffer() -> QBuffer:
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    return buffer

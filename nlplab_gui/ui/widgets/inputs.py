"""Input widgets that Qt lacks."""

import math
from collections.abc import Mapping
from typing import Any

from PySide6.QtCore import QLocale, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QComboBox,
    QDoubleSpinBox,
    QSlider,
    QStyle,
    QStyleOptionComboBox,
    QWidget,
)

from nlplab_gui.ui.widgets.basics import Label, column, row

_MOST_NOTCHES = 1000
_LOG_NOTCHES = 200


class NumberBox(QDoubleSpinBox):
    """Reads and writes numbers as the rest of the app does, whatever the system's language."""

    changed = Signal(object)  # an int when there are no decimals

    def __init__(self, name: str, low: float, high: float, decimals: int) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setLocale(QLocale.c())
        self.setDecimals(decimals)
        self.setRange(low, high)
        self.setSingleStep(10**-decimals)
        self.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.valueChanged.connect(lambda value: self.changed.emit(value if decimals else round(value)))

    def show_value(self, value: float) -> None:
        """Leaves what is being typed alone when it already means this."""
        if round(value, self.decimals()) != self.value():
            self.setValue(value)


class Slider(QWidget):
    """A slider under its name and a box for typing the value."""

    changed = Signal(object)

    def __init__(self, name: str, low: float, high: float, decimals: int, log: bool) -> None:
        super().__init__()
        self._log = log
        self.box = NumberBox(f"{name}, value", low, high, decimals)
        self.box.setButtonSymbols(QAbstractSpinBox.ButtonSymbols.NoButtons)
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setAccessibleName(name)
        self.set_range(low, high)
        self.slider.valueChanged.connect(self._slide)
        self.box.changed.connect(self.changed)
        self.setFocusProxy(self.slider)
        self.setLayout(column(row((Label(name), 1), self.box), self.slider, spacing=1))

    def set_range(self, low: float, high: float, typed: tuple[float, float] | None = None) -> None:
        """The box takes the wider range `typed`, if there is one."""
        self.box.blockSignals(True)
        self.box.setRange(*typed or (low, high))
        self.box.blockSignals(False)
        self._ends = (math.log(low), math.log(high)) if self._log else (low, high)
        steps = round((high - low) * 10 ** self.box.decimals())
        self.slider.blockSignals(True)
        self.slider.setRange(0, _LOG_NOTCHES if self._log else min(steps, _MOST_NOTCHES))
        self.slider.setPageStep(max(self.slider.maximum() // 10, 1))
        self.slider.blockSignals(False)

    def show_value(self, value: float) -> None:
        self.box.show_value(value)
        # Several notches can round to one value, and the arrow keys must be able to cross them.
        if self._value_at(self.slider.value()) != self.box.value():
            low, high = self._ends
            place = math.log(max(self.box.value(), 1e-300)) if self._log else self.box.value()
            self.slider.blockSignals(True)
            self.slider.setValue(round(min((place - low) / (high - low or 1), 1) * self.slider.maximum()))
            self.slider.blockSignals(False)

    def _value_at(self, notch: int) -> float:
        low, high = self._ends
        place = low + (high - low) * notch / max(self.slider.maximum(), 1)
        return round(math.exp(place) if self._log else place, self.box.decimals())

    def _slide(self, notch: int) -> None:
        self.box.setValue(self._value_at(notch))


class Choice(QComboBox):
    """A menu of any values, which never widens its column."""

    changed = Signal(object)

    def __init__(self, name: str) -> None:
        super().__init__()
        self._options: dict[Any, str] = {}
        self.setAccessibleName(name)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(8)
        self.setMaxVisibleItems(20)
        self.currentIndexChanged.connect(lambda index: self.changed.emit(list(self._options)[index]))

    def show_options(self, options: Mapping[Any, str], value: Any) -> None:
        self.blockSignals(True)
        if list(options.items()) != list(self._options.items()):
            self._options = dict(options)
            self.clear()
            self.addItems(list(options.values()))
        self.setCurrentIndex(list(options).index(value) if value in options else -1)
        self.blockSignals(False)

    def paintEvent(self, event: QPaintEvent) -> None:
        """Qt would cut a long title in mid-letter."""
        option, style = QStyleOptionComboBox(), self.style()
        self.initStyleOption(option)
        field = style.subControlRect(
            QStyle.ComplexControl.CC_ComboBox, option, QStyle.SubControl.SC_ComboBoxEditField, self
        )
        option.currentText = self.fontMetrics().elidedText(
            self.currentText(), Qt.TextElideMode.ElideMiddle, field.width()
        )
        with QPainter(self) as painter:
            painter.setPen(self.palette().text().color())
            style.drawComplexControl(QStyle.ComplexControl.CC_ComboBox, option, painter, self)
            style.drawControl(QStyle.ControlElement.CE_ComboBoxLabel, option, painter, self)

    def showPopup(self) -> None:
        self.view().setMinimumWidth(min(self.view().sizeHintForColumn(0) + 40, 700))
        super().showPopup()

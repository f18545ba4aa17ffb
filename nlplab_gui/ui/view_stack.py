"""The tabs, and the views behind them, each built when first shown."""

from contextlib import suppress
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QStackedWidget, QTabBar, QWidget

from nlplab_gui.core.errors import LabError
from nlplab_gui.models.view_model import Params, params_from, settings_of
from nlplab_gui.models.workspace import Workspace
from nlplab_gui.ui.registry import TABS, VIEWS
from nlplab_gui.ui.view import View
from nlplab_gui.ui.widgets.basics import boxed, column, literal, row


class ViewStack(QWidget):
    view_changed = Signal()
    settings_changed = Signal()

    def __init__(self, workspace: Workspace, beside_tabs: QWidget) -> None:
        super().__init__()
        self._workspace = workspace
        self.views: dict[str, View[Any]] = {}
        self.saved_settings: dict[str, Any] = {}  # of views not built yet
        self.current_id = next(iter(VIEWS))
        self.is_withheld = False
        self._controls_shown = True
        self._last_of_topic = {spec.topic: spec.id for spec in reversed(VIEWS.values())}
        self.tab_bar, self.view_bar = _tab_bar("Topics", "main"), _tab_bar("Views", "")
        for title in TABS.values():
            self.tab_bar.addTab(title)
        self.tab_bar.currentChanged.connect(
            lambda index: self.show_view(self._last_of_topic[list(TABS)[index]])
        )
        self.view_bar.currentChanged.connect(lambda index: self.show_view(self.view_bar.tabData(index)))
        top = QFrame()
        top.setProperty("kind", "panel")
        top.setLayout(row((self.tab_bar, 1), beside_tabs))
        top.setContentsMargins(6, 0, 10, 0)
        views = row(self.view_bar, None)
        views.setContentsMargins(6, 0, 0, 0)
        self.navigation = boxed(column(top, views, spacing=0))
        self._stack = QStackedWidget()
        self.setLayout(column(self._stack))

    @property
    def current(self) -> View[Any]:
        return self.view(self.current_id)

    def view(self, view_id: str) -> View[Any]:
        if view_id not in self.views:
            view = self.views[view_id] = VIEWS[view_id].view_class()(self._workspace)
            with suppress(LabError):
                view.model.params = params_from(self.saved_settings.pop(view_id, {}), view.model.defaults)
            view.model.params_changed.connect(self.settings_changed)
        return self.views[view_id]

    def show_view(self, view_id: str, params: Params | None = None, *, withheld: bool = False) -> View[Any]:
        view, topic = self.view(view_id), VIEWS[view_id].topic
        if params is not None:
            view.model.set_params(params)
        self.current_id = self._last_of_topic[topic] = view_id
        self._show_tabs(topic)
        if self._stack.indexOf(view) < 0:
            self._stack.addWidget(view)
        self.withhold(withheld)
        view.set_presenting(controls_shown=self._controls_shown)
        self._stack.setCurrentWidget(view)
        return view

    def withhold(self, withheld: bool) -> None:
        self.is_withheld = withheld
        self.current.withhold("What do you expect? Page Down or F9 reveals it." if withheld else "")
        self.view_changed.emit()

    def show_controls(self, shown: bool) -> None:
        self._controls_shown = shown
        self.navigation.setVisible(shown)
        self.current.set_presenting(controls_shown=shown)

    def settings(self) -> dict[str, Any]:
        return self.saved_settings | {
            view_id: settings_of(view.model.params) for view_id, view in self.views.items()
        }

    def step(self, steps: int) -> None:
        """To a neighbouring view, across tabs too."""
        ids = list(VIEWS)
        self.show_view(ids[(ids.index(self.current_id) + steps) % len(ids)])

    def _show_tabs(self, topic: str) -> None:
        ids = [spec.id for spec in VIEWS.values() if spec.topic == topic]
        for bar in (self.tab_bar, self.view_bar):
            bar.blockSignals(True)
        if self.view_bar.tabData(0) != ids[0]:
            while self.view_bar.count():
                self.view_bar.removeTab(0)
            for view_id in ids:
                self.view_bar.setTabData(self.view_bar.addTab(literal(VIEWS[view_id].title)), view_id)
        self.tab_bar.setCurrentIndex(list(TABS).index(topic))
        self.view_bar.setCurrentIndex(ids.index(self.current_id))
        for bar in (self.tab_bar, self.view_bar):
            bar.blockSignals(False)


def _tab_bar(name: str, kind: str) -> QTabBar:
    bar = QTabBar(drawBase=False, expanding=False, usesScrollButtons=True)
    bar.setElideMode(Qt.TextElideMode.ElideNone)
    bar.setAccessibleName(name)
    bar.setProperty("kind", kind)
    return bar

"""Every tab and view. It drives the window, lessons, export, the benchmarks and the shared tests."""

from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING, Any

from nlplab_gui.core import progress
from nlplab_gui.core.errors import LabError

if TYPE_CHECKING:
    from nlplab_gui.models.view_model import Params
    from nlplab_gui.ui.view import View

TABS = {
    "corpus": "Corpus",
    "zipf": "Zipf",
    "ngrams": "N-grams",
    "bayes": "Bayes",
    "guessing": "Guessing game",
    "information": "Entropy",
    "channel": "Noisy channel",
    "style": "Style",
}


@dataclass(frozen=True)
class ViewSpec:
    """The view `zipf.ranks` is a class in `ui/panels/zipf/ranks.py`, imported when first needed."""

    id: str
    title: str
    class_name: str

    @property
    def topic(self) -> str:
        return self.id.partition(".")[0]

    def view_class(self) -> "type[View[Any]]":
        return getattr(import_module(f"nlplab_gui.ui.panels.{self.id}"), self.class_name)


VIEWS = {
    f"{topic}.{module}": ViewSpec(f"{topic}.{module}", title, class_name)
    for topic in TABS
    for module, title, class_name in import_module(f"nlplab_gui.ui.panels.{topic}").VIEWS
}


def import_views() -> None:
    for spec in VIEWS.values():
        progress.report()
        spec.view_class()


def defaults_of(view_id: str) -> "Params":
    if view_id not in VIEWS:
        raise LabError(f"there is no view called “{view_id[:60]}”")
    return VIEWS[view_id].view_class().model_class.defaults

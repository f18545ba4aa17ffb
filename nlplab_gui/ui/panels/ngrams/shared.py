"""The controls and words that the n-gram views share."""

from collections.abc import Callable, Sequence
from typing import Any

from nlplab_gui.core.ngrams.training import HIGHEST_ORDERS, SMOOTHINGS
from nlplab_gui.models.ngrams.shared import HIGHEST_ORDER, LanguageModelView
from nlplab_gui.models.workspace import Workspace
from nlplab_gui.ui.controls import Binding, Controls

When = Callable[[Any], bool]
ORIGINS = {"corpus": "Trained on the corpus", "restaurant": "Restaurant bigram table"}
LONGEST_QUOTE = 48


def from_corpus(params: Any) -> bool:
    return params.origin == "corpus"


def always(_: object) -> bool:
    return True


def order_name(order: int) -> str:
    return {1: "unigram", 2: "bigram", 3: "trigram"}.get(order, f"{order}-gram")


def quoted(words: str | Sequence[str]) -> str:
    text = words if isinstance(words, str) else " ".join(words)
    return f"“{text if len(text) <= LONGEST_QUOTE else text[: LONGEST_QUOTE - 1] + '…'}”"


def add_order(controls: Controls, workspace: Workspace, label: str, when: When = always) -> None:
    # Before the slider's own follower, so that the range is right by the time it shows a value.
    controls.follow(lambda _: fit_range())
    slider = controls.slider("order", label, 1, HIGHEST_ORDER, when=when)

    def fit_range() -> None:
        if (highest := HIGHEST_ORDERS[workspace.active.rules.unit]) != slider.box.maximum():
            slider.set_range(1, highest)


def add_k(controls: Controls, when: When) -> None:
    controls.slider("k", "k, added to every count", 0.0001, 10, decimals=4, log=True, when=when)


def add_smoothing(controls: Controls, model: LanguageModelView[Any, Any], when: When = always) -> None:
    def is_interpolation(params: Any) -> bool:
        return when(params) and params.smoothing == "interpolation"

    def add_weight(n: int) -> None:
        weight = Binding(
            lambda _: model.weights[-min(n, model.order) - 1], lambda value: model.set_weight(n, value)
        )
        label = f"{order_name(n).capitalize() if n else 'Floor'} weight"
        controls.slider(
            weight, label, 0, 1, decimals=3, when=lambda params: is_interpolation(params) and n <= model.order
        )

    controls.choice("smoothing", "Smoothing", SMOOTHINGS, when=when)
    add_k(controls, lambda params: when(params) and params.smoothing == "add-k")
    controls.toggle(
        Binding(lambda _: model.is_tuned, model.set_tuned), "Tune the weights by EM", when=is_interpolation
    )
    for n in range(HIGHEST_ORDER, -1, -1):
        add_weight(n)


def add_notes(controls: Controls, model: LanguageModelView[Any, Any]) -> None:
    def notes(_: object) -> str:
        return " ".join(model.trained.notes) if model.trained and not model.problem else ""

    label = controls.note(notes, when=lambda params: bool(notes(params)))
    model.state_changed.connect(lambda: label.setVisible(bool(notes(None))))

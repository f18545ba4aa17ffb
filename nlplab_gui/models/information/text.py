"""The entropy of the corpus's letters, by models of rising order and by compressors."""

import math
from dataclasses import dataclass
from typing import Literal

from nlplab_gui.core import display
from nlplab_gui.core.corpus.sources import sample_source
from nlplab_gui.core.information.compression import added_bits, compressed_sizes
from nlplab_gui.core.information.symbols import Symbols
from nlplab_gui.core.information.text_entropy import (
    EntropyCurve,
    entropy_curve,
    training_counts,
    training_length,
)
from nlplab_gui.models.information.letters import cached_symbols, extent_note
from nlplab_gui.models.view_model import Context, Example, Params, ViewModel

Smoothing = Literal["kneser-ney", "witten-bell", "katz", "add-k", "mle"]
HeldOut = Literal[5, 10, 20, 50]
_FEW_SYMBOLS = 1000


class TextParams(Params, frozen=True):
    smoothing: Smoothing = "kneser-ney"
    held_out_percent: HeldOut = 10
    compressors: bool = True
    published: bool = True


@dataclass(frozen=True)
class TextEntropy:
    params: TextParams
    symbols: Symbols
    cut: int
    curve: EntropyCurve
    compressors: dict[str, float]

    @property
    def held_out_length(self) -> int:
        return len(self.symbols.ids) - self.cut

    @property
    def best(self) -> float:
        return float(self.curve.held_out[self.curve.best_order])

    @property
    def shows_published(self) -> bool:
        return self.params.published and self.symbols.is_shannon

    @property
    def reading(self) -> str:
        curve = self.curve
        model = f"order {curve.best_order}" if curve.best_order else "guessing uniformly"
        parts = [
            f"On unseen text {model} does best: the entropy is at most about "
            f"{display.fixed(self.best)} bits a character."
        ]
        if self.held_out_length < _FEW_SYMBOLS:
            parts.append(f"With only {self.held_out_length} held out, that is very rough.")
        elif infinite := [order for order, bits in enumerate(curve.held_out) if math.isinf(bits)]:
            parts.append(
                f"From order {infinite[0]}, the model calls some unseen character impossible: ∞ bits."
            )
        elif curve.training[-1] < self.best - 0.05:
            parts.append(
                f"The {display.fixed(curve.training[-1])} on training text is memory, and bounds nothing."
            )
        return " ".join(parts) + extent_note(self.symbols)


_TOM = sample_source("tom-sawyer")


class TextModel(ViewModel[TextParams, TextEntropy]):
    defaults = TextParams()
    examples = (
        Example("English, beside Shannon and Brown", defaults, _TOM),
        Example("Models against compressors", TextParams(published=False), _TOM),
        Example("Unsmoothed: perfect memory, infinite surprise", TextParams("mle", compressors=False), _TOM),
        Example("Add-one overfits", TextParams("add-k", published=False), _TOM),
        Example("Chinese characters", defaults, sample_source("yuan-drama")),
    )

    def compute(self, params: TextParams, context: Context) -> TextEntropy:
        corpus = context.corpus
        symbols = cached_symbols(context, corpus)
        cut = training_length(symbols, params.held_out_percent)

        def curve() -> EntropyCurve:
            counts = context.cached(("letter counts", corpus, cut), lambda: training_counts(symbols, cut))
            return entropy_curve(symbols, cut, params.smoothing, counts)

        def sizes(length: int) -> dict[str, int]:
            return context.cached(("compressed", corpus, length), lambda: compressed_sizes(symbols, length))

        whole = len(symbols.ids)
        compressors = added_bits(sizes(cut), sizes(whole), whole - cut) if params.compressors else {}
        key = ("entropy curve", corpus, cut, params.smoothing)
        return TextEntropy(params, symbols, cut, context.cached(key, curve), compressors)

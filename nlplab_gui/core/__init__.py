"""The engine, for the app and for notebooks: `from nlplab_gui import core as nlp`."""

from importlib import import_module
from typing import Any

# Each name is imported on first use, so that start-up pays for none of their libraries.
_HOMES = {
    "LabError": "errors",
    "load_corpus": "corpus.loading",
    "corpus_from_text": "corpus.building",
    "sample_corpus": "corpus.samples",
    "fit_zipf": "zipf.rank_fits",
    "fit_mandelbrot": "zipf.rank_fits",
    "fit_power_law": "zipf.power_law",
    "train": "ngrams.training",
    "load_arpa": "ngrams.arpa",
    "Beta": "bayes.beta",
    "best_strategy": "guessing.strategies",
    "entropy": "information.measures",
    "cross_entropy": "information.measures",
    "mutual_information": "information.measures",
    "bits_per_character": "information.text_entropy",
    "from_pinyin": "channel.pinyin",
    "correct_spelling": "channel.spelling",
    "unscramble": "channel.scrambling",
    "segment": "channel.segmentation",
    "attribute": "style.attribution",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__

"""The sentence pairs that Translation and Alignment share."""

from dataclasses import replace
from typing import Annotated, Any, Literal

import msgspec

from nlplab_gui.core.channel.pairs import bundled_pairs
from nlplab_gui.models.view_model import Example

PairSet = Literal["built-in", "three", "edited"]
EditedPairs = Annotated[str, msgspec.Meta(max_length=100_000)]

SHARED = ("pair_set", "edited_pairs")
_THREE = "我的 书 = my book\n我的 猫 = my cat\n你的 猫 = your cat"


def pair_sets(params: Any) -> dict[PairSet, str]:
    sets: dict[PairSet, str] = {"built-in": "The built-in pairs", "three": "Three pairs"}
    return (
        sets | {"edited": "My edited pairs"} if params.edited_pairs or params.pair_set == "edited" else sets
    )


def pairs_text(params: Any) -> str:
    return {"built-in": bundled_pairs(), "three": _THREE, "edited": params.edited_pairs}[params.pair_set]


def keeping_edits(example: Example[Any], params: Any) -> Example[Any]:
    """An example sets the user's own pairs aside, but must not discard them."""
    return replace(example, params=msgspec.structs.replace(example.params, edited_pairs=params.edited_pairs))

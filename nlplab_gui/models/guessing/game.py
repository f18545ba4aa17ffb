"""What the games have in common: play that lives in Params, and belongs to one set-up."""

import zlib
from collections.abc import Sequence
from typing import Annotated, Any, TypeVar

from msgspec import Meta
from msgspec.structs import replace

from nlplab_gui.core import display
from nlplab_gui.models.view_model import Params, ViewModel

MOST_ROUNDS = 1_000
Count = Annotated[int, Meta(ge=0, le=1_000_000)]


class GameParams(Params, frozen=True):
    seed: Count = 1
    round: Count = 1
    # A checksum of the set-up that was played on, or 0 for any. Under another set-up the game starts afresh.
    deal: int = 0


G = TypeVar("G", bound=GameParams)
R = TypeVar("R")


class GameModel(ViewModel[G, R]):
    play_fields: Sequence[str]

    def dealt(self, params: G, *set_up: object) -> G:
        """The Params to play on from: without the play so far, if that was on another set-up."""
        deal = zlib.crc32(repr((params.seed, *set_up)).encode()) or 1
        stale = () if params.deal in (0, deal) else ("round", *self.play_fields)
        return replace(params, deal=deal, **{field: getattr(self.defaults, field) for field in stale})

    def play(self, params: G, **changes: Any) -> None:
        self.set_params(replace(params, **changes))

    def refuse(self, reason: object) -> None:
        self.notify(f"{reason} That cost you nothing.")


def tally(yours: Sequence[float], theirs: Sequence[float]) -> str:
    """Rounds won, drawn and lost, where fewer guesses win."""
    pairs = list(zip(yours, theirs, strict=True))
    won, lost = sum(you < they for you, they in pairs), sum(you > they for you, they in pairs)
    return " – ".join(map(display.count, (won, len(pairs) - won - lost, lost)))

"""Shannon's letter game: you against a character model."""

import unicodedata
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated

import msgspec
from msgspec import Meta

from nlplab_gui.core import display
from nlplab_gui.core.arrays import Ints
from nlplab_gui.core.corpus.sources import sample_source
from nlplab_gui.core.guessing.letter_game import (
    MOST_KEYS,
    ModelPlay,
    Passage,
    Progress,
    guess_counts,
    guesses_by_frequency,
    hide_passage,
    model_play,
    replay,
)
from nlplab_gui.core.guessing.shannon_bounds import SHANNONS_PEOPLE, Bounds, shannon_bounds
from nlplab_gui.core.information.symbols import Symbols, visible
from nlplab_gui.models.guessing.game import MOST_ROUNDS, GameModel, GameParams
from nlplab_gui.models.information.letters import cached_symbols
from nlplab_gui.models.view_model import Context, Example

SHORTEST, LONGEST, MOST_CONTEXT = 5, 80, 5
# A passage may run on by half its length, to the end of a word.
_MOST_LETTERS = 2 * LONGEST
_TOM = sample_source("tom-sawyer")

GuessesPerLetter = Annotated[
    tuple[Annotated[int, Meta(ge=1, le=MOST_KEYS)], ...], Meta(max_length=_MOST_LETTERS)
]


class Score(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    you: GuessesPerLetter
    model: GuessesPerLetter


class LettersParams(GameParams, frozen=True):
    length: Annotated[int, Meta(ge=SHORTEST, le=LONGEST)] = 25
    context: Annotated[int, Meta(ge=0, le=MOST_CONTEXT)] = 4
    lead_in: bool = True
    guesses: Annotated[str, Meta(max_length=_MOST_LETTERS * MOST_KEYS)] = ""
    scores: Annotated[tuple[Score, ...], Meta(max_length=MOST_ROUNDS)] = ()


@dataclass(frozen=True, eq=False)
class Record:
    """One player's letters over all the rounds: how many took 1, 2, 3, … guesses."""

    counts: Ints
    bounds: Bounds | None


@dataclass(frozen=True, eq=False)
class LetterGame:
    params: LettersParams
    symbols: Symbols
    passage: Passage
    progress: Progress
    model: ModelPlay

    @property
    def place(self) -> int:
        return len(self.progress.tries)

    @property
    def is_over(self) -> bool:
        return self.place == len(self.passage.text)

    @property
    def score(self) -> Score:
        """Of the letters found so far in this round."""
        return Score(tuple(map(len, self.progress.tries)), tuple(map(len, self.model.tries[: self.place])))

    @property
    def finished_scores(self) -> tuple[Score, ...]:
        return self.params.scores + (self.score,) * self.is_over

    def records(self) -> tuple[Record, Record]:
        """Yours, and the model's."""
        scores = (*self.params.scores, self.score)
        you = guess_counts([guesses for score in scores for guesses in score.you])
        model = guess_counts([guesses for score in scores for guesses in score.model])
        return _record(you), _record(model)


class LettersModel(GameModel[LettersParams, LetterGame]):
    defaults = LettersParams()
    play_fields = ("guesses", "scores")
    examples = (
        Example("You against a 5-gram model", LettersParams(), _TOM),
        Example("An easy rival: letter frequencies", LettersParams(context=0), _TOM),
        Example("A rival that sees one letter", LettersParams(context=1), _TOM),
        Example("Starting from nothing", LettersParams(lead_in=False), _TOM),
        Example("A long passage, for steadier bounds", LettersParams(length=70), _TOM),
        Example(
            "Chinese, from a choice of characters", LettersParams(length=10), sample_source("yuan-drama")
        ),
    )

    def compute(self, params: LettersParams, context: Context) -> LetterGame:
        symbols = cached_symbols(context, context.corpus)
        params = self._dealt(params, symbols)
        passage = _passage(symbols, params.length, params.seed, params.round, params.lead_in)
        rival = _model_play(passage, params.context + 1)
        return LetterGame(params, symbols, passage, replay(passage, params.guesses), rival)

    def guess(self, typed: str) -> None:
        for letter in unicodedata.normalize("NFC", typed).lower():
            game = self._game()
            if not game or game.is_over:
                return
            if letter in game.progress.misses:
                self.refuse(f"You have tried “{visible(letter)}” here already.")
            elif letter not in game.passage.choices[game.place]:
                self.refuse(f"“{visible(letter)}” is not on the keys below, so it cannot come next.")
            else:
                self._add(game, letter)

    def give_up_letter(self) -> None:
        if (game := self._game()) and not game.is_over:
            self._add(game, guesses_by_frequency(game.passage, game.progress))

    def next_round(self) -> None:
        """An unfinished round is not scored."""
        if game := self._game():
            scores = game.finished_scores[-MOST_ROUNDS:]
            self.play(game.params, round=game.params.round + 1, guesses="", scores=scores)

    def _add(self, game: LetterGame, letters: str) -> None:
        self.play(game.params, guesses="".join(game.progress.tries) + game.progress.misses + letters)

    def _dealt(self, params: LettersParams, symbols: Symbols) -> LettersParams:
        return self.dealt(params, params.length, len(symbols.text), symbols.text[:200])

    def _game(self) -> LetterGame | None:
        """The game as it stands, even if the last guess has not been drawn yet."""
        if not (shown := self.result):
            return None
        params = self._dealt(self.params, shown.symbols)
        if any(getattr(params, field) != getattr(shown.params, field) for field in ("deal", "seed", "round")):
            return None
        return LetterGame(
            params, shown.symbols, shown.passage, replay(shown.passage, params.guesses), shown.model
        )


# Each guess needs these again, and only the present round's.
_passage = lru_cache(maxsize=1)(hide_passage)
_model_play = lru_cache(maxsize=1)(model_play)


def _record(counts: Ints) -> Record:
    return Record(counts, shannon_bounds(counts) if counts.sum() >= SHORTEST else None)


def banner(game: LetterGame) -> tuple[str, str]:
    """The line across the board, and its colour role."""
    you, model = sum(game.score.you), sum(game.score.model)
    if game.is_over and you == model:
        return f"A draw: {you} guesses each.", "data"
    if game.is_over:
        winner = "You win!" if you < model else "The model wins."
        return (
            f"{winner} {min(you, model)} guesses against {max(you, model)}.",
            "good" if you < model else "bad",
        )
    if game.progress.misses:
        return f"Not “{visible(game.progress.misses[-1])}”. Try again.", "ink"
    if not game.place:
        return "What comes next? Type a letter, or click one.", "ink"
    yours, its = game.progress.tries[-1], game.model.tries[game.place - 1]
    mine = "first time" if len(yours) == 1 else f"in {len(yours)}"
    rival = (
        "got it first time"
        if len(its) == 1
        else f"tried {' '.join(visible(its[:-1][:6]))}{' …' * (len(its) > 7)} first"
    )
    return f"“{visible(yours[-1])}” {mine}! The model {rival}.", "good" if len(yours) < len(its) else "ink"


def reading(game: LetterGame) -> str:
    yours = game.records()[0]
    if not yours.bounds:
        return (
            "Guess until you have the letter, then go on to the next; a space counts as one. "
            "The model learnt from the rest of the corpus, and never saw this passage."
        )
    letters = int(yours.counts.sum())
    first = (
        f"You got {display.count(yours.counts[0])} of {display.plural(letters, 'letter')} at the first guess"
    )
    lower, upper = display.fixed(yours.bounds.lower), display.fixed(yours.bounds.upper)
    if game.passage.is_multiple_choice:
        return f"{first}: at most {upper} bits a letter, given a few choices. The text itself is harder."
    people = f" Shannon's readers of English gave {SHANNONS_PEOPLE.lower} to {SHANNONS_PEOPLE.upper}."
    rough = " So few letters are a rough guide." * (letters < 100)
    span = f"at most {upper} bits a letter, and at least {lower} if nobody could guess better"
    return f"{first}: the entropy is {span}.{people}{rough}"

"""The lines in which a word or phrase occurs."""

from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta

from nlplab_gui.core import display
from nlplab_gui.core.arrays import Ints
from nlplab_gui.core.corpus.corpus import Corpus
from nlplab_gui.core.corpus.passages import Passage, passage_at
from nlplab_gui.core.corpus.searching import LineOrder, dispersion, find_phrase, sort_by_context
from nlplab_gui.core.corpus.sources import sample_source
from nlplab_gui.models.view_model import Context, Example, Params, ViewModel

_TOM = sample_source("tom-sawyer")
_STRIP_PARTS = 400


class ConcordanceParams(Params, frozen=True):
    query: Annotated[str, Meta(max_length=1000)] = ""
    order: LineOrder = "position"
    line: Annotated[int, Meta(ge=0)] = 0


@dataclass(frozen=True)
class Concordance:
    corpus: Corpus
    query: str
    starts: Ints
    length: int
    strip: Ints
    line: int
    passage: Passage | None
    reading: str

    @property
    def per_million(self) -> float:
        return 1e6 * len(self.starts) / self.corpus.token_count


class ConcordanceModel(ViewModel[ConcordanceParams, Concordance]):
    defaults = ConcordanceParams()
    examples = (
        Example("Where is the cave?", ConcordanceParams("cave"), _TOM),
        Example("What follows “Aunt Polly”?", ConcordanceParams("aunt polly", "right"), _TOM),
        Example("Any ending: whitewash*", ConcordanceParams("whitewash*"), _TOM),
        Example("Any word: as * as", ConcordanceParams("as * as"), _TOM),
        Example("Sentences that begin “Tom”", ConcordanceParams("<s> tom", "right"), _TOM),
        Example("A Chinese word", ConcordanceParams("春风", "left"), sample_source("yuan-drama")),
    )

    def compute(self, params: ConcordanceParams, context: Context) -> Concordance:
        corpus = context.corpus
        # With nothing typed, a word from just below the function words makes a fair example in any corpus.
        query = params.query.strip() or corpus.vocabulary[min(corpus.type_count // 20, 150)]
        found, length = find_phrase(corpus, query)
        starts = found
        if params.order != "position":
            key = ("concordance", corpus, query, params.order)
            starts = context.cached(key, lambda: sort_by_context(corpus, found, length, params.order))
        line = min(params.line, len(starts) - 1)
        passage = passage_at(corpus, int(starts[line]), lead=20) if len(starts) else None
        strip = dispersion(corpus, found, _STRIP_PARTS)
        return Concordance(
            corpus, query, starts, length, strip, line, passage, _reading(corpus, query, found)
        )

    def select_near(self, share: float) -> None:
        """Select the line nearest to a place in the corpus, given as a share of its length."""
        if (result := self.fresh_result) and len(result.starts):
            self.update(line=int(abs(result.starts - share * result.corpus.token_count).argmin()))


def _reading(corpus: Corpus, query: str, found: Ints) -> str:
    if not len(found):
        return f"“{query}” is in no sentence of this corpus, counted as {corpus.rules.describe()}."
    occurs = f"“{query}” occurs {display.plural(len(found), 'time')}"
    tenths = dispersion(corpus, found, 10)
    if len(found) < 10:
        return f"{occurs}."
    busiest = display.percent(tenths.max() / len(found), 0)
    return (
        f"{occurs}. The busiest tenth of the corpus holds {busiest} of them; "
        "an even spread would give it 10%."
    )

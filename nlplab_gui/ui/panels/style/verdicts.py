"""Who wrote it: three methods side by side."""

import numpy as np
from PySide6.QtWidgets import QLayout

from nlplab_gui.core import display
from nlplab_gui.core.sheets import Column
from nlplab_gui.core.style.methods import PENALTY
from nlplab_gui.models.style.collection import Study
from nlplab_gui.models.style.verdicts import Verdicts, VerdictsModel
from nlplab_gui.ui import theme
from nlplab_gui.ui.panels.style.style_view import StyleView
from nlplab_gui.ui.plot.plot import Axis, Plot
from nlplab_gui.ui.widgets.basics import column, row
from nlplab_gui.ui.widgets.table import Table

_TITLES = ("Burrows' Delta", "Unigram model", "Logistic regression")
_SCORES = ("Delta: least wins", "extra bits: least wins", "probability")
_FORMATS = (display.fixed, lambda bits: display.significant(bits, 2), lambda share: display.percent(share, 0))
_EVIDENCE = ("deviations", "bits", "bits")
_MOST_AUTHORS = 4
_WORDS_FOR, _WORDS_AGAINST = 6, 2


class VerdictsView(StyleView[VerdictsModel]):
    model_class = VerdictsModel

    def build_finding(self) -> QLayout:
        self.table = Table("Verdicts")
        self.table.selected.connect(lambda at: self.model.update(text=self.table.columns()[0].values[at]))
        self.progress = Plot("The optimiser's progress")
        self.scores = [Plot(f"{title}: authors") for title in _TITLES]
        self.deciders = [Plot(f"{title}: deciding words") for title in _TITLES]
        methods = [
            column((top, 2), (bottom, 3)) for top, bottom in zip(self.scores, self.deciders, strict=True)
        ]
        return row(
            (column((self.table, 2), (self.progress, 1)), 16), *((each, 10) for each in methods), spacing=6
        )

    def show_finding(self, study: Study, result: Verdicts) -> None:
        verdict, names = result.chosen, study.authors.names
        self.show_words(result.jury.words)
        self._show_table(study, result)
        for method in range(len(_TITLES)):
            self._show_scores(method, result)
            self._show_deciders(method, result)
        losses = result.jury.logistic.losses
        with self.progress.drawing(
            Axis("iteration", whole_numbers=True), Axis("loss, bits", low=0), "Logistic regression learning"
        ):
            self.progress.line(
                np.arange(len(losses)),
                losses,
                "alternative",
                hover=lambda at: f"{display.fixed(losses[at], 4)} bits",
            )
        delta, unigram, logistic = (names[vote][:24] for vote in verdict.votes)
        doubt = "?" * bool(result.doubts[result.row])
        self.set_headlines(
            (
                names[verdict.author][:24] + doubt,
                study.names[verdict.text][-40:],
                theme.series_role(verdict.author),
            ),
            (f"{delta} by {display.significant(verdict.margins[0], 2)}", "Delta"),
            (f"{unigram} by {display.significant(verdict.margins[1], 2)} bits", "unigram model (generative)"),
            (f"{logistic} {display.percent(verdict.scores[2].max(), 0)}", "logistic (discriminative)"),
        )
        self.set_reading(result.reading)
        self._show_formula(result)

    def _show_table(self, study: Study, result: Verdicts) -> None:
        verdicts, names = result.verdicts, study.authors.names
        marks = ["?" * bool(doubts) for doubts in result.doubts]
        self.table.set_columns(
            [
                Column("Unknown", [study.names[verdict.text] for verdict in verdicts], stretch=True),
                Column(
                    "Verdict",
                    [names[verdict.author] + mark for verdict, mark in zip(verdicts, marks, strict=True)],
                    roles=[theme.series_role(verdict.author) for verdict in verdicts],
                ),
                Column("Votes", [verdict.support for verdict in verdicts], display.count),
            ]
        )
        self.table.select(result.row)

    def _show_scores(self, method: int, result: Verdicts) -> None:
        verdict, plot = result.chosen, self.scores[method]
        authors = np.sort(np.argsort(verdict.costs[method], kind="stable")[:_MOST_AUTHORS])
        scores = verdict.scores[method, authors]
        across = Axis(_SCORES[method], low=0, high=scores.max() or 1, hidden=True)
        names = [result.jury.authors.names[author] for author in authors]
        with plot.drawing(across, Axis(categories=names, reverse=True, hidden=True), _TITLES[method]):
            roles = [theme.series_role(author) for author in authors]
            plot.bars(np.arange(len(authors)), scores, roles, horizontal=True, opacity=0.4, width=0.85)
            for place, (author, name, score) in enumerate(zip(authors, names, scores, strict=True)):
                wins = bool(author == verdict.votes[method])
                plot.text(
                    0, place, f"{name[:14]}  {_FORMATS[method](score)}{'  ✓' * wins}", side="right", bold=wins
                )

    def _show_deciders(self, method: int, result: Verdicts) -> None:
        verdict, plot, jury = result.chosen, self.deciders[method], result.jury
        ranked = np.argsort(-result.evidence[method], kind="stable")
        shown = np.append(ranked[:_WORDS_FOR], ranked[_WORDS_FOR:][-_WORDS_AGAINST:])
        words, evidence = [jury.words.words[index] for index in shown], result.evidence[method, shown]
        low, high = min(evidence.min(), 0), max(evidence.max(), 0)
        decimals = int(high - low < 200) + int(high - low < 2)
        title = f"Words for {jury.authors.names[verdict.author]}"
        across = Axis(_EVIDENCE[method], low=low, high=high + 0.6 * (high - low) or 1, hidden=True)
        with plot.drawing(across, Axis(categories=words, reverse=True), title):
            plot.bars(
                np.arange(len(words)),
                evidence,
                [theme.series_role(verdict.author if value > 0 else verdict.rival) for value in evidence],
                horizontal=True,
                hover=lambda at: _rates(result, shown[at]),
                words=lambda at: [words[at]],
                click=lambda at: self.show_lines([words[at]]),
            )
            for place, value in enumerate(evidence.tolist()):
                plot.text(max(value, 0), place, display.fixed(value, decimals), "muted", "right")

    def _show_formula(self, result: Verdicts) -> None:
        verdict, size = result.chosen, len(result.jury.words.words)
        delta, bits, _ = verdict.costs[:, verdict.author]
        self.set_formula(
            rf"\Delta = \frac{{1}}{{{size}}} \sum_w |z_w(\text{{text}}) - z_w(\text{{author}})|"
            rf" = {display.fixed(delta, 3)}"
            rf"\qquad P(w \mid \text{{author}}) = \frac{{c_w + 1}}{{N + {size + 1}}}",
            text=f"The author's unigram model spends {display.count(bits)} bits on this text. "
            f"Logistic regression learns P(author | rates) directly, with a penalty λ = {PENALTY}.",
        )


def _rates(result: Verdicts, word: int) -> str:
    jury, verdict = result.jury, result.chosen
    rates = [("this text", jury.text_counts[verdict.text, word] / verdict.size)]
    for author in (verdict.author, verdict.rival):
        rates.append((jury.authors.names[author], jury.delta.author_rates[author, word]))
    lines = [f"{name}: {display.fixed(1000 * rate, 1)}" for name, rate in rates]
    return "\n".join([f"“{jury.words.words[word]}” in 1,000", *lines])

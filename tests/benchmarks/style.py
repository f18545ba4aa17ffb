"""Style's speed, and its held-out accuracy on the Federalist and on any folders named as arguments."""

import sys
from collections import Counter

import numpy as np

from nlplab_gui import core as nlp
from nlplab_gui.core.style.attribution import Jury
from nlplab_gui.core.style.authors import authorship_from_labels
from nlplab_gui.core.style.counts import count_words
from nlplab_gui.core.style.text_map import Mapper
from nlplab_gui.core.style.validation import cross_validate
from tests.benchmarks.timing import best_of, print_row

SETTINGS = [
    ("function", 50),
    ("function", 100),
    ("function", 200),
    ("all", 100),
    ("all", 200),
    ("content", 100),
]


def study(corpus):
    counts = count_words([corpus])
    return counts, authorship_from_labels([document.label for document in corpus.documents], counts.sizes)


def print_speed(counts, authors):
    mapper = Mapper(counts, authors, "all")
    print_row("Federalist: judge the unknown papers", best_of(lambda: Jury(counts, authors).judge_unknown()))
    print_row("Federalist: map of 1,000 words", best_of(lambda: mapper.draw(1000)))
    print_row("Federalist: hold out each paper", best_of(lambda: cross_validate(counts, authors)))


def print_accuracy(studies):
    for kind, most in SETTINGS:
        runs = [cross_validate(counts, authors, kind, most) for counts, authors in studies]
        cells = [f"{run.right[-1]}/{len(run.truth)}" for run in runs]
        means = 100 * np.mean([run.right / len(run.truth) for run in runs], axis=0)
        print(f"{most} {kind} words: {' '.join(cells)}")
        print(f"    by method: Federalist {runs[0].right}, mean % {means.round(1)}")


def main(folders=()):
    federalist = nlp.sample_corpus("federalist")
    counts, authors = study(federalist)
    print_speed(counts, authors)
    print_accuracy([(counts, authors), *(study(nlp.load_corpus(folder)) for folder in folders)])
    verdicts = Jury(counts, authors).judge_unknown()
    disputed = [verdict for verdict in verdicts if federalist.documents[verdict.text].label == "Disputed"]
    votes = np.array([[*verdict.votes, verdict.author] for verdict in disputed])
    print(
        "Disputed papers by method:", [dict(Counter(authors.names[a] for a in column)) for column in votes.T]
    )


if __name__ == "__main__":
    main(sys.argv[1:])

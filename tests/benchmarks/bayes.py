"""The Bayes tab's sliders, and the Beta beside scipy's: `python -m tests.benchmarks.bayes`."""

from nlplab_gui import core as nlp
from tests.benchmarks.sliders import time_sliders
from tests.benchmarks.timing import best_of, print_row


def main():
    from scipy import stats

    print_row(
        "1,000 posteriors with their 95% intervals",
        best_of(lambda: [nlp.Beta(2, 8).update(arghs, 3).interval(0.95) for arghs in range(1000)]),
        best_of(lambda: [stats.beta.interval(0.95, 2 + arghs, 11) for arghs in range(1000)]),
        "scipy.stats",
    )
    time_sliders("bayes")


if __name__ == "__main__":
    main()

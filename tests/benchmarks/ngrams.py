"""N-gram training and scoring beside KenLM, whose `lmplz` must be on PATH and `kenlm` importable."""

import importlib.util
import multiprocessing
import shutil
import subprocess
import sys
import time
from contextlib import suppress

import numpy as np
import psutil

from nlplab_gui import core as nlp
from nlplab_gui.core.ngrams.training import smooth
from tests.benchmarks.timing import best_of, large_text, print_row, scratch_folder

TRAIN = """
import sys
from nlplab_gui import core as nlp
nlp.train(nlp.load_corpus(sys.argv[1], pretokenized=True), {})
"""


def write_tokenised(path):
    corpus = nlp.load_corpus(large_text())
    words = np.array(corpus.vocabulary, dtype=object)[corpus.ids]
    lines = (" ".join(sentence) + "\n" for sentence in np.split(words, corpus.sentence_starts[1:-1]))
    path.write_text("".join(lines), encoding="utf-8", newline="\n")


def tokenised_text():
    path = scratch_folder() / "tokenised.txt"
    if not path.exists():
        writer = multiprocessing.get_context("spawn").Process(target=write_tokenised, args=(path,))
        writer.start()
        writer.join()
    return path


def run(command):
    """Seconds, and peak memory in MB as sampled every 10 ms."""
    start, peak = time.perf_counter(), 0
    process = psutil.Popen(list(map(str, command)), stderr=subprocess.DEVNULL)
    while process.poll() is None:
        with suppress(psutil.Error):
            peak = max(peak, process.memory_info().rss)
        time.sleep(0.01)
    assert process.returncode == 0, command
    return time.perf_counter() - start, peak / 1e6


def lmplz(text, order, arpa="/dev/null"):
    return run(["lmplz", "-o", order, "-S", "2G", "--text", text, "--arpa", arpa])


def time_training(text, order):
    ours = best_of(lambda: nlp.train(nlp.load_corpus(text, pretokenized=True), order))
    whole, memory = min(run([sys.executable, "-c", TRAIN.format(order), text]) for _ in range(2))
    peer, peer_memory = min(lmplz(text, order) for _ in range(2)) if shutil.which("lmplz") else (None, None)
    print_row(f"File to a Kneser-Ney model of order {order}", ours, peer, "lmplz")
    print_row("  in a new process, with Python's start and imports", whole, peer, "lmplz")
    print(f"  peak memory {memory:,.0f} MB" + (f", {memory / peer_memory:.2f} times lmplz's" if peer else ""))


def time_perplexity(text, corpus, model):
    ours = best_of(lambda: model.perplexity(corpus))
    if not (shutil.which("lmplz") and importlib.util.find_spec("kenlm")):
        print_row("Perplexity of the corpus", ours)
        return
    import kenlm

    quiet, arpa = kenlm.Config(), scratch_folder() / "trigram.arpa"
    quiet.show_progress, quiet.arpa_complain = False, kenlm.ARPALoadComplain.NONE
    lines = text.read_text(encoding="utf-8").split("\n")[:-1]

    def perplexity(peer):
        return 10 ** (-sum(map(peer.score, lines)) / (corpus.token_count + len(lines)))

    lmplz(text, 3, arpa)
    peer = kenlm.Model(str(arpa), quiet)
    print_row("Perplexity of the corpus", ours, best_of(lambda: perplexity(peer)), "kenlm")
    print(f"  ours {model.perplexity(corpus):.5f}, KenLM's {perplexity(peer):.5f}")
    print_row("Save the trigram as ARPA", best_of(lambda: model.save_arpa(arpa), 1))
    print(f"  KenLM gets {perplexity(kenlm.Model(str(arpa), quiet)):.5f} from that file")
    opening = best_of(lambda: kenlm.Model(str(arpa), quiet), 1)
    print_row("Open it", best_of(lambda: nlp.load_arpa(arpa), 1), opening, "kenlm")
    arpa.unlink()


def main():
    if not shutil.which("lmplz"):
        print("lmplz is not on PATH, so KenLM is left out. Build it from the source package of kenlm.")
    elif not importlib.util.find_spec("kenlm"):
        print("The kenlm module is not installed, so scoring has no peer.")
    text = tokenised_text()
    for order in (3, 5):
        time_training(text, order)
    corpus = nlp.load_corpus(text, pretokenized=True)
    model = nlp.train(corpus, 3)
    time_perplexity(text, corpus, model)
    sentences = iter(f"a small bird of the family {number}" for number in range(100))
    print_row("Score a new sentence", best_of(lambda: model.score(next(sentences)), 20))
    print_row(
        "Change k and score again", best_of(lambda: smooth(model.trie, "add-k", k=0.1).score("a bird"), 20)
    )


if __name__ == "__main__":
    main()

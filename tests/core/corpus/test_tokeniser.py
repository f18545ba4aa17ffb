import random
import re
import subprocess
import sys
import textwrap
import unicodedata
from collections import Counter

import pytest

from nlplab_gui import core as nlp
from nlplab_gui.core import progress
from nlplab_gui.core.corpus import scanning
from nlplab_gui.core.corpus.building import build_corpus
from nlplab_gui.core.corpus.documents import RawDocument
from nlplab_gui.core.corpus.rules import Rules


def sentences(text, **rules):
    corpus = nlp.corpus_from_text(text, **rules)
    return " | ".join(" ".join(corpus.sentence(index)) for index in range(corpus.sentence_count))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("don't don’t 'tis boys'", "don't don't tis boys"),
        ("said--and said—and _very_ good-natured", "said and said and very good natured"),
        ("हिंदी किताब كَتَبَ λόγος ΛΌΓΟΣ", "हिंदी किताब كَتَبَ λόγος λόγος"),
        (unicodedata.normalize("NFD", "café") + " café İzmir izmir", "café café izmir izmir"),
        ("gar\u00adden no\u00a0break", "garden no break"),
        ('Mr. Jones paid $3.50. "Why?" she asked.', "mr jones paid 3.50 | why she asked"),
        (
            '"Go." He went. So did I. J. Doe stayed, e.g. here',
            "go | he went | so did i | j doe stayed e.g here",
        ),
        (
            "It cost 1,000, or 2,50. see notes.txt . well... maybe",
            "it cost 1,000 or 2 50 | see notes txt | well maybe",
        ),
        ("«Почему?» спросила она. Он ушёл.", "почему спросила она | он ушёл"),
        ("好。对！是？行．走", "好 | 对 | 是 | 行 | 走"),
        ("我们 喜欢 图书馆，你 呢？", "我们 喜欢 图书馆 你 呢"),
        ("我们喜欢 图书馆 里 的 T恤", "我们喜欢 图书馆 里 的 t恤"),
        ("我们喜欢图\n书馆。", "我们 喜欢 图书馆"),
        ("我们喜欢图 \n  书馆。", "我们 喜欢 图书馆"),
        (
            "See No. 5 on p. 12 of Doe et al. (2019). No. Oh! my dear",
            "see no 5 on p 12 of doe et al 2019 | no | oh my dear",
        ),
        ("1. Buy milk\n2. Call home\n3. Sleep", "1 buy milk | 2 call home | 3 sleep"),
        ("any thai food?\nshow me more\nthanks!", "any thai food | show me more | thanks"),
        ("我們喜歡圖書館。", "我們 喜歡 圖書館"),
        ("𠮷，〇，有３６０个café的", "𠮷 〇 有 ３６０ 个 café 的"),
        ("use <s> for strike <unk> here", "use s for strike unk here"),
        ("red fox runs\r\nred hen sits\rold fox sits", "red fox runs | red hen sits | old fox sits"),
        ("A title\n\nThe red\nfox runs. It\nsits.", "a title | the red fox runs | it sits"),
    ],
)
def test_default_rules(text, expected):
    assert sentences(text) == expected


@pytest.mark.parametrize(
    ("rules", "expected"),
    [
        ({"keep_case": True}, "Dogs ran | Dog running"),
        ({"punctuation": True}, "dogs ran . | dog , running !"),
        ({"stem": True}, "dog ran | dog run"),
        ({"unit": "character"}, "d o g s r a n | d o g r u n n i n g"),
        ({"sentences": "lines"}, "dogs ran dog | running"),
        ({"sentences": "both"}, "dogs ran | dog | running"),
        ({"pretokenized": True}, "Dogs ran. Dog, | running!"),
    ],
)
def test_each_rule(rules, expected):
    assert sentences("Dogs ran. Dog,\nrunning!", **rules) == expected


def test_a_stem_lists_its_forms_commonest_first():
    corpus = nlp.corpus_from_text("runs running running cat", stem=True)
    assert (corpus.frequencies(), list(corpus.forms)) == ({"run": 3, "cat": 1}, ["running, runs", "cat"])


def test_segmented_chinese_by_character():
    assert nlp.corpus_from_text("我们 喜欢 图书馆，你 呢？", unit="character").token_count == 9


@pytest.mark.parametrize("text", ["", " \n", "... !"])
def test_nothing_to_count_is_refused(text):
    with pytest.raises(nlp.LabError, match="no words"):
        nlp.corpus_from_text(text)


def test_an_unknown_rule_is_refused():
    with pytest.raises(nlp.LabError, match="unit"):
        nlp.corpus_from_text("a", unit="syllable")


def random_prose(seed):
    """A text, and the sentences that it was made from."""
    rng = random.Random(seed)
    words = ["red", "fox", "don't", "café", "3.50", "λόγος", "whitewashing", "on"]
    made, paragraphs = [], []
    for _ in range(30):
        own = [rng.choices(words, k=rng.randint(1, 15)) for _ in range(rng.randint(1, 6))]
        made += own
        paragraphs.append(
            " ".join(rng.choice([" ", ", ", "-- "]).join(each) + rng.choice(".?!") for each in own)
        )
    return paragraphs, " | ".join(map(" ".join, made))


@pytest.mark.parametrize("seed", range(4))
def test_wrapping_and_batch_size_change_nothing(seed, monkeypatch):
    paragraphs, expected = random_prose(seed)
    assert sentences("\n".join(paragraphs)) == expected
    monkeypatch.setattr(scanning, "BATCH_BYTES", 700)
    for width in (40, 72):
        lines = [textwrap.fill(each, width) for each in paragraphs]
        assert sentences("\n\n".join(lines).replace("\n", "\r\n")) == expected
        assert sentences("\n\n".join(lines).replace("\n", "\n\n")) == expected


def test_a_long_line_with_no_spaces_is_cut_between_words(monkeypatch):
    assert nlp.corpus_from_text("我们喜欢图书馆" * 3000).frequencies() == {
        "我们": 3000,
        "喜欢": 3000,
        "图书馆": 3000,
    }
    monkeypatch.setattr(scanning, "BATCH_BYTES", 101)
    assert nlp.corpus_from_text("red,fox,runs," * 90).frequencies() == {"red": 90, "fox": 90, "runs": 90}


def test_counts_and_places_match_a_plain_regex(monkeypatch):
    monkeypatch.setattr(scanning, "BATCH_BYTES", 500)
    texts = ["\n\n".join(random_prose(seed)[0]).title() for seed in range(3)]
    corpus = build_corpus([RawDocument(str(n), text.encode()) for n, text in enumerate(texts)], Rules())
    written = [re.findall(r"3\.50|\w+(?:'\w+)?", text) for text in texts]
    everything = [word for words in written for word in words]
    assert corpus.frequencies() == Counter(map(str.lower, everything))
    assert list(corpus.counts) == sorted(corpus.counts, reverse=True)
    assert [corpus.original(at, at + 1) for at in range(corpus.token_count)] == everything
    assert corpus.document_starts.tolist() == [sum(map(len, written[:n])) for n in range(4)]


def test_words_that_differ_in_one_place_are_told_apart_at_every_length():
    rng = random.Random(0)
    words = ["".join(rng.choices("ab", [9, 1], k=rng.randint(1, 24))) for _ in range(20_000)]
    assert nlp.corpus_from_text(" ".join(words)).frequencies() == Counter(words)


def test_documents_keep_their_own_layout_and_may_be_empty():
    texts = ["one two\nthree", "!", "One\ntwo. Three.", "图书馆 里 的", "我们喜欢图书馆"]
    corpus = build_corpus([RawDocument("", text.encode()) for text in texts], Rules())
    found = [" ".join(corpus.sentence(index)) for index in range(corpus.sentence_count)]
    assert found == ["one two", "three", "one two", "three", "图书馆 里 的", "我们 喜欢 图书馆"]


def test_typed_text_follows_the_corpus_rules():
    corpus = nlp.corpus_from_text("x", stem=True)
    assert corpus.tokenise("Dogs run. Cats") == [["dog", "run"], ["cat"]]
    assert corpus.tokenise("") == []


def test_counting_can_be_cancelled(monkeypatch):
    def cancel_when_counting(_fraction, activity):
        if activity:
            raise progress.Cancelled

    monkeypatch.setattr(scanning, "BATCH_BYTES", 100)
    with progress.listening(cancel_when_counting), pytest.raises(progress.Cancelled):
        nlp.corpus_from_text("red fox " * 100)


def test_the_public_names_load_no_qt():
    code = (
        "import sys; from nlplab_gui import core; [getattr(core, name) for name in core.__all__]; "
        "print(*sys.modules)"
    )
    modules = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert "nlplab_gui.core.bayes.beta" in modules
    assert "PySide6" not in modules

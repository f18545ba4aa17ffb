import random

import pytest

from nlplab_gui import core as nlp
from nlplab_gui.core.corpus.passages import context_line, passage_at
from nlplab_gui.core.corpus.searching import dispersion, find_phrase, listed_types, sort_by_context

FOXES = nlp.corpus_from_text("Red fox runs. Red hen sits. Old fox sits.")


@pytest.mark.parametrize(
    ("query", "starts"),
    [
        ("fox", [1, 7]),
        ("RED Hen!", [3]),
        ("runs red", []),
        ("r*", [0, 2, 3]),
        ("red * sits", [3]),
        ("<s> red", [0, 3]),
        ("<s> fox", []),
        ("sits </s>", [5, 8]),
        ("</s>", [2, 5, 8]),
        ("yak", []),
        ("(.*", []),
        ("red " * 12, []),
    ],
)
def test_phrases(query, starts):
    assert find_phrase(FOXES, query)[0].tolist() == starts


def test_a_query_with_no_tokens_is_explained():
    with pytest.raises(nlp.LabError, match="no tokens"):
        find_phrase(FOXES, "?!")


@pytest.mark.parametrize(
    ("pattern", "order", "words"),
    [
        ("", "count", "fox red sits hen old runs"),
        ("E", "word", "hen red"),
        ("*s", "word", "runs sits"),
        (".", "word", ""),
    ],
)
def test_frequency_rows(pattern, order, words):
    assert [
        FOXES.vocabulary[index] for index in listed_types(FOXES, pattern, order, reverse=False)
    ] == words.split()


def test_a_filter_is_counted_like_the_corpus():
    corpus = nlp.corpus_from_text("İzmir painted the fence", stem=True)
    for typed, found in {"İzmir": "izmir", "Painting": "paint"}.items():
        assert listed_types(corpus, typed, "count", reverse=False).tolist() == [corpus.word_ids[found]]


def test_context_order_matches_sorting_the_words():
    words = random.Random(1).choices("abcde", k=500)
    corpus = nlp.corpus_from_text(" ".join(words))
    starts, length = find_phrase(corpus, "c")
    plain = [at for at, word in enumerate(words) if word == "c"]
    assert sort_by_context(corpus, starts, length, "right").tolist() == sorted(
        plain, key=lambda at: words[at + 1 : at + 4]
    )
    assert sort_by_context(corpus, starts, length, "left").tolist() == sorted(
        plain, key=lambda at: words[:at][::-1][:3]
    )
    assert dispersion(corpus, starts, 2).tolist() == [words[:250].count("c"), words[250:].count("c")]


def test_lines_and_pages_show_the_original():
    corpus = nlp.corpus_from_text("😀 𠮷 says “Café\nau lait”, twice. " * 400)
    assert context_line(corpus, 2, 2)[:2] == ("😀 𠮷 says “", "Café au")
    for position in (0, 1002, corpus.token_count - 1):
        page = passage_at(corpus, position, lead=20)
        at = position - page.first
        assert page.text[page.begins[at] : page.ends[at]] == corpus.original(position, position + 1)

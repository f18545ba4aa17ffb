import pytest

from nlplab_gui.core.errors import LabError
from nlplab_gui.core.information.symbols import symbols_of


@pytest.mark.parametrize(
    ("text", "stream"),
    [
        ('"Don\'t," said Tom.\n\n  3 times!', "don t said tom times"),
        ("Café noir, cafe\u0301 noir", "caf noir caf noir"),
        ("我 们 喜\n欢图书馆，你𠮷 呢？〇", "我们喜欢图书馆 你𠮷呢 〇"),
        ("Привет, МИР! ok", "привет мир ok"),
        ("हिंदी किताब।", "हिंदी किताब"),
    ],
)
def test_streams(text, stream):
    symbols = symbols_of(text)
    assert symbols.text == stream
    assert "".join(symbols.alphabet[index] for index in symbols.ids) == stream


def test_english_always_has_27_symbols_and_other_scripts_have_their_own():
    assert len(symbols_of("a").alphabet) == 27
    assert sorted(symbols_of("我们，我").alphabet) == sorted(" 我们")


def test_a_text_without_letters_is_refused():
    with pytest.raises(LabError, match="no letters"):
        symbols_of("12 + 3")

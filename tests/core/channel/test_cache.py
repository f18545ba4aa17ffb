import polars as pl
import pytest

from nlplab_gui.core.channel import cache


@pytest.fixture
def load(tmp_path, monkeypatch):
    monkeypatch.setenv("NLPLAB_HOME", str(tmp_path))

    monkeypatch.setattr(cache, "_recipe", cache._recipe.__wrapped__)

    def derive():
        load.builds += 1
        return pl.DataFrame({"word": ["猫", "cat"]})

    def load():
        assert cache.cached_table("words", derive)["word"].to_list() == ["猫", "cat"]
        return load.builds

    load.builds = 0
    return load


def test_a_table_is_derived_once(load):
    assert [load(), load()] == [1, 1]


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[:-9],
        lambda data: data.replace(b"cat", b"cot"),
        lambda data: b"x" * 999,
    ],
)
def test_a_damaged_table_is_rebuilt(load, tmp_path, damage):
    load()
    (path,) = (tmp_path / "cache").iterdir()
    path.write_bytes(damage(path.read_bytes()))
    assert [load(), load()] == [2, 2]


def test_a_new_dictionary_package_outdates_the_table(load, monkeypatch):
    load()
    monkeypatch.setattr(cache, "version", lambda _: "99")
    assert load() == 2


def test_changed_code_or_data_outdates_the_table(load, monkeypatch, tmp_path):
    monkeypatch.setattr(cache, "_FOLDERS", [tmp_path])
    (tmp_path / "words.py").write_text("SHARE = 1")
    assert [load(), load()] == [1, 1]
    (tmp_path / "words.py").write_text("SHARE = 2")
    assert load() == 2


def test_a_cache_that_cannot_be_written_only_costs_time(load, tmp_path):
    (tmp_path / "cache").write_text("a file in the way")
    assert [load(), load()] == [1, 2]

import gc
import weakref

import pytest

from tests.driving import settle, use_text


@pytest.mark.parametrize(
    ("content", "cause"), [(None, "could not find"), (b"", "empty"), (bytes(range(256)) * 9, "binary")]
)
def test_a_bad_file_is_named_and_changes_nothing(workspace, tmp_path, content, cause, qtbot):
    path, before = tmp_path / "essay.txt", (workspace.corpus, list(workspace.sources))
    if content is not None:
        path.write_bytes(content)
    with qtbot.waitSignal(workspace.failed) as failure:
        workspace.open_files([path])
    assert "essay.txt" in failure.args[0]
    assert cause in failure.args[0].lower()
    assert (workspace.corpus, workspace.sources, workspace.recent) == (*before, [])


def test_reopening_reads_the_file_afresh_and_recounting_does_not(workspace, tmp_path):
    path = tmp_path / "essay.txt"
    for text in ("one", "Two two"):
        path.write_text(text)
        workspace.open_files([path])
        settle(workspace)
    assert workspace.corpus.frequencies() == {"two": 2}
    path.unlink()
    workspace.revise(workspace.active.counted(keep_case=True))
    settle(workspace)
    assert workspace.corpus.frequencies() == {"Two": 1, "two": 1}
    assert [source.name for source in workspace.sources if source.paths] == ["essay (case kept)"]
    assert workspace.recent == [(str(path),)]


def test_names_stay_distinct(workspace):
    use_text(workspace, "one")
    use_text(workspace, "two")
    assert workspace.active.name == "Text 2"
    workspace.rename("Tom Sawyer")
    assert workspace.active.name == "Tom Sawyer 2"


def test_a_removed_corpus_is_freed_with_what_was_cached_for_it(workspace):
    use_text(workspace, "one two")
    removed = weakref.ref(workspace.corpus)
    workspace.cache.get(("counts", workspace.corpus), lambda: 1)
    workspace.remove_active()
    settle(workspace)
    gc.collect()
    assert (workspace.active.name, removed()) == ("Tom Sawyer", None)

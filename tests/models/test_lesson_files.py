import json
import random
import shutil
from pathlib import Path

import pytest

from nlplab_gui.core.corpus.sources import Source, file_source
from nlplab_gui.core.errors import LabError
from nlplab_gui.models.lessons.editor import LessonEditor
from nlplab_gui.models.lessons.files import read_lesson, write_lesson
from nlplab_gui.models.lessons.lesson import Lesson, Scene
from nlplab_gui.models.view_model import params_from, settings_of
from nlplab_gui.ui.registry import defaults_of

VERSION_1 = Path(__file__).parents[1] / "fixtures" / "lesson-version-1.json"


def holds(whole, part):
    if isinstance(part, dict):
        return all(key in whole and holds(whole[key], value) for key, value in part.items())
    if isinstance(part, list):
        return len(whole) == len(part) and all(map(holds, whole, part))
    return whole == part


def test_a_version_1_lesson_opens_whole():
    lesson, saved = read_lesson(VERSION_1, defaults_of), json.loads(VERSION_1.read_text("utf-8"))
    assert len(lesson.scenes) == len(saved["scenes"]) > 30
    for scene, fields in zip(lesson.scenes, saved["scenes"], strict=True):
        assert (scene.view, scene.title) == (fields["view"], fields["title"])
        assert holds(
            settings_of(params_from(scene.settings, defaults_of(scene.view))), fields.get("settings", {})
        )
    assert lesson.scenes[0].corpus.text == "red fox runs\n红楼梦"
    assert lesson.scenes[1].corpus.paths == (str(VERSION_1.parent / "texts" / "essay.txt"),)


def test_a_lesson_survives_being_sent_with_its_files(tmp_path):
    (tmp_path / "home/texts").mkdir(parents=True)
    essay, pasted = file_source([tmp_path / "home/texts/essay.txt"]), Source(name="Pasted", text="红楼 fox")
    scenes = [Scene(view="corpus.words", corpus=source) for source in (essay, pasted, pasted)]
    write_lesson(Lesson(scenes=tuple(scenes)), tmp_path / "home/lesson.json", defaults_of)
    text = (tmp_path / "home/lesson.json").read_text("utf-8")
    assert (text.count("红楼 fox"), '"texts/essay.txt"' in text) == (1, True)
    shutil.move(tmp_path / "home", tmp_path / "student")
    received = read_lesson(tmp_path / "student/lesson.json", defaults_of)
    assert [scene.corpus for scene in received.scenes] == [
        file_source([tmp_path / "student/texts/essay.txt"]),
        pasted,
        pasted,
    ]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_lesson_saved_again_by_an_editor_opens(tmp_path, encoding):
    (tmp_path / "lesson.json").write_text(VERSION_1.read_text("utf-8"), encoding, newline="\r\n")
    assert (
        read_lesson(tmp_path / "lesson.json", defaults_of).scenes[0]
        == read_lesson(VERSION_1, defaults_of).scenes[0]
    )


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda text: text[:900], "damaged"),
        (lambda text: text.replace('"version": 1', '"version": 2'), "newer"),
        (lambda text: text.replace("corpus.words", "corpus.birds"), "scene 1: there is no view"),
        (lambda text: text.replace('"order": "count"', '"order": 7'), "scene 1: a setting is not valid"),
        (lambda text: text.replace("texts/essay.txt", "//host/share/essay.txt"), "network address"),
        (lambda _: "[" * 100_000, "damaged"),
    ],
)
def test_a_damaged_or_newer_file_is_explained_and_never_overwritten(tmp_path, damage, message):
    path, content = tmp_path / "lesson.json", damage(VERSION_1.read_text("utf-8")).encode()
    path.write_bytes(content)
    with pytest.raises(LabError, match=message):
        read_lesson(path, defaults_of)
    with pytest.raises(LabError, match="not been overwritten"):
        write_lesson(Lesson(), path, defaults_of)
    assert path.read_bytes() == content


def test_mangled_lessons_fail_only_with_lab_error(tmp_path):
    rng, original, refused = random.Random(0), VERSION_1.read_bytes().splitlines(), 0
    odd = [
        b"null",
        b"-1",
        b"1e999",
        b"9" * 30,
        b'""',
        b'"\\ud800"',
        b'"\\u0000"',
        b"[]",
        b"[[1]]",
        b"{}",
        b"true",
        b"\xff",
    ]
    for _ in range(300):
        lines = list(original)
        at = rng.randrange(len(lines))
        name, colon, _ = lines[at].partition(b": ")
        lines[at] = (name + colon if colon else b"") + rng.choice(odd) + b"," * lines[at].endswith(b",")
        (tmp_path / "lesson.json").write_bytes(b"\n".join(lines))
        try:
            read_lesson(tmp_path / "lesson.json", defaults_of)
        except LabError:
            refused += 1
    assert 150 < refused < 300


def test_every_edit_can_be_undone_and_redone():
    editor = LessonEditor()

    def titles():
        return "".join(scene.title for scene in editor.lesson.scenes)

    for title in "abc":
        editor.add(Scene(view="corpus.words", title=title))
    editor.move_scene(0)
    editor.revise_scene(title="x")
    editor.revise_scene(title="xy")
    editor.delete_scene()
    seen = [titles()]
    while editor.can_undo:
        editor.undo()
        seen.append(titles())
    assert (seen, editor.is_edited) == (["ab", "xyab", "cab", "abc", "ab", "a", ""], False)
    editor.redo()
    assert (titles(), editor.is_edited) == ("a", True)

"""Stepping through the built-in lessons, with a second's look at each scene."""

from statistics import median

from PySide6.QtCore import QEventLoop, QTimer

from tests.benchmarks.windows import respond, started_window

from nlplab_gui.models.lessons.files import BUILT_IN  # isort: skip (after the platform is chosen)


def pause(milliseconds):
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


def main():
    with started_window() as window:
        player = window.player
        window.appearance.present(True)
        for name in BUILT_IN:
            opening, _ = respond(window, lambda name=name: player.open_built_in(name))
            waits = {}
            for index, scene in list(enumerate(player.editor.lesson.scenes))[1:]:
                pause(1000)
                waits[scene.title], _ = respond(window, lambda index=index: player.show_scene(index))
            slowest = max(waits, key=waits.get)
            print(
                f"{name}: opens in {opening * 1000:.0f} ms; {len(waits)} steps, "
                f"median {median(waits.values()) * 1000:.0f} ms, "
                f"slowest {waits[slowest] * 1000:.0f} ms ({slowest})"
            )


if __name__ == "__main__":
    main()

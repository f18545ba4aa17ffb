"""The slowest slider of every example of a tab, against a bare pyqtgraph redraw of the same size."""

from statistics import median

from PySide6.QtWidgets import QSlider

from tests.benchmarks.views import VIEWS, nudge
from tests.benchmarks.windows import bare_redraw, respond, started_window
from tests.driving import settle

STEPS = 7


def time_sliders(topic):
    with started_window() as window:
        bare = bare_redraw(window.stack.current.page.size())
        print(
            f"The slowest slider of each example, in bare redraws of {bare * 1000:.1f} ms. The target is 3."
        )
        for view_id in (view_id for view_id in VIEWS if view_id.startswith(topic)):
            view = window.stack.show_view(view_id)
            view.more_fold.set_open(True)
            for example in view.model.examples:
                if times := list(_slider_times(window, view, example)):
                    seconds, name = max(times)
                    print(f"{example.title:<52}{name:<26}{seconds / bare:>5.1f}{' !' * (seconds > 3 * bare)}")


def _slider_times(window, view, example):
    for slider in view.findChildren(QSlider):
        view.model.show_example(example)
        settle(window.workspace)
        if slider.isVisible():
            params, times, step = view.model.params, [], nudge(slider)
            for _ in range(STEPS):
                seconds, _ = respond(window, step)
                # A notch that rounds to the same value redraws nothing.
                times += [seconds] * (view.model.params != params)
                params = view.model.params
            yield median(times or [0]), slider.accessibleName()

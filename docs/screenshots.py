"""Takes the README's screenshots from the real window: `python docs/screenshots.py`."""

import sys
from pathlib import Path

DOCS = Path(__file__).parent
sys.path.insert(0, str(DOCS.parent))

from tests.benchmarks.windows import started_window  # noqa: E402
from tests.driving import settle  # noqa: E402

# The view, and whether it is shown in the dark theme.
SHOTS = {
    "zipf.ranks": False,
    "ngrams.score": False,
    "bayes.posterior": True,
    "guessing.strategies": False,
    "channel.pinyin": True,
}

with started_window() as window:
    (DOCS / "images").mkdir(exist_ok=True)
    for view_id, dark in SHOTS.items():
        if window.appearance.is_dark != dark:
            window.appearance.toggle_dark()
        window.stack.show_view(view_id)
        settle(window.workspace)
        window.grab().save(str(DOCS / "images" / f"{view_id.partition('.')[0]}.png"))

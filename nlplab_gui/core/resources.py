"""Where the bundled files are, and where the app keeps its own."""

import os
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).parents[1]
# A wheel carries them inside the package; a checkout keeps them beside it.
RESOURCES = (_PACKAGE.parent if (_PACKAGE.parent / "resources/corpora").is_dir() else _PACKAGE) / "resources"


def settings_folder() -> Path:
    """Where the app remembers things. `NLPLAB_HOME` moves it, and the cache with it."""
    return Path(os.environ.get("NLPLAB_HOME") or platformdirs.user_state_dir("nlplab", appauthor=False))


def cache_folder() -> Path:
    """Where things that can be derived again are kept."""
    home = os.environ.get("NLPLAB_HOME")
    return Path(home, "cache") if home else platformdirs.user_cache_path("nlplab", appauthor=False)


def log_path() -> Path:
    return settings_folder() / "nlplab.log"

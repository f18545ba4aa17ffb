"""Where the bundled files are."""

from pathlib import Path

_PACKAGE = Path(__file__).parents[1]
# A wheel carries them inside the package; a checkout keeps them beside it.
RESOURCES = (_PACKAGE.parent if (_PACKAGE.parent / "resources/corpora").is_dir() else _PACKAGE) / "resources"

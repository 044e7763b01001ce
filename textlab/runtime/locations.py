"""Where textlab's own files are."""

import os
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).resolve().parents[1]

# A wheel carries the app inside the package; a checkout has it beside the package.
APP_FOLDER = _PACKAGE / "_app" if (_PACKAGE / "_app").is_dir() else _PACKAGE.parent
ASSETS = APP_FOLDER / "assets"


def cache_folder() -> Path:
    """Holds what can be computed again from built-in data, and never a user's text."""
    return Path(os.environ.get("TEXTLAB_CACHE") or platformdirs.user_cache_path("textlab"))


def data_folder() -> Path:
    """Holds the corpora that `textlab fetch` downloads."""
    return Path(os.environ.get("TEXTLAB_DATA") or cache_folder())


def state_folder() -> Path:
    """Holds the join code, which must outlast a cleaning of the system's caches."""
    return Path(os.environ.get("TEXTLAB_CACHE") or platformdirs.user_state_path("textlab"))

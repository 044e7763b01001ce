"""Arrays that take long to compute, kept on disk. Only for built-in corpora: never a user's text.

The cache only saves time. A damaged file is computed again, and so is everything when the folder
cannot be written to.
"""

import hashlib
import zipfile
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path

import numpy as np

from textlab.runtime.arrays import Array
from textlab.runtime.locations import cache_folder
from textlab.storage import replacing


def cached_arrays(key: str, compute: Callable[[], Mapping[str, Array]]) -> dict[str, Array]:
    """What `compute` returns, read from disk if it has run before under this `key`.

    The key must name everything that the arrays depend on: the corpus, the model, the settings.
    """
    path = _path(key)
    # Damage shows as errors of many kinds; the archive's checksums catch a changed byte.
    with suppress(Exception), path.open("rb") as file, np.load(file, allow_pickle=False) as archive:
        return dict(archive)
    arrays = dict(compute())
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as scratch, scratch.open("wb") as stream:
            np.savez(stream, allow_pickle=False, **arrays)
    return arrays


def is_cached(key: str) -> bool:
    """Whether `cached_arrays` has a file for this key, and so should return at once."""
    return zipfile.is_zipfile(_path(key))


def _path(key: str) -> Path:
    return cache_folder() / "arrays" / f"{hashlib.sha256(key.encode()).hexdigest()[:32]}.npz"

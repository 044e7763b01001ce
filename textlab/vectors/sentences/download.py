"""Where the sentence model's files are, and how they get there.

They are kept in Hugging Face's own cache, so other programs share them. A folder named by
`TEXTLAB_SENTENCE_MODEL` takes the place of the hub, and then nothing is ever downloaded.
"""

import hashlib
import io
import os
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from textlab.errors import TextlabError
from textlab.i18n import _
from textlab.runtime.threads import Progress, silent

REPOSITORY = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
REVISION = "e8f8c211226b894fcb81acc59f3b34ba3efd5f42"
TOKENIZER, WEIGHTS = "tokenizer.json", "model.safetensors"
SHA256 = {
    TOKENIZER: "2c3387be76557bd40970cec13153b3bbf80407865484b209e655e5e4729076b8",
    WEIGHTS: "eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b",
}
MEGABYTES = 480
"""The size of the download."""
FOLDER_VARIABLE = "TEXTLAB_SENTENCE_MODEL"

Folder = str | os.PathLike[str] | None


def is_available(folder: Folder = None) -> bool:
    """Whether the model can be used without a download. Contacts no host."""
    place = _chosen(folder) or _snapshot()
    return all((place / name).is_file() for name in SHA256)


def locate(folder: Folder = None) -> Path:
    """The folder that holds the model's files. If there is none, they are downloaded first."""
    if is_available(folder):
        return _chosen(folder) or _snapshot()
    if chosen := _chosen(folder):
        raise TextlabError(
            _(
                "{folder} must hold {files} from {model}.",
                folder=chosen,
                files=", ".join(SHA256),
                model=REPOSITORY,
            )
        )
    return fetch()


def fetch(progress: Progress = silent) -> Path:
    """Download the files that are missing or damaged, and return their folder.

    A file gets its name only once it is whole, so an interruption leaves no half model.
    """
    if _chosen(None):
        return locate()
    for name in SHA256:
        if not _is_intact(name):
            _download(name, progress)
        _delete_partial_downloads(name)
    progress(1)
    return _snapshot()


def _chosen(folder: Folder) -> Path | None:
    chosen = folder or os.environ.get(FOLDER_VARIABLE)
    return Path(chosen).expanduser() if chosen else None


def _snapshot() -> Path:
    from huggingface_hub import constants

    return _snapshot_in(constants.HF_HUB_CACHE)


@cache
def _snapshot_in(hub_cache: str) -> Path:
    """The pinned revision's folder, in the documented layout of the hub's cache."""
    return Path(hub_cache, f"models--{REPOSITORY.replace('/', '--')}", "snapshots", REVISION)


def _is_intact(name: str) -> bool:
    path = _snapshot() / name
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest() == SHA256[name]


def _delete_partial_downloads(name: str) -> None:
    """A download that is killed leaves its part behind, and the hub never resumes it."""
    for part in (_snapshot().parents[1] / "blobs").glob(f"{SHA256[name]}*.incomplete"):
        with suppress(OSError):
            part.unlink()


def _download(name: str, progress: Progress) -> None:
    from huggingface_hub import get_hf_file_metadata, hf_hub_download, hf_hub_url
    from huggingface_hub.utils.tqdm import tqdm

    path, failures = _snapshot() / name, []

    class Meter(tqdm):
        """Draws nothing, and passes the count on."""

        def __init__(self, **options: Any) -> None:
            options |= {"disable": False, "file": io.StringIO()}
            super().__init__(**options)  # type: ignore[no-untyped-call]

        def update(self, n: float | None = 1) -> None:
            super().update(n)
            try:
                progress(min(1, self.n / (MEGABYTES * 1e6)) if name == WEIGHTS else 0)
            except Exception as error:  # Such as a cancellation, which is no failed download.
                failures.append(error)
                raise

    try:
        # Without a network this fails at once, where the download would retry for 23 seconds.
        get_hf_file_metadata(hf_hub_url(REPOSITORY, name, revision=REVISION), False, timeout=20)
        hf_hub_download(
            REPOSITORY,
            name,
            revision=REVISION,
            token=False,
            force_download=path.exists(),
            tqdm_class=None if progress is silent else Meter,
        )
    except Exception as error:  # The hub's transports share no base class.
        if failures:
            raise failures[0] from None
        reason = " ".join(str(error.__cause__ or error).split())
        message = _("Could not download the sentence model: {reason}", reason=reason)
        raise TextlabError(message) from error
    if not _is_intact(name):
        path.resolve().unlink()
        path.unlink(missing_ok=True)
        raise TextlabError(_("The download does not match its hash, so it was deleted. Try again."))

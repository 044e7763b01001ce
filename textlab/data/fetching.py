"""Downloading the corpora that are too large to ship."""

import re
import tarfile
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd
import pooch

from textlab.data.corpora import download_path
from textlab.errors import TextlabError, choose
from textlab.i18n import _
from textlab.runtime.threads import Progress, silent, stage
from textlab.storage import replacing

IMDB_URL = "https://ai.stanford.edu/~amaas/data/sentiment/aclImdb_v1.tar.gz"
IMDB_SHA256 = "c40f74a18d3b61f90feba1e17730e0d38e8b97c05fde7008942e91923d1658fe"

_REVIEW = re.compile(r"aclImdb/(train|test)/(pos|neg)/(\d+)_\d+\.txt")


def fetch(name: str, progress: Progress = silent) -> Path:
    """Download a corpus, check its hash, and keep it as Parquet. A failure leaves nothing."""
    download = choose("corpus", name, _DOWNLOADERS)
    path = download_path(name)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as scratch, TemporaryDirectory() as folder:
            scratch.touch()  # Find out now, not after the download, that this is read-only.
            download(folder, progress).to_parquet(scratch, index=False)
    except PermissionError as error:
        message = _("Cannot write to {folder}. Set TEXTLAB_DATA to another.", folder=path.parent)
        raise TextlabError(message) from error
    except OSError as error:
        reason = " ".join(str(error).split())
        message = _("Could not download {name}: {reason}", name=name, reason=reason)
        raise TextlabError(message) from error
    progress(1)
    return path


class _Meter:
    """Passes pooch's progress on, through the part of tqdm's interface that it calls."""

    def __init__(self, progress: Progress) -> None:
        self.progress, self.total, self.done = progress, 0, 0

    def update(self, n_bytes: int) -> None:
        self.done += n_bytes
        self.progress(min(1, self.done / self.total) if self.total else 0)

    def reset(self) -> None:
        self.done = 0

    close = reset


def _imdb(folder: str, progress: Progress) -> pd.DataFrame:
    pooch.get_logger().setLevel("WARNING")
    downloader = pooch.HTTPDownloader(progressbar=_Meter(stage(progress, 0, 0.9)), chunk_size=2**18)
    try:
        archive = pooch.retrieve(IMDB_URL, IMDB_SHA256, path=folder, downloader=downloader)
    except ValueError as error:
        message = _("The download does not match its hash, so it was deleted. Try again.")
        raise TextlabError(message) from error
    rows = []
    with tarfile.open(archive) as tar:
        for member in tar:
            if (name := _REVIEW.fullmatch(member.name)) and (file := tar.extractfile(member)):
                label = "positive" if name[2] == "pos" else "negative"
                rows.append((name[1] == "test", label, int(name[3]), file.read().decode(), name[1]))
    reviews = pd.DataFrame(sorted(rows), columns=["is_test", "label", "id", "text", "split"])
    return reviews[["text", "label", "split"]]


def _newsgroups(folder: str, progress: Progress) -> pd.DataFrame:
    """scikit-learn checks the hash. It reports no bytes, so progress moves in steps."""
    from sklearn.datasets import fetch_20newsgroups

    parts = []
    for done, split in ((0.1, "train"), (0.8, "test")):
        progress(done)
        posts = fetch_20newsgroups(
            data_home=folder, subset=split, remove=("headers", "footers", "quotes")
        )
        labels = [posts.target_names[i] for i in posts.target]
        parts.append(pd.DataFrame({"text": posts.data, "label": labels, "split": split}))
    return pd.concat(parts, ignore_index=True)


_DOWNLOADERS: dict[str, Callable[[str, Progress], pd.DataFrame]] = {
    "imdb": _imdb,
    "newsgroups": _newsgroups,
}

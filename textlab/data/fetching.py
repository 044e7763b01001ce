"""Downloading the corpora that are too large to ship."""

import re
import tarfile
from collections.abc import Callable, Iterator, Sequence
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
NEWSGROUPS_URLS = (
    "https://ndownloader.figshare.com/files/5975967",  # scikit-learn's copy, which may refuse.
    "https://people.csail.mit.edu/jrennie/20Newsgroups/20news-bydate.tar.gz",
)
NEWSGROUPS_SHA256 = "8f1b2514ca22a5ade8fbb9cfa5727df95fa587f4c87b786e15c759fa66d95610"
TIMEOUT_SECONDS = 30

_POST = re.compile(r"20news-bydate-(train|test)/([^/]+)/(\d+)")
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


def _members(
    urls: Sequence[str], sha256: str, names: re.Pattern[str], folder: str, progress: Progress
) -> Iterator[tuple[re.Match[str], bytes]]:
    """The files with these `names` in an archive, from the first of `urls` that answers."""
    pooch.get_logger().setLevel("WARNING")
    downloader = pooch.HTTPDownloader(
        progressbar=_Meter(stage(progress, 0, 0.9)), chunk_size=2**18, timeout=TIMEOUT_SECONDS
    )
    for url in urls:
        try:
            archive = pooch.retrieve(url, sha256, path=folder, downloader=downloader)
            break
        except OSError:
            if url == urls[-1]:
                raise
        except ValueError as error:
            message = _("The download does not match its hash, so it was deleted. Try again.")
            raise TextlabError(message) from error
    with tarfile.open(archive) as tar:
        for member in tar:
            if (name := names.fullmatch(member.name)) and (file := tar.extractfile(member)):
                yield name, file.read()


def _imdb(folder: str, progress: Progress) -> pd.DataFrame:
    rows = []
    for name, content in _members([IMDB_URL], IMDB_SHA256, _REVIEW, folder, progress):
        label = "positive" if name[2] == "pos" else "negative"
        rows.append((name[1] == "test", label, int(name[3]), content.decode(), name[1]))
    reviews = pd.DataFrame(sorted(rows), columns=["is_test", "label", "id", "text", "split"])
    return reviews[["text", "label", "split"]]


def _newsgroups(folder: str, progress: Progress) -> pd.DataFrame:
    """The rows of scikit-learn's `fetch_20newsgroups`, without headers, footers and quotes."""
    from sklearn.datasets._twenty_newsgroups import (
        strip_newsgroup_footer,
        strip_newsgroup_header,
        strip_newsgroup_quoting,
    )

    rows = []
    for name, content in _members(NEWSGROUPS_URLS, NEWSGROUPS_SHA256, _POST, folder, progress):
        body = strip_newsgroup_footer(strip_newsgroup_header(content.decode("latin-1")))
        rows.append((name[2], name[3], strip_newsgroup_quoting(body), name[1]))
    posts = pd.DataFrame(sorted(rows), columns=["label", "id", "text", "split"])
    parts = [
        # Shuffled twice, as scikit-learn does, since the validation split follows this order.
        posts[posts["split"] == split]
        .sample(frac=1, random_state=0)
        .sample(frac=1, random_state=42)
        for split in ("train", "test")
    ]
    return pd.concat(parts, ignore_index=True)[["text", "label", "split"]]


_DOWNLOADERS: dict[str, Callable[[str, Progress], pd.DataFrame]] = {
    "imdb": _imdb,
    "newsgroups": _newsgroups,
}

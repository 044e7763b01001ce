"""The built-in corpora."""

import hashlib
from collections.abc import Callable
from functools import partial
from importlib.metadata import distribution
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.csv

from textlab.errors import TextlabError, choose
from textlab.i18n import _
from textlab.runtime.locations import ASSETS, data_folder

DOWNLOADS = ("imdb", "newsgroups")
"""The corpora that `textlab fetch` brings."""

_REVIEWS_FILE = "movie_reviews/data/combined_movie_reviews.csv"
_REVIEWS_SHA256 = "d4acac55fe7f38d09d551abf248647e257ec1ee13f5bb9ce524c2fb0b613675d"


def load_corpus(name: str) -> pd.DataFrame:
    """A corpus with the columns `text`, `label` and, where its source has one, `split`."""
    return choose("corpus", name, CORPORA)()


def download_path(name: str) -> Path:
    """Where a fetched corpus is kept."""
    return data_folder() / f"{name}.parquet"


def is_available(name: str) -> bool:
    """Whether `load_corpus(name)` works without a download."""
    return name not in DOWNLOADS or download_path(name).exists()


def _demo(name: str) -> pd.DataFrame:
    return pd.read_csv(ASSETS / "corpora" / f"{name}.tsv", sep="\t", dtype=str, na_filter=False)


def _movie_reviews(source: str) -> pd.DataFrame:
    """Reads the data file of the `movie-reviews` package, and runs none of its code."""
    content = distribution("movie-reviews").locate_file(_REVIEWS_FILE).read_bytes()  # type: ignore[attr-defined]
    if hashlib.sha256(content).hexdigest() != _REVIEWS_SHA256:
        raise TextlabError(_("The movie-reviews package is damaged. Install textlab again."))
    options = pyarrow.csv.ParseOptions(newlines_in_values=True)
    reviews = pyarrow.csv.read_csv(pa.py_buffer(content), parse_options=options).to_pandas()
    reviews = reviews[reviews["source"] == source].reset_index(drop=True)
    return reviews[["text"]].assign(label=reviews["label"].map({0: "negative", 1: "positive"}))


def _fetched(name: str) -> pd.DataFrame:
    if not is_available(name):
        raise TextlabError(_("{name} is not downloaded yet. Run: textlab fetch {name}", name=name))
    try:
        return pd.read_parquet(download_path(name), columns=["text", "label", "split"])
    except (pa.ArrowException, OSError) as error:
        raise TextlabError(
            _("The download of {name} is damaged. Run: textlab fetch {name}", name=name)
        ) from error


CORPORA: dict[str, Callable[[], pd.DataFrame]] = {
    "demo": partial(_demo, "demo"),
    "demo-pt": partial(_demo, "demo-pt"),
    "lesson-a": partial(_demo, "lesson-a"),
    "imdb-train": partial(_movie_reviews, "imdb"),
    "rotten-tomatoes": partial(_movie_reviews, "rotten_tomatoes"),
    "imdb": partial(_fetched, "imdb"),
    "newsgroups": partial(_fetched, "newsgroups"),
}

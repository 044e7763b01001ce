"""The sentence model on a page: the offer to download it, and a corpus's vectors, computed once."""

import hashlib
from functools import partial
from pathlib import Path

import numpy as np
import streamlit as st

from textlab.charts.blocks import note
from textlab.errors import TextlabError
from textlab.i18n import _
from textlab.runtime.arrays import Floats, Ints
from textlab.ui.corpus import SHARED, Corpus, derived
from textlab.ui.page import Pending, guarded
from textlab.ui.tasks import Task, outcome, required
from textlab.ui.widgets import show
from textlab.ui.workspace import workspace
from textlab.vectors.sentences import download
from textlab.vectors.sentences.download import is_available as is_available
from textlab.vectors.sentences.encoder import SentenceEncoder

MAX_CHARACTERS = 3_000_000
"""Of a built-in corpus: what two cores read in under a minute."""
QUICK_CHARACTERS = 8_000
_DOWNLOAD = "download-sentence-model"


def encoder() -> SentenceEncoder:
    """The encoder, whose weights all visitors share. It never starts a download."""
    if not is_available():
        raise TextlabError(_("The sentence model is not downloaded yet."))
    return SentenceEncoder()


def offer_download(reason: str = "") -> bool:
    """Whether the model is here. If not, draws `reason` and a button, or the download's progress.

    Call it at most once in a run.
    """
    if is_available():
        return True
    show(note(reason or _("This needs the sentence model, which is downloaded once.")))
    task = Task(SHARED, _DOWNLOAD, lambda: download.fetch)
    label = _("Download the sentence model ({size} MB)", size=download.MEGABYTES)
    button = st.empty()
    if _DOWNLOAD in workspace().tasks or button.button(label, key=_DOWNLOAD):
        button.empty()
        with guarded():
            outcome(_DOWNLOAD, task, _("Downloading"))
    return is_available()


def require_model(reason: str = "") -> None:
    """Stop the page, with the offer to download the model, until it is here."""
    if not offer_download(reason):
        raise Pending


@derived
def rows(corpus: Corpus) -> Ints:
    """The rows that get vectors, in order: all, or a fixed sample of a long built-in corpus."""
    size = int(corpus.frame["text"].str.len().sum())
    if corpus.private or size <= MAX_CHARACTERS:
        return np.arange(len(corpus))
    return np.array(corpus.sample(len(corpus) * MAX_CHARACTERS // size // 500 * 500))


def sample_note(corpus: Corpus) -> str:
    """Says that `rows` is a sample, or is "" if it is the whole corpus."""
    if len(rows(corpus)) == len(corpus):
        return ""
    return _(
        "The sentence model would take minutes to read all {total:,} texts, so this uses a fixed "
        "random sample of {n:,}.",
        total=len(corpus),
        n=len(rows(corpus)),
    )


def vectors_task(corpus: Corpus) -> Task[Floats]:
    """A vector for each of `rows(corpus)`. Every page shares this one task."""
    quick, disk_key = _storage(corpus)
    return Task(
        corpus.memo,
        (corpus.texts_key, "sentence vectors"),
        lambda: partial(encoder().transform, corpus.texts[rows(corpus)]),
        quick,
        disk_key,
    )


def vectors(corpus: Corpus) -> Floats:
    """A vector for each of `rows(corpus)`. The page stops here for the model, then for them."""
    require_model()
    label = _("Reading the corpus with the sentence model")
    return required("sentence-vectors", vectors_task(corpus), label)


@derived
def _storage(corpus: Corpus) -> tuple[bool, str | None]:
    """Whether the vectors are quick to compute, and their key on disk, if they may go there."""
    quick = bool(corpus.frame["text"].str.len().sum() <= QUICK_CHARACTERS)
    if quick or corpus.private:
        return quick, None
    digest = hashlib.sha256("\0".join(corpus.texts[rows(corpus)]).encode())
    for path in sorted(Path(download.__file__).parent.glob("*.py")):
        digest.update(path.read_bytes())
    return quick, f"sentence vectors {digest.hexdigest()}"

"""`textlab fetch`."""

from pathlib import Path
from typing import Literal

from textlab.commands.terminal import progress_bar, remark, show
from textlab.errors import TextlabError
from textlab.i18n import _


def fetch(name: Literal["imdb", "newsgroups", "sentence-model"]) -> None:
    """Download a corpus, or the sentence model."""
    show(str(_fetch_sentence_model() if name == "sentence-model" else _fetch_corpus(name)))


def require_sentence_model() -> None:
    """For a command that needs the model: download it if need be, and show the progress."""
    from textlab.vectors.sentences import download

    if not download.is_available():
        _fetch_sentence_model()


def ensure_sentence_model() -> bool:
    """For a command that is better with the model: whether it can be had. If not, say why."""
    try:
        require_sentence_model()
    except TextlabError as error:
        remark(str(error))
        return False
    return True


def _fetch_corpus(name: str) -> Path:
    from textlab.data import fetching

    with progress_bar(_("Downloading {name}", name=name)) as progress:
        return fetching.fetch(name, progress)


def _fetch_sentence_model() -> Path:
    from textlab.vectors.sentences import download

    task = _("Downloading the sentence model ({size} MB)", size=download.MEGABYTES)
    with progress_bar(task) as progress:
        return download.fetch(progress)

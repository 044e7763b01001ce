"""`textlab fetch`."""

from typing import Literal

from textlab.commands.terminal import progress_bar, show
from textlab.i18n import _


def fetch(name: Literal["imdb", "newsgroups"]) -> None:
    """Download a corpus."""
    from textlab.data import fetching

    with progress_bar(_("Downloading {name}", name=name)) as progress:
        path = fetching.fetch(name, progress)
    show(str(path))

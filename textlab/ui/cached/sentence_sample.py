"""The sample of a long corpus that the sentence model shares with all that is compared with it."""

from collections.abc import Collection, Hashable
from typing import Any

import numpy as np

from textlab.charts.blocks import note
from textlab.data.splits import Split
from textlab.i18n import _
from textlab.runtime.arrays import Floats, Ints
from textlab.ui.cached import sentences
from textlab.ui.corpus import RESIDENT, Corpus
from textlab.ui.widgets import show

SENTENCES = "sentences"
"""The sentence model's name among the representations."""


class Sample(Corpus):
    """A built-in corpus whose split is cut down to `rows`. Every row keeps its number."""

    def __init__(self, whole: Corpus, rows: Ints) -> None:
        super().__init__(whole.frame, whole.name)
        self.whole, self.rows, self.key = whole, rows, f"{whole.key}, sample of {len(rows)}"
        parts = whole.split.train, whole.split.validation, whole.split.test
        train, validation, test = (np.intersect1d(part, rows) for part in parts)
        self.split = Split(train, validation, test)

    @property
    def title(self) -> str:
        """What the corpus is called."""
        return _("{corpus} (a sample of {n:,})", corpus=self.whole.title, n=len(self.rows))

    @property
    def made(self) -> dict[Hashable, Any]:
        """What this visitor has made of the whole corpus."""
        return self.whole.made


def shared_by(corpus: Corpus, names: Collection[str]) -> Corpus:
    """The rows on which these representations can be compared: the corpus, or a sample of it."""
    if SENTENCES not in names or not sentences.is_available():
        return corpus
    if len(rows := sentences.rows(corpus)) == len(corpus):
        return corpus
    return RESIDENT.get((corpus.key, "sample", len(rows)), lambda: Sample(corpus, rows))


def whole(corpus: Corpus) -> Corpus:
    """The corpus that a sample is of. Any other is its own."""
    return corpus.whole if isinstance(corpus, Sample) else corpus


def vectors(corpus: Corpus, rows: Ints) -> Floats:
    """The sentence vectors of some rows of `shared_by`'s corpus."""
    places = sentences.rows(whole(corpus)).searchsorted(rows)
    return sentences.vectors_task(whole(corpus)).wait()[places]


def say_why(corpus: Corpus) -> None:
    """Tell that the page uses a sample, if it does."""
    if isinstance(corpus, Sample):
        same = _("Every method here uses that same sample.")
        show(note(sentences.sample_note(corpus.whole), " ", same))


def rows_as_code(corpus: Corpus) -> str:
    """Python for the rows of a sample, or "" for a whole corpus."""
    if not isinstance(corpus, Sample):
        return ""
    return f"shuffled(len(corpus), seed=42)[:{len(corpus.rows)}]"

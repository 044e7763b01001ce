"""The ways to represent texts for nearest neighbours, and the long jobs done with them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from textlab.i18n import N_
from textlab.runtime.arrays import Array, Floats, Ints
from textlab.runtime.threads import Progress, silent, stage
from textlab.similarity.cosine import Rows, side_by_side
from textlab.similarity.knn import CosineKNN
from textlab.vectors.doc2vec.embedder import METHODS, Embedder
from textlab.vectors.vectorizer import Vectorizer

TITLES = {
    "dm": N_("PV-DM"),
    "tfidf": N_("TF-IDF"),
    "binary": N_("Bag of words"),
    "nb": N_("nb n-grams"),
    "dbow": N_("PV-DBOW"),
    "joined": N_("nb + PV-DBOW"),
    "count": N_("Counts"),
}
STEPS = 10
"""A job on vectors reports its progress this many times."""


@dataclass(frozen=True)
class Space:
    """A name in `TITLES`. Doc2Vec is the shipped model, unless it has `training` settings."""

    name: str
    training: tuple[int, int, int] | None = None
    """Size, window and epochs."""

    @property
    def is_doc2vec(self) -> bool:
        """Whether texts become dense vectors rather than rows of term weights."""
        return self.name in METHODS

    def unfitted(self, n_texts: int) -> Vectorizer | Embedder:
        """The estimator to fit on this many training texts."""
        if self.training:
            size, window, epochs = self.training
            return Embedder(self.name, size=size, window=window, epochs=epochs)
        if self.name == "nb":
            return Vectorizer("nb", ngram_range=(1, 4), min_df=2 if n_texts > 1_000 else 1)
        return Vectorizer(self.name)


JOINED = Space("nb"), Space("dbow")
"""The parts of `joined`: n-grams know which phrases mark a class, and Doc2Vec the topic."""


@dataclass(frozen=True)
class Joined:
    """Two fitted encoders as one. Its cosines are a weighted mean of theirs."""

    first: Vectorizer | Embedder
    second: Vectorizer | Embedder

    def transform(self, texts: Sequence[str]) -> Rows:
        """The rows of both, side by side."""
        return side_by_side(self.first.transform(texts), self.second.transform(texts))


def embed(method: str, texts: Sequence[str], progress: Progress = silent) -> Floats:
    """The vectors of `texts` under a shipped model."""
    return Embedder.pretrained(method).transform(texts, progress)


def train_and_embed(
    embedder: Embedder, texts: Array, train: Ints, progress: Progress = silent
) -> tuple[Embedder, Floats]:
    """A model that has read only the `train` rows, and its vectors for all rows."""
    embedder.fit(texts[train], progress=stage(progress, 0, 0.85))
    return embedder, embedder.transform(texts, stage(progress, 0.85, 1))


def accuracy_for_every_k(
    knn: CosineKNN, rows: Rows, labels: Array, progress: Progress = silent
) -> Floats:
    """From k = 1 (item 0) to where every training row votes."""
    right = []
    for part in _parts(len(labels), progress):
        accuracy = knn.accuracy_by_k(rows[part], labels[part], knn.index_.n_rows)
        right.append(np.rint(accuracy * len(part)))
    return np.asarray(np.sum(right, axis=0) / len(labels))


def predict(knn: CosineKNN, rows: Rows, progress: Progress = silent) -> Array:
    """`knn.predict`, with progress."""
    return np.concatenate([knn.predict(rows[part]) for part in _parts(rows.shape[0], progress)])


def _parts(n_rows: int, progress: Progress) -> Iterator[Ints]:
    parts = np.array_split(np.arange(n_rows), min(STEPS, n_rows))
    for done, part in enumerate(parts):
        progress(done / len(parts))
        yield part

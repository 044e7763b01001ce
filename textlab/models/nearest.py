"""Nearest neighbours under any representation: its encoder, and the long jobs done with it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from inspect import signature
from typing import Any

import numpy as np

from textlab.i18n import _
from textlab.runtime.arrays import Array, Floats, Ints
from textlab.runtime.threads import Progress, silent
from textlab.similarity.cosine import Rows, side_by_side
from textlab.similarity.knn import CosineKNN
from textlab.text.tokenizing import tokenize
from textlab.vectors.doc2vec.embedder import Embedder
from textlab.vectors.representations import Columns, Encoder, Representation
from textlab.vectors.vectorizer import Vectorizer

ALL_COLUMNS = Columns(size=None)
K_CHOICES = (*range(1, 51), 60, 75, 100, 150, 200, 300, 500, 1000, 2000, 5000, 10_000, 20_000)
"""Far out, the best of all k is best by luck, so k is chosen among these."""
STEPS = 10
"""A job on vectors reports its progress this many times."""


@dataclass(frozen=True)
class Joined:
    """Two encoders as one. Its cosines are a weighted mean of theirs."""

    first: Encoder
    second: Encoder

    def fit_transform(
        self, texts: Sequence[str], labels: Any = None, progress: Progress = silent
    ) -> Rows:
        """Fit both, and give the rows of `texts`. The progress is that of the second."""
        first = self.first.fit_transform(texts, labels)
        return side_by_side(
            first, with_progress(self.second.fit_transform, progress, texts, labels)
        )

    def transform(self, texts: Sequence[str]) -> Rows:
        """The rows of both, side by side."""
        return side_by_side(self.first.transform(texts), self.second.transform(texts))


def unfitted(
    representation: Representation, n_texts: int, columns: Columns = ALL_COLUMNS
) -> Encoder:
    """An encoder to fit on this many texts, for a representation that can be fitted."""
    if representation.make:
        return representation.make(columns, n_texts)
    return Joined(*(unfitted(part, n_texts, columns) for part in representation.parts))


def with_progress(method: Callable[..., Any], progress: Progress, *arguments: Any) -> Any:
    """Call an encoder's method, and give it `progress` if it takes that."""
    takes_it = "progress" in signature(method).parameters
    return method(*arguments, progress=progress) if takes_it else method(*arguments)


def unknown_words(encoder: Encoder, text: str) -> list[str]:
    """The words of `text` that the encoder has not learned, and so leaves out."""
    if isinstance(encoder, Joined):
        second = unknown_words(encoder.second, text)
        return [word for word in unknown_words(encoder.first, text) if word in second]
    if isinstance(encoder, Vectorizer):
        terms = encoder.term_weights(text)
        return [term.token for term in terms if not term.known and " " not in term.token]
    if isinstance(encoder, Embedder):
        words = list(dict.fromkeys(tokenize(text, encoder.cleaner)))
        return [word for word, known in zip(words, encoder.known(words), strict=True) if not known]
    return []


def why_zero(encoder: Encoder, text: str) -> str:
    """Why the vector of `text` is zero, so that it has no cosine."""
    if isinstance(encoder, Vectorizer) and any(term.known for term in encoder.term_weights(text)):
        if encoder.weighting == "nb":
            return _("Its known words are as common in one class as in another, so each weighs 0.")
        return _("Its known words are in every training text, so the idf of each is ln 1 = 0.")
    if unknown_words(encoder, text):
        return _("No known words: none of them was learned from the training texts.")
    return _("It has no words.")


def embed(load: Callable[[], Encoder], texts: Sequence[str], progress: Progress = silent) -> Rows:
    """The vectors of `texts` under a pretrained model."""
    return with_progress(load().transform, progress, texts)


def k_choices(n_rows: int) -> list[int]:
    """The values of k on offer. The last lets every one of `n_rows` training rows vote."""
    return [*(k for k in K_CHOICES if k < n_rows), n_rows]


def best_k(accuracies: Floats) -> int:
    """The least of `k_choices` that has the highest accuracy; item 0 is for k = 1."""
    return max(k_choices(len(accuracies)), key=lambda k: float(accuracies[k - 1]))


def accuracy_for_every_k(
    knn: CosineKNN, rows: Rows, labels: Array, progress: Progress = silent
) -> Floats:
    """From k = 1 (item 0) to the number of training rows."""
    right, n_rows = [], knn.index_.n_rows
    for part in _parts(len(labels), progress):
        accuracy = knn.accuracy_by_k(rows[part], labels[part], n_rows)
        if not len(accuracy):  # Every training row is zero.
            accuracy = np.array([knn.score(rows[part], labels[part])])
        right.append(np.rint(accuracy * len(part)))
    curve = np.sum(right, axis=0) / len(labels)
    return np.asarray(np.pad(curve, (0, n_rows - len(curve)), "edge"))  # Zero rows add no vote.


def predict(knn: CosineKNN, rows: Rows, progress: Progress = silent) -> Array:
    """`knn.predict`, with progress."""
    return np.concatenate([knn.predict(rows[part]) for part in _parts(rows.shape[0], progress)])


def _parts(n_rows: int, progress: Progress) -> Iterator[Ints]:
    parts = np.array_split(np.arange(n_rows), min(STEPS, n_rows))
    for done, part in enumerate(parts):
        progress(done / len(parts))
        yield part

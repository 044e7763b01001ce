"""The exercises of the Doc2Vec page."""

from collections.abc import Iterator

import numpy as np

from textlab.i18n import _
from textlab.similarity.cosine import cosine
from textlab.teaching.exercise import Exercise, yes_or_no
from textlab.vectors.doc2vec.embedder import Embedder


def exercises(embedder: Embedder, sentence: str) -> Iterator[Exercise]:
    """About the vector of the sentence."""
    vector, longer, padded = embedder.transform([sentence, f"{sentence} " * 3, f"{sentence} qzxv"])
    if not vector.any():
        return
    yield Exercise(
        _("Make your sentence three times as long. How many numbers does its vector have?"),
        len(longer),
        _("The model's size fixes it: {n} numbers for a text of any length.", n=len(longer)),
    )
    yield yes_or_no(
        _("Add the made-up word “qzxv”. Does the vector change?"),
        not np.array_equal(vector, padded),
        _(
            "The model skips words that it has not learned. The cosine of the two vectors is "
            "{cosine:.4f}.",
            cosine=cosine(vector, padded),
        ),
    )

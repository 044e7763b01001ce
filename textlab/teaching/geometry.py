"""Exercises for the pages that treat texts as vectors."""

import math
from collections.abc import Iterator

import numpy as np

from textlab.i18n import _, figure
from textlab.runtime.arrays import Array, Floats
from textlab.similarity.cosine import cosine, cosine_matrix, dot, norm
from textlab.teaching.exercise import Exercise, up_or_down, yes_or_no
from textlab.vectors.doc2vec.embedder import Embedder
from textlab.vectors.vectorizer import Vectorizer


def on_vectors(a: Floats, b: Floats) -> Iterator[Exercise]:
    """About changes to the two vectors on the screen."""
    products = " + ".join(
        f"({figure(2 * x, '.4g')} × {figure(y, '.4g')})" for x, y in zip(a, b, strict=True)
    )
    doubled = round(dot(2 * a, b), 9)
    yield Exercise(
        _("Make the first vector twice as long. What is the dot product now?"),
        doubled,
        f"{products} = {figure(doubled, '.5g')}",
    )
    if math.isnan(before := cosine(a, b)):
        return
    yield up_or_down(
        _("And where does the cosine go?"),
        before,
        cosine(2 * a, b),
        _(
            "The norm doubles too: {dot:.5g} ÷ ({a:.4f} × {b:.4f}) = {cosine:.4f}, as before.",
            dot=doubled,
            a=norm(2 * a),
            b=norm(b),
            cosine=cosine(2 * a, b),
        ),
    )
    yield Exercise(
        _("Now point the first vector the opposite way. What is the cosine?"),
        round(cosine(-a, b), 9),
        _(
            "Every product changes its sign and the norms stay, so {before:.4f} becomes "
            "{after:.4f}.",
            before=before,
            after=cosine(-a, b),
        ),
    )


def on_similarity(counts: Vectorizer, tfidf: Vectorizer, a: str, b: str) -> Iterator[Exercise]:
    """About the two texts of the chosen cell."""
    plain, weighted, repeated = (
        float(cosine_matrix(vectorizer.transform([first]), vectorizer.transform([b]))[0, 0])
        for vectorizer, first in ((counts, a), (tfidf, a), (counts, f"{a} {a}"))
    )
    if math.isnan(plain + weighted):
        return
    yield up_or_down(
        _("For the chosen pair, go from counts to TF-IDF. Where does the cosine go?"),
        plain,
        weighted,
        _(
            "It is {plain:.4f} under counts and {weighted:.4f} under TF-IDF. idf turns common "
            "words down, so the cosine falls when those are most of what two texts share.",
            plain=plain,
            weighted=weighted,
        ),
    )
    yield up_or_down(
        _("Under counts, write the first text twice in a row. Where does the cosine go?"),
        plain,
        repeated,
        _(
            "Every count doubles, so the arrow gets longer but does not turn: {before:.4f} before, "
            "{after:.4f} after.",
            before=plain,
            after=repeated,
        ),
    )


def on_doc2vec(embedder: Embedder, sentence: str) -> Iterator[Exercise]:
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


def on_neighbours(labels: Array, similarities: Floats, training: Array) -> Iterator[Exercise]:
    """About the neighbours' `labels`, nearest first, and the labels of all `training` rows."""
    degrees = math.degrees(math.acos(min(1.0, float(similarities[0]))))
    yield yes_or_no(
        _("Is the nearest text within 45° of your sentence?"),
        degrees <= 45,
        _(
            "Its cosine is {cosine:.3f}, an angle of {degrees:.0f}°; 45° needs 0.707. With many "
            "dimensions, even the nearest text is often far away.",
            cosine=float(similarities[0]),
            degrees=degrees,
        ),
    )
    if not labels[0]:
        return
    nearest, first = labels[0], list(labels[:3])
    yield Exercise(
        _("At k = {k}, how many votes does “{label}” get?", k=len(first), label=nearest),
        first.count(nearest),
        _("The nearest texts are, in order: {labels}.", labels=", ".join(first)),
    )
    share = list(training).count(nearest) / len(training)
    yield Exercise(
        _(
            "Let all {n:,} training texts vote. What percentage of the votes does “{label}” get?",
            n=len(training),
            label=nearest,
        ),
        round(100 * share, 9),
        _(
            "{count:,} of {n:,} texts have that label, which is {share:.1%} whatever the sentence. "
            "That is why accuracy falls again when k grows too large.",
            count=list(training).count(nearest),
            n=len(training),
            share=share,
        ),
    )

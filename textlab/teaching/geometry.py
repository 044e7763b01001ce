"""Exercises for the pages that treat texts as vectors."""

import math
from collections.abc import Iterator

import numpy as np

from textlab.i18n import _, figure
from textlab.models.evaluation import Evaluation, wilson_interval
from textlab.models.nearest import best_k
from textlab.runtime.arrays import Array, Floats
from textlab.similarity.cosine import cosine, cosine_matrix, dot, norm
from textlab.teaching.exercise import Exercise, up_or_down, yes_or_no
from textlab.text.tokenizing import tokenize
from textlab.vectors.doc2vec.embedder import Embedder
from textlab.vectors.vectorizer import Vectorizer

NEAR_BASELINE = 0.01


def on_vectors(a: Floats, b: Floats, unit: bool = False) -> Iterator[Exercise]:
    """About changes to the two vectors on the screen, which the page may keep at `unit` length."""
    if unit and a.any() and b.any():
        yield Exercise(
            _("Make the first vector twice as long. What is the dot product now?"),
            round(dot(a, b), 9),
            _(
                "Unit length scales it back to length 1, so the dot product stays the cosine, "
                "{cosine:.4f}.",
                cosine=dot(a, b),
            ),
        )
    else:
        yield from _on_doubling(a, b)
    if math.isnan(before := cosine(a, b)):
        return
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


def _on_doubling(a: Floats, b: Floats) -> Iterator[Exercise]:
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


def on_matrices(a: Floats, b: Floats) -> Iterator[Exercise]:
    """About the first cell of the product, and of the cosines."""
    doubled = round(dot(2 * a[0], b[0]), 9)
    yield Exercise(
        _("Double the first row of A. What is the first cell of the product A Bᵀ now?"),
        doubled,
        f"2 × {figure(dot(a[0], b[0]), '.5g')} = {figure(doubled, '.5g')}",
    )
    if not math.isnan(before := cosine(a[0], b[0])):
        yield up_or_down(
            _("And where does the first of all the cosines go?"),
            before,
            cosine(2 * a[0], b[0]),
            _("The row is divided by its norm first, so it stays {cosine:.4f}.", cosine=before),
        )


def on_similarity(tfidf: Vectorizer, a: str, b: str) -> Iterator[Exercise]:
    """About the two texts of the chosen cell. Cosines are compared as the page rounds them."""
    if not (tokenize(a) and tokenize(b)):
        return
    counts = Vectorizer("count").fit([a, b])
    plain, weighted, repeated = (
        round(float(cosine_matrix(encoder.transform([first]), encoder.transform([b]))[0, 0]), 4)
        for encoder, first in ((counts, a), (tfidf, a), (counts, f"{a} {a}"))
    )
    if not math.isnan(weighted):
        yield up_or_down(
            _("For the chosen pair, go from counts to TF-IDF. Where does the cosine go?"),
            plain,
            weighted,
            _(
                "It is {plain:.4f} under counts and {weighted:.4f} under TF-IDF. idf turns common "
                "words down, and leaves out those that the corpus lacks. The cosine falls if those "
                "are what the texts share, and rises if they are where the texts differ.",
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


def on_neighbours(labels: Array, similarities: Floats) -> Iterator[Exercise]:
    """About the `labels` and `similarities` of all texts that can vote, nearest first."""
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
    count = int((labels == nearest).sum())
    yield Exercise(
        _(
            "At the largest k, {n:,} texts vote. How many of them vote for “{label}”?",
            n=len(labels),
            label=nearest,
        ),
        count,
        _(
            "All {count:,} that have that label, however far away they are. That is why k should "
            "stay well below the number of texts.",
            count=count,
        ),
    )


def on_large_k(accuracies: Floats, baseline: float, why: str) -> Exercise:
    """About the end of the validation curve, which `why_at_last_k` explains."""
    best = best_k(accuracies)
    before, after = (round(float(accuracies[k - 1]), 3) for k in (best, len(accuracies)))
    steps = _(
        "It goes from {before:.1%} to {after:.1%}; the majority baseline is {baseline:.1%}.",
        before=before,
        after=after,
        baseline=baseline,
    )
    return up_or_down(
        _(
            "Go from the best k, {best:,}, to k = {n:,}, which is every training text. Where does "
            "the validation accuracy go?",
            best=best,
            n=len(accuracies),
        ),
        before,
        after,
        f"{steps} {why}",
    )


def why_at_last_k(accuracy: float, baseline: float, weights: str, dense: bool) -> str:
    """What decides the vote when k is the number of training texts, given the accuracy there."""
    if accuracy < baseline + NEAR_BASELINE:
        return _("At the last k so many vote that it does about as well as the majority baseline.")
    if weights == "similarity":
        return _("At the last k it stays above the baseline, as nearer texts still count more.")
    if dense:
        return _(
            "At the last k everyone votes, and equal classes tie. Summed similarity settles it, "
            "which keeps the accuracy above the baseline."
        )
    return _(
        "At the last k it stays above the baseline, as texts with nothing in common do not vote, "
        "and summed similarity settles a tie."
    )


def on_scores(scores: Evaluation) -> Iterator[Exercise]:
    """About an accuracy on the screen."""
    wrong = scores.n - scores.correct
    yield Exercise(
        _(
            "{correct:,} of {n:,} texts were right. If half of the errors were fixed, what would "
            "the accuracy be, in percent?",
            correct=scores.correct,
            n=scores.n,
        ),
        100 * (scores.correct + wrong / 2) / scores.n,
        _(
            "There are {wrong:,} errors: ({correct:,} + {wrong:,} ÷ 2) ÷ {n:,} = {accuracy:.1%}.",
            wrong=wrong,
            correct=scores.correct,
            n=scores.n,
            accuracy=(scores.correct + wrong / 2) / scores.n,
        ),
    )
    (low, high), (new_low, new_high) = (
        scores.interval,
        wilson_interval(4 * scores.correct, 4 * scores.n),
    )
    yield up_or_down(
        _("With the same accuracy on four times the texts, where does the interval's width go?"),
        high - low,
        new_high - new_low,
        _(
            "The width shrinks with the square root of the number of texts, so it about halves: "
            "from {before:.1%} to {after:.1%}.",
            before=high - low,
            after=new_high - new_low,
        ),
    )

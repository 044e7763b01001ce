"""The exercises and the script of the Neighbours page."""

import math
from collections.abc import Iterator

from textlab.i18n import _
from textlab.models.nearest import best_k
from textlab.runtime.arrays import Array, Floats
from textlab.teaching.encoder_code import define_train, fitted_encoder, imports_for, rows_of
from textlab.teaching.exercise import Exercise, up_or_down, yes_or_no
from textlab.teaching.scripts import Source, script
from textlab.vectors.representations import Representation

NEAR_BASELINE = 0.01


def exercises(labels: Array, similarities: Floats) -> Iterator[Exercise]:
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


def code(
    source: Source,
    sample: str,
    representation: Representation,
    knn: tuple[int, str],
    query: str,
    own_row: int,
) -> str:
    """The nearest texts, their vote and the validation accuracy on the Neighbours page.

    `sample` is Python for the rows in use, or "" for all. `knn` is k and the vote's weights, and
    `query` is Python for the text.
    """
    left_out = f", leave_out=train.index.get_indexer([{own_row}])" if own_row >= 0 else ""
    vote = [f'print("vote:", knn.vote(query{left_out}).winner)'] * source.has_labels
    scoring = [
        f"validation = {rows_of('validation', sample)}",
        "accuracy = knn.score(encoder.transform(validation.text), validation.label)",
        'print(f"validation accuracy: {accuracy:.1%}")',
    ]
    return script(
        source,
        *imports_for(representation),
        *define_train(source, sample),
        f"encoder = {fitted_encoder(source, representation)}",
        f"knn = textlab.CosineKNN{knn!r}",
        "knn.fit(encoder.transform(train.text), train.label)",
        f"query = encoder.transform([{query}])",
        f"similarities, indices = knn.neighbors(query{left_out})",
        "result = train.iloc[indices[0]].assign(similarity=similarities[0])",
        "result = result[result.similarity.abs() > 0]  # The rest have nothing in common.",
        "print(result)",
        *vote,
        *(scoring if source.is_split else []),
    )

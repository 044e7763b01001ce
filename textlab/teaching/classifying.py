"""Exercises for the pages that classify."""

from collections import Counter
from collections.abc import Iterator, Sequence

from textlab.i18n import _
from textlab.teaching.exercise import Exercise


def on_table(labels: Sequence[str]) -> Iterator[Exercise]:
    """About the label of each row of a file, which is "" where there is none."""
    yield Exercise(
        _(
            "Your file has {n:,} rows. If the model abstains on one, how many has the download?",
            n=len(labels),
        ),
        len(labels),
        _(
            "All {n:,}. That row stays, with an empty prediction and the reason in note.",
            n=len(labels),
        ),
    )
    if not (counts := Counter(label for label in labels if label)):
        return
    (name, n), total = counts.most_common(1)[0], counts.total()
    yield Exercise(
        _(
            "{n:,} of {total:,} labels are “{label}”. What accuracy, in percent, does a model get "
            "by always answering that?",
            n=n,
            total=total,
            label=name,
        ),
        round(100 * n / total, 9),
        _(
            "{n:,} ÷ {total:,} = {share:.1%}. This is the majority baseline, which a model must "
            "beat to have learned anything.",
            n=n,
            total=total,
            share=n / total,
        ),
    )

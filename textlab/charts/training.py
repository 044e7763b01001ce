"""The report on a model that was trained on a user's labels."""

from collections.abc import Collection, Sequence

import pandas as pd

from textlab.charts import palette, scores
from textlab.charts.blocks import (
    chip,
    document,
    listing,
    note,
    notice,
    number,
    percent,
    table,
    tiles,
)
from textlab.charts.markup import Html, join, tag
from textlab.data.labels import Merge
from textlab.i18n import _
from textlab.tables.analysis.training_report import Trained


def summary(trained: Trained) -> Html:
    """Any warning, the scores, and how they were measured."""
    how = _(
        "Each labelled row was predicted by a model that never saw it ({k} folds). The model that "
        "you download was then trained the same way on all of them.",
        k=trained.folds,
    )
    leading = [(percent(score), name) for score, name in trained.leading_scores]
    return join(
        notice(trained.warning, "problem") if trained.warning else None,
        tiles(*leading) if leading else None,
        scores.headline(trained.evaluation, _("held-out accuracy")),
        map(note, [how, *trained.notes]),
    )


def merges(found: Sequence[Merge], apart: Collection[str]) -> Html:
    """Labels with several spellings. Each has a button, whose pick is its place in `found`."""
    entries = [
        (
            tag("span", _("Different labels:") if merge.name in apart else _("One label:")),
            [chip([typed, f" × {number(n)}"]) for typed, n in merge.spellings.items()],
            tag("button", _("Merge") if merge.name in apart else _("Keep apart"), data_pick=place),
        )
        for place, merge in enumerate(found)
    ]
    return tag("div.tl-tall.tl-merges", listing(*entries), tabindex=0)


def per_class(classes: pd.DataFrame) -> Html:
    """Precision, recall and telling words, with what the first two mean."""
    head = [_("class"), _("rows"), _("precision"), _("recall"), _("telling words")]
    rows = [
        (c.Index, number(c.rows), percent(c.precision, 0), percent(c.recall, 0), c.telling_words)
        for c in classes.set_index("class").itertuples()
    ]
    meaning = _(
        "Precision: of the texts given this class, the share that have it. Recall: of the texts "
        "that have it, the share that were found."
    )
    return join(tag("div.tl-tall", table(head, rows, "prose"), tabindex=0), note(meaning))


def suspects(rows: pd.DataFrame, classes: list[str]) -> Html:
    """Rows whose label a model that never saw them disputes."""
    colours = palette.class_colours(classes)
    entries = [
        (
            tag("span.tl-rank.wide", str(s.row)),
            chip(s.label, "label", colours[s.label]),
            "→",
            chip(s.suggestion, "label", colours[s.suggestion]),
            scores.sureness(s.confidence),
            document(s.text, masked=False),
        )
        for s in rows.itertuples()
    ]
    return tag("div.tl-tall.taller", listing(*entries), tabindex=0)

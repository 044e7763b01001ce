"""Training on a user's labels: how good the model is, and which labels are probably wrong.

The labelled rows are dealt into folds, and each fold is predicted by a model that was trained on
the others. Those predictions give the accuracy. They also expose wrong labels, which a model that
had seen them would have learned by heart.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from textlab.classifier.text_classifier import TextClassifier
from textlab.data.splits import Split, folds
from textlab.errors import TextlabError
from textlab.i18n import _
from textlab.models.evaluation import Evaluation, evaluate
from textlab.runtime.arrays import Bools
from textlab.runtime.threads import Progress, silent, stage
from textlab.tables.classifying import classify_texts, labels_of
from textlab.tables.table import Table

TELLING_WORDS = 8
_FEWER_FOLDS_FROM = 5_000_000
"""Characters of text from which there are 3 folds instead of 5, to halve the wait."""


@dataclass(frozen=True, eq=False)
class Trained:
    """A model trained on all labelled rows, and what the held-out predictions say about it."""

    model: TextClassifier
    evaluation: Evaluation
    folds: int
    per_class: pd.DataFrame
    """`class`, `rows`, `precision`, `recall`, `telling_words`; NaN for a class not tested."""
    suspects: pd.DataFrame
    """`row` (in the file), `text`, `label`, `suggestion`, `confidence`; the most suspect first."""
    results: pd.DataFrame
    """The columns of `classify` for every row. A labelled row has its label as its prediction."""
    unlabelled: int
    notes: tuple[str, ...]


def train_on_table(table: Table, progress: Progress = silent) -> Trained:
    """Learn the label column from the text column, and predict the rows that have no label."""
    texts, labels = table.frame[table.text_column], labels_of(table)
    has_text, has_label = (texts.str.strip() != "").to_numpy(), (labels != "").to_numpy()
    known_texts, known_labels = texts[has_text & has_label], labels[has_text & has_label]
    _check_labels(table.label_column, known_labels)

    model = TextClassifier().fit(known_texts, known_labels, stage(progress, 0, 0.25))
    k = 5 if known_texts.str.len().sum() < _FEWER_FOLDS_FROM else 3
    splits = folds(known_texts, known_labels, k)
    held_out = _out_of_fold(known_texts, known_labels, splits, stage(progress, 0.25, 0.95))
    evaluation = evaluate(held_out["label"], held_out["suggestion"], model.classes_)

    # The further the label's probability lies below the suggestion's, the more suspect it is.
    disputed = held_out[
        (held_out["suggestion"] != held_out["label"]) & (held_out["confidence"] > 0.5)
    ]
    suspects = disputed.sort_values("margin", ascending=False, kind="stable").drop(columns="margin")
    suspects.insert(0, "text", texts[suspects.index])
    suspects.insert(0, "row", table.row_numbers[suspects.index])

    results = _complete(model, texts, labels, suspects, stage(progress, 0.95, 1))
    progress(1.0)
    return Trained(
        model,
        evaluation,
        k,
        _per_class(model, evaluation, known_labels),
        suspects,
        results,
        unlabelled=int((~has_label).sum()),
        notes=_notes(splits[0], has_label & ~has_text),
    )


def _check_labels(column: str, labels: pd.Series) -> None:
    if not column:
        raise TextlabError(_("No column of labels was found. Choose one, or add one to the file."))
    if (n := labels.nunique()) < 2:
        raise TextlabError(
            _(
                "Training needs texts with at least two different labels, but {name!r} has {n}.",
                name=column,
                n=n,
            )
        )


def _out_of_fold(
    texts: pd.Series, labels: pd.Series, splits: list[Split], progress: Progress
) -> pd.DataFrame:
    """For each row that can be held out, what a model that never saw it predicts."""
    splits = [split for split in splits if len(split.validation)]
    if not splits:
        raise TextlabError(
            _("No label has two different texts, so a model cannot be tested. Label more rows.")
        )
    parts = []
    for i, split in enumerate(splits):
        fitting = stage(progress, i / len(splits), (i + 1) / len(splits))
        model = TextClassifier().fit(texts.iloc[split.train], labels.iloc[split.train], fitting)
        given = labels.iloc[split.validation]
        probabilities = model.predict_proba(texts.iloc[split.validation])
        best = probabilities.max(axis=1)
        own = probabilities[np.arange(len(given)), pd.Index(model.classes_).get_indexer(given)]
        suggestion = model.classes_[probabilities.argmax(axis=1)]
        columns = {"label": given, "suggestion": suggestion, "confidence": best}
        parts.append(pd.DataFrame({**columns, "margin": best - own}))
    return pd.concat(parts).sort_index()


def _per_class(model: TextClassifier, evaluation: Evaluation, labels: pd.Series) -> pd.DataFrame:
    telling, tested = model.telling_words(TELLING_WORDS), evaluation.support > 0
    return pd.DataFrame(
        {
            "class": evaluation.classes,
            "rows": labels.value_counts()[evaluation.classes].to_numpy(),
            "precision": np.where(tested, evaluation.precision, np.nan),
            "recall": np.where(tested, evaluation.recall, np.nan),
            "telling_words": [", ".join(dict(telling[name])) for name in evaluation.classes],
        }
    )


def _complete(
    model: TextClassifier,
    texts: pd.Series,
    labels: pd.Series,
    suspects: pd.DataFrame,
    progress: Progress,
) -> pd.DataFrame:
    given = pd.DataFrame({"prediction": labels, "confidence": np.nan, "evidence": ""})
    given["note"] = _("Labelled in the file.")
    given.loc[suspects.index, "note"] = [
        _("Labelled in the file, but it reads as {name} ({share:.0%}).", name=name, share=share)
        for name, share in zip(suspects["suggestion"], suspects["confidence"], strict=True)
    ]
    if (missing := labels == "").any():
        predicted = classify_texts(texts[missing], model, progress).results
        predicted.index = texts[missing].index
        return pd.concat([given[~missing], predicted]).sort_index()
    return given


def _notes(split: Split, without_text: Bools) -> tuple[str, ...]:
    notes = []
    if split.too_small:
        names = ", ".join(split.too_small[:20])
        notes.append(_("Learned, but with only one text and so not tested: {names}.", names=names))
    if count := int(without_text.sum()):
        notes.append(_("Rows with a label but no text were not used: {count:,}.", count=count))
    return tuple(notes)

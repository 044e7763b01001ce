"""Classifying a user's table, and measuring the result against the labels that it has."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from textlab.classifier.text_classifier import TextClassifier
from textlab.classifier.verdicts import SEEN
from textlab.data.labels import LabelMatch, match_labels, merge_spellings
from textlab.i18n import _
from textlab.models.evaluation import Evaluation, evaluate
from textlab.runtime.arrays import Bools, Ints
from textlab.runtime.threads import Progress, silent, stage
from textlab.tables.table import Table
from textlab.text.tokenizing import cut

_BATCH_CHARACTERS = 12_000_000


@dataclass(frozen=True)
class Scoring:
    """How the predictions compare with the file's labels, and which labelled rows did not count."""

    evaluation: Evaluation | None
    """None if no row is left to judge by."""
    trained_on: int
    """Rows that the model learned from, and so would flatter it."""
    unmatched: int
    """Rows whose label is none of the model's classes."""


@dataclass(frozen=True, eq=False)
class Classified:
    """A model's answer for each row of a table."""

    results: pd.DataFrame
    """`prediction`, `confidence`, `evidence` and `note`, with the table's index."""
    classes: list[str]
    labels: pd.Series
    """The file's labels with their spellings merged; "" where there is none."""
    match: LabelMatch
    seen: Bools
    """The rows that the model was trained on."""

    @property
    def counts(self) -> dict[str, int]:
        """How many rows each class got."""
        counted = self.results["prediction"].value_counts()
        return {name: int(counted.get(name, 0)) for name in self.classes}

    @property
    def abstentions(self) -> int:
        """How many rows got no prediction."""
        return int((self.results["prediction"] == "").sum())

    @property
    def calls_for_training(self) -> bool:
        """Whether the model is the wrong one: it mostly abstains, or the labels are not its own."""
        foreign = self.labels.isin(self.match.unmatched).sum() > (self.labels != "").sum() / 2
        return bool(foreign) or self.abstentions > len(self.results) / 2

    def least_certain(self, n: int = 20) -> Ints:
        """The positions of the `n` predictions with the lowest confidence, lowest first."""
        predicted = np.flatnonzero(self.results["prediction"] != "")
        confidence = self.results["confidence"].to_numpy()[predicted]
        return predicted[np.argsort(confidence, kind="stable")[:n]]

    def score(self, accept_proposed: bool = False) -> Scoring:
        """Accuracy on the labelled rows. Codes such as 0 and 1 count once they are accepted."""
        truth = self.labels.map(
            self.match.certain | (self.match.proposed if accept_proposed else {})
        )
        matched = truth.notna().to_numpy()
        judged = matched & ~self.seen
        predicted = self.results["prediction"][judged]
        return Scoring(
            evaluate(truth[judged], predicted, self.classes) if judged.any() else None,
            trained_on=int((matched & self.seen).sum()),
            unmatched=int(((self.labels != "") & ~matched).sum()),
        )


def classify_table(
    table: Table, model: TextClassifier | None = None, progress: Progress = silent
) -> Classified:
    """Classify the text column with `model`, or else with the sentiment model."""
    model = TextClassifier.pretrained() if model is None else model
    texts, labels = table.frame[table.text_column], labels_of(table)
    classes = [str(name) for name in model.classes_]
    match = match_labels(labels.unique(), classes)
    results = classify_in_batches(model, texts, progress)
    seen = results["note"].str.endswith(_(SEEN)).to_numpy()
    return Classified(results, classes, labels, match, seen)


def labels_of(table: Table) -> pd.Series:
    """The label of each row with its spellings merged; "" where there is none."""
    labels = merge_spellings(table.frame[table.label_column]) if table.label_column else ""
    return pd.Series(labels, index=table.frame.index, dtype="str")


def classify_in_batches(
    model: TextClassifier, texts: pd.Series, progress: Progress
) -> pd.DataFrame:
    """`model.classify(texts)`, ready to be written: class names as text, confidence to 4 places.

    The texts become Python strings a batch at a time, or a large file would be in memory twice.
    """
    ends = np.append(0, np.cumsum(texts.str.len().to_numpy() + 100))
    parts = [
        model.classify(texts.iloc[start:end], stage(progress, start / len(texts), end / len(texts)))
        for start, end in cut(ends, _BATCH_CHARACTERS)
    ]
    results = pd.concat(parts).astype({"prediction": "str", "evidence": "str", "note": "str"})
    return results.assign(confidence=results["confidence"].round(4))

"""Classifying a user's table, and checking the result against its labels or its ratings."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from typing import Any, Protocol

import numpy as np
import pandas as pd

from textlab.classifier.text_classifier import TextClassifier
from textlab.classifier.verdicts import Abstention, Verdicts
from textlab.data.labels import LabelMatch, kept_apart, match_labels, merge_spellings
from textlab.i18n import _
from textlab.models.evaluation import Evaluation, evaluate
from textlab.runtime.arrays import Array, Ints
from textlab.runtime.threads import Progress, silent, stage
from textlab.tables.columns.profile import ratings
from textlab.tables.table import Role, Table
from textlab.text.tokenizing import cut

_BATCH_CHARACTERS = 12_000_000
_EXTREME = 0.3
"""The part of a scale, at each end, whose ratings are low or high: 1–2 and 4–5 of five stars."""


class Classifier(Protocol):
    """What a model needs to classify a file."""

    @property
    def classes_(self) -> Array: ...

    def verdicts(self, texts: Iterable[str], /, progress: Progress) -> Verdicts: ...


class Sentiment(Enum):
    """A shipped sentiment model. A worker loads it by name sooner than it could be sent one."""

    SENTENCES = "sentences"
    WORDS = "words"

    @classmethod
    def best(cls) -> "Sentiment":
        """The better model that can be used without a download."""
        from textlab.vectors.sentences.download import is_available

        return cls.SENTENCES if is_available() else cls.WORDS

    def load(self) -> Any:
        """The model itself."""
        if self is Sentiment.WORDS:
            return TextClassifier.pretrained()
        from textlab.models.sentiment import SentimentModel

        return SentimentModel()

    @property
    def description(self) -> str:
        """What it says, and of which texts."""
        if self is Sentiment.WORDS:
            return _(
                "The verdicts are the word model's, which reads English and says positive or "
                "negative."
            )
        return _(
            "The verdicts are the sentence model's, which reads English, Portuguese and other "
            "languages, and says negative, neutral or positive."
        )


@dataclass(frozen=True, eq=False)
class Predictions:
    """A model's answer for each text."""

    verdicts: Verdicts
    classes: list[str]
    sentiment: Sentiment | None
    """Which shipped model gave them; None for the user's own."""

    @cached_property
    def names(self) -> pd.Series:
        """Each text's class, or "" where the model abstains."""
        return pd.Series(self.verdicts.likeliest).astype("str").where(self.verdicts.answered, "")

    @property
    def results(self) -> pd.DataFrame:
        """`prediction`, `confidence`, `evidence` and `note`, ready to be written."""
        results = self.verdicts.to_frame().astype({"evidence": "str", "note": "str"})
        return results.assign(prediction=self.names, confidence=results["confidence"].round(4))

    @property
    def counts(self) -> dict[str, int]:
        """How many texts each class got."""
        counted = self.names.value_counts()
        return {name: int(counted.get(name, 0)) for name in self.classes}

    @property
    def abstentions(self) -> int:
        """How many texts got no prediction."""
        return int((~self.verdicts.answered).sum())

    @property
    def is_unsuited(self) -> bool:
        """Whether the model cannot read most texts. Blank and neutral ones say nothing of that."""
        reasons = np.bincount(self.verdicts.abstentions, minlength=len(Abstention))
        unread = reasons[Abstention.NO_KNOWN_WORD] + reasons[Abstention.MOSTLY_UNKNOWN]
        return bool(unread > (reasons.sum() - reasons[Abstention.NO_WORDS]) / 2)

    def least_certain(self, n: int = 20) -> Ints:
        """The positions of the `n` predictions with the lowest confidence, lowest first."""
        predicted = np.flatnonzero(self.verdicts.answered)
        return predicted[np.argsort(self.verdicts.confidence[predicted], kind="stable")[:n]]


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
class RatingCheck:
    """Sentiment verdicts beside a rating. That is no accuracy: people rate more than they write.

    Only the rows with a verdict are counted.
    """

    column: str
    low: int
    high: int
    low_and_negative: int
    high_and_positive: int
    opposed: Ints
    """The positions of the rows whose verdict is the opposite of their rating."""

    @property
    def summary(self) -> str:
        """The counts, in words."""
        return _(
            "Of {low:,} low ratings in “{column}”, {low_and_negative:,} have a negative text. Of "
            "{high:,} high ones, {high_and_positive:,} have a positive text. Rows that say the "
            "opposite of their rating: {n:,}.",
            **vars(self),
            n=len(self.opposed),
        )


@dataclass(frozen=True, eq=False)
class Classified(Predictions):
    """A model's answer for each row of a table, beside what the table itself says."""

    labels: pd.Series
    """The file's labels with their spellings merged; "" where there is none."""
    match: LabelMatch
    rating: RatingCheck | None

    @cached_property
    def has_other_labels(self) -> bool:
        """Whether most labels are none of the model's classes, so that they cannot score it."""
        return bool(self.labels.isin(self.match.unmatched).sum() > (self.labels != "").sum() / 2)

    def score(self, accept_proposed: bool = False) -> Scoring:
        """Accuracy on the labelled rows. Codes such as 0 and 1 count once they are accepted."""
        if self.has_other_labels:
            return Scoring(None, 0, 0)
        truth = self.labels.map(
            self.match.certain | (self.match.proposed if accept_proposed else {})
        )
        matched, seen = truth.notna().to_numpy(), self.verdicts.seen
        judged = matched & ~seen
        return Scoring(
            evaluate(truth[judged], self.names[judged], self.classes) if judged.any() else None,
            trained_on=int((matched & seen).sum()),
            unmatched=int(((self.labels != "") & ~matched).sum()),
        )


def classify_texts(
    texts: pd.Series, model: Classifier | Sentiment, progress: Progress = silent
) -> Predictions:
    """The texts become Python strings a batch at a time, or a large file is in memory twice."""
    sentiment = model if isinstance(model, Sentiment) else None
    loaded: Classifier = model.load() if isinstance(model, Sentiment) else model
    ends = np.append(0, np.cumsum(texts.str.len().to_numpy() + 100))
    parts = [
        loaded.verdicts(texts.iloc[start:end], stage(progress, *ends[[start, end]] / ends[-1]))
        for start, end in cut(ends, _BATCH_CHARACTERS)
    ]
    return Predictions(Verdicts.joined(parts), [str(name) for name in loaded.classes_], sentiment)


def classify_table(
    table: Table, model: Classifier | Sentiment | None = None, progress: Progress = silent
) -> Classified:
    """Classify the text column with `model`, or else with the best sentiment model at hand."""
    model = Sentiment.best() if model is None else model
    return against(table, classify_texts(table.frame[table.text_column], model, progress))


def against(table: Table, predictions: Predictions) -> Classified:
    """The predictions for a table's texts, with its labels and its first rating beside them."""
    labels, classes = labels_of(table, kept_apart(predictions.classes)), predictions.classes
    has_sentiments = predictions.sentiment and predictions.verdicts.answered.any()
    rated = table.columns(Role.RATING)[:1] if has_sentiments else []
    return Classified(
        predictions.verdicts,
        classes,
        predictions.sentiment,
        labels,
        match_labels(labels.unique(), classes),
        _check_rating(table.frame[rated[0]], predictions.names) if rated else None,
    )


def labels_of(table: Table, keep_apart: Collection[str] = ()) -> pd.Series:
    """The label of each row with its spellings merged; "" where there is none."""
    labels = (
        merge_spellings(table.frame[column], keep_apart) if (column := table.label_column) else ""
    )
    return pd.Series(labels, index=table.frame.index, dtype="str")


def results_by_question(answers: dict[str, Predictions]) -> pd.DataFrame:
    """The results for some columns of texts. Of several, each is named as `prediction (Q2)`."""
    suffixes = [f" ({name})" if len(answers) > 1 else "" for name in answers]
    parts = zip(answers.values(), suffixes, strict=True)
    return pd.concat([found.results.add_suffix(suffix) for found, suffix in parts], axis=1)


def _check_rating(cells: pd.Series, verdicts: pd.Series) -> RatingCheck:
    numbers = ratings(cells)
    bottom, top = (1, 5) if numbers.max() <= 5 else (0, 10)
    place = ((numbers - bottom) / (top - bottom)).round(6).where(verdicts != "").to_numpy()
    low, high = place <= _EXTREME, place >= 1 - _EXTREME
    negative, positive = ((verdicts == name).to_numpy() for name in ("negative", "positive"))
    agreeing = int((low & negative).sum()), int((high & positive).sum())
    opposed = np.flatnonzero((low & positive) | (high & negative))
    return RatingCheck(str(cells.name), int(low.sum()), int(high.sum()), *agreeing, opposed)

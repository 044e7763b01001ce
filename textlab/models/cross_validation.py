"""Testing a kind of model on labelled texts, each predicted by a model that never saw it."""

from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from textlab.classifier.text_classifier import TextClassifier
from textlab.classifier.verdicts import Verdicts
from textlab.data.splits import Split, shuffled
from textlab.i18n import _
from textlab.models.evaluation import Evaluation, evaluate
from textlab.runtime.arrays import Array, Floats, Ints
from textlab.runtime.threads import Progress, stage

if TYPE_CHECKING:
    from textlab.models.tagging.tagger import Tagger

_LEARNED = 0.5
"""The recall and precision from which the model's word on a class is worth hearing."""
_UNSURE_SHARE = 0.1
_MOST_TO_ONE, _LEARNABLE = 5, 10
"""No class gives a tagger over 5 times the rows of the smallest class that has 10."""


class ModelKind(Enum):
    """What a model goes by."""

    WORDS = "words"
    """`TextClassifier`."""
    SENTENCES = "sentences"
    """`Tagger`, which adds the sentence model's vectors."""

    @property
    def title(self) -> str:
        """Its name in a report."""
        return _("words") if self is ModelKind.WORDS else _("sentence vectors and words")


@dataclass(frozen=True, eq=False)
class Examples:
    """Labelled texts."""

    texts: Array
    labels: Array
    groups: Ints
    """The same number for texts that are near-copies."""
    vectors: Floats | None = None
    """From the sentence model, if `ModelKind.SENTENCES` is to be tried."""

    def __getitem__(self, rows: Ints) -> "Examples":
        vectors = None if self.vectors is None else self.vectors[rows]
        return Examples(self.texts[rows], self.labels[rows], self.groups[rows], vectors)

    def fit(self, kind: ModelKind, progress: Progress) -> "TextClassifier | Tagger":
        """A model of all of them."""
        if kind is ModelKind.WORDS:
            return TextClassifier().fit(self.texts, self.labels, progress, self.groups)
        from textlab.models.tagging.tagger import Tagger

        some = self._evened()
        return Tagger(sentences=True).fit(some.texts, some.labels, progress, some.vectors)

    def _evened(self) -> "Examples":
        """A sample of the large classes, since a tagger never predicts one that they swamp."""
        order = shuffled(len(self.labels), seed=0)
        labels = pd.Series(self.labels[order])
        sizes = labels.value_counts()
        most = _MOST_TO_ONE * min(sizes[sizes >= _LEARNABLE], default=len(labels))
        return self[np.sort(order[labels.groupby(labels).cumcount() < most])]

    def verdicts(self, model: "TextClassifier | Tagger") -> Verdicts:
        """What `model.classify` says of the texts."""
        if isinstance(model, TextClassifier):
            return model.verdicts(self.texts)
        return model.verdicts(self.texts, vectors=self.vectors)


@dataclass(frozen=True, eq=False)
class HeldOut:
    """The verdicts of `classify`, abstentions included, on the examples that could be held out."""

    rows: Ints
    """Their positions among all the examples."""
    examples: Examples
    verdicts: Verdicts
    classes: list[str]

    @property
    def predicted(self) -> Array:
        """Each one's class, or ""."""
        return np.where(self.verdicts.answered, self.verdicts.likeliest, "")

    @cached_property
    def evaluation(self) -> Evaluation:
        """The scores that new rows like these can be expected to get."""
        return evaluate(self.examples.labels, self.predicted, self.classes)

    @cached_property
    def beats_guessing(self) -> bool:
        """Near-copies are right or wrong together, so only one of each counts as evidence."""
        firsts = ~pd.DataFrame({0: self.examples.groups, 1: self.examples.labels}).duplicated()
        return evaluate(self.examples.labels[firsts], self.predicted[firsts]).beats_guessing

    def suspects(self) -> Ints:
        """The places of the labels that are probably wrong, the most suspect first.

        Each class has its own bar, as in confident learning (Northcutt et al. 2021): the model must
        be as sure of the other class as it is of nine in ten of that class's own texts. It has no
        say on a class that it has not learned, or every text of a rare class would be a suspect.
        """
        scores, confidence = self.evaluation, self.verdicts.confidence
        names = pd.Index(scores.classes)
        given, guessed = names.get_indexer(self.examples.labels), names.get_indexer(self.predicted)
        right = given == guessed
        bars = pd.Series(confidence[right]).groupby(given[right]).quantile(_UNSURE_SHARE)
        suspect = np.flatnonzero(
            (~right & self.verdicts.answered & self.beats_guessing)
            & (scores.recall[given] >= _LEARNED)
            & (scores.precision[guessed] >= _LEARNED)
            & (confidence >= bars.clip(lower=0.5).reindex(guessed).to_numpy())
        )
        return suspect[np.argsort(-confidence[suspect], kind="stable")]


def cross_validate(
    kind: ModelKind, examples: Examples, splits: list[Split], progress: Progress
) -> HeldOut:
    """Predict the `validation` rows of each split with a model of its `train` rows."""
    parts = []
    for i, split in enumerate(splits):
        step = stage(progress, i / len(splits), (i + 1) / len(splits))
        parts.append(examples[split.validation].verdicts(examples[split.train].fit(kind, step)))
    rows = np.concatenate([split.validation for split in splits])
    return HeldOut(rows, examples[rows], Verdicts.joined(parts), sorted(set(examples.labels)))

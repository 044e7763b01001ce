"""What training on a table found, as data and in words, for the page and the command alike."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

import pandas as pd

from textlab.classifier.text_classifier import TextClassifier
from textlab.data.labels import Merge
from textlab.i18n import _, figure
from textlab.models.cross_validation import ModelKind
from textlab.models.evaluation import Evaluation

if TYPE_CHECKING:
    from textlab.models.tagging.tagger import Tagger

_NAMES_SHOWN = 20


@dataclass(frozen=True)
class Remarks:
    """What was found about the labelled rows."""

    untested: tuple[str, ...]
    """The classes with only one text, near-copies aside."""
    without_text: int
    near_copies: int
    """Rows that repeat an earlier one."""
    all_alike: bool
    """Whether near-copies had to be let into different folds, to leave anything to test."""
    combined: int
    """Rows whose cell holds several labels."""
    lacks_sentence_model: bool
    """Whether it would have been tried, had it been downloaded."""

    def __iter__(self) -> Iterator[str]:
        if self.untested:
            names = ", ".join(self.untested[:_NAMES_SHOWN])
            names += "…" * (len(self.untested) > _NAMES_SHOWN)
            yield _("Learned, but with only one text and so not tested: {names}.", names=names)
        if self.without_text:
            yield _(
                "Rows with a label but no text were not used: {count:,}.", count=self.without_text
            )
        if self.all_alike:
            yield _(
                "The texts of each label are near-copies of each other, so these scores hold only "
                "for more copies. Label different texts to learn how it does on those."
            )
        elif self.near_copies:
            yield _(
                "Rows that repeat another, exactly or nearly: {count:,}. Each was tested by a "
                "model that saw none of its copies.",
                count=self.near_copies,
            )
        if self.combined:
            yield _(
                "Rows that hold several labels: {count:,}. Each combination was learned as one "
                "class. The Tag page can learn the labels one by one.",
                count=self.combined,
            )
        if self.lacks_sentence_model:
            yield _(
                "This model goes by words alone. The sentence model, which often does better with "
                "few labels, was not tried because it is not downloaded."
            )


@dataclass(frozen=True, eq=False)
class Trained:
    """A model trained on all labelled rows, and what the held-out predictions say about it."""

    model: "TextClassifier | Tagger"
    kind: ModelKind
    trials: dict[ModelKind, Evaluation]
    """The held-out scores of each kind that was tried."""
    beats_guessing: bool
    folds: int
    per_class: pd.DataFrame
    """`class`, `rows`, `precision`, `recall`, `telling_words`; NaN for a class not tested."""
    suspects: pd.DataFrame
    """`row` (in the file), `text`, `label`, `suggestion`, `confidence`; the most suspect first."""
    results: pd.DataFrame
    """The columns of `classify` for every row. A labelled row has its label as its prediction."""
    unlabelled: int
    merges: list[Merge]
    """The spellings that were taken for one label."""
    remarks: Remarks

    @property
    def evaluation(self) -> Evaluation:
        """The held-out scores of the kind that was chosen."""
        return self.trials[self.kind]

    @property
    def notes(self) -> list[str]:
        """The remarks in words, and how the kind of model was chosen."""
        if len(self.trials) == 1:
            return list(self.remarks)
        scores = (f"{k.title} {figure(e.merit, '.1%')}" for k, e in self.trials.items())
        choice = _(
            "This model goes by {kind}. Both kinds were tested: {scores} ({measure}).",
            kind=self.kind.title,
            scores="; ".join(scores),
            measure=_("macro-F1") if self.evaluation.is_unequal else _("accuracy"),
        )
        return [*self.remarks, choice]

    @property
    def warning(self) -> str:
        """What to do about a model that is no better than guessing, or ""."""
        if self.beats_guessing:
            return ""
        fewest = self.per_class.loc[self.per_class["rows"].idxmin()]
        return _(
            "On these rows, the model is no better than guessing, so do not rely on it. Check that "
            "the labels can be told from the texts, and label more rows: “{name}” has only {n:,}.",
            name=fewest["class"],
            n=fewest["rows"],
        )

    @property
    def leading_scores(self) -> list[tuple[float, str]]:
        """With unequal classes, the measures that show it, and their names; otherwise none."""
        scores = self.evaluation
        if not scores.is_unequal:
            return []
        at, name = scores.rarest, scores.classes[scores.rarest]
        rarest = [
            (float(scores.recall[at]), _("recall of the rarest class, “{name}”", name=name)),
            (float(scores.precision[at]), _("its precision")),
        ]
        mean = [(scores.macro_f1, _("macro-F1, where each class counts the same"))]
        return rarest + mean if len(scores.classes) == 2 else mean + rarest


def describe_merge(merge: Merge) -> str:
    """Which spellings became one label, and how many rows have each."""
    spellings = ", ".join(f"“{typed}” ({figure(n)})" for typed, n in merge.spellings.items())
    return _("Taken for one label: {spellings}.", spellings=spellings)

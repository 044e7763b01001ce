"""The rows on which the Compare page lets methods compete."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial

from textlab.i18n import _
from textlab.models.comparison import DEFAULT_COLUMNS, PRESETS, Outcome, run_pair
from textlab.runtime.arrays import Array, Ints
from textlab.ui.corpus import Corpus, derived
from textlab.ui.tasks import Task

OPENING_ROWS = ["bag-of-words", "tfidf"]
OPENING_LEARNERS = ["logistic", "naive-bayes"]


@dataclass(frozen=True, eq=False)
class Contest:
    """Rows to learn from and rows to be judged on, which a lesson's `preset` may have chosen."""

    corpus: Corpus
    train: Ints
    judged: Ints
    preset: str = ""

    @property
    def truth(self) -> Array:
        """The labels of the judged rows."""
        return self.corpus.labels[self.judged]

    @property
    def references(self) -> Mapping[str, float]:
        """The lesson's accuracy for each representation."""
        return PRESETS[self.preset].references if self.preset else {}

    @property
    def caption(self) -> str:
        """The corpus and the sizes."""
        return _(
            "{corpus}: {train:,} texts to learn from, {judged:,} to judge by",
            corpus=self.corpus.title,
            train=len(self.train),
            judged=len(self.judged),
        )

    def task(self, representation: str, classifier: str) -> Task[Outcome]:
        """Running one pair."""
        texts, labels = self.corpus.texts, self.corpus.labels

        def call() -> partial[Outcome]:
            columns = PRESETS[self.preset].columns if self.preset else DEFAULT_COLUMNS
            rows = texts[self.train], labels[self.train], texts[self.judged], self.truth
            return partial(run_pair, representation, classifier, *rows, columns)

        key = self.corpus.key, "compare", self.preset, representation, classifier
        return Task(self.corpus.memo, key, call)


def open_contest(corpus: Corpus) -> Contest:
    """Picking a method is a choice, so it is made on validation and the test rows stay unseen."""
    return Contest(corpus, corpus.split.train, corpus.split.validation)


def lesson_contest(corpus: Corpus, preset: str) -> Contest:
    """One of lesson A's comparisons."""
    return Contest(corpus, *_lesson_rows(corpus, preset), preset)


@derived
def _lesson_rows(corpus: Corpus, preset: str) -> tuple[Ints, Ints]:
    return PRESETS[preset].rows(corpus.frame)

"""The rows on which the Compare page trains and scores each method."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial

from textlab.i18n import _
from textlab.models.comparison import DEFAULT_COLUMNS, PRESETS, Outcome, run_on_vectors, run_pair
from textlab.runtime.arrays import Array, Ints
from textlab.ui.cached import sentence_sample
from textlab.ui.corpus import Corpus, derived
from textlab.ui.tasks import Task
from textlab.vectors.representations import representation_named

OPENING_ROWS = ["bag-of-words", "tfidf"]
OPENING_LEARNERS = ["logistic", "naive-bayes"]


@dataclass(frozen=True, eq=False)
class Holdout:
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

    def task(self, name: str, classifier: str) -> Task[Outcome]:
        """Running one pair. The sentence model's vectors are those that all pages share."""
        corpus, labels = self.corpus, self.corpus.labels[self.train]

        def call() -> partial[Outcome]:
            if name == sentence_sample.SENTENCES:
                train, test = (
                    sentence_sample.vectors(corpus, r) for r in (self.train, self.judged)
                )
                return partial(run_on_vectors, name, classifier, train, labels, test, self.truth)
            columns = PRESETS[self.preset].columns if self.preset else DEFAULT_COLUMNS
            rows = corpus.texts[self.train], labels, corpus.texts[self.judged], self.truth
            return partial(run_pair, representation_named(name), classifier, *rows, columns)

        return Task(corpus.memo, (corpus.key, "compare", self.preset, name, classifier), call)


def validation_holdout(corpus: Corpus) -> Holdout:
    """Picking a method is a choice, so it is made on validation and the test rows stay unseen."""
    return Holdout(corpus, corpus.split.train, corpus.split.validation)


def lesson_holdout(corpus: Corpus, preset: str) -> Holdout:
    """One of lesson A's comparisons."""
    return Holdout(corpus, *_lesson_rows(corpus, preset), preset)


@derived
def _lesson_rows(corpus: Corpus, preset: str) -> tuple[Ints, Ints]:
    return PRESETS[preset].rows(corpus.frame)

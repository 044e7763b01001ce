"""Running one representation with one classifier, and lesson A's comparisons."""

import time
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from importlib import import_module
from typing import TYPE_CHECKING, Any

import numpy as np

from textlab.data.corpora import load_corpus
from textlab.data.labels import as_labels
from textlab.data.splits import shuffled, split_rows
from textlab.errors import TextlabError
from textlab.i18n import N_, _
from textlab.models.evaluation import Evaluation, evaluate
from textlab.models.methods import CLASSIFIERS, SEED, unsuitable
from textlab.models.nearest import unfitted, with_progress
from textlab.runtime.arrays import Array, Ints
from textlab.runtime.estimator import require_one_label_each
from textlab.runtime.threads import Progress, silent, stage
from textlab.similarity.cosine import Rows
from textlab.text.tokenizing import as_texts
from textlab.vectors.representations import Columns, Representation, representation_named

if TYPE_CHECKING:
    import pandas as pd

DEFAULT_PAIR = ("tfidf", "logistic")
DEFAULT_COLUMNS = Columns()


@dataclass(frozen=True, eq=False)
class Outcome:
    """How one pair did. `evaluation.paired_test` compares the `predictions` of two."""

    representation: str
    classifier: str
    predictions: Array
    evaluation: Evaluation
    """Has `accuracy`, its `interval`, and `macro_f1`."""
    n_columns: int
    seconds: float
    """From raw texts to predictions or, if the run was `given_vectors`, from those."""
    given_vectors: bool = False


def run_pair(
    representation: str | Representation,
    classifier: str,
    train_texts: Iterable[str],
    train_labels: Iterable[Any],
    test_texts: Iterable[str],
    test_labels: Iterable[Any],
    columns: Columns = DEFAULT_COLUMNS,
    progress: Progress = silent,
) -> Outcome:
    """Learn the representation and then the classifier from the training rows, and test them.

    To cancel, raise an exception from `progress`.
    """
    if isinstance(representation, str):
        name, representation = representation, representation_named(representation)
    else:
        name = representation.alias or representation.name
    if reason := unsuitable(representation, classifier):
        raise TextlabError(reason)
    train_texts, test_texts = as_texts(train_texts), as_texts(test_texts)
    labels, truth = np.array(as_labels(train_labels).tolist()), as_labels(test_labels)
    _require_labels(len(train_texts), labels, len(test_texts), truth)

    for part in (representation, *representation.parts):
        for library in part.libraries:  # Or the first pair would look slow.
            import_module(library)
    start, share = time.perf_counter(), 0.7 if representation.dense else 0.1
    progress(0.0)
    watch = stage(progress, 0, share)
    train, test = _encode(representation, columns, train_texts, labels, test_texts, watch)
    encoding = time.perf_counter() - start
    outcome = run_on_vectors(
        name, classifier, train, labels, test, truth, stage(progress, share, 1)
    )
    return replace(outcome, seconds=encoding + outcome.seconds, given_vectors=False)


def run_on_vectors(
    representation: str,
    classifier: str,
    train: Rows,
    train_labels: Iterable[Any],
    test: Rows,
    test_labels: Iterable[Any],
    progress: Progress = silent,
) -> Outcome:
    """The second half of `run_pair`, for vectors that are already at hand."""
    labels, truth = np.array(as_labels(train_labels).tolist()), as_labels(test_labels)
    _require_labels(train.shape[0], labels, test.shape[0], truth)
    names, classes = np.unique(labels, return_inverse=True)
    learner = CLASSIFIERS[classifier]
    for library in learner.libraries:
        import_module(library)
    start = time.perf_counter()
    predictions = names[learner.predict(train, classes, test, progress)]
    seconds = time.perf_counter() - start
    progress(1.0)
    scores = evaluate(truth, predictions)
    return Outcome(representation, classifier, predictions, scores, train.shape[1], seconds, True)


def _require_labels(n_train: int, labels: Array, n_test: int, truth: Array) -> None:
    require_one_label_each(n_train, len(labels))
    require_one_label_each(n_test, len(truth))
    if len(set(labels.tolist())) < 2 or not len(truth):
        raise TextlabError(_("A comparison needs two classes to train on, and rows to test on."))


def _encode(
    representation: Representation,
    columns: Columns,
    train: list[str],
    labels: Array,
    test: list[str],
    progress: Progress,
) -> tuple[Rows, Rows]:
    """The training and test rows, under an encoder that has seen no test text."""
    if representation.pretrained and not representation.make:
        rows = with_progress(representation.pretrained.load().transform, progress, train + test)
        return rows[: len(train)], rows[len(train) :]
    encoder = unfitted(representation, len(train), columns)
    return with_progress(encoder.fit_transform, progress, train, labels), encoder.transform(test)


@dataclass(frozen=True)
class Preset:
    """One of lesson A's comparisons: three representations, each feeding a random forest."""

    title: str
    corpus: str
    columns: Columns
    lesson: Mapping[str, float]
    """The accuracies that the lesson gives, by representation."""
    rerun: Mapping[str, float]
    """Those of its recipe run again with scikit-learn 1.9, which fill the lesson's gaps."""
    classes: tuple[str, ...] = ()

    representations = ("bag-of-words", "tfidf", "tfidf-sklearn")
    classifier = "forest"

    @property
    def references(self) -> dict[str, float]:
        """The lesson's accuracy for each representation, or else the re-run's."""
        return {**self.rerun, **self.lesson}

    def rows(self, frame: "pd.DataFrame") -> tuple[Ints, Ints]:
        """The training and test rows of the corpus: its own split, or else 80% and 20%.

        Training rows come shuffled, because the lesson's vocabulary is the first words seen.
        """
        if "split" in frame:
            wanted = frame["label"].isin(self.classes) | (not self.classes)
            train, test = (
                np.flatnonzero(wanted & (frame["split"] == part)) for part in ("train", "test")
            )
            return train[shuffled(len(train), SEED)], test
        split = split_rows(frame["text"], frame["label"], (0.8, 0, 0.2), SEED)
        return split.train[shuffled(len(split.train), SEED)], split.test

    def run(self, representation: str, progress: Progress = silent) -> Outcome:
        """Load the corpus and run one of the three."""
        frame = load_corpus(self.corpus)
        train, test = (frame.iloc[rows] for rows in self.rows(frame))
        data = (train["text"], train["label"], test["text"], test["label"])
        return run_pair(representation, self.classifier, *data, self.columns, progress)


PRESETS = {
    "imdb-validation": Preset(
        N_("IMDB, 20,000 / 5,000"),
        "imdb-train",
        Columns(10_000, "first", "minimal"),
        lesson={"bag-of-words": 0.832, "tfidf": 0.8316},
        rerun={},
    ),
    "imdb-test": Preset(
        N_("IMDB, 25,000 / 25,000"),
        "imdb",
        Columns(10_000, "first", "minimal"),
        lesson={"tfidf": 0.84292, "tfidf-sklearn": 0.83872},
        rerun={"bag-of-words": 0.841, "tfidf": 0.840, "tfidf-sklearn": 0.8388},
    ),
    "newsgroups": Preset(
        N_("Space against baseball"),
        "newsgroups",
        Columns(5_000, "first", "minimal"),
        lesson={},
        rerun={"bag-of-words": 0.881, "tfidf": 0.871, "tfidf-sklearn": 0.891},
        classes=("rec.sport.baseball", "sci.space"),
    ),
}

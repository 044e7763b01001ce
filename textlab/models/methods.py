"""The classifiers that can be compared, and which representations each can take."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from textlab.errors import choose
from textlab.i18n import N_, _
from textlab.runtime.arrays import Array, Ints
from textlab.runtime.threads import THREADS, Progress
from textlab.vectors.representations import Representation

TREES, TREES_AT_A_TIME, NEIGHBORS, SEED = 100, max(2, THREADS), 30, 42


@dataclass(frozen=True)
class Classifier:
    """A way to learn classes: (training rows, their classes, test rows) to predictions."""

    title: str
    predict: Callable[[Any, Ints, Any, Progress], Array]
    libraries: tuple[str, ...] = ()
    needs_counts: bool = False


def _forest(train: Any, classes: Ints, test: Any, progress: Progress) -> Array:
    """`RandomForestClassifier(random_state=42)`, grown a few trees at a time to report progress."""
    from sklearn.ensemble import RandomForestClassifier

    forest = RandomForestClassifier(random_state=SEED, n_jobs=THREADS, warm_start=True)
    # The forest would otherwise convert its input again for each batch.
    train = (train.tocsc() if hasattr(train, "tocsc") else train).astype(np.float32)
    for grown in range(0, TREES, TREES_AT_A_TIME):
        progress(grown / TREES)
        forest.set_params(n_estimators=min(TREES, grown + TREES_AT_A_TIME)).fit(train, classes)
    return np.asarray(forest.set_params(n_jobs=1).predict(test))


def _logistic(train: Any, classes: Ints, test: Any, progress: Progress) -> Array:
    """Rows are brought to a mean squared length of 10, so that one penalty is fair to them all."""
    from sklearn.linear_model import LogisticRegression
    from sklearn.utils.extmath import row_norms
    from threadpoolctl import threadpool_limits

    length = np.sqrt(row_norms(train, squared=True).mean() / 10) or 1.0
    with threadpool_limits(1):  # The vectors are too short for BLAS's threads to pay.
        model = LogisticRegression(max_iter=300).fit(train / length, classes)
    return np.asarray(model.predict(test / length))


def _naive_bayes(train: Any, classes: Ints, test: Any, progress: Progress) -> Array:
    """Adding 1 suits counts. For other weights, the smoothing is as large as their mean."""
    from sklearn.naive_bayes import MultinomialNB

    # A naive Bayes ratio's sign belongs to its column, so dropping it loses nothing.
    train, test = abs(train), abs(test)
    model = MultinomialNB(alpha=train.data.mean() if train.nnz else 1.0)
    return np.asarray(model.fit(train, classes).predict(test))


def _knn(train: Any, classes: Ints, test: Any, progress: Progress) -> Array:
    from textlab.similarity.knn import CosineKNN

    # In a tiny corpus, 30 neighbours would be everyone.
    knn = CosineKNN(min(NEIGHBORS, max(1, round(len(classes) ** 0.5)))).fit(train, classes)
    starts = range(0, test.shape[0], 2_000)
    predictions = []
    for start in starts:
        progress(start / test.shape[0])
        predictions.append(knn.predict(test[start : start + starts.step]))
    return np.concatenate(predictions)


CLASSIFIERS = {
    "forest": Classifier(N_("Random forest"), _forest, ("sklearn.ensemble",)),
    "logistic": Classifier(N_("Logistic regression"), _logistic, ("sklearn.linear_model",)),
    "naive-bayes": Classifier(
        N_("Naive Bayes"), _naive_bayes, ("sklearn.naive_bayes",), needs_counts=True
    ),
    "knn": Classifier(N_("Cosine KNN"), _knn, ("textlab.similarity.knn",)),
}


def unsuitable(representation: Representation, classifier: str) -> str:
    """Why these two cannot be run together here, or `""` if they can."""
    learner = choose("classifier", classifier, CLASSIFIERS)
    if representation.dense and learner.needs_counts:
        return _(
            "{classifier} reads each number as a count, but {representation} has negative numbers.",
            classifier=_(learner.title),
            representation=_(representation.title),
        )
    reasons = (part.why_no_fit() for part in (representation, *representation.parts))
    return next(filter(None, reasons), "")

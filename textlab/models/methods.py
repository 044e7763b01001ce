"""The representations and classifiers that can be compared, and which of them go together."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from textlab.errors import choose
from textlab.i18n import N_, _
from textlab.runtime.arrays import Array, Ints
from textlab.runtime.threads import THREADS, Progress

TREES, TREES_AT_A_TIME, NEIGHBORS, SEED = 100, max(2, THREADS), 30, 42


@dataclass(frozen=True)
class Columns:
    """How a representation picks its columns, if it has any to pick."""

    size: int | None = 10_000
    keep: str = "frequent"
    cleaner: str = "standard"


@dataclass(frozen=True)
class Representation:
    """A way to turn texts into rows. `make` gives an unfitted transformer."""

    title: str
    make: Callable[[Columns], Any]
    signed: bool = False
    """Whether rows hold negative numbers."""
    reports_progress: bool = False
    libraries: tuple[str, ...] = ()


@dataclass(frozen=True)
class Classifier:
    """A way to learn classes: (training rows, their classes, test rows) to predictions."""

    title: str
    predict: Callable[[Any, Ints, Any, Progress], Array]
    libraries: tuple[str, ...] = ()
    needs_counts: bool = False


def _vectorizer(weighting: str, columns: Columns, **settings: Any) -> Any:
    from textlab.vectors.vectorizer import Vectorizer

    settings = {"cleaner": columns.cleaner, "keep": columns.keep} | settings
    return Vectorizer(weighting, max_features=columns.size, **settings)


def _doc2vec(columns: Columns) -> Any:
    from textlab.vectors.doc2vec.embedder import Embedder

    return Embedder("dbow", cleaner=columns.cleaner)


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


REPRESENTATIONS = {
    "bag-of-words": Representation(N_("Bag of words"), partial(_vectorizer, "binary")),
    "tfidf": Representation(N_("Textbook TF-IDF"), partial(_vectorizer, "tfidf")),
    "tfidf-sklearn": Representation(
        N_("scikit-learn TF-IDF"),
        partial(_vectorizer, "tfidf-sklearn", cleaner="sklearn", keep="frequent"),
    ),
    "nb": Representation(
        N_("Naive Bayes n-grams"),
        partial(_vectorizer, "nb", ngram_range=(1, 3), min_df=2, unit_length=True),
    ),
    "doc2vec": Representation(
        N_("Doc2Vec"), _doc2vec, signed=True, reports_progress=True, libraries=("gensim.models",)
    ),
}
CLASSIFIERS = {
    "forest": Classifier(N_("Random forest"), _forest, ("sklearn.ensemble",)),
    "logistic": Classifier(N_("Logistic regression"), _logistic, ("sklearn.linear_model",)),
    "naive-bayes": Classifier(
        N_("Naive Bayes"), _naive_bayes, ("sklearn.naive_bayes",), needs_counts=True
    ),
    "knn": Classifier(N_("Cosine KNN"), _knn, ("textlab.similarity.knn",)),
}


def unsuitable(representation: str, classifier: str) -> str:
    """Why these two cannot be run together, or `""` if they can."""
    rows = choose("representation", representation, REPRESENTATIONS)
    learner = choose("classifier", classifier, CLASSIFIERS)
    if not (rows.signed and learner.needs_counts):
        return ""
    return _(
        "{classifier} reads each number as a count, but {representation} has negative numbers.",
        classifier=_(learner.title),
        representation=_(rows.title),
    )

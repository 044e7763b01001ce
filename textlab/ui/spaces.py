"""A corpus as vectors: encoders, neighbour indexes and accuracy curves, each computed once.

Everything is fitted on the training part of the corpus's split.
"""

import hashlib
from copy import copy
from functools import partial
from pathlib import Path
from typing import Any, cast

import streamlit as st

from textlab.arrays import Array, Floats, Ints
from textlab.errors import TextlabError
from textlab.i18n import _
from textlab.models import nearest
from textlab.models.nearest import Representation
from textlab.similarity.cosine import Rows
from textlab.similarity.knn import CosineKNN
from textlab.ui.background import Task, required
from textlab.ui.corpus import RESIDENT, Corpus, derived
from textlab.vectors.embedder import METHODS, Embedder, pretrained_path
from textlab.vectors.vectorizer import Vectorizer

MIN_KNOWN_SHARE = 0.5


def chosen(corpus: Corpus, name: str) -> Representation:
    """That representation, as this visitor has trained it on this corpus, if they have."""
    return Representation(name, trainings().get((corpus.key, name)))


def trainings() -> dict[tuple[str, str], tuple[int, int, int]]:
    """This visitor's Doc2Vec settings, by corpus and method."""
    return cast(dict[Any, Any], st.session_state.setdefault("trainings", {}))


def title(way: Representation) -> str:
    """The name to show."""
    name = _(nearest.TITLES[way.name])
    return _("{method}, trained here", method=name) if way.training else name


def pretrained(method: str) -> Embedder:
    """A shipped Doc2Vec model."""
    return RESIDENT.get(("doc2vec", method), lambda: Embedder.pretrained(method))


def encoder(corpus: Corpus, way: Representation) -> Vectorizer | Embedder:
    """What turns texts into vectors."""
    return embedder(corpus, way) if way.is_doc2vec else vectorizer(corpus, way)


def embedder(corpus: Corpus, way: Representation) -> Embedder:
    """The Doc2Vec model."""
    return _training_task(corpus, way).wait()[0] if way.training else pretrained(way.name)


@derived
def vectorizer(corpus: Corpus, way: Representation) -> Vectorizer:
    """The vectorizer of a representation other than Doc2Vec."""
    train = corpus.split.train
    if way.name == "nb" and len(corpus.colours) < 2:
        raise TextlabError(_("The naive Bayes ratio needs a corpus with at least two classes."))
    fitted = way.unfitted(len(train)).fit(corpus.texts[train], corpus.labels[train])
    return cast(Vectorizer, fitted)


def misfit(corpus: Corpus, way: Representation) -> str:
    """Why a shipped model would draw only noise on this corpus, or "" if it would not."""
    if not way.is_doc2vec or way.training or _known_share(corpus, way) >= MIN_KNOWN_SHARE:
        return ""
    return _(
        "The shipped {method} model learned English film reviews, and knows only {share:.0%} of "
        "the tokens in {corpus}. Use TF-IDF, or train a model on the Doc2Vec page.",
        method=title(way),
        share=_known_share(corpus, way),
        corpus=corpus.title,
    )


def await_vectors(corpus: Corpus, way: Representation) -> None:
    """Stop the page, with progress, until Doc2Vec has read the corpus."""
    if way.training:
        await_model(corpus, way)
    elif way.is_doc2vec:
        label = _("Reading the corpus with {method}", method=title(way))
        required(f"embed-{way.name}", _embedding_task(corpus, way), label)


def await_model(corpus: Corpus, way: Representation) -> None:
    """Stop the page, with progress, while a model of the visitor's own trains."""
    if way.training:
        label = _("Training {method}", method=title(Representation(way.name)))
        try:
            required(f"train-{way.name}", _training_task(corpus, way), label)
        except TextlabError:
            del trainings()[corpus.key, way.name]  # Say why once, then use the shipped model.
            raise


def vectors(corpus: Corpus, way: Representation, rows: Ints) -> Rows:
    """The vectors of some rows."""
    if way.training:
        return _training_task(corpus, way).wait()[1][rows]
    if way.is_doc2vec:
        return _embedding_task(corpus, way).wait()[rows]
    return vectorizer(corpus, way).transform(corpus.texts[rows])


@derived
def knn(corpus: Corpus, way: Representation) -> CosineKNN:
    """The training rows, ready to be searched."""
    train = corpus.split.train
    return CosineKNN().fit(vectors(corpus, way, train), corpus.labels[train])


def _embedding_task(corpus: Corpus, way: Representation) -> Task[Floats]:
    return _task(corpus, ("vectors", way), lambda: partial(nearest.embed, way.name, corpus.texts))


def curve_task(corpus: Corpus, way: Representation, weights: str) -> Task[Floats]:
    """The validation accuracy for every k."""

    def call() -> partial[Floats]:
        rows = corpus.split.validation
        model = copy(knn(corpus, way)).set_params(weights=weights)
        queries = vectors(corpus, way, rows)
        return partial(nearest.accuracy_for_every_k, model, queries, corpus.labels[rows])

    return _task(corpus, ("curve", way, weights), call, on_disk=not way.training)


def testing_task(corpus: Corpus, way: Representation, weights: str, k: int) -> Task[Array]:
    """The predictions for the test rows."""

    def call() -> partial[Array]:
        model = copy(knn(corpus, way)).set_params(n_neighbors=k, weights=weights)
        return partial(nearest.predict, model, vectors(corpus, way, corpus.split.test))

    return _task(corpus, ("test", way, weights, k), call, on_disk=False)


def _task(corpus: Corpus, key: tuple[object, ...], call: Any, on_disk: bool = True) -> Task[Any]:
    on_disk = on_disk and not corpus.private and not corpus.is_small
    disk_key = f"{_fingerprint(corpus)} {key}" if on_disk else None
    return Task(corpus.memo, (corpus.key, *key), call, corpus.is_small, disk_key)


def _training_task(corpus: Corpus, way: Representation) -> Task[tuple[Embedder, Floats]]:
    train = corpus.split.train
    model = cast(Embedder, way.unfitted(len(train)))
    call = partial(nearest.train_and_embed, model, corpus.texts, train)
    return Task(corpus.memo, (corpus.key, "training", way), lambda: call)


@derived
def _known_share(corpus: Corpus, way: Representation) -> float:
    return pretrained(way.name).known_share(corpus.texts[corpus.sample(500)])


@derived
def _fingerprint(corpus: Corpus) -> str:
    """Changes with the corpus, the models or the code, so no cached array is ever stale."""
    digest = hashlib.sha256()
    for column in corpus.frame.columns:
        digest.update("\0".join(corpus.frame[column].tolist()).encode())
    package = Path(nearest.__file__).parent.parent
    code = [
        path for part in ("text", "vectors", "similarity") for path in (package / part).glob("*.py")
    ]
    code += [package / "data" / "splits.py", Path(nearest.__file__)]
    for path in [*sorted(code), *map(pretrained_path, METHODS)]:
        digest.update(path.read_bytes())
    return digest.hexdigest()

"""A corpus as vectors: encoders, neighbour indexes and accuracy curves, each computed once.

Everything is fitted on the training part of the corpus's split.
"""

import hashlib
from copy import copy
from functools import partial
from pathlib import Path
from typing import Any, cast

from textlab.errors import TextlabError
from textlab.i18n import _
from textlab.models import nearest
from textlab.models.nearest import JOINED, Joined, Space
from textlab.runtime.arrays import Array, Floats, Ints
from textlab.similarity.cosine import Rows, side_by_side
from textlab.similarity.knn import CosineKNN
from textlab.ui.corpus import RESIDENT, Corpus, derived
from textlab.ui.tasks import Task, required
from textlab.vectors.doc2vec.embedder import METHODS, Embedder, pretrained_path
from textlab.vectors.vectorizer import Vectorizer

MIN_KNOWN_SHARE = 0.5


def chosen(corpus: Corpus, name: str) -> Space:
    """That representation, as this visitor has trained it on this corpus, if they have."""
    return Space(name, trainings(corpus).get(name))


def trainings(corpus: Corpus) -> dict[str, tuple[int, int, int]]:
    """This visitor's Doc2Vec settings for a corpus, by method."""
    return cast(dict[Any, Any], corpus.made.setdefault("trainings", {}))


def title(space: Space) -> str:
    """The name to show."""
    name = _(nearest.TITLES[space.name])
    return _("{method}, trained here", method=name) if space.training else name


def pretrained(method: str) -> Embedder:
    """A shipped Doc2Vec model."""
    return RESIDENT.get(("doc2vec", method), lambda: Embedder.pretrained(method))


def encoder(corpus: Corpus, space: Space) -> Vectorizer | Embedder | Joined:
    """What turns texts into vectors."""
    if space.name == "joined":
        return Joined(vectorizer(corpus, JOINED[0]), embedder(corpus, JOINED[1]))
    return embedder(corpus, space) if space.is_doc2vec else vectorizer(corpus, space)


def embedder(corpus: Corpus, space: Space) -> Embedder:
    """The Doc2Vec model."""
    return _training_task(corpus, space).wait()[0] if space.training else pretrained(space.name)


@derived
def vectorizer(corpus: Corpus, space: Space) -> Vectorizer:
    """The vectorizer of a representation other than Doc2Vec."""
    train = corpus.split.train
    if space.name == "nb" and len(corpus.colours) < 2:
        raise TextlabError(_("The naive Bayes ratio needs a corpus with at least two classes."))
    fitted = space.unfitted(len(train)).fit(corpus.texts[train], corpus.labels[train])
    return cast(Vectorizer, fitted)


def misfit(corpus: Corpus, space: Space) -> str:
    """Why a shipped model would draw only noise on this corpus, or "" if it would not."""
    space = JOINED[1] if space.name == "joined" else space
    if not space.is_doc2vec or space.training or _known_share(corpus, space) >= MIN_KNOWN_SHARE:
        return ""
    return _(
        "The shipped {method} model learned English film reviews, and knows only {share:.0%} of "
        "the tokens in {corpus}. Use TF-IDF, or train a model on the Doc2Vec page.",
        method=title(space),
        share=_known_share(corpus, space),
        corpus=corpus.title,
    )


def await_vectors(corpus: Corpus, space: Space) -> None:
    """Stop the page, with progress, until Doc2Vec has read the corpus."""
    slot, space = f"embed-{space.name}", JOINED[1] if space.name == "joined" else space
    if space.training:
        await_model(corpus, space)
    elif space.is_doc2vec:
        label = _("Reading the corpus with {method}", method=title(space))
        required(slot, _embedding_task(corpus, space), label)


def await_model(corpus: Corpus, space: Space) -> None:
    """Stop the page, with progress, while a model of the visitor's own trains."""
    if space.training:
        label = _("Training {method}", method=title(Space(space.name)))
        try:
            required(f"train-{space.name}", _training_task(corpus, space), label)
        except TextlabError:
            del trainings(corpus)[space.name]  # Say why once, then use the shipped model.
            raise


def vectors(corpus: Corpus, space: Space, rows: Ints) -> Rows:
    """The vectors of some rows."""
    if space.name == "joined":
        return side_by_side(vectors(corpus, JOINED[0], rows), vectors(corpus, JOINED[1], rows))
    if space.training:
        return _training_task(corpus, space).wait()[1][rows]
    if space.is_doc2vec:
        return _embedding_task(corpus, space).wait()[rows]
    return vectorizer(corpus, space).transform(corpus.texts[rows])


@derived
def knn(corpus: Corpus, space: Space) -> CosineKNN:
    """The training rows, ready to be searched."""
    train = corpus.split.train
    return CosineKNN().fit(vectors(corpus, space, train), corpus.labels[train])


def _embedding_task(corpus: Corpus, space: Space) -> Task[Floats]:
    return _task(
        corpus, ("vectors", space), lambda: partial(nearest.embed, space.name, corpus.texts)
    )


def curve_task(corpus: Corpus, space: Space, weights: str) -> Task[Floats]:
    """The validation accuracy for every k."""

    def call() -> partial[Floats]:
        rows = corpus.split.validation
        model = copy(knn(corpus, space)).set_params(weights=weights)
        queries = vectors(corpus, space, rows)
        return partial(nearest.accuracy_for_every_k, model, queries, corpus.labels[rows])

    return _task(corpus, ("curve", space, weights), call, on_disk=not space.training)


def testing_task(corpus: Corpus, space: Space, weights: str, k: int) -> Task[Array]:
    """The predictions for the test rows."""

    def call() -> partial[Array]:
        model = copy(knn(corpus, space)).set_params(n_neighbors=k, weights=weights)
        return partial(nearest.predict, model, vectors(corpus, space, corpus.split.test))

    return _task(corpus, ("test", space, weights, k), call, on_disk=False)


def _task(corpus: Corpus, key: tuple[object, ...], call: Any, on_disk: bool = True) -> Task[Any]:
    on_disk = on_disk and not corpus.private and not corpus.is_small
    disk_key = f"{_fingerprint(corpus)} {key}" if on_disk else None
    return Task(corpus.memo, (corpus.key, *key), call, corpus.is_small, disk_key)


def _training_task(corpus: Corpus, space: Space) -> Task[tuple[Embedder, Floats]]:
    train = corpus.split.train
    model = cast(Embedder, space.unfitted(len(train)))
    call = partial(nearest.train_and_embed, model, corpus.texts, train)
    return Task(corpus.memo, (corpus.key, "training", space), lambda: call)


@derived
def _known_share(corpus: Corpus, space: Space) -> float:
    return pretrained(space.name).known_share(corpus.texts[corpus.sample(500)])


@derived
def _fingerprint(corpus: Corpus) -> str:
    """Changes with the corpus, the models or the code, so no cached array is ever stale."""
    digest = hashlib.sha256()
    for column in corpus.frame.columns:
        digest.update("\0".join(corpus.frame[column].tolist()).encode())
    package = Path(nearest.__file__).parent.parent
    code = [
        path
        for part in ("text", "vectors", "similarity")
        for path in (package / part).rglob("*.py")
    ]
    code += [package / "data" / "splits.py", Path(nearest.__file__)]
    for path in [*sorted(code), *map(pretrained_path, METHODS)]:
        digest.update(path.read_bytes())
    return digest.hexdigest()

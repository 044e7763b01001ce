"""A corpus as vectors: encoders, neighbour indexes and accuracy curves, each computed once.

Everything is fitted on the training part of the corpus's split. Where nothing is held out, an
encoder that needs no labels learns from the unlabelled texts too.
"""

import hashlib
from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any, TypeVar, cast

from textlab.errors import TextlabError
from textlab.i18n import _
from textlab.models import nearest
from textlab.runtime.arrays import Array, Floats, Ints
from textlab.similarity.cosine import Rows, side_by_side
from textlab.similarity.knn import CosineKNN
from textlab.ui.cached import sentence_sample, sentences, trainings
from textlab.ui.cached.sentence_sample import SENTENCES, whole
from textlab.ui.cached.trainings import Training
from textlab.ui.corpus import RESIDENT, Corpus, derived
from textlab.ui.tasks import Task, required
from textlab.vectors.doc2vec.embedder import METHODS, Embedder, pretrained_path
from textlab.vectors.representations import REPRESENTATIONS, Encoder, Pretrained, Representation
from textlab.vectors.vectorizer import Vectorizer

T = TypeVar("T")

MIN_KNOWN_SHARE = 0.5


@dataclass(frozen=True)
class Trained(Representation):
    """Doc2Vec with the visitor's own model in the place of the shipped one."""

    training: Training = field(kw_only=True)

    @property
    def key(self) -> str:
        """What its results are cached under."""
        return f"{self.name} {self.training.task.key}"


def chosen(corpus: Corpus, name: str) -> Representation:
    """That representation, as this visitor has trained it on this corpus, if they have."""
    entry = REPRESENTATIONS[name]
    if entry.parts:
        return replace(entry, parts=tuple(chosen(corpus, part.name) for part in entry.parts))
    if training := trainings.current(whole(corpus), name):
        code = f"textlab.{training.settings!r}.fit(train.text)"
        own = replace(entry, pretrained=Pretrained(training.task.wait, code))
        return Trained(**vars(own), training=training)
    return entry


def worth_warming() -> list[Representation]:
    """TF-IDF, on which the pages open, and the models that come with textlab."""
    shipped = (entry for entry in REPRESENTATIONS.values() if entry.pretrained)
    return [REPRESENTATIONS["tfidf"], *(entry for entry in shipped if entry.name != SENTENCES)]


def title(representation: Representation) -> str:
    """The name to show."""
    name = _(representation.title)
    return _("{method}, trained here", method=name) if _is_own(representation) else name


def encoder(corpus: Corpus, representation: Representation) -> Encoder:
    """What turns texts into vectors."""
    if representation.parts:
        return nearest.Joined(*(encoder(corpus, part) for part in representation.parts))
    if isinstance(representation, Trained):
        return representation.training.task.wait()
    if representation.pretrained:
        return RESIDENT.get(("encoder", representation.name), representation.pretrained.load)
    return _remembered(corpus, "encoder", representation, _fitted)


def vectorizer(corpus: Corpus, representation: Representation) -> Vectorizer:
    """The encoder of a representation whose columns are terms."""
    return cast(Vectorizer, encoder(corpus, representation))


def pair_encoder(corpus: Corpus, representation: Representation, texts: Sequence[str]) -> Encoder:
    """An encoder to compare `texts` with each other. Counts then lose no word of theirs."""
    if representation.needs_corpus:
        return encoder(corpus, representation)
    return nearest.unfitted(representation, len(texts)).fit(texts)


def misfit(corpus: Corpus, representation: Representation, advice: str = "") -> str:
    """Why a shipped model would draw only noise on this corpus, and what to do; or else ""."""
    if representation.parts:
        return next(filter(None, (misfit(corpus, part) for part in representation.parts)), "")
    if representation.name not in METHODS or _is_own(representation):
        return ""
    if (share := _known_share(whole(corpus), representation.name)) >= MIN_KNOWN_SHARE:
        return ""
    reason = _(
        "The shipped {method} model learned English film reviews, and knows only {share:.0%} of "
        "the tokens in {corpus}.",
        method=title(representation),
        share=share,
        corpus=whole(corpus).title,
    )
    advice = advice or _(
        "Use TF-IDF, or train a model on the Doc2Vec page. The sentence model reads 50 languages."
    )
    return f"{reason} {advice}"


def await_model(corpus: Corpus, representation: Representation) -> None:
    """Stop the page while the model trains, with progress, or to offer its download."""
    for part in representation.parts:
        await_model(corpus, part)
    if isinstance(representation, Trained):
        trainings.await_training(whole(corpus), representation.training, _(representation.title))
    elif representation.name == SENTENCES:
        sentences.require_model()


def await_vectors(corpus: Corpus, representation: Representation) -> None:
    """Stop the page, with progress, until a pretrained model has read the corpus."""
    await_model(corpus, representation)
    for part in representation.parts or [representation]:
        if part.name == SENTENCES:
            sentences.vectors(whole(corpus))
        elif part.pretrained:
            label = _("Reading the corpus with {method}", method=title(part))
            required(f"embed-{representation.name}", _embedding_task(corpus, part), label)


def vectors(corpus: Corpus, representation: Representation, rows: Ints) -> Rows:
    """The vectors of some rows."""
    if representation.parts:
        first, second = (vectors(corpus, part, rows) for part in representation.parts)
        return side_by_side(first, second)
    if representation.name == SENTENCES:
        return sentence_sample.vectors(corpus, rows)
    if representation.pretrained:
        return _embedding_task(corpus, representation).wait()[rows]
    return encoder(corpus, representation).transform(corpus.texts[rows])


def few_vectors(corpus: Corpus, representation: Representation, rows: list[int]) -> Rows:
    """The vectors of a few rows, without reading the rest. The page may stop, with progress."""
    texts, key = corpus.texts[rows].tolist(), (corpus.key, "few", representation.key, *rows)
    if representation.name != SENTENCES or not representation.pretrained:
        return corpus.memo.get(key, lambda: encoder(corpus, representation).transform(texts))
    call = partial(nearest.embed, representation.pretrained.load, texts)
    task = Task(corpus.memo, key, lambda: call, sum(map(len, texts)) <= sentences.QUICK_CHARACTERS)
    label = _("Reading the texts with {method}", method=title(representation))
    return required("embed-few", task, label)


def knn(corpus: Corpus, representation: Representation) -> CosineKNN:
    """The training rows, ready to be searched."""
    return _remembered(corpus, "knn", representation, _indexed)


def curve_task(corpus: Corpus, representation: Representation, weights: str) -> Task[Floats]:
    """The validation accuracy for every k."""

    def call() -> partial[Floats]:
        rows = corpus.split.validation
        model = copy(knn(corpus, representation)).set_params(weights=weights)
        queries = vectors(corpus, representation, rows)
        return partial(nearest.accuracy_for_every_k, model, queries, corpus.labels[rows])

    return _task(corpus, representation, ("curve", weights), call)


def testing_task(
    corpus: Corpus, representation: Representation, weights: str, k: int
) -> Task[Array]:
    """The predictions for the test rows."""

    def call() -> partial[Array]:
        model = copy(knn(corpus, representation)).set_params(n_neighbors=k, weights=weights)
        return partial(nearest.predict, model, vectors(corpus, representation, corpus.split.test))

    return _task(corpus, representation, ("test", weights, k), call, on_disk=False)


def _is_own(representation: Representation) -> bool:
    return any(isinstance(part, Trained) for part in (representation, *representation.parts))


def _fitted(corpus: Corpus, representation: Representation) -> Encoder:
    if representation.needs_labels and len(corpus.colours) < 2:
        message = _("{method} needs a corpus with two classes.", method=title(representation))
        raise TextlabError(message)
    rows = corpus.split.train
    model = nearest.unfitted(representation, len(rows))
    if corpus.can_be_scored or representation.needs_labels:
        return model.fit(corpus.texts[rows], corpus.labels[rows])
    return model.fit(corpus.texts)


def _indexed(corpus: Corpus, representation: Representation) -> CosineKNN:
    rows = corpus.split.train
    return CosineKNN().fit(vectors(corpus, representation, rows), corpus.labels[rows])


def _remembered(
    corpus: Corpus,
    what: str,
    representation: Representation,
    compute: Callable[[Corpus, Representation], T],
) -> T:
    """As `derived`, but under a key that does not keep a visitor's model alive."""
    key = corpus.key, what, representation.key
    if (value := corpus.memo.peek(key)) is not None:
        return cast(T, value)
    return corpus.memo.get(key, lambda: compute(corpus, representation))


def _embedding_task(corpus: Corpus, representation: Representation) -> Task[Floats]:
    def call() -> partial[Floats]:
        if representation.pretrained and not _is_own(representation):
            return partial(nearest.embed, representation.pretrained.load, corpus.texts)
        return partial(encoder(corpus, representation).transform, corpus.texts)

    return _task(whole(corpus), representation, ("vectors",), call)


def _task(
    corpus: Corpus,
    representation: Representation,
    what: tuple[object, ...],
    call: Any,
    on_disk: bool = True,
) -> Task[Any]:
    key = corpus.key, representation.key, *what
    on_disk = on_disk and not (corpus.private or corpus.is_small or _is_own(representation))
    disk_key = f"{_fingerprint(whole(corpus))} {key}" if on_disk else None
    return Task(corpus.memo, key, call, corpus.is_small, disk_key)


@derived
def _known_share(corpus: Corpus, method: str) -> float:
    shipped: Embedder = encoder(corpus, REPRESENTATIONS[method])
    return shipped.known_share(corpus.texts[corpus.sample(500)])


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

"""Every way in which textlab turns texts into vectors.

Similarity, Neighbours, Compare, their scripts and the warm-up all read `REPRESENTATIONS`, so one
more entry there is one more choice everywhere.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeAlias

from textlab.errors import choose
from textlab.i18n import N_
from textlab.vectors.doc2vec.embedder import Embedder
from textlab.vectors.doc2vec.network import why_no_training
from textlab.vectors.vectorizer import Vectorizer
from textlab.vectors.weighting import Weighting

Encoder: TypeAlias = Any
"""Anything with `transform(texts)`, and with `fit(texts, labels)` unless it is pretrained."""


@dataclass(frozen=True)
class Columns:
    """How a representation picks its columns, if it has any to pick."""

    size: int | None = 10_000
    keep: str = "frequent"
    cleaner: str = "standard"


@dataclass(frozen=True)
class Pretrained:
    """A model that has already learned from other texts."""

    load: Callable[[], Encoder]
    code: str
    """Python that loads it in a script."""


@dataclass(frozen=True)
class Representation:
    """A way to turn texts into rows. It has `make`, `pretrained`, both, or else `parts`.

    With both, Compare fits a model on the training rows, and the other pages use the pretrained
    one. Worker processes get the entry by pickle, so its functions must not be lambdas.
    """

    name: str
    """What links and `run_pair` call it."""
    title: str
    make: Callable[[Columns, int], Encoder] | None = None
    """Gives an encoder to fit on that many texts."""
    pretrained: Pretrained | None = None
    parts: tuple["Representation", ...] = ()
    """Two others, whose rows go side by side."""
    dense: bool = False
    """Whether rows hold numbers of either sign that stand for no term."""
    needs_labels: bool = False
    needs_corpus: bool = True
    """Whether a cosine depends on more than its own two texts."""
    plain_title: str = ""
    """A newcomer's name for it. The pages offer those that have one first."""
    alias: str = ""
    """Its name on Compare, if that is another."""
    why_no_fit: Callable[[], str] = str
    """Gives the reason if this computer cannot fit it, or else ""."""
    libraries: tuple[str, ...] = ()
    """What fitting imports, which is no part of the time that it takes."""

    @property
    def key(self) -> str:
        """What its results are cached under."""
        return "+".join(part.key for part in self.parts) or self.name


def _terms(
    weighting: str | Weighting, columns: Columns, n_texts: int, **settings: Any
) -> Vectorizer:
    settings = {"cleaner": columns.cleaner, "keep": columns.keep} | settings
    return Vectorizer(weighting, max_features=columns.size, **settings)


def _n_grams(columns: Columns, n_texts: int) -> Vectorizer:
    """In a small corpus, hardly a phrase occurs twice."""
    min_df = 2 if n_texts > 1_000 else 1
    return _terms("nb", columns, n_texts, ngram_range=(1, 4), min_df=min_df, unit_length=True)


def _embedder(method: str, columns: Columns, n_texts: int) -> Embedder:
    return Embedder(method, cleaner=columns.cleaner)


def _doc2vec(method: str, title: str, plain_title: str = "", alias: str = "") -> Representation:
    shipped = partial(Embedder.pretrained, method)
    return Representation(
        method,
        title,
        partial(_embedder, method),
        Pretrained(shipped, f"textlab.Embedder.pretrained({method!r})"),
        dense=True,
        plain_title=plain_title,
        alias=alias,
        why_no_fit=why_no_training,
        libraries=("gensim.models",),
    )


def _sentence_encoder() -> Encoder:
    from textlab.vectors.sentences.encoder import SentenceEncoder

    return SentenceEncoder()


_NB = Representation("nb", N_("Naive Bayes n-grams"), _n_grams, needs_labels=True)
_DBOW = _doc2vec("dbow", N_("PV-DBOW Doc2Vec"), alias="doc2vec")
_ENTRIES = (
    Representation("tfidf", N_("TF-IDF"), partial(_terms, "tfidf"), plain_title=N_("Shared words")),
    _doc2vec("dm", N_("PV-DM Doc2Vec"), plain_title=N_("Doc2Vec")),
    Representation(
        "sentences",
        N_("Sentence model"),
        pretrained=Pretrained(_sentence_encoder, "textlab.SentenceEncoder()"),
        dense=True,
        plain_title=N_("Sentence model"),
    ),
    _NB,
    _DBOW,
    # N-grams know which phrases mark a class, and Doc2Vec the topic.
    Representation("joined", N_("N-grams + PV-DBOW"), parts=(_NB, _DBOW), dense=True),
    Representation(
        "binary",
        N_("Bag of words"),
        partial(_terms, "binary"),
        needs_corpus=False,
        alias="bag-of-words",
    ),
    Representation("count", N_("Counts"), partial(_terms, "count"), needs_corpus=False),
    Representation(
        "tfidf-sklearn",
        N_("scikit-learn TF-IDF"),
        partial(_terms, "tfidf-sklearn", cleaner="sklearn", keep="frequent"),
    ),
)
REPRESENTATIONS = {entry.name: entry for entry in _ENTRIES}


def weighted_by(weighting: Weighting, title: str) -> Representation:
    """Terms under any weighting, for one that is put together on a page."""
    return Representation(
        repr(weighting),
        title,
        partial(_terms, weighting),
        needs_corpus=weighting.idf != "none" or weighting.tf == "bm25",
    )


def representation_named(name: str) -> Representation:
    """The entry with that name or alias."""
    aliases = {entry.alias: entry for entry in REPRESENTATIONS.values() if entry.alias}
    return choose("representation", name, REPRESENTATIONS | aliases)

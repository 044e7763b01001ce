"""What Topics and Tag share: which rows they read, and work on those rows' vectors."""

from collections.abc import Callable, Hashable
from functools import partial
from typing import Any, TypeVar

import numpy as np

from textlab.charts.blocks import note
from textlab.i18n import _
from textlab.models.pool import TextPool, from_shared_vectors
from textlab.runtime.arrays import Floats, Ints
from textlab.ui.cached import sentences
from textlab.ui.corpus import Corpus, derived
from textlab.ui.tasks import Task, required
from textlab.ui.widgets import show

T = TypeVar("T")

MAX_ROWS = 50_000
"""More would not fit one visitor's share of the memory."""


@derived
def rows(corpus: Corpus) -> Ints:
    """The rows that are read, in order: all of them, or a fixed sample of a very large corpus."""
    every = sentences.rows(corpus)
    return every if len(every) <= MAX_ROWS else np.array(corpus.sample(MAX_ROWS))


def pool_task(
    corpus: Corpus,
    name: Hashable,
    finish: Callable[[TextPool], Any] | None = None,
    only: Ints | None = None,
) -> Task[Any]:
    """The pool of `rows(corpus)`, or of `only` these places in it; or what `finish` makes of it."""
    by_meaning, places = sentences.is_available(), slice(None) if only is None else only

    def call() -> Callable[..., Any]:
        texts = list(corpus.texts[rows(corpus)[places]])
        vectors = _vectors_task(corpus).wait()[places] if by_meaning else None
        return partial(from_shared_vectors, texts, vectors, finish)

    quick = corpus.is_small and (not by_meaning or _vectors_task(corpus).quick)
    return Task(corpus.memo, (corpus.key, name, by_meaning), call, quick)


def result(corpus: Corpus, slot: str, task: Task[T], label: str) -> T:
    """A `pool_task`'s result. The page stops here for the vectors, and then for the task."""
    if task.ready() is None and sentences.is_available():
        reading = _("Reading the corpus with the sentence model")
        required("sentence-vectors", _vectors_task(corpus), reading)
    return required(slot, task, label)


def say_what_is_read(corpus: Corpus, read: Ints) -> None:
    """Say if the page works on a sample, or without the sentence model, and offer the way on."""
    if (n := len(read)) < len(corpus):
        sample = _(
            "This page reads a fixed random sample of {n:,} of the {total:,} texts. The commands "
            "textlab topics and textlab classify read them all.",
            n=n,
            total=len(corpus),
        )
        show(note(sample))
    sentences.offer_download(
        _(
            "Without the sentence model this works on TF-IDF alone: texts are alike only if they "
            "share words. With it, they are alike if they mean the same."
        )
    )


def _vectors_task(corpus: Corpus) -> Task[Floats]:
    if len(rows(corpus)) == len(sentences.rows(corpus)):
        return sentences.vectors_task(corpus)
    return Task(
        corpus.memo,
        (corpus.key, "sentence vectors of a sample"),
        lambda: partial(sentences.encoder().transform, corpus.texts[rows(corpus)]),
    )

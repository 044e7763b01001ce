"""The corpus that a visitor works on, and the cache of what is computed from it.

A built-in corpus is loaded once and shared, read-only. A visitor's own corpus carries its own
cache and lives only in their workspace, so it is freed with it and can show up for no one else.
"""

import re
import secrets
from collections.abc import Callable, Hashable
from functools import cached_property, lru_cache, wraps
from typing import TYPE_CHECKING, Any, Concatenate, NamedTuple, ParamSpec, TypeVar

import numpy as np
import pandas as pd
import streamlit as st

from textlab.charts.blocks import chip, document
from textlab.charts.markup import Html
from textlab.charts.palette import class_colours
from textlab.data.corpora import load_corpus
from textlab.data.splits import Split, corpus_split, shuffled
from textlab.i18n import N_, _, language
from textlab.runtime.arrays import Array, Ints
from textlab.runtime.memo import Memo
from textlab.teaching.scripts import Source
from textlab.text.excerpts import excerpt, mask, readable
from textlab.text.stop_words import language_of
from textlab.ui.settings import Choice
from textlab.ui.view_state import view_state
from textlab.ui.workspace import FILE, MEMORY, reserve, workspace

if TYPE_CHECKING:
    from textlab.tables.table import Table
    from textlab.ui.your_file.upload import Reading

P = ParamSpec("P")
T = TypeVar("T")

OWN, DOCUMENTS = "own", "documents"
RESIDENT = Memo(megabytes=1_000)
"""The built-in corpora and shipped models, which all fit."""
SHARED = Memo(megabytes=500)
"""What is computed from them."""
OWN_MEGABYTES = 250
MIN_ROWS_FOR_ACCURACY = 200
EXAMPLE = "The movie was wonderful, but the plot was boring and the popcorn terrible"
_EXAMPLE_PT = "O filme foi maravilhoso, mas o enredo foi chato e a pipoca terrível"
_EXAMPLE_LENGTH = 80
_SENTENCE_END = re.compile(r"(?<=[.!?]) |(?<=。)")


class About(NamedTuple):
    """How a built-in corpus is named and credited."""

    title: str
    credit: str


_OURS = N_("Written for textlab, model-labelled.")
_MAAS = N_("Large Movie Review Dataset, Maas et al. 2011.")
BUILT_IN = {
    "demo": About(N_("Demo reviews"), _OURS),
    "demo-pt": About(N_("Demo reviews in Portuguese"), _OURS),
    "lesson-a": About(N_("Three sentences"), N_("Written for textlab.")),
    "imdb-train": About(N_("IMDB reviews"), _MAAS),
    "rotten-tomatoes": About(N_("Rotten Tomatoes"), N_("Pang and Lee 2005.")),
    "imdb": About(N_("IMDB with its test set"), _MAAS),
    "newsgroups": About(N_("20 Newsgroups"), N_("Collected by Ken Lang.")),
}


class Corpus:
    """The columns `text` and `label`, which is empty where there is none, and perhaps `title`.

    A corpus of the visitor's own has a `title`, and the `code` that loads it in a script. If it is
    a column of their file, `reading` says of which, and if it was pasted, `lines` is what was.
    """

    def __init__(
        self,
        frame: pd.DataFrame,
        name: str = OWN,
        title: str = "",
        code: str = "",
        reading: "Reading | None" = None,
        lines: str = "",
    ) -> None:
        self.frame, self.name, self.private = frame, name, name == OWN
        self.reading, self.lines = reading, lines
        self.key = secrets.token_hex(8) if self.private else name
        self.memo = SHARED
        if reading:
            self.key, self.memo = reading.key, reading.upload.memo
        elif self.private:
            self.memo, self._hold = Memo(OWN_MEGABYTES, MEMORY), reserve(self.nbytes)
        self._code = code or f"corpus = textlab.load_corpus({name!r})"
        self.texts = frame["text"].array
        self.labels: Array = frame["label"].to_numpy(object)
        self.titles: list[str] | None = frame["title"].tolist() if "title" in frame else None
        self._title = title

    def __len__(self) -> int:
        return len(self.frame)

    @property
    def nbytes(self) -> int:
        """Of the texts, without the memo, which other corpora may share."""
        return int(self.frame.memory_usage(deep=True).sum())

    @property
    def title(self) -> str:
        """What the corpus is called."""
        if self.lines:
            return " ".join([_("Pasted texts"), self._title]).rstrip()
        if self.private:
            return self._title
        return _(BUILT_IN[self.name].title)

    @property
    def table(self) -> "Table | None":
        """The visitor's file, row for row, if the texts are a column of it."""
        return self.reading.table if self.reading else None

    @property
    def texts_key(self) -> str:
        """Like `key`, but the same whichever column of a file is taken for the labels."""
        return self.reading.texts_key if self.reading else self.key

    @property
    def made(self) -> dict[Hashable, Any]:
        """What this visitor has made of these texts, such as labels. It is never evicted."""
        return workspace().made.setdefault(self.texts_key, {})

    @cached_property
    def language(self) -> str | None:
        """`english`, `portuguese`, or `None` for any other."""
        return language_of(self.texts[self.sample(500)])

    @cached_property
    def example(self) -> str:
        """A sentence for pages to open on. The visitor's own corpus gives one of its own."""
        if not self.private:
            return _EXAMPLE_PT if self.name == "demo-pt" else EXAMPLE
        return excerpt(self._own_example[1], 2 * _EXAMPLE_LENGTH)

    def row_behind(self, text: str) -> int:
        """The row that `text` was taken from, if it is the `example`; or else -1."""
        return self._own_example[0] if self.private and text == self.example else -1

    @cached_property
    def _own_example(self) -> tuple[int, str]:
        sentences = (
            (row, sentence)
            for row in self.sample(200)
            for sentence in _SENTENCE_END.split(readable(self.texts[row][:2000]))
            if sentence
        )
        return min(sentences, key=lambda s: abs(len(s[1]) - _EXAMPLE_LENGTH), default=(-1, ""))

    @property
    def source(self) -> Source:
        """How a script gets the same rows."""
        return Source(
            self._code, self.name, len(self.split.train), self.can_be_scored, bool(self.colours)
        )

    @property
    def caption(self) -> str:
        """How a picture names its corpus."""
        return _("{corpus}, N = {n:,}", corpus=self.title, n=len(self))

    @cached_property
    def colours(self) -> dict[str, str]:
        """The colour of each class, in alphabetical order."""
        return class_colours(sorted(set(self.labels) - {""}))

    @cached_property
    def n_labelled(self) -> int:
        """How many texts have a label."""
        return int((self.labels != "").sum())

    @property
    def can_be_scored(self) -> bool:
        """Whether there are enough labelled rows for an accuracy to mean something."""
        return len(self.split.test) > 0

    @cached_property
    def split(self) -> Split:
        """The one split that all pages use. With too few labels, it is all training."""
        if len(self.colours) > 1 and self.n_labelled >= MIN_ROWS_FOR_ACCURACY:
            split = corpus_split(self.name, self.frame)
            if len(split.validation) and len(split.test):
                return split
        rows = np.flatnonzero(self.labels != "") if self.colours else np.arange(len(self))
        return Split(rows, rows[:0], rows[:0])

    @cached_property
    def baseline(self) -> float:
        """The validation accuracy of always answering with the commonest training class."""
        commonest = pd.Series(self.labels[self.split.train]).mode()[0]
        return float((self.labels[self.split.validation] == commonest).mean())

    @cached_property
    def is_small(self) -> bool:
        """Whether anything done to all of it is over in a blink."""
        return bool(len(self) <= 1_000 and self.frame["text"].str.len().sum() <= 200_000)

    def sample(self, n: int) -> list[int]:
        """The same `n` rows each time, in their order; all of them if there are no more."""
        return sorted(self._shuffled[:n].tolist())

    @cached_property
    def _shuffled(self) -> Ints:
        return shuffled(len(self), seed=42)

    def opening(self, row: int, length: int = 36) -> str:
        """The first words of a row, to name it by."""
        return self.masked(excerpt(readable(self.texts[row][:500]), length))

    def name_of(self, row: int, length: int = 36) -> str:
        """A row's title, or else its first words."""
        return excerpt(self._title_of(row), length) or self.opening(row, length)

    def _title_of(self, row: int) -> str:
        return self.titles[row] if self.titles else ""

    def masked(self, text: str) -> str:
        """Built-in text may be projected, so its explicit words are masked."""
        return text if self.private else mask(text)

    def label_chip(self, row: int) -> Html | None:
        """A row's label in its colour."""
        label = self.labels[row]
        return chip(label, "label", self.colours[label]) if label else None

    def document(self, row: int, word: str = "", length: int = 150) -> Html:
        """An excerpt of a row that opens to the whole text."""
        if self.private:
            return document(self.texts[row], False, word, length, self._title_of(row))
        return _built_in_document(self.name, int(row), word, length, language.get())


@lru_cache(maxsize=2_000)
def _built_in_document(name: str, row: int, word: str, length: int, _language: str) -> Html:
    """From one keystroke to the next, a page mostly lists the same rows."""
    return document(built_in(name).texts[row], True, word, length)


def derived(
    compute: Callable[Concatenate[Corpus, P], T],
) -> Callable[Concatenate[Corpus, P], T]:
    """Remember a function of a corpus and hashable settings, in that corpus's cache."""

    @wraps(compute)
    def remembered(corpus: Corpus, /, *settings: P.args, **named: P.kwargs) -> T:
        key: Hashable = (corpus.key, compute.__module__, compute.__name__, settings, *named.items())
        return corpus.memo.get(key, lambda: compute(corpus, *settings, **named))

    return remembered


def built_in(name: str) -> Corpus:
    """A built-in corpus, loaded on first use."""
    return RESIDENT.get(name, lambda: Corpus(load_corpus(name), name))


def corpus_choice(default: str = "demo") -> Choice:
    """The visitor's own corpora, of which the latest is the default, and the built-in ones."""
    own = {name: corpus.title for name, corpus in reversed(workspace().corpora.items())}
    titles = own | {name: _(about.title) for name, about in BUILT_IN.items()}
    return Choice("corpus", N_("Corpus"), next(iter(own), default), titles, unlinked=list(own))


def use_own(corpus: Corpus, name: str = "") -> None:
    """Make this the corpus of every page. A file, documents and pasted texts each keep a place."""
    name = name or (FILE if corpus.reading else DOCUMENTS)
    workspace().add_corpus(name, corpus)
    corpus_choice().reset()
    choose(name)


def choose(name: str) -> None:
    """Record the corpus that the sidebar shows."""
    own, view = workspace().corpora.get(name), view_state()
    view.corpus_name, view.own_corpus = name, own.key if own else ""


def chosen_name() -> str:
    """The name that the sidebar shows on this page."""
    name = view_state().corpus_name
    if name not in BUILT_IN and name not in workspace().corpora:  # Removed in another tab.
        st.rerun()
    return name


def named(name: str) -> Corpus:
    """The corpus of that name."""
    return built_in(name) if name in BUILT_IN else workspace().corpora[name]

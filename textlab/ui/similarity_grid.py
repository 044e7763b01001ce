"""Which texts the Similarity page compares with which."""

from dataclasses import dataclass

import numpy as np

from textlab.charts.blocks import document
from textlab.charts.markup import Content, tag
from textlab.charts.similarity import Side
from textlab.data.splits import shuffled
from textlab.i18n import N_, _
from textlab.runtime.arrays import Ints
from textlab.similarity.cosine import Rows, cosine_matrix
from textlab.text.excerpts import excerpt, readable
from textlab.ui.cached import representations
from textlab.ui.corpus import Corpus
from textlab.ui.page import MAX_SENTENCE, sentence_setting, wait_with
from textlab.ui.settings import Choice, Switch, Text, translated
from textlab.ui.widgets import toolbar
from textlab.vectors.representations import REPRESENTATIONS, Encoder, Representation

N_SAMPLE, N_CORNER = 20, 50
MAX_FOR_THREE = 6
SORTED = Switch("sorted", N_("Sort by label"), True)

_SOURCES = {
    "typed": N_("Typed texts"),
    "sample": N_("Corpus sample"),
    "corner": N_("Validation × training"),
}
_LESSON = (
    "The doctor bought a car",
    "A physician purchased an automobile",
    "O médico comprou um carro",
    "The doctor bought a sandwich",
    "The train was late again",
)
_NAME_LENGTH, _LINE_LENGTH = 44, 110
_EQUAL = 0.9999


@dataclass(frozen=True)
class Grid:
    """The texts along both axes, with their rows in the corpus unless they were typed."""

    corpus: Corpus
    rows: Side
    columns: Side
    places: tuple[list[int], list[int]] | None = None

    @property
    def is_small(self) -> bool:
        """Whether three heatmaps fit side by side, with a number in each cell."""
        return self.places is None and len(self.rows.texts) <= MAX_FOR_THREE

    def opening_cell(self) -> tuple[int, int]:
        """The first two typed texts, or the corpus's two most alike that are not equal."""
        if self.places is None:
            return 0, 1
        _encoder, rows, columns = self.encode(REPRESENTATIONS["tfidf"])
        cosines = cosine_matrix(rows, columns)
        best = int(np.where(cosines < _EQUAL, cosines, -1).argmax())
        return divmod(best, len(self.columns.texts))

    def texts_of(self, row: int, column: int) -> tuple[str, str]:
        """The two texts of one cell."""
        return self.rows.texts[row], self.columns.texts[column]

    def pair(self, row: int, column: int) -> list[Content]:
        """The two texts of one cell, to list."""
        corpus, texts = self.corpus, self.rows.texts
        if self.places is None:
            return [(tag("b", str(i + 1)), document(texts[i], masked=False)) for i in (row, column)]
        return [
            (tag("b", str(i + 1)), corpus.label_chip(rows[i]), corpus.document(rows[i], length=260))
            for i, rows in zip((row, column), self.places, strict=True)
        ]

    def encode(self, representation: Representation) -> tuple[Encoder, Rows, Rows]:
        """The encoder, and the vectors of both axes. The page may stop, with progress."""
        is_square, n = self.rows is self.columns, len(self.rows.texts)
        texts = [*self.rows.texts, *([] if is_square else self.columns.texts)]
        encoder = representations.pair_encoder(self.corpus, representation, texts)
        if self.places and representation.needs_corpus:
            places = self.places[0] + ([] if is_square else self.places[1])
            vectors = representations.few_vectors(self.corpus, representation, places)
        else:
            vectors = encoder.transform(texts)
        return encoder, vectors[:n], vectors if is_square else vectors[n:]

    def as_code(self) -> tuple[str, str]:
        """Python for the texts of each axis."""
        if self.places is None:
            return repr(self.rows.texts), "rows"
        return f"corpus.text[{self.places[0]}]", f"corpus.text[{self.places[1]}]"


def choose_texts(corpus: Corpus) -> Grid:
    """The controls for the texts. The corner needs a corpus that has a validation part."""
    sources = {k: v for k, v in _SOURCES.items() if k != "corner" or corpus.can_be_scored}
    opening = "sample" if corpus.private and len(corpus) > 1 else "typed"
    with toolbar():
        choice = Choice("texts", N_("Texts"), opening, translated(sources))
        source = choice.buttons(label_visibility="collapsed")
        by_label = source != "typed" and bool(corpus.colours) and SORTED.toggle()
    if source == "typed":
        return _typed(corpus)

    def side(rows: list[int]) -> Side:
        rows.sort(key=corpus.labels.__getitem__ if by_label else lambda row: 0)
        names = [corpus.name_of(row, _NAME_LENGTH) for row in rows]
        return Side(corpus.texts[rows].tolist(), names, corpus.labels[rows].tolist())

    if source == "sample":
        rows = corpus.sample(N_SAMPLE)
        rows = [row for row in rows if corpus.texts[row].strip()] or rows
        sample = side(rows)
        return Grid(corpus, sample, sample, (rows, rows))
    rows, columns = _some(corpus.split.validation), _some(corpus.split.train)
    return Grid(corpus, side(rows), side(columns), (rows, columns))


def _typed(corpus: Corpus) -> Grid:
    typed = Text("lines", N_("One text on each line"), "\n".join(_opening_lines(corpus))).box(
        height=138, label_visibility="collapsed", placeholder=_("One text on each line")
    )
    lines = [line[:MAX_SENTENCE] for line in typed.split("\n") if line.strip()]
    if not 2 <= len(lines) <= N_CORNER:
        raise wait_with(_("Type from 2 to {n} texts, one on each line.", n=N_CORNER))
    side = Side(lines, [excerpt(line, _NAME_LENGTH) for line in lines], [""] * len(lines))
    return Grid(corpus, side, side)


def _opening_lines(corpus: Corpus) -> list[str]:
    """The lesson, or texts of a corpus that is the visitor's or too small to know its words.

    Their sentence comes last, if they have typed one.
    """
    lines = [*_LESSON]
    if corpus.private or corpus.is_small:
        openings = (readable(corpus.texts[row][: 5 * _LINE_LENGTH]) for row in corpus.sample(5))
        lines = [corpus.masked(excerpt(" ".join(text.split()), _LINE_LENGTH)) for text in openings]
    sentence = sentence_setting(corpus)
    return lines + [sentence.value[:MAX_SENTENCE]] * (sentence.value != sentence.default)


def _some(rows: Ints) -> list[int]:
    return list(rows[shuffled(len(rows), seed=42)[:N_CORNER]].tolist())

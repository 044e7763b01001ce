"""Which texts the Similarity page compares with which."""

from dataclasses import dataclass

from textlab.charts.blocks import document
from textlab.charts.markup import Content, tag
from textlab.charts.similarity import Side
from textlab.data.splits import shuffled
from textlab.i18n import N_, _
from textlab.models.nearest import Space
from textlab.runtime.arrays import Ints
from textlab.similarity.cosine import Rows
from textlab.ui.cached import representations
from textlab.ui.corpus import Corpus
from textlab.ui.page import MAX_SENTENCE, sentence_setting, wait_with
from textlab.ui.settings import Choice, Switch, Text, translated
from textlab.ui.widgets import toolbar

N_SAMPLE, N_CORNER = 20, 50
SORTED = Switch("sorted", N_("Sort by label"), True)

_SOURCES = {
    "typed": N_("Your texts"),
    "sample": N_("Corpus sample"),
    "corner": N_("Validation × training"),
}
_EXAMPLES = """The plot was boring and the acting was terrible
A dull story with awful performances
A wonderful movie with a great cast
The train was late and the station was closed"""


@dataclass(frozen=True)
class Grid:
    """The texts along both axes, with their rows in the corpus unless they were typed."""

    rows: Side
    columns: Side
    places: tuple[list[int], list[int]] | None = None

    def pair(self, corpus: Corpus, row: int, column: int) -> list[Content]:
        """The two texts of one cell."""
        if self.places is None:
            texts = self.rows.texts
            return [(tag("b", str(i + 1)), document(texts[i], masked=False)) for i in (row, column)]
        return [
            (tag("b", str(i + 1)), corpus.label_chip(rows[i]), corpus.document(rows[i], length=260))
            for i, rows in zip((row, column), self.places, strict=True)
        ]

    def as_code(self) -> tuple[str, str]:
        """Python for the texts of each axis."""
        if self.places is None:
            return repr(self.rows.texts), "rows"
        return f"corpus.text[{self.places[0]}]", f"corpus.text[{self.places[1]}]"


def choose_texts(corpus: Corpus) -> Grid:
    """The controls for the texts. The corner needs a corpus that has a validation part."""
    sources = {k: v for k, v in _SOURCES.items() if k != "corner" or corpus.can_be_scored}
    with toolbar():
        choice = Choice("texts", N_("Texts"), "typed", translated(sources))
        source = choice.buttons(label_visibility="collapsed")
        by_label = source != "typed" and bool(corpus.colours) and SORTED.toggle()
    if source == "typed":
        return _typed(corpus)

    def side(title: str, rows: list[int]) -> Side:
        rows.sort(key=corpus.labels.__getitem__ if by_label else lambda row: 0)
        return Side(title, corpus.texts[rows].tolist(), corpus.labels[rows].tolist())

    if source == "sample":
        rows = shuffled(len(corpus), seed=42)[:N_SAMPLE].tolist()
        sample = side(_("Text"), rows)
        return Grid(sample, sample, (rows, rows))
    rows, columns = _some(corpus.split.validation), _some(corpus.split.train)
    return Grid(
        side(_("Validation text"), rows), side(_("Training text"), columns), (rows, columns)
    )


def encode(corpus: Corpus, space: Space, side: Side) -> Rows:
    """The vectors of one axis. Those of the corpus's own texts are remembered."""
    encoder = representations.encoder(corpus, space)
    if not side.labels:
        return encoder.transform(side.texts)
    return corpus.memo.get((corpus.key, space, *side.texts), lambda: encoder.transform(side.texts))


def _typed(corpus: Corpus) -> Grid:
    examples = "\n".join(corpus.texts[:4]) if corpus.name == "demo-pt" else _EXAMPLES
    default = f"{sentence_setting(corpus).value[:MAX_SENTENCE]}\n{examples}"
    typed = Text("lines", N_("One text on each line"), default).box(
        height=138, label_visibility="collapsed", placeholder=_("One text on each line")
    )
    lines = [line[:MAX_SENTENCE] for line in typed.split("\n") if line.strip()]
    if not 2 <= len(lines) <= N_CORNER:
        raise wait_with(_("Type from 2 to {n} texts, one on each line.", n=N_CORNER))
    side = Side(_("Line"), lines, [])
    return Grid(side, side)


def _some(rows: Ints) -> list[int]:
    return list(rows[shuffled(len(rows), seed=42)[:N_CORNER]].tolist())

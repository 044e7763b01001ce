"""What one column shows of itself, by its name and a sample of its cells."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from statistics import median

import numpy as np
import pandas as pd

from textlab.data.labels import match_labels, spelling_key
from textlab.tables.columns import names
from textlab.tables.columns.cells import START, Kind, is_prose, kind_of, serial_day, usual_kind
from textlab.tables.table import Role

_SAMPLE_CELLS = 1_000
_JUDGED_CELLS = 100
_FEW_VALUES = 200
_PROSE = 0.4
"""A column with this share of sentences is one of writing."""
SPILLED = 0.05
"""An unnamed column that is emptier than this holds what spilled out of the text."""
_RATING = (
    r"^\s*(\d\d?(?:[.,]\d\d?)?)\s*(?:$|/\s*\d+$|(?:out )?of \d|de \d|[-–=(]\s*\D|star|estrel|★)"
)
_STARS = "[★⭐][★⭐☆\ufe0f ]*$"


@dataclass(frozen=True)
class Profile:
    """What a sample of a column's cells, and its name, say about it."""

    name: str
    words: frozenset[str]
    """Of its name, and of its caption if the name is only a number."""
    asks: bool
    """Whether it is named by a survey's question."""
    filled: float
    """The share of the rows in which it has a value."""
    cells: list[str]
    """The start of each cell of the sample. None is empty."""
    values: Counter[str]
    """How often each occurs in the sample. If they are few, spellings count as one."""
    kind: Kind
    prose: float
    """The share of its cells that read like sentences."""

    @classmethod
    def of(cls, name: str, column: pd.Series, caption: str) -> "Profile":
        """`caption` is what a second row of the header says about the column."""
        filled = np.flatnonzero(column != "")
        # From all over, since files are often sorted by label.
        rows = np.random.default_rng(0).choice(filled, min(len(filled), _SAMPLE_CELLS), False)
        starts = column.str.slice(0, START)  # First, as `take` copies a whole column.
        cells = [cell for cell in starts.take(rows).str.strip().tolist() if cell]
        values = Counter(cells)
        if len(values) <= _FEW_VALUES:
            keys = {cell: spelling_key(cell) if len(cell) < 60 else cell for cell in values}
            values = Counter(map(keys.__getitem__, cells))
        judged = cells[:_JUDGED_CELLS]
        kind = usual_kind(judged)
        prose = sum(map(is_prose, judged)) / len(judged) if kind is Kind.WORDS else 0
        title = caption if caption and names.is_placeholder(name) else names.field_of(name)
        share = len(filled) / max(len(column), 1)
        words = frozenset(names.words(title))
        return cls(name, words, names.is_question(title), share, cells, values, kind, prose)

    @property
    def named_as_text(self) -> bool:
        """Whether its whole name says that it holds texts."""
        return names.names_a_text(names.field_of(self.name))

    @property
    def repeats(self) -> bool:
        """Whether a few short values fill it."""
        few = 2 <= len(self.values) <= max(len(self.cells) / 2, 2) < len(self.cells)
        return few and median(map(len, self.cells)) < 60

    @cached_property
    def variety(self) -> float:
        """The share of its cells that differ. In a list of ticked boxes, each is a cell."""
        parts = re.split(r"[,;] ?", ";".join(self.cells[:_JUDGED_CELLS]))
        return min(len(self.values) / max(len(self.cells), 1), len(set(parts)) / len(parts))

    def is_about(self, vocabulary: frozenset[str]) -> bool:
        """Whether its name has such a word. A question answered in sentences only mentions it."""
        return bool(self.words & vocabulary) and not (self.asks and self.prose >= _PROSE)

    @property
    def writing(self) -> float:
        """How much varied writing it holds. A name such as `review` counts for much."""
        if self.kind is Kind.EMPTY:
            return 0
        judged = self.cells[:_JUDGED_CELLS]
        length = sum(len(cell) for cell in judged if kind_of(cell) is Kind.WORDS) / len(judged)
        amount: float = length * self.variety * self.filled**0.5 * (0.1 + self.prose)
        has_other_use = self.words & (names.DATE | names.LABEL) and not self.asks
        if has_other_use or self.is_about(names.IDENTITY):
            return amount / 10
        if self.words & names.TEXT and self.kind is Kind.WORDS:
            if self.words & names.ABOUT_TEXT:
                return amount
            return (amount + 0.1) * (20 if self.named_as_text else 5)
        return amount * (0.2 if self.is_about(names.GROUP) else 2 if self.asks else 1)

    @property
    def role(self) -> Role:
        """Its role, if it is neither the main text nor the label."""
        if self.kind is Kind.DATE or self._counts_time():
            return Role.DATE
        if len(self.values) < 2 or (self.filled < SPILLED and names.is_placeholder(self.name)):
            return Role.OTHER
        if self._is_rating():
            return Role.RATING
        if self._is_writing():
            return Role.TEXT
        return Role.GROUP if self._is_group() else Role.OTHER

    def _is_writing(self) -> bool:
        """Whether it holds sentences, or the short answers to an open question."""
        if self.kind is not Kind.WORDS or self.is_about(names.IDENTITY):
            return False
        if self.prose >= _PROSE:
            is_closed = (self.repeats and len(self.values) <= 10) or self._lists_options()
            return not is_closed or bool(self.words & names.TEXT)
        is_open = self.asks and not self.words & names.GROUP and self.variety > 0.5
        return (self.named_as_text or is_open) and not self.repeats

    def _is_group(self) -> bool:
        """Whether a few values fill it that are neither amounts nor ids."""
        if not self.repeats or "split" in self.words:
            return False
        if self.words & (names.GROUP | names.LABEL) and not self.words & names.AMOUNT:
            return True
        measures = self.kind is Kind.NUMBER and (self.words & names.AMOUNT or len(self.values) > 12)
        return not measures and not (self.is_about(names.IDENTITY) and self.kind is not Kind.WORDS)

    def _counts_time(self) -> bool:
        """Whether it is named like a date, and holds Unix times or a sheet's serial numbers."""
        named = bool(self.words & names.DATE) and not self.words & (names.AMOUNT | names.IDENTITY)
        return named and self.kind is Kind.NUMBER and all(map(serial_day, self.cells))

    def _lists_options(self) -> bool:
        """Whether its cells differ only in which of a few options they list."""
        return self.variety < len(self.values) / len(self.cells) / 4

    def _is_rating(self) -> bool:
        """Whether it holds numbers up to 10 that its name, or their scale, marks as scores."""
        asks_for_score = self.asks and self.words & (names.RATING | names.RECOMMENDING)
        counts = self.words & (names.AMOUNT | names.IDENTITY) and not asks_for_score
        if counts or len(self.values) > 50:
            return False
        cells = pd.Series([cell for cell in self.values if kind_of(cell) is not Kind.EMPTY] or [""])
        numbers = ratings(cells)
        if not numbers.between(0, 10).all():
            return False
        if self.words & names.RATING or (asks_for_score and len(numbers) > 2):
            return True
        if cells.str.contains("star|estrel|★|⭐").all():
            return True
        unnamed = self.asks or names.is_placeholder(self.name)
        return unnamed and self.repeats and len(numbers) > 2 and numbers.max() in (5, 10)

    def is_named(self, vocabulary: frozenset[str]) -> bool:
        """Whether its name has no words but these."""
        return bool(self.words) and self.words <= vocabulary

    def holds_opinions(self) -> bool:
        """Whether it is named like `review_body`, and holds sentences."""
        is_writing = self.prose > 0.2 and not self.repeats
        return bool(self.words & names.OPINION) and is_writing and not self.is_by_company()

    def is_by_company(self) -> bool:
        """Whether it is named like `Owner response` or `product_description`."""
        describes = self.words & names.DESCRIPTION and self.words & names.GROUP
        return bool(self.words & names.REPLY or describes) and not self.asks

    def mentions_labels(self) -> bool:
        """Whether its name is like `airline_sentiment` or `Class Index`."""
        if self.is_named(names.LABEL | names.ABOUT_LABEL):
            return bool(self.words & names.LABEL)
        telling = self.words - names.LABEL_IF_ALONE
        return bool(telling & names.LABEL) and not telling & names.GROUP

    def could_be_classes(self) -> bool:
        """Whether nothing marks it as a circumstance: a question, or the names of places."""
        if self.asks or self.words & (names.GROUP | names.IDENTITY):
            return False
        return names.is_placeholder(self.name) or not all(cell.istitle() for cell in self.cells)

    def holds_sentiments(self) -> bool:
        """Whether nearly all its cells say `positive`, `negative` or the like."""
        if len(self.values) > 10:
            return False
        polar = match_labels(self.values, ["negative", "positive"]).certain
        known = sum(n for value, n in self.values.items() if value in polar or value[:4] == "neut")
        # Alone, "-" is a mark for nothing.
        return bool(polar.keys() - {"-"}) and known >= 0.8 * len(self.cells)


def ratings(cells: pd.Series) -> pd.Series:
    """The number in cells such as `4`, `4,5`, `4/5`, `4 stars` and `★★★★☆`; NaN in the others."""
    numbers = {}
    for cell in cells.unique():
        start = cell[:60].lower()
        if found := re.match(_RATING, start):
            numbers[cell] = float(found[1].replace(",", "."))
        elif re.match(_STARS, start):
            numbers[cell] = start.count("★") + start.count("⭐")
    return cells.map(numbers).astype(float)

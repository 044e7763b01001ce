"""What one column shows of itself, by its name and a sample of its cells."""

import re
from collections import Counter
from dataclasses import dataclass
from statistics import median

import numpy as np
import pandas as pd

from textlab.data.labels import match_labels, spelling_key
from textlab.tables.columns import names
from textlab.tables.columns.cells import START, Kind, is_prose, kind_of, serial_day, usual_kind
from textlab.tables.table import Role

_TWO_SENSES = frozenset(names.words("class classe target"))
"""Alone, these name labels. In `Cabin class` and `Target market` they do not."""
_DESCRIPTION = frozenset(names.words("description descrição"))
_OF_LABELS = frozenset(names.words("id index name code true gold is"))
_SAMPLE_CELLS = 1_000
_JUDGED_CELLS = 100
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
    cells: list[str]
    values: Counter[str]
    kind: Kind
    prose: float
    """The share of its cells that read like sentences."""

    @classmethod
    def of(cls, name: str, column: pd.Series, caption: str) -> "Profile":
        filled = np.flatnonzero(column != "")
        # From all over, since files are often sorted by label.
        rows = np.random.default_rng(0).choice(filled, min(len(filled), _SAMPLE_CELLS), False)
        cells = [
            cell for cell in column.take(rows).str.slice(0, START).str.strip().tolist() if cell
        ]
        values: Counter[str] = Counter()
        for cell, count in Counter(cells).items():
            values[spelling_key(cell) if len(cell) < 60 else cell] += count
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

    @property
    def writing(self) -> float:
        """How much varied writing it holds. A name such as `review` counts for much."""
        if self.kind is Kind.EMPTY:
            return 0
        judged = self.cells[:_JUDGED_CELLS]
        length = sum(len(cell) for cell in judged if kind_of(cell) is Kind.WORDS) / len(judged)
        amount: float = length * len(self.values) / len(self.cells) * self.filled**0.5
        amount *= 0.1 + self.prose
        if self.words & (names.IDENTITY | names.DATE | names.LABEL) and not self.asks:
            return amount / 10
        if self.words & names.TEXT and self.kind is Kind.WORDS:
            if self.words & {"title", "titulo", "reply", "author", "language", "type"}:
                return amount
            return (amount + 0.1) * (20 if self.named_as_text else 5)
        return amount * (2 if self.asks else 0.2 if self.words & names.GROUP else 1)

    @property
    def role(self) -> Role:
        """Its role, if it is neither the main text nor the label."""
        identifies = bool(self.words & names.IDENTITY) and not self.asks
        if self.kind is Kind.DATE or self._counts_time():
            return Role.DATE
        if len(self.values) < 2 or (self.filled < SPILLED and names.is_placeholder(self.name)):
            return Role.OTHER
        if self._is_rating():
            return Role.RATING
        if self.prose >= 0.4 and not identifies and not self._is_choice():
            return Role.TEXT
        if self.kind is Kind.WORDS and self.named_as_text and not self.repeats:
            return Role.TEXT
        if not self.repeats or self.words & {"split"}:
            return Role.OTHER
        if self.words & (names.GROUP | names.LABEL) and not self.words & names.AMOUNT:
            return Role.GROUP
        measures = self.kind is Kind.NUMBER and (self.words & names.AMOUNT or len(self.values) > 12)
        return (
            Role.OTHER if measures or (identifies and self.kind is not Kind.WORDS) else Role.GROUP
        )

    def _counts_time(self) -> bool:
        """Whether it is named like a date, and holds Unix times or a sheet's serial numbers."""
        named = bool(self.words & names.DATE) and not self.words & (names.AMOUNT | names.IDENTITY)
        return named and self.kind is Kind.NUMBER and all(map(serial_day, self.cells))

    def _is_choice(self) -> bool:
        """Whether its sentences are the options of a closed question."""
        return self.repeats and len(self.values) <= 10 and not self.words & names.TEXT

    def _is_rating(self) -> bool:
        if not self.cells or len(self.values) > 50 or self.words & (names.AMOUNT | names.IDENTITY):
            return False
        cells = pd.Series([cell for cell in self.values if kind_of(cell) is not Kind.EMPTY] or [""])
        numbers = ratings(cells)
        if not numbers.between(0, 10).all():
            return False
        if self.words & names.RATING or cells.str.contains("star|estrel|★|⭐").all():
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
        describes = self.words & _DESCRIPTION and self.words & names.GROUP
        return bool(self.words & names.REPLY or describes) and not self.asks

    def mentions_labels(self) -> bool:
        """Whether its name is like `airline_sentiment` or `Class Index`."""
        if self.is_named(names.LABEL | _OF_LABELS):
            return bool(self.words & names.LABEL)
        return bool(self.words & (names.LABEL - _TWO_SENSES)) and not self.words & names.GROUP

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
        return bool(polar) and known >= 0.8 * len(self.cells)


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

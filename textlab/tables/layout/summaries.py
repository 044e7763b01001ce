"""Rows that are about a table and no part of it: totals, notes under it, and repeated headers.

Someone may answer "Total" or "Note: the door sticks" too. So what stands among the texts is a text,
unless an empty row sets it apart, its numbers are totals, or nobody would answer that.
"""

import re
from functools import cached_property

import numpy as np
import pandas as pd

from textlab.runtime.arrays import Ints
from textlab.tables.columns.cells import START, Kind, Row, filled, is_prose, kind_of, usual_kind
from textlab.tables.columns.roles import with_columns
from textlab.tables.table import Table

_MAX_FOOTER_ROWS = 10
_JUDGED_ROWS = 50
_MAX_SUBTOTALS = 2_000
_LONGEST_TOTAL = 60

_RATING = re.compile(r"(?:10|\d)(?:[.,]\d\d?)?")
_SUM = r"(?:grand |sub-? ?)?(?:totals?|totais|sum|soma|summe|gesamt|合计|总计)(?: geral| general)?"
_FIGURE = r"(?:[\s:=(]+(?:\d[\d.,]*(?: \w+)?\)?)?)?"
_TOTAL = re.compile(_SUM + _FIGURE, re.IGNORECASE)
"""As in `Subtotal` and `Total: 12 answers`."""
_STATISTIC = re.compile(
    rf"(?:{_SUM}|average|mean|média|media|promedio|count|contagem)(?: \w+){{0,2}}{_FIGURE}",
    re.IGNORECASE,
)
"""As in `Average price`, which only the number beside it tells from an answer."""
_SIGNATURE = re.compile(
    r"(?:sources?|fontes?): ?(?:\S+(?: \S+){0,4}$|.*\d{4})|n ?= ?\d"
    r"|©|copyright (?:©|\(c\)|\d{4})|confidential\W*$"
    r"|(?:report )?(?:exported|generated|printed|downloaded|exportado|gerado|emitido)"
    r"(?: (?:on|at|by|from|em|por) .*|: ?)(?:\d{4}|\d[-/.:]\d)"
    r"|end of (?:report|file|data)\W*$"
    r"|(?:page|página) \d+ (?:of|de) \d+$"
    r"|\(?\d[\d.,]* (?:rows?|records?|responses?|linhas|registros|respostas)(?: \w+)?\W*$",
    re.IGNORECASE,
)
"""What a program or an author signs a table with, and nobody would answer."""
_NOTE = re.compile(
    r"[*#†]+ ?\w|\w+(?: \w+){0,2}:|not[ae]s?$|confidential\b"
    rf"|(?:exported|generated|prepared|elaborado) (?:by|from|por)\b|{_SIGNATURE.pattern}",
    re.IGNORECASE,
)
"""How notes often start, and answers sometimes."""


def find_summaries(frame: pd.DataFrame, row_numbers: Ints, names: Row) -> list[int]:
    """The positions of such rows in `frame`, whose header row was `names`."""
    if len(frame) < 2:
        return []
    if frame.shape[1] == 1:
        found = set(_footer_of_one_column(frame.iloc[:, 0]))
    else:
        found = {*_repeated_headers(frame, names), *_subtotals(frame), *_footer(frame, row_numbers)}
    return sorted(found) if len(found) < len(frame) else []


class _Data:
    """Rows that are taken for data, beside which another row is judged. `rows` is a sample."""

    def __init__(self, frame: pd.DataFrame, rows: list[Row]) -> None:
        self.frame, self.columns = frame, list(zip(*rows, strict=True))

    def gaps(self, row: Row) -> int:
        """How many cells `row` lacks that nine in ten rows have."""
        pairs = zip(row, self.columns, strict=False)
        return sum(not cell.strip() and filled(other) >= 0.9 * len(other) for cell, other in pairs)

    def could_be_answer(self, row: Row) -> bool:
        """Whether the first value of `row` is in a column of texts."""
        return self.frame.columns[_first(row)] in self._text_columns

    def is_misplaced(self, row: Row) -> bool:
        """Whether `row` starts with words in a column of numbers, dates or ids."""
        column = self.columns[_first(row)]
        if kind_of(row[_first(row)]) is not Kind.WORDS or Kind.WORDS in map(kind_of, column):
            return False
        return usual_kind(column) not in (Kind.WORDS, Kind.EMPTY)

    @cached_property
    def _text_columns(self) -> list[str]:
        return with_columns(Table(self.frame, np.arange(len(self.frame)))).text_columns


def _repeated_headers(frame: pd.DataFrame, names: Row) -> list[int]:
    """Files that were joined end to end keep their headers."""
    if len(names) < 2:
        return []
    alike = np.flatnonzero(frame.iloc[:, 0] == names[0])
    if not len(alike):
        return []
    return list(alike[(frame.iloc[alike, : len(names)] == names).all(axis=1)].tolist())


def _subtotals(frame: pd.DataFrame) -> list[int]:
    """Rows anywhere that say `Total`, and lack what the other rows have."""
    says_total = np.zeros(len(frame), bool)
    for i in range(min(frame.shape[1], 3)):
        starts = frame.iloc[:, i].str.slice(0, _LONGEST_TOTAL)
        says_total |= starts.str.fullmatch(_TOTAL.pattern, case=False).to_numpy()
    positions = np.flatnonzero(says_total)[:_MAX_SUBTOTALS]
    if says_total.all() or not len(positions):
        return []
    others = frame[~says_total]
    data = _Data(others, _rows(others.head(_JUDGED_ROWS)))
    return [
        position
        for position, row in zip(positions.tolist(), _rows(frame.take(positions)), strict=True)
        if _says(_TOTAL, row) and data.gaps(row)
        if _has_large_number(row) or not data.could_be_answer(row)
    ]


def _footer(frame: pd.DataFrame, row_numbers: Ints) -> range:
    """The longest run of last rows that are all totals or notes."""
    offset = max(len(frame) - _JUDGED_ROWS, 0)
    rows = _rows(frame.iloc[offset:])
    for start in range(max(len(rows) - _MAX_FOOTER_ROWS, 1), len(rows)):
        first, last = offset + start, rows[start:]
        data = _Data(frame.iloc[:first], rows[:start])
        apart = int(row_numbers[first] - row_numbers[first - 1]) > 1
        if (apart and _is_small_print(last, data)) or all(
            _is_total(row, data, apart or i > 0) or _is_note(row, data, apart or i > 0)
            for i, row in enumerate(last)
        ):
            return range(first, len(frame))
    return range(0)


def _footer_of_one_column(texts: pd.Series) -> range:
    """Here only its wording marks a count of the rows or, after an empty row, a note."""
    last, empty = texts.iloc[-1][:START].strip(), (texts.iloc[:-1] == "").to_numpy()
    end = len(empty) - int(np.argmin(empty[::-1]))
    # Among unanswered rows, one more sets nothing apart.
    is_note = empty[-1] and (_SIGNATURE if empty[:end].any() else _NOTE).match(last)
    return range(end, len(texts)) if is_note or _counts([last], int(np.sum(~empty))) else range(0)


def _is_total(row: Row, data: _Data, apart: bool) -> bool:
    """Whether `row` holds nothing but a caption and numbers that sum up the `data`."""
    if _says(_TOTAL, row) and (apart or data.is_misplaced(row) or _counts(row, len(data.frame))):
        return True
    numbers = [i for i, cell in enumerate(row) if kind_of(cell) is Kind.NUMBER]
    is_named = _says(_STATISTIC, row)
    is_bare = len(numbers) == filled(row) and data.gaps(row) and _has_large_number(row)
    if not (is_named or is_bare):
        return False
    return any(_sums_up(row[i], data.frame.iloc[:, i], is_named, apart) for i in numbers)


def _counts(row: Row, n_rows: int) -> bool:
    """Whether `row` is like `Total: 12`, under that many rows."""
    return _says(_TOTAL, row) and str(n_rows) in re.findall(r"\d+", row[_first(row)])


def _sums_up(cell: str, column: pd.Series, is_named: bool, apart: bool) -> bool:
    """Whether `cell` is the sum of `column` or, if a caption names it, its mean or its length."""
    cells = pd.concat([column, pd.Series([cell], dtype="str")]).str.slice(0, 40)
    for point in ".,":
        digits = cells.str.replace(f"[^-0-9{point}]", "", regex=True).str.replace(point, ".")
        numbers = pd.to_numeric(digits, errors="coerce").to_numpy(float)
        values, value = numbers[:-1][~np.isnan(numbers[:-1])], numbers[-1]
        if not len(values):
            return is_named and value == len(column)
        is_sum = np.isclose(values.sum(), value, atol=0.011)
        if is_sum and np.count_nonzero(values) >= (2 if is_named else 3):
            return True
        # "Average, 3" may well be a review with its stars.
        could_be_rating = value in range(11) and not apart
        if is_named and not could_be_rating and abs(values.mean() - value) < 0.051:
            return True
    return False


def _is_small_print(rows: list[Row], data: _Data) -> bool:
    """Whether `rows`, which follow an empty row, are lines of notes and not more texts."""
    if not all(filled(row) == 1 and row[0].strip() for row in rows):
        return False
    if 3 * sum(bool(_NOTE.match(row[0])) for row in rows) >= len(rows):
        return True
    # A text that is still to be labelled has one gap.
    return len(rows) <= 2 and all(is_prose(row[0]) and data.gaps(row) > 1 for row in rows)


def _is_note(row: Row, data: _Data, apart: bool) -> bool:
    """Whether `row` is a remark in the first column. It may stand `apart` from the `data`."""
    cell = row[0].strip()
    if apart and filled(row) <= 2 and _NOTE.match(cell):  # As in "Exported by:, Jo".
        return filled(row) == 1 or cell.endswith(":") or not data.could_be_answer(row)
    if filled(row) > 1 or not cell:
        return False
    if data.is_misplaced(row) or (_SIGNATURE.match(cell) and data.gaps(row)):
        return True
    is_worded = _NOTE.match(cell) or (apart and is_prose(cell))
    return bool(is_worded and data.gaps(row)) and not data.could_be_answer(row)


def _says(caption: re.Pattern[str], row: Row) -> bool:
    """Whether the first value of `row` is such a caption, and all that follows is numbers."""
    first, *rest = [cell.strip() for cell in row if cell.strip()] or [""]
    bare = (re.sub(r"(?<=\d) [^\W\d]+$", "", cell) for cell in rest)  # As in "6 reviews".
    return bool(caption.fullmatch(first)) and set(map(kind_of, bare)) <= {Kind.NUMBER, Kind.EMPTY}


def _has_large_number(row: Row) -> bool:
    """Whether `row` has a number that is no rating."""
    return any(kind_of(cell) is Kind.NUMBER and not _RATING.fullmatch(cell.strip()) for cell in row)


def _first(row: Row) -> int:
    return next((i for i, cell in enumerate(row) if cell.strip()), 0)


def _rows(frame: pd.DataFrame) -> list[Row]:
    return [[cell[:START] for cell in row] for row in frame.to_numpy().tolist()]

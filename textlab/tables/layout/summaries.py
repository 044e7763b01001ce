"""Rows that are about a table and no part of it: totals, notes under it, and repeated headers.

A last answer may start with "Total" or "Note:" too. In doubt a row is data, which loses nothing.
"""

import re

import numpy as np
import pandas as pd

from textlab.runtime.arrays import Ints
from textlab.tables.columns.cells import START, Kind, Row, filled, is_prose, kind_of, usual_kind

_MAX_FOOTER_ROWS = 10
_JUDGED_ROWS = 50
_MAX_SUBTOTALS = 2_000

_TOTAL = (
    r"(?:grand |sub-? ?)?(?:totals?|totais|sum|soma|summe|gesamt|合计|总计)(?: geral| general)?"
)
_STATISTIC = r"average|mean|média|media|promedio|count|contagem"
_ENDING = r"(?:[\s:=(]+(?:\d[\d.,]*(?: \w+)?\)?)?)?"
_STAMP = re.compile(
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
_REMARK = re.compile(
    r"[*#†]+ ?\w|\w+(?: \w+){0,2}:|not[ae]s?$|confidential\b"
    r"|(?:exported|generated|prepared|elaborado) (?:by|from|por)\b",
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


def _repeated_headers(frame: pd.DataFrame, names: Row) -> list[int]:
    """Files that were joined end to end keep their headers."""
    if len(names) < 2:
        return []
    rows = np.arange(len(frame))
    for i, name in enumerate(names):
        cells = frame.iloc[:, i].take(rows) if i else frame.iloc[:, 0]
        rows = rows[(cells == name).to_numpy()]
        if not len(rows):
            break
    return list(rows.tolist())


def _footer(frame: pd.DataFrame, row_numbers: Ints) -> range:
    """The longest run of last rows that are all totals or notes."""
    offset = max(len(frame) - _JUDGED_ROWS, 0)
    rows = _rows(frame.iloc[offset:])
    for start in range(max(len(rows) - _MAX_FOOTER_ROWS, 1), len(rows)):
        first, above, last = offset + start, rows[:start], rows[start:]
        apart = int(row_numbers[first] - row_numbers[first - 1]) > 1
        if (apart and _is_small_print(last)) or all(
            _is_total(row, above, frame.iloc[:first]) or _is_note(row, above, apart or i > 0)
            for i, row in enumerate(last)
        ):
            return range(first, len(frame))
    return range(0)


def _footer_of_one_column(texts: pd.Series) -> range:
    """Here only its wording marks a count of the rows or, after an empty row, a note."""
    last, empty = texts.iloc[-1][:START].strip(), (texts.iloc[:-1] == "").to_numpy()
    end = len(empty) - int(np.argmin(empty[::-1]))
    is_count = _starts_with([last], _TOTAL) and str(np.sum(~empty)) in re.findall(r"\d+", last)
    # Among unanswered rows, one more sets nothing apart.
    worded = _STAMP.match(last) or (_REMARK.match(last) and not empty[:end].any())
    return range(end, len(texts)) if is_count or (empty[-1] and worded) else range(0)


def _subtotals(frame: pd.DataFrame) -> list[int]:
    """Rows anywhere that say `Total`, and lack what the other rows all have."""
    says_total = np.zeros(len(frame), bool)
    for i in range(min(frame.shape[1], 3)):
        says_total |= frame.iloc[:, i].str.fullmatch(_TOTAL + _ENDING, case=False).to_numpy()
    positions = np.flatnonzero(says_total)[:_MAX_SUBTOTALS]
    if not len(positions):
        return []
    body = _rows(frame.take(np.flatnonzero(~says_total)[:_JUDGED_ROWS]))
    usual = _usually_filled(body)
    return [
        position
        for position, row in zip(positions.tolist(), _rows(frame.take(positions)), strict=True)
        if _starts_with(row, _TOTAL) and _has_only_numbers(row) and _lacking(row, usual)
    ]


def _is_total(row: Row, above: list[Row], body: pd.DataFrame) -> bool:
    """Whether `row` holds nothing but a caption and numbers that sum up the `body`."""
    if not _has_only_numbers(row):
        return False
    lacking = _lacking(row, _usually_filled(above))
    if _starts_with(row, _TOTAL) and (lacking or _starts_out_of_place(row, above)):
        return True
    named = _starts_with(row, rf"(?:{_TOTAL}|{_STATISTIC})(?: \w+){{0,2}}")
    numbers = {i: cell for i, cell in enumerate(row) if kind_of(cell) is Kind.NUMBER}
    unnamed = lacking and len(numbers) == filled(row)
    if not (named or unnamed):
        return False
    surely = lacking > 0 and _starts_with(row, _STATISTIC)
    return any(_sums_up(cell, body.iloc[:, i], named, surely) for i, cell in numbers.items())


def _sums_up(cell: str, column: pd.Series, named: bool, surely: bool) -> bool:
    """Whether `cell` is the sum of `column` or, in a `named` row, its mean or its length."""
    for point in ".,":
        digits = pd.concat([column, pd.Series([cell], dtype="str")]).str.slice(0, 40)
        digits = digits.str.replace(f"[^-0-9{point}]", "", regex=True).str.replace(point, ".")
        numbers = pd.to_numeric(digits, errors="coerce").to_numpy(float)
        values, value = numbers[:-1][~np.isnan(numbers[:-1])], numbers[-1]
        if np.count_nonzero(values) > 2 - named and np.isclose(values.sum(), value, atol=0.011):
            return True
        # "Average, 3" may well be a review with its stars.
        if named and len(values) and (surely or value % 1) and abs(values.mean() - value) < 0.051:
            return True
        if named and value == len(column) and not len(values):
            return True
    return False


def _is_small_print(rows: list[Row]) -> bool:
    """Whether `rows` are lines in the first column, of which many are worded as notes."""
    in_first = all(filled(row) == 1 and row[0].strip() for row in rows)
    worded = sum(bool(_STAMP.match(row[0]) or _REMARK.match(row[0])) for row in rows)
    return in_first and 3 * worded >= len(rows)


def _is_note(row: Row, above: list[Row], apart: bool) -> bool:
    """Whether `row` is a remark in the first column. It may stand `apart` from the rows `above`."""
    cell = row[0].strip()
    worded = bool(_STAMP.match(cell) or _REMARK.match(cell))
    if filled(row) > 1 or not cell:
        return filled(row) == 2 and worded and apart  # As in "Exported by:, Jo".
    if _starts_out_of_place(row, above):
        return True
    lacking = _lacking(row, _usually_filled(above))
    if _STAMP.match(cell):
        return lacking > 0 or apart
    # Under texts it may be one more, as yet unlabelled, so it takes more to tell.
    under_texts = sum(is_prose(other[0]) for other in above) > len(above) / 4
    signs = worded + apart + (lacking > under_texts)
    return signs > 1 and (worded or is_prose(cell))


def _starts_out_of_place(row: Row, above: list[Row]) -> bool:
    """Whether `row` starts with words in a column of numbers, dates or ids."""
    i = next(i for i, cell in enumerate(row) if cell.strip())
    kinds = {kind_of(other[i]) for other in above}
    typed = usual_kind([other[i] for other in above]) not in (Kind.WORDS, Kind.EMPTY)
    return typed and Kind.WORDS not in kinds and kind_of(row[i]) is Kind.WORDS


def _starts_with(row: Row, words: str) -> bool:
    first = next((cell.strip() for cell in row if cell.strip()), "")
    return bool(re.fullmatch(f"(?:{words}){_ENDING}", first, re.IGNORECASE))


def _has_only_numbers(row: Row) -> bool:
    """Whether all that follows the row's first value is numbers."""
    values = [cell for cell in row if cell.strip()]
    bare = (re.sub(r"(?<=\d) [^\W\d]+$", "", cell) for cell in values[1:])  # As in "6 reviews".
    return bool(values) and all(kind_of(cell) in (Kind.NUMBER, Kind.EMPTY) for cell in bare)


def _usually_filled(rows: list[Row]) -> list[int]:
    counts = [filled(column) for column in zip(*rows, strict=True)]
    return [i for i, count in enumerate(counts) if count >= 0.9 * len(rows)]


def _lacking(row: Row, columns: list[int]) -> int:
    return sum(not row[i].strip() for i in columns)


def _rows(frame: pd.DataFrame) -> list[Row]:
    return [[cell[:START] for cell in row] for row in frame.to_numpy().tolist()]

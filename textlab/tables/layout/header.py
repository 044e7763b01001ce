"""Where a table starts: the title above it, the row of names, and further rows of header.

One idea serves throughout: a row belongs to the header if its cells could not be values of the
columns under them.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from statistics import median

from textlab.data.labels import match_labels
from textlab.tables.columns import names
from textlab.tables.columns.cells import Kind, Row, filled, is_prose, is_short, kind_of, usual_kind
from textlab.tables.table import ReadOptions

MAX_TITLE_ROWS = 20
_MAX_HEADER_ROWS = 4
_JUDGED_CELLS = 50
_TYPED = (Kind.NUMBER, Kind.DATE, Kind.CODE)
_BRACKETED = re.compile(r"[(\[].{1,30}[)\]]").fullmatch
_RULE = re.compile(r"\s*:?[-=]{2,}:?\s*").fullmatch


class _Evidence(IntEnum):
    """How much one cell says for, or against, its row being the names. A row's cells add up."""

    VALUE = -2
    SENTENCE = -1
    NONE = 0
    HINT = 1
    MISFIT = 2
    NAME = 3


@dataclass(frozen=True)
class Header:
    """The rows from `start` to `end` are the header. Without one, the two are equal."""

    start: int
    end: int
    in_doubt: bool = False


class _Cell:
    """A cell that may be part of the header, beside the values under it and any `name` above."""

    def __init__(self, text: str, column: list[str], name: str = "") -> None:
        self.text, self.column, self.name = text.strip(), column, name.strip()
        self.kind = kind_of(text)

    @cached_property
    def usual(self) -> Kind:
        """The kind of the values under it. Under a `name`, the next two may be header too."""
        skipped = 2 if self.name and len(self.column) > 3 else 0
        return usual_kind(self.column[skipped:_JUDGED_CELLS])

    @property
    def recurs(self) -> bool:
        """Whether its column has the same words, as `Store 2` has those of `Store 1`."""
        if self.kind in (Kind.NUMBER, Kind.DATE) or not is_short(self.text):
            return self.text in self.column
        similar = (value for value in self.column if abs(len(value) - len(self.text)) < 4)
        return _masked(self.text) in map(_masked, similar)

    @property
    def stands_out(self) -> bool:
        """Whether it is much shorter than the values under it."""
        return is_short(self.text) and median(map(len, self.column)) > 2 * len(self.text)

    @property
    def could_ask(self) -> bool:
        """Whether it is worded as a survey's question, which never says `I` or `my`."""
        return names.is_question(self.text) and names.FIRST_PERSON.isdisjoint(
            names.words(self.text)
        )

    @property
    def asks(self) -> bool:
        """Whether it is a survey's question, and not one of a column of people's questions."""
        return self.could_ask and 4 * sum(v.endswith("?") for v in self.column) < len(self.column)

    @property
    def repeats_name(self) -> bool:
        """Whether it is the name above it again, as `Start Date` under `StartDate`."""
        return names.words(self.text) == names.words(self.name) != []


def find_header(head: list[Row], options: ReadOptions, plain_lines: bool = False) -> Header:
    """The header among a table's first rows.

    Rows are taken for a title only if a header follows them. In doubt they are data, which loses
    nothing.
    """
    used = [i for i in range(options.skip_rows or 0, len(head)) if filled(head[i])]
    if not used:
        return Header(len(head), len(head))
    first = used[0]
    if options.header is False or options.header_rows == 0:
        return Header(first, first)
    candidates = used[:MAX_TITLE_ROWS] if options.skip_rows is None else [first]
    if all(filled(head[i]) == 1 for i in used):
        found = _one_column_header(head, candidates[:3], plain_lines)
    else:
        found = _grid_header(head, candidates)
    if options.header_rows:
        return Header(found.start, found.start + options.header_rows)
    if options.header:
        return Header(found.start, max(found.end, found.start + 1))
    return found


def column_names(rows: Sequence[Row]) -> tuple[list[str], list[str]]:
    """Each column's name and caption, from the rows of a header.

    A name that spans several columns, each with its own name below, is joined to each of those.
    """
    width = max(map(len, rows), default=0)
    top, below = ([" ".join(cell.split()) for cell in row] for row in [*rows, [], []][:2])
    top, below = (row + [""] * (width - len(row)) for row in (top, below))
    wanted, captions, spanning = list(top), [""] * width, ""
    for i, (name, caption) in enumerate(zip(top, below, strict=True)):
        spanning = name or (spanning if caption else "")
        spans = not name or (i + 1 < width and not top[i + 1] and bool(below[i + 1]))
        if spans and caption:
            wanted[i] = f"{spanning[:300]} / {caption}" if spanning else caption
        elif kind_of(caption) is Kind.WORDS and names.words(caption) != names.words(name):
            captions[i] = caption
    return wanted, captions


def _one_column_header(head: list[Row], candidates: list[int], plain_lines: bool) -> Header:
    """In a single column, only its wording tells a header from a short text."""
    texts = ["".join(row).strip() for row in head]
    first = candidates[0]
    cell = _Cell(texts[first], [text for text in texts[first + 1 :] if text])
    if names.is_placeholder(cell.text) or names.is_question(cell.text):
        if (end := _header_end(head, first)) > first + 1:
            return Header(first, end)
    elif named := _name_under_title(texts, candidates):
        return named
    if not cell.column or cell.recurs:
        return Header(first, first)
    if names.is_identifier(cell.text) and any(" " in t or not t.isascii() for t in cell.column):
        return Header(first, first + 1)
    said = cell.text.rpartition(": ")[2]  # In `Suggestion: open early`, the name is the writer's.
    mentions_text = is_short(cell.text, words=4) and names.has_column_word(said, names.TEXT)
    is_name = names.is_column_name(cell.text)
    if cell.asks or (is_name and cell.stands_out) or (mentions_text and not plain_lines):
        return Header(first, first + 1, in_doubt=True)
    is_worded = is_name or mentions_text or cell.could_ask
    return Header(first, first, in_doubt=is_worded or (cell.stands_out and not plain_lines))


def _name_under_title(texts: list[str], candidates: list[int]) -> Header | None:
    """The row of a single column that says `Comments` or the like, if only a title is above it."""
    first = candidates[0]
    for i in candidates:
        is_title = i + 2 in candidates and not texts[i + 1] and names.names_a_text(texts[i + 2])
        if names.names_a_text(texts[i]) and not is_title:
            if i == first or not texts[i - 1]:
                return Header(i, i + 1)
            if not any(text.endswith((".", "!")) for text in texts[first:i]):
                return Header(i, i + 1, in_doubt=True)  # What is above may be a title, or texts.
    return None


def _grid_header(head: list[Row], candidates: list[int]) -> Header:
    """The header is the first row, or one that could end a title, whichever reads most like one."""
    first = candidates[0]

    def follows_title(i: int) -> bool:
        above = [filled(row) for row in head[first:i]]
        return filled(head[i]) > 1 and (above[-1] == 0 or max(above) < filled(head[i]))

    ends = {i: _header_end(head, i) for i in [first, *filter(follows_title, candidates[1:])]}
    evidence = {i: _row_evidence(head[i], head[end:]) for i, end in ends.items()}
    scores = {i: sum(cells) for i, cells in evidence.items()}
    if filled(head[first]) == 1:
        # It may be a title such as "Reviews", or a text that has no label yet.
        is_name = scores[first] > _Evidence.HINT
        scores[first] = _Evidence.HINT if is_name else min(scores[first], _Evidence.NONE)
    if sure := [i for i, score in scores.items() if score > _Evidence.HINT]:
        best = max(sure, key=lambda i: (scores[i], filled(head[i])))
        # A survey's second row may be the fuller, but the first names columns that it leaves blank.
        best = next(
            (i for i in sure if i < best < ends[i] and _fills_gap(head[i], head[best])), best
        )
        return Header(best, ends[best])
    has_value, leans = _Evidence.VALUE in evidence[first], scores[first] > 0
    if leans and not has_value:
        return Header(first, ends[first], in_doubt=True)
    could_be_names = not has_value and max(evidence[first]) >= 0 and first + 1 < len(head)
    return Header(first, first, in_doubt=leans or could_be_names)


def _fills_gap(row: Row, other: Row) -> bool:
    return any(cell.strip() and not _at(other, i) for i, cell in enumerate(row))


def _row_evidence(row: Row, below: Sequence[Row]) -> list[_Evidence]:
    """What each cell says about `row` naming the columns of the rows `below`."""
    below = [other for other in below if other != row]  # Joined files repeat their header.
    cells = [_Cell(text, _column(below, i)) for i, text in enumerate(row) if text.strip()]
    if len(cells) > 1 and all(cell.text == str(i) for i, cell in enumerate(cells)):
        return [_Evidence.MISFIT]  # What pandas writes for columns without names.
    return list(map(_cell_evidence, cells))


def _cell_evidence(cell: _Cell) -> _Evidence:
    text, column, short = cell.text, cell.column, is_short(cell.text)
    if short and cell.recurs:
        return _Evidence.VALUE
    if names.is_column_name(text):
        return _Evidence.NAME
    if names.is_placeholder(text):
        return _Evidence.MISFIT
    if _is_period(text) and cell.usual is Kind.NUMBER and not any(map(_is_period, column)):
        return _Evidence.NONE
    if cell.kind in (Kind.NUMBER, Kind.DATE) or (cell.kind is cell.usual is Kind.CODE):
        return _Evidence.VALUE
    if short and match_labels([text], ["negative", "positive"]).certain:
        return _Evidence.VALUE
    if not column or cell.kind is Kind.EMPTY:
        return _Evidence.NONE
    if cell.usual in _TYPED:
        return _Evidence.MISFIT
    is_new_among_labels = len(set(column)) <= len(column) / 2 and text not in column
    reads_as_name = names.has_column_word(text) or (cell.stands_out and " " not in text)
    if is_new_among_labels or cell.asks or (short and reads_as_name):
        return _Evidence.HINT
    return _Evidence.NONE if short else _Evidence.SENTENCE


def _header_end(head: list[Row], start: int) -> int:
    """Where the data would start, if the names are in row `start`."""
    end = start + 1
    for i in range(end, min(start + _MAX_HEADER_ROWS, len(head) - 1)):
        # No data stands above a row that describes each column to a program.
        if filled(head[i]) and _is_json(head[i]) and not _is_json(head[-1]):
            end = i + 1
        elif i == end and _continues_header(head[start], head[i], head[i + 1 :]):
            end += 1
    return end


def _continues_header(top: Row, row: Row, below: Sequence[Row]) -> bool:
    """Whether `row` says more about the columns, as rows of questions, options and units do."""
    if sum(bool(_RULE(cell)) for cell in row) == filled(top) > 1:
        return True  # The line that Markdown and database shells draw under the names.
    below = [other for other in below[:_JUDGED_CELLS] if filled(other)]
    cells = [_Cell(text, _column(below, i), _at(top, i)) for i, text in enumerate(row)]
    values = {i: cell for i, cell in enumerate(cells) if cell.kind is not Kind.EMPTY}
    # Where every other row has a number, a date or an id, a row of data would have one too.
    misfits = [
        c for c in cells if len(c.column) == len(below) and c.usual in _TYPED and c.kind != c.usual
    ]
    units = {cell.text for cell in values.values()}
    if any(c.repeats_name for c in misfits) or (len(units) > 1 and all(map(_BRACKETED, units))):
        return True
    if any(c.name and c.kind in (Kind.NUMBER, Kind.DATE) and c.kind is c.usual for c in cells):
        return False

    is_full = len(values) >= max(filled(top) - 1, 2)
    captions = [i for i, cell in values.items() if _is_caption(cell, is_full)]
    # Under a name that spans several columns stands the first of their options.
    answers = [i for i in values if i not in captions and (i + 1 >= len(top) or _at(top, i + 1))]
    if misfits:
        return len(captions) > len(answers)
    if len(captions) == filled(top) > 1 and not answers:
        return True
    return bool(values) and all(names.names_a_response(cell.text) for cell in values.values())


def _is_caption(cell: _Cell, in_full_row: bool) -> bool:
    """Whether `cell` explains the name above it. In a sparse row, more would pass for answers."""
    is_unit = cell.usual is Kind.NUMBER and cell.kind is Kind.WORDS and not is_prose(cell.text)
    if not cell.name or cell.repeats_name or is_unit or names.names_a_response(cell.text):
        return True
    if not in_full_row or cell.recurs:
        return False
    if cell.usual in _TYPED and (names.is_placeholder(cell.name) or not is_prose(cell.text)):
        return True
    if names.is_question(cell.name):
        return False
    return names.is_column_name(cell.text) or (cell.asks and not names.names_a_text(cell.name))


def _at(row: Row, i: int) -> str:
    return row[i].strip() if i < len(row) else ""


def _column(rows: Sequence[Row], i: int) -> list[str]:
    return [cell for row in rows if i < len(row) and (cell := row[i].strip())]


def _masked(cell: str) -> str:
    return re.sub(r"\d+", "0", cell.casefold())


def _is_json(row: Row) -> bool:
    return all(cell.startswith('{"') for cell in row if cell)


def _is_period(cell: str) -> bool:
    """Years and days name the columns of many a report."""
    return bool(re.fullmatch(r"(19|20)\d\d", cell)) or kind_of(cell) is Kind.DATE

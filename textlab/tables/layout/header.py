"""Where a table starts: the title above it, the row of names, and further rows of header.

One idea serves throughout: a row belongs to the header if its cells could not be values of the
columns under them.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median

from textlab.data.labels import match_labels
from textlab.tables.columns import names
from textlab.tables.columns.cells import Kind, Row, filled, is_prose, kind_of, usual_kind
from textlab.tables.table import ReadOptions

MAX_TITLE_ROWS = 20
_MAX_HEADER_ROWS = 4
_JUDGED_CELLS = 50
_TYPED = (Kind.NUMBER, Kind.DATE, Kind.CODE)

# How much one cell says for, or against, its row being the names.
_VALUE, _SENTENCE, _NOTHING, _HINT, _MISFIT, _NAME = -2, -1, 0, 1, 2, 3


@dataclass(frozen=True)
class Header:
    """The rows from `start` to `end` are the header. Without one, the two are equal."""

    start: int
    end: int
    in_doubt: bool = False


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
    is_survey = names.is_placeholder(texts[first]) or names.is_question(texts[first])
    if is_survey and (end := _header_end(head, first)) > first + 1:
        return Header(first, end)
    for i in candidates:
        is_title = i + 2 in candidates and not texts[i + 1] and names.names_a_text(texts[i + 2])
        if names.names_a_text(texts[i]) and not is_title:
            if i == first or not texts[i - 1]:
                return Header(i, i + 1)
            if not any(text.endswith((".", "!")) for text in texts[first:i]):
                return Header(i, i + 1, in_doubt=True)  # What is above may be a title, or texts.
    cell, below = texts[first], [text for text in texts[first + 1 :] if text]
    if not below or cell in below:
        return Header(first, first)
    coded = names.is_placeholder(cell) or re.fullmatch(r"[a-z]{1,20}(_[a-z\d]{1,20})+", cell)
    if coded and any(" " in text or not text.isascii() for text in below):
        return Header(first, first + 1)
    worded = _is_short(cell, words=4) and names.has_column_word(cell, names.TEXT)
    if _asks(cell, below) or names.is_column_name(cell) or (worded and not plain_lines):
        return Header(first, first + 1, in_doubt=True)
    stands_out = _is_short(cell) and median(map(len, below)) > 2 * len(cell) and not plain_lines
    return Header(first, first, in_doubt=worded or stands_out)


def _grid_header(head: list[Row], candidates: list[int]) -> Header:
    first = candidates[0]

    def set_apart(i: int) -> bool:
        above = [filled(row) for row in head[first:i]]
        return filled(head[i]) > 1 and (above[-1] == 0 or max(above) < filled(head[i]))

    ends = {i: _header_end(head, i) for i in [first, *filter(set_apart, candidates[1:])]}
    evidence = {i: _row_evidence(head[i], head[end:]) for i, end in ends.items()}
    scores = {i: sum(cells) for i, cells in evidence.items()}
    if filled(head[first]) == 1:
        # It may be a title such as "Reviews", or a text that has no label yet.
        scores[first] = _HINT if scores[first] >= _MISFIT else min(scores[first], _NOTHING)
    best = max(scores, key=lambda i: (scores[i], filled(head[i])))
    # A survey's second row may be the fuller, but the first names columns that it leaves blank.
    for i in scores:
        if i < best < ends[i] and scores[i] > _HINT and _names_more(head[i], head[best]):
            best = i
    if scores[best] > _HINT:
        return Header(best, ends[best])
    cells = evidence[first]
    in_doubt = _VALUE not in cells and max(cells) >= _NOTHING and bool(head[first + 1 :])
    return Header(first, ends[first] if scores[first] > 0 else first, in_doubt or scores[first] > 0)


def _names_more(row: Row, below: Row) -> bool:
    return any(cell.strip() and not "".join(below[i : i + 1]).strip() for i, cell in enumerate(row))


def _row_evidence(row: Row, below: Sequence[Row]) -> list[int]:
    """What each cell says about `row` naming the columns of the rows `below`."""
    below = [other for other in below if other != row]  # Joined files repeat their header.
    cells = {i: cell.strip() for i, cell in enumerate(row) if cell.strip()}
    if len(cells) > 1 and list(cells.values()) == [str(i) for i in range(len(cells))]:
        return [_MISFIT]  # What pandas writes for columns without names.
    return [_cell_evidence(cell, _column(below, i)) for i, cell in cells.items()]


def _cell_evidence(cell: str, column: list[str]) -> int:
    short, kind, usual = _is_short(cell), kind_of(cell), usual_kind(column[:_JUDGED_CELLS])
    if short and _occurs(cell, column):
        return _VALUE
    if names.is_column_name(cell):
        return _NAME
    if names.is_placeholder(cell):
        return _VALUE if any(map(names.is_placeholder, column[:_JUDGED_CELLS])) else _MISFIT
    if _is_period(cell) and usual is Kind.NUMBER and not any(map(_is_period, column)):
        return _NOTHING
    if kind in (Kind.NUMBER, Kind.DATE) or (kind is usual is Kind.CODE):
        return _VALUE
    if short and match_labels([cell], ["negative", "positive"]).certain:
        return _VALUE
    if not column or kind is Kind.EMPTY:
        return _NOTHING
    if usual in _TYPED:
        return _MISFIT
    is_no_label = len(set(column)) <= len(column) / 2 and cell not in column
    if is_no_label or _asks(cell, column) or (short and names.has_column_word(cell)):
        return _HINT
    if short:
        return _HINT if median(map(len, column)) > 2 * len(cell) and " " not in cell else _NOTHING
    return _SENTENCE


def _header_end(head: list[Row], start: int) -> int:
    """Where the data would start, if the names are in row `start`."""
    end = start + 1
    for i in range(end, min(start + _MAX_HEADER_ROWS, len(head) - 1)):
        # No data stands above a row that describes each column to a program.
        is_metadata = filled(head[i]) > 0 and all(map(_is_json, filter(None, head[i])))
        if is_metadata and not all(map(_is_json, filter(None, head[-1]))):
            end = i + 1
        elif i == end and _continues_header(head[start], head[i], head[i + 1 :]):
            end += 1
    return end


def _continues_header(top: Row, row: Row, below: Sequence[Row]) -> bool:
    """Whether `row` says more about the columns, as rows of questions, options and units do."""
    below = [other for other in below[:_JUDGED_CELLS] if filled(other)]
    if filled(row) > 1 and all(re.fullmatch(r"[(\[].{1,30}[)\]]", c) for c in row if c.strip()):
        return True
    is_full = sum(kind_of(cell) is not Kind.EMPTY for cell in row) >= max(filled(top) - 1, 2)
    naming = data = 0
    misfits = False
    for i, cell in enumerate(map(str.strip, row)):
        name, column = "".join(top[i : i + 1]).strip(), _column(below, i)
        # The next rows may be header too.
        kind, usual = kind_of(cell), usual_kind(column[2:] if len(column) > 3 else column)
        if kind in (Kind.NUMBER, Kind.DATE) and name and usual is kind:
            return False
        lacks_value = usual in _TYPED and len(column) == len(below) and kind is not usual
        misfits |= lacks_value
        if kind is Kind.EMPTY:
            continue
        repeats = names.words(cell) == names.words(name) != []
        if lacks_value and repeats:
            return True
        is_unit = usual is Kind.NUMBER and kind is Kind.WORDS and not is_prose(cell)
        is_caption = names.names_a_text(cell) or (is_full and _is_caption(cell, name, column))
        if not name or repeats or is_unit or is_caption:
            naming += 1
        elif "".join(top[i + 1 : i + 2] or ["end"]).strip():  # Or it is the first of some options.
            data += 1
    all_names = naming == filled(top) > 1 or all(map(names.names_a_text, filter(None, row)))
    return naming > data and (misfits or (all_names and not data))


def _is_caption(cell: str, name: str, column: list[str]) -> bool:
    """Whether `cell` explains the `name` above it. In a sparse row, it would be an answer."""
    if _occurs(cell, column):
        return False
    explains = usual_kind(column) in _TYPED and (names.is_placeholder(name) or not is_prose(cell))
    asks = _asks(cell, column) and not (names.names_a_text(name) or names.is_question(name))
    return explains or asks or names.is_column_name(cell)


def _asks(cell: str, column: list[str]) -> bool:
    """Whether `cell` is a survey's question, and not one of a column of people's questions."""
    personal = not {"i", "my", "me", "eu", "meu", "minha"}.isdisjoint(names.words(cell))
    others = sum(value.endswith("?") for value in column)
    return names.is_question(cell) and not personal and others < len(column) / 4


def _column(rows: Sequence[Row], i: int) -> list[str]:
    return [row[i].strip() for row in rows if i < len(row) and row[i].strip()]


def _occurs(cell: str, column: list[str]) -> bool:
    return cell.casefold() in {value.casefold() for value in column if len(value) == len(cell)}


def _is_json(cell: str) -> bool:
    return cell.startswith('{"')


def _is_short(cell: str, words: int = 3) -> bool:
    return len(cell) < 40 and len(cell.split()) <= words and not cell.endswith((".", "!", "。"))


def _is_period(cell: str) -> bool:
    """Years and days name the columns of many a report."""
    return bool(re.fullmatch(r"(19|20)\d\d", cell)) or kind_of(cell) is Kind.DATE

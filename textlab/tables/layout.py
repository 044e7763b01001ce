"""From the rows of a sheet or text file to a table: title, header, empty and uneven rows."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

import numpy as np
import pandas as pd
import pyarrow as pa

from textlab.errors import TextlabError
from textlab.i18n import _
from textlab.tables.header import header_evidence
from textlab.tables.limits import Limits
from textlab.tables.names import names_a_text, unique_names
from textlab.tables.table import ReadOptions, Table

Row = list[str]

MAX_TITLE_ROWS = 20
_SAMPLE_ROWS = 300
_BATCH_ROWS = 2_000


class UnevenRows(TextlabError):
    """The cells of a row cannot be assigned to the columns."""


def build_table(
    rows: Iterator[Row], options: ReadOptions, limits: Limits, keep_gaps: bool = True
) -> tuple[Table, list[int]]:
    """The table in `rows`, and the position in a row of each of its columns.

    With `keep_gaps`, an empty row inside a table of one column is an empty text, and stays.
    """
    if (options.skip_rows or 0) < 0:
        raise TextlabError(_("The number of rows to skip cannot be negative."))
    head = list(islice(rows, (options.skip_rows or 0) + _SAMPLE_ROWS))
    limits.check(columns=max(map(_used_width, head), default=0))
    skip, header = _find_start(head, options)
    body = head[skip + header :]
    names = [" ".join(cell.split()) for cell in head[skip]] if header and head[skip:] else []
    width = len(names) if len(names) > 1 else _usual_width(body)
    keep_gaps = keep_gaps and max(map(_filled, head[skip:]), default=0) == 1

    numbered = enumerate(chain(body, rows), skip + header + 1)
    columns, numbers, empty = _collect(numbered, width, keep_gaps, limits)
    names += [""] * (width - len(names))
    positions = [i for i in range(width) if names[i] or (columns[i] != "").any()]
    wanted = [names[i] or f"column {i + 1}" for i in positions]
    unique = unique_names(wanted)

    notes = []
    if title := [" ".join(row).strip() for row in head[:skip] if _filled(row)]:
        note = _("Rows above the table were left out: {count}, from {first!r}.",
                 count=len(title), first=title[0][:60])  # fmt: skip
        notes.append(note)
    if empty:
        notes.append(
            _(
                "Empty rows were left out: {count:,}, from row {row:,}.",
                count=len(empty),
                row=empty[0],
            )
        )
    if renamed := [new for old, new in zip(wanted, unique, strict=True) if old != new]:
        notes.append(_("Repeated column names were numbered: {names}.", names=", ".join(renamed)))
    frame = pd.DataFrame(
        {n: columns[i] for n, i in zip(unique, positions, strict=True)}, copy=False
    )
    table = Table(
        frame,
        np.array(numbers),
        tuple(i + 1 for i in positions),
        (skip + 1,) * header,
        header=header,
        skip_rows=skip,
        notes=tuple(notes),
    )
    return table, positions


def strings(chunks: Iterable[pa.Array]) -> pd.Series:
    """Arrow's strings as a column, without a copy."""
    return pd.Series(pa.chunked_array(chunks, pa.large_string()), dtype="str")


def _find_start(head: list[Row], options: ReadOptions) -> tuple[int, bool]:
    """How many rows stand above the table, and whether its first row is a header.

    Rows are taken for a title only if a header follows them. In doubt they are data, which loses
    nothing.
    """
    used = [i for i in range(options.skip_rows or 0, len(head)) if _filled(head[i])]
    if not used:
        return len(head), False
    first = used[0]
    if options.header is False:
        return first, False
    one_column = all(_filled(head[i]) == 1 for i in used)

    def evidence(i: int) -> int:
        if one_column:  # Nothing but its name tells a header from a short text.
            return int(names_a_text("".join(head[i])))
        return header_evidence(head[i], head[i + 1 :]) if _filled(head[i]) > 1 or i == first else 0

    def set_apart(i: int) -> bool:
        above = [_filled(row) for row in head[first:i]]
        return one_column or above[-1] == 0 or max(above) < _filled(head[i])

    later = used[1 : 3 if one_column else MAX_TITLE_ROWS] if options.skip_rows is None else []
    scores = {i: evidence(i) for i in [first, *filter(set_apart, later)]}
    if not one_column and _filled(head[first]) == 1 and max(scores.values()) > 0:
        scores[first] = min(scores[first], 1)  # A title such as "Reviews" reads like a name.
    # On a tie, the fuller row: the names of groups stand above the names of columns.
    best = max(scores, key=lambda i: (scores[i], _filled(head[i])))
    if best != first and scores[best] > 1 - one_column:
        return best, True
    return first, bool(options.header) or scores[first] > 0


def _collect(
    rows: Iterator[tuple[int, Row]], width: int, keep_gaps: bool, limits: Limits
) -> tuple[list[pd.Series], list[int], list[int]]:
    """The columns, the numbers of the rows in them, and the numbers of the empty rows between."""
    chunks: list[list[pa.Array]] = [[] for _column in range(width)]
    numbers: list[int] = []
    empty: list[int] = []
    gap: list[int] = []  # Empty rows count only once a row follows them.
    while batch := list(islice(rows, _BATCH_ROWS)):
        kept: list[Row] = []
        for number, row in batch:
            if not any(map(str.strip, row)):
                gap.append(number)
                continue
            if gap:
                (numbers if keep_gaps else empty).extend(gap)
                kept += [[""] * width] * (len(gap) * keep_gaps)
                gap = []
            kept.append(row if len(row) == width else _fit(row, width, number))
            numbers.append(number)
        limits.check_shape(len(numbers), width)
        limits.check(rows=len(gap) / 10)  # Nor is a file of nothing but line ends read to its end.
        for column, cells in zip(chunks, zip(*kept, strict=True), strict=False):
            # Arrow builds an array with room to spare, which a copy gives back.
            column.append(pa.concat_arrays([pa.array(cells, pa.large_string())]))
    return [strings(column) for column in chunks], numbers, empty


def _fit(row: Row, width: int, number: int) -> Row:
    """Missing cells at the end of a row are empty; a surplus cell could belong anywhere."""
    if _used_width(row) > width:
        raise UnevenRows(
            _(
                "Row {row:,} has {cells} cells, but the table has {width} columns. If a text there "
                "holds the separator, put it in double quotes; or set the separator yourself.",
                row=number,
                cells=_used_width(row),
                width=width,
            )
        )
    return row[:width] + [""] * (width - len(row))


def _usual_width(rows: Sequence[Row]) -> int:
    widths = Counter(len(row) for row in rows if len(row) > 1 and _filled(row))
    return widths.most_common(1)[0][0] if widths else 1


def _used_width(row: Row) -> int:
    return next((i for i in range(len(row), 0, -1) if row[i - 1].strip()), 0)


def _filled(row: Row) -> int:
    return sum(bool(cell.strip()) for cell in row)

"""From the rows of a sheet or text file to a table, with a note on each thing left out."""

import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

import numpy as np
import pandas as pd
import pyarrow as pa

from textlab.errors import TextlabError
from textlab.i18n import N_, _
from textlab.tables.columns.cells import Row, filled
from textlab.tables.columns.names import is_column_name, unique_names
from textlab.tables.layout.header import column_names, find_header
from textlab.tables.layout.summaries import find_summaries
from textlab.tables.limits import Limits
from textlab.tables.table import ReadOptions, Table
from textlab.text.excerpts import excerpt

Numbered = tuple[int, Row]

_SAMPLE_ROWS = 300
_BATCH_ROWS = 2_000
_TITLE = N_("Rows above the table were left out: {count}, from {first!r}.")
_CAPTIONS = N_("Rows under the column names were read as header: {count}, from {first!r}.")
_SUMMARIES = N_("Totals, notes and repeated headers were left out: {count}, from {first!r}.")


class UnevenRows(TextlabError):
    """The cells of a row cannot be assigned to the columns."""


def build_table(
    rows: Iterator[Row], options: ReadOptions, limits: Limits, plain_lines: bool = False
) -> Table:
    """The table in `rows`.

    An empty row inside a table of one column is an empty text and stays, except in `plain_lines`.
    """
    head = _first_rows(rows, options, limits)
    header = find_header(head, options, plain_lines)
    title, header_rows = head[: header.start], head[header.start : header.end]
    names, captions = column_names(header_rows)
    width = len(names) if len(names) > 1 else _usual_width(head[header.end :])
    names += [""] * (width - len(names))
    keep_gaps = not plain_lines and max(map(filled, head[header.start :]), default=0) == 1

    footer: deque[Numbered] = deque()
    body: Iterator[Numbered] = enumerate(chain(head[header.end :], rows), header.end + 1)
    if options.footer_rows:
        body = _holding_back(body, options.footer_rows, footer)
    columns, numbers, empty = _collect(body, width, keep_gaps, limits)

    kept = [i for i in range(width) if names[i] or (columns[i] != "").any()]
    wanted = [names[i] or f"column {i + 1}" for i in kept]
    unique = dict(zip(kept, unique_names(wanted), strict=True))
    frame = pd.DataFrame({name: columns[i] for i, name in unique.items()}, copy=False)
    row_numbers, summaries = np.array(numbers, int), [row for _number, row in footer]
    if options.footer_rows is None:
        first = [header_rows[0][i] for i in kept if i < len(header_rows[0])] if header_rows else []
        if positions := find_summaries(frame, row_numbers, first):
            summaries = frame.take(positions).to_numpy().tolist()
            frame = frame.drop(index=positions).reset_index(drop=True)
            row_numbers = np.delete(row_numbers, positions)
            empty = [number for number in empty if number < row_numbers[-1]]

    notes = (
        *_note_on_rows(_TITLE, title),
        *_note_on_rows(_CAPTIONS, header_rows[1:]),
        *_note_on_empty_rows(empty),
        *_note_on_rows(_SUMMARIES, summaries),
        *_note_on_names(wanted, list(frame.columns)),
        *_note_on_unsplit(wanted),
    )
    return Table(
        frame,
        row_numbers,
        column_numbers=tuple(i + 1 for i in kept),
        header_row_numbers=tuple(range(header.start + 1, header.end + 1)),
        captions={unique[i]: caption for i, caption in enumerate(captions) if caption},
        header=bool(header_rows),
        header_in_doubt=header.in_doubt,
        notes=notes,
    )


def strings(chunks: Iterable[pa.Array]) -> pd.Series:
    """Arrow's strings as a column, without a copy."""
    return pd.Series(pa.chunked_array(chunks, pa.large_string()), dtype="str")


def _first_rows(rows: Iterator[Row], options: ReadOptions, limits: Limits) -> list[Row]:
    """Enough of the `rows` to find the header in."""
    above = options.skip_rows or 0, options.header_rows or 0
    if min(*above, options.footer_rows or 0) < 0:
        raise TextlabError(_("The number of rows to skip cannot be negative."))
    head = []
    for row in islice(rows, sum(above) + _SAMPLE_ROWS):
        # A spreadsheet may pad each row to its own 16,384 columns.
        limits.check(columns=len(row) / 20)
        limits.check(columns=_used_width(row))
        head.append(row)
    return head


def _holding_back(rows: Iterator[Numbered], n: int, held: deque[Numbered]) -> Iterator[Numbered]:
    """`rows`, less the last `n` that are not empty. Those are left in `held`."""
    waiting = 0
    for numbered in rows:
        held.append(numbered)
        waiting += bool(filled(numbered[1]))
        while waiting > n or len(held) > n + _BATCH_ROWS:
            waiting -= bool(filled(held[0][1]))
            yield held.popleft()


def _collect(
    rows: Iterator[Numbered], width: int, keep_gaps: bool, limits: Limits
) -> tuple[list[pd.Series], list[int], list[int]]:
    """The columns, the numbers of the rows in them, and the numbers of the empty rows between."""
    chunks: list[list[pa.Array]] = [[] for _column in range(width)]
    numbers: list[int] = []
    empty: list[int] = []
    gap: list[int] = []  # Empty rows count only once a row follows them.
    while True:
        kept: list[Row] = []
        before = len(gap)
        for number, row in islice(rows, _BATCH_ROWS):
            if not (row and (row[0].strip() or "".join(row).strip())):
                gap.append(number)
                continue
            if gap:
                (numbers if keep_gaps else empty).extend(gap)
                kept += [[""] * width] * (len(gap) * keep_gaps)
                gap = []
            kept.append(row if len(row) == width else _fit(row, width, number))
            numbers.append(number)
        if not kept and len(gap) == before:
            return [strings(column) for column in chunks], numbers, empty
        limits.check_shape(len(numbers), width)
        limits.check(rows=(len(empty) + len(gap)) / 10)  # Nor are mere line ends read for ever.
        for column, cells in zip(chunks, zip(*kept, strict=True), strict=False):
            # Arrow builds an array with room to spare, which a copy gives back.
            column.append(pa.concat_arrays([pa.array(cells, pa.large_string())]))


def _fit(row: Row, width: int, number: int) -> Row:
    """Missing cells at the end of a row are empty; a surplus cell could belong anywhere."""
    if "".join(row[width:]).strip():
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
    widths = Counter(len(row) for row in rows if len(row) > 1 and filled(row))
    return widths.most_common(1)[0][0] if widths else 1


def _used_width(row: Row) -> int:
    return next((i for i in range(len(row), 0, -1) if row[i - 1].strip()), 0)


def _note_on_rows(message: str, rows: Sequence[Row]) -> Iterator[str]:
    if shown := [" ".join(" ".join(row)[:500].split()) for row in rows if filled(row)]:
        yield _(message, count=len(shown), first=excerpt(shown[0], 60))


def _note_on_empty_rows(numbers: list[int]) -> Iterator[str]:
    if numbers:
        yield _(
            "Empty rows were left out: {count:,}, from row {row:,}.",
            count=len(numbers),
            row=numbers[0],
        )


def _note_on_names(wanted: list[str], given: list[str]) -> Iterator[str]:
    if renamed := [new for old, new in zip(wanted, given, strict=True) if old != new]:
        yield _("Repeated column names were numbered: {names}.", names=", ".join(renamed))


def _note_on_unsplit(names: list[str]) -> Iterator[str]:
    """A spreadsheet that expects another separator opens a CSV file in its first column."""
    parts = re.split(r"[,;](?! )", names[0]) if len(names) == 1 else []
    if len(parts) > 1 and any(map(is_column_name, parts)):
        yield _(
            "Whole rows seem to be in the one column {name!r}. Bring the file as it was exported, "
            "or split the column in your spreadsheet.",
            name=excerpt(names[0], 60),
        )

"""Which rows name the columns."""

import re
from collections.abc import Sequence
from statistics import median

from textlab.data.labels import match_labels, spelling_key
from textlab.tables.names import has_column_word, is_column_name

_NUMBER_OR_DATE = re.compile(r"[-+$€£]?\d[\d\s.,:/TZ%+-]*")


def header_evidence(row: Sequence[str], below: Sequence[Sequence[str]]) -> int:
    """Above zero if `row` names the columns of the rows `below`, rather than being one of them."""
    below = [other for other in below if other != row]  # Joined files repeat their header.
    cells = {i: cell.strip() for i, cell in enumerate(row) if cell.strip()}
    if len(cells) > 1 and list(cells.values()) == [str(i) for i in range(len(cells))]:
        return 1  # What pandas writes for columns without names.
    columns = {i: [r[i].strip() for r in below if i < len(r) and r[i].strip()] for i in cells}
    return sum(_cell_evidence(cell, columns[i]) for i, cell in cells.items())


def _cell_evidence(cell: str, column: list[str]) -> int:
    short = len(cell) < 40 and len(cell.split()) <= 3 and not cell.endswith((".", "!", "。"))
    if short and spelling_key(cell) in {spelling_key(v) for v in set(column) if len(v) < 40}:
        return -2
    if is_column_name(cell):
        return 3
    if _NUMBER_OR_DATE.fullmatch(cell):
        return -2
    if short and match_labels([cell], ["negative", "positive"]).certain:
        return -2
    if not column:
        return 0
    if sum(bool(_NUMBER_OR_DATE.fullmatch(value)) for value in column) > 0.9 * len(column):
        return 2
    if short and has_column_word(cell):
        return 1
    if len(set(column)) <= len(column) / 2:  # Labels, and this is none of them.
        return 1
    if short:
        return int(median(map(len, column)) > 2 * len(cell) and " " not in cell)
    # A survey's columns are named by its questions.
    asks = cell.endswith(("?", ":")) and sum(v.endswith("?") for v in column) < len(column) / 4
    return 0 if asks else -1

"""CSV, TSV and plain lines. Quotes are the danger: a stray one silently joins rows."""

import csv
import math
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import IO

from textlab.errors import TextlabError
from textlab.i18n import _
from textlab.tables.columns.cells import Row
from textlab.tables.formats.dialect import Dialect, find_dialect, quotings
from textlab.tables.layout.building import UnevenRows, build_table
from textlab.tables.limits import Limits
from textlab.tables.table import ReadOptions, Table

_SAMPLE_CHARACTERS = 200_000
_LONGEST_ROW = 10
"""In cells of the greatest length allowed. A longer row is refused before it is parsed."""


def read_delimited(text: IO[str], suffix: str, options: ReadOptions, limits: Limits) -> Table:
    """The table in `text`, a stream that keeps its line ends as they are."""
    _check_characters(options)
    sample = _sample(text)
    separator = options.separator
    if declared := re.match(r'"?sep=(.)"?\1*\n', sample):  # A line that tells Excel the separator.
        sample = sample[declared.end() :]
        separator = declared[1] if separator is None else separator
    elif separator is None and _has_tabs(sample, suffix):
        separator = "\t"
    found = find_dialect(sample, separator)
    plain_lines = not found.separator and suffix not in (".csv", ".tsv")

    failures = []
    quote = "" if plain_lines and options.quote is None else options.quote
    for dialect in quotings(found, quote, sample):
        text.seek(0)
        if declared:
            text.readline()
        rows = _checked_rows(text, dialect, sample, options.quote is None, limits)
        try:
            table = build_table(rows, options, limits, plain_lines)
        except UnevenRows as failure:
            failures.append(failure)
            continue
        return replace(
            table,
            format={"": "lines", "\t": "tsv"}.get(dialect.separator, "csv"),
            separator=dialect.separator,
            notes=table.notes + _note_on_joined_lines(table, dialect),
        )
    raise failures[0]


def lines_of(text: IO[str], limits: Limits) -> Iterator[str]:
    """The lines of `text`, of which none is read far past the limit on a cell."""
    if math.isinf(limits.characters):
        yield from iter(text.readline, "")
        return
    longest = int(limits.characters) * _LONGEST_ROW
    for line in iter(partial(text.readline, longest + 1), ""):
        if len(line) > longest:
            limits.check(columns=max(map(line.count, ",;\t")) / _LONGEST_ROW, characters=len(line))
        yield line


def _check_characters(options: ReadOptions) -> None:
    for character in (options.separator, options.quote):
        if character and (len(character) > 1 or character in "\r\n"):
            raise TextlabError(
                _("A separator or a quote is one character, not {value!r}.", value=character)
            )
    if options.separator and options.separator == (options.quote or '"'):
        raise TextlabError(_("The separator and the quote must be different characters."))


def _sample(text: IO[str]) -> str:
    """The start of the file, up to a line end that is not inside quotes, if one comes soon."""
    sample = text.read(_SAMPLE_CHARACTERS) + text.readline(_SAMPLE_CHARACTERS)
    quotes, more = sample.count('"'), []
    for line in islice(iter(partial(text.readline, 2_000), ""), 2_000):
        if quotes % 2 == 0:
            break
        quotes += line.count('"')
        more.append(line)
    return re.sub(r"\r\n?", "\n", "".join([sample, *more]))


def _has_tabs(sample: str, suffix: str) -> bool:
    """Sentences seldom hold a tab, so one inside every line, or a file's name, settles it."""
    tabs = ["\t" in line.lstrip() for line in sample.split("\n") if line.strip()]
    return any(tabs) and (all(tabs) or (suffix in (".tsv", ".tab") and 2 * sum(tabs) > len(tabs)))


def _checked_rows(
    text: IO[str], dialect: Dialect, sample: str, guessed: bool, limits: Limits
) -> Iterator[Row]:
    """The rows, or `UnevenRows` at the first sign that `dialect` has the quoting wrong."""
    lines = characters = 0
    longest = limits.characters * _LONGEST_ROW

    def counted() -> Iterator[str]:
        nonlocal lines, characters
        for line in lines_of(text, limits):
            lines += 1
            characters += len(line)
            if characters > longest:
                raise csv.Error  # No row is so long: a quotation mark was left open.
            yield line.removeprefix("\ufeff")  # Each of several joined files has its mark.

    doubt_unquoted = guessed and dialect.separator and not dialect.quote
    ends = _line_ends(sample, dialect.separator)
    start, widest = 1, 0
    try:
        for row in dialect.rows(counted()):
            if guessed and lines > start and _swallows_rows(row, dialect.separator, ends):
                raise csv.Error
            if doubt_unquoted:
                if len(row) < widest and '"' in "".join(row):
                    raise csv.Error  # Part of a quoted cell that spans lines.
                widest = max(widest, len(row))
            start, characters = lines + 1, 0
            yield row
    except csv.Error:
        raise UnevenRows(
            _(
                "Line {line:,} has a quotation mark that is not closed, or not doubled inside its "
                "cell, so it is unclear where the row ends. Correct it, or set the quote to none.",
                line=start,
            )
        ) from None


def _line_ends(sample: str, separator: str) -> Counter[str]:
    """How often each cell starts or ends a line."""
    lines = [line for line in sample.split("\n") if separator and separator in line]
    firsts = Counter(line.partition(separator)[0] for line in lines)
    return firsts + Counter(line.rpartition(separator)[2] for line in lines)


def _swallows_rows(row: Row, separator: str, ends: Counter[str]) -> bool:
    """Whether a row that spans lines is really several rows, between two stray quotes."""
    if not separator or len(row) < 2:
        return False
    lines = [line.split(separator) for line in re.split(r"\r\n?|\n", separator.join(row))]
    if any(len(cells) != len(row) for cells in lines):
        return False
    if separator == "\t" and all(all(cells) for cells in lines):
        return True

    def label_or_id(cell: str) -> bool:
        return cell.isdigit() or (cell.strip() != "" and ends[cell] > 1)

    return any(all(label_or_id(cells[end]) for cells in lines) for end in (0, -1))


def _note_on_joined_lines(table: Table, dialect: Dialect) -> tuple[str, ...]:
    """In a single column, nothing can confirm that the quotes around several lines were meant."""
    if dialect.separator or not dialect.quote or table.frame.empty:
        return ()
    joined = table.row_numbers[table.frame.iloc[:, 0].str.contains("\n", regex=False)]
    note = _(
        "Texts in quotes that span several lines: {count:,}, from row {row:,}.",
        count=len(joined),
        row=min(joined, default=0),
    )
    return (note,) if len(joined) else ()

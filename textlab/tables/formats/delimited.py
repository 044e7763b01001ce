"""CSV, TSV and plain lines. Quotes are the danger: a stray one silently joins rows."""

import csv
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import IO

from textlab.errors import TextlabError
from textlab.i18n import _
from textlab.tables.formats.dialect import Dialect, find_dialect
from textlab.tables.layout import Row, UnevenRows, build_table
from textlab.tables.limits import Limits
from textlab.tables.table import ReadOptions, Table

_SAMPLE_CHARACTERS = 200_000


def read_delimited(text: IO[str], suffix: str, options: ReadOptions, limits: Limits) -> Table:
    """The table in `text`, a stream that keeps its line ends as they are."""
    for character in (options.separator, options.quote):
        if character and (len(character) > 1 or character in "\r\n"):
            raise TextlabError(
                _("A separator or a quote is one character, not {value!r}.", value=character)
            )
    if options.separator and options.separator == (options.quote or '"'):
        raise TextlabError(_("The separator and the quote must be different characters."))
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
    for dialect in _quotings(found, quote, sample):
        text.seek(0)
        if declared:
            text.readline()
        rows = _checked_rows(text, dialect, sample, guessed=options.quote is None)
        try:
            table, _positions = build_table(rows, options, limits, keep_gaps=not plain_lines)
        except UnevenRows as failure:
            failures.append(failure)
            continue
        return replace(
            table,
            format={"": "lines", "\t": "tsv"}.get(dialect.separator, "csv"),
            separator=dialect.separator,
            quote=dialect.quote,
            notes=table.notes + _note_on_joined_lines(table, dialect),
        )
    raise failures[0]


def _sample(text: IO[str]) -> str:
    """The start of the file, up to a line end that is not inside quotes, if one comes soon."""
    sample = text.read(_SAMPLE_CHARACTERS) + text.readline(_SAMPLE_CHARACTERS)
    quotes, more = sample.count('"'), []
    for line in islice(text, 2_000):
        if quotes % 2 == 0:
            break
        quotes += line.count('"')
        more.append(line)
    return re.sub(r"\r\n?", "\n", "".join([sample, *more]))


def _has_tabs(sample: str, suffix: str) -> bool:
    """Sentences seldom hold a tab, so one inside every line, or a file's name, settles it."""
    tabs = ["\t" in line.lstrip() for line in sample.split("\n") if line.strip()]
    return any(tabs) and (all(tabs) or suffix in (".tsv", ".tab"))


def _quotings(found: Dialect, chosen: str | None, sample: str) -> list[Dialect]:
    """The ways to read quotes, best first.

    Standard CSV has the first try, since the dialect is found from the start of the file only,
    and a few texts in 'single quotes' prove nothing.
    """
    standard, unquoted = (replace(found, quote=quote, escape="") for quote in ('"', ""))
    ways = [standard, found, unquoted]
    if chosen is not None:
        ways = [replace(standard, quote=chosen), replace(found, quote=chosen)]
    elif found.quote == "'" and sample.count(f"{found.separator}'") > 1 + sample.count("\n") / 10:
        ways = [found, standard, unquoted]
    return list(dict.fromkeys(ways))


def _checked_rows(text: IO[str], dialect: Dialect, sample: str, guessed: bool) -> Iterator[Row]:
    """The rows, or `UnevenRows` at the first sign that `dialect` has the quoting wrong."""
    lines = 0

    def counted() -> Iterator[str]:
        nonlocal lines
        for line in text:
            lines += 1
            yield line

    doubt_unquoted = guessed and dialect.separator and not dialect.quote
    start, widest = 1, 0
    try:
        for row in dialect.rows(counted()):
            if guessed and lines > start and _swallows_rows(row, dialect, sample):
                raise csv.Error
            if doubt_unquoted and len(row) < widest and '"' in "".join(row):
                raise csv.Error  # Part of a quoted cell that spans lines.
            start, widest = lines + 1, max(widest, len(row))
            yield row
    except csv.Error:
        raise UnevenRows(
            _(
                "Line {line:,} has a quotation mark that is not closed, or not doubled inside its "
                "cell, so it is unclear where the row ends. Correct it, or set the quote to none.",
                line=start,
            )
        ) from None


def _swallows_rows(row: Row, dialect: Dialect, sample: str) -> bool:
    """Whether a row that spans lines is really several rows, between two stray quotes."""
    separator = dialect.separator
    if not separator or len(row) < 2:
        return False
    lines = [line.split(separator) for line in re.split(r"\r\n?|\n", separator.join(row))]
    if any(len(cells) != len(row) for cells in lines):
        return False

    def label_or_id(cell: str) -> bool:
        places = (f"\n{cell}{separator}", f"{separator}{cell}\n")
        return cell.isdigit() or (cell.strip() != "" and sum(map(sample.count, places)) > 1)

    ends = ([cells[end] for cells in lines] for end in (0, -1))
    if separator == "\t" and all(all(cells) for cells in lines):
        return True
    return any(all(map(label_or_id, cells)) for cells in ends)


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

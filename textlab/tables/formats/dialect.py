"""The separator and quoting of a file of prose.

Each separator is tried on the start of the file, less the commas and semicolons of its sentences.
The one that gives a header, or else rows of one width, wins.
"""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import islice

from textlab.tables.columns.cells import Row, filled, is_short
from textlab.tables.columns.names import is_column_name, names_a_text
from textlab.tables.layout.header import MAX_TITLE_ROWS

# The default of 131,072 characters would refuse long documents.
csv.field_size_limit(2**31 - 1)

_SEPARATORS = "\t;|,"
"""On a tie, the one that sentences and numbers hold least."""
_JUDGED_ROWS = 300
# No decoded text holds half a surrogate pair, so these cannot meet a character of the file.
_NO_SEPARATOR, _ESCAPE = "\ud800", "\ud801"


class InnerQuotes(Enum):
    """How a quotation mark is written inside a quoted cell."""

    DOUBLED = auto()
    BACKSLASHED = auto()
    BARE = auto()


@dataclass(frozen=True)
class Dialect:
    """How cells are written. An empty string means that there is no such character."""

    separator: str
    quote: str = '"'
    inner: InnerQuotes = InnerQuotes.DOUBLED
    doubles_backslashes: bool = False
    spaced: bool = False
    """Whether a space follows each separator."""

    def rows(self, lines: Iterable[str], strict: bool = True) -> Iterator[Row]:
        """The rows in `lines`; if `strict`, a misplaced quote raises `csv.Error`."""
        if self.inner is InnerQuotes.BACKSLASHED:
            lines = map(self._escape_backslashed, lines)
        elif self.inner is InnerQuotes.BARE:
            lines = map(self._escape_bare, lines)
        return csv.reader(
            lines,
            delimiter=self.separator or _NO_SEPARATOR,
            quotechar=self.quote or None,
            quoting=csv.QUOTE_MINIMAL if self.quote else csv.QUOTE_NONE,
            escapechar=None if self.inner is InnerQuotes.DOUBLED else _ESCAPE,
            skipinitialspace=self.spaced,
            strict=strict,
        )

    def _escape_backslashed(self, line: str) -> str:
        r"""A backslash that escapes nothing, as in `C:\temp`, is text."""
        if self.doubles_backslashes and not self.has_lone_backslash(line):
            return re.sub(r"(?s)\\(.)", rf"{_ESCAPE}\1", line)
        return line.replace(f"\\{self.quote}", _ESCAPE + self.quote)

    def has_lone_backslash(self, text: str) -> bool:
        """Whether a backslash in `text` comes before something that needs no escaping."""
        return not set(re.findall(r"(?s)\\(.)", text)) <= {"\\", self.quote, self.separator}

    def _escape_bare(self, line: str) -> str:
        """A quotation mark at neither end of a cell is text, if those at the ends then pair up."""
        quote, edge = re.escape(self.quote), re.escape(self.separator) + r"\r\n"
        inside = rf"(?<=[^{edge}]){quote}(?=[^{edge}]|[,;] )"
        if not re.search(rf"(?<!{quote}){inside}(?!{quote})", line):
            return line
        escaped, n = re.subn(inside, _ESCAPE + self.quote, line)
        return line if (line.count(self.quote) - n) % 2 else escaped


def find_dialect(sample: str, separator: str | None) -> Dialect:
    """The separator of a file that starts with `sample`, whose lines end in a line feed."""
    spaced = _spaced_separator(sample)
    if spaced and separator in (None, spaced):
        return Dialect(spaced, spaced=True)
    if separator is not None:
        return Dialect(separator)
    bare = re.sub(r'(?<=[^\s,;"])[,;] (?=[^\s,;"])', " ", sample)
    fits = {
        candidate: max(_fit(bare, Dialect(candidate, quote)) for quote in ('"', "'", ""))
        for candidate in _SEPARATORS
        if candidate in bare
    }
    return Dialect(max(fits, key=fits.__getitem__) if any(fits.values()) else "")


def quotings(found: Dialect, chosen: str | None, sample: str) -> list[Dialect]:
    """The ways to read the file's quotation marks, likeliest first. `chosen` is the user's mark."""
    unquoted = replace(found, quote="")

    def ways(quote: str) -> list[Dialect]:
        doubled = replace(found, quote=quote)
        backslashed = replace(
            doubled,
            inner=InnerQuotes.BACKSLASHED,
            doubles_backslashes=not doubled.has_lone_backslash(sample),
        )
        return [doubled, backslashed, replace(doubled, inner=InnerQuotes.BARE)]

    if chosen is not None:
        return ways(chosen) if chosen else [unquoted]
    lines = sample.count("\n")
    doubled, backslashed, bare = ways('"')
    # A few texts that happen to be in quotation marks prove nothing.
    usual = _quoted_cells(sample, doubled) > lines / 3
    order = [doubled, backslashed, *([bare, unquoted] if usual else [unquoted, bare])]
    single = ways("'")[:2]
    in_single = _quoted_cells(sample, single[0]) if found.separator else 0
    if in_single > max(1 + lines / 10, _quoted_cells(sample, doubled)):
        return single + order
    return order + single if in_single else order


def _quoted_cells(sample: str, dialect: Dialect) -> int:
    """About how many cells start and end with the dialect's quotation mark."""
    edges = dict.fromkeys(["\n", dialect.separator or "\n"])
    text = f"\n{sample}\n"
    starts = sum(text.count(edge + " " * dialect.spaced + dialect.quote) for edge in edges)
    return min(starts, sum(text.count(dialect.quote + edge) for edge in edges))


def _fit(sample: str, dialect: Dialect) -> float:
    """How well the separator divides columns; 0 if it only occurs in one column of text."""
    parsed = dialect.rows(io.StringIO(sample), strict=False)
    rows = list(islice(filter(any, parsed), _JUDGED_ROWS))
    widths = Counter(len(row) for row in rows if len(row) > 1)
    for i, row in enumerate(rows[:MAX_TITLE_ROWS]):
        # Below the first row it may be a text such as `Product,fine`, so the rest must bear it out.
        is_borne_out = 2 * widths[len(row)] > len(rows) - i > 1
        if _is_header(row) and (is_borne_out or (i == 0 and filled(row) > 1)):
            return 0.5 + widths[len(row)] / len(rows)
    if not rows or (len(rows[0]) == 1 and names_a_text(rows[0][0])):
        return 0
    agreeing = max(widths.values(), default=0)
    title = next((i for i, row in enumerate(rows) if len(row) > 1), 0)
    body = len(rows) - title if title <= MAX_TITLE_ROWS and len(rows) > 2 * title + 1 else len(rows)
    # Sentences seldom hold a tab, so fewer rows need to agree.
    enough = 0.4 if dialect.separator == "\t" else 0.7
    return agreeing / len(rows) if agreeing >= enough * body else 0


def _spaced_separator(sample: str) -> str:
    """The separator of a file typed as `text, label`, known by its header or its labels; or ""."""
    lines = [line.rstrip() for line in sample.split("\n") if line.strip()]
    for separator in ",;" if lines and "\t" not in lines[0] else "":
        first = lines[0].split(f"{separator} ")
        in_every_line = all(f"{separator} " in f"{line} " for line in lines)
        is_header = _is_header(first) and not re.search(r"[,;|]", "".join(first))
        if is_header and (in_every_line or all(map(is_column_name, first))):
            return separator
        last = {line.rpartition(f"{separator} ")[2] for line in lines} if in_every_line else set()
        if 2 <= len(last) <= len(lines) / 2 and all(re.fullmatch(r"[\w-]+", cell) for cell in last):
            return separator
    return ""


def _is_header(row: Row) -> bool:
    return len(row) > 1 and any(map(is_column_name, row)) and all(is_short(c, words=4) for c in row)

"""The separator and quoting of a file of prose.

DuckDB finds the dialect, but it is made for tables of values, and takes the commas of sentences
for separators. So it is shown the file without them, and its answer must make a table.
"""

import csv
import io
import re
import secrets
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from textlab.tables.layout import MAX_TITLE_ROWS, Row
from textlab.tables.names import is_column_name, names_a_text

# The default of 131,072 characters would refuse long documents.
csv.field_size_limit(2**31 - 1)


@dataclass(frozen=True)
class Dialect:
    """How cells are written. An empty string means that there is no such character."""

    separator: str
    quote: str = '"'
    escape: str = ""
    spaced: bool = False
    """Whether a space follows each separator."""

    def rows(self, lines: Iterable[str], strict: bool = True) -> Iterator[Row]:
        """The rows in `lines`; if `strict`, a misplaced quote raises `csv.Error`."""
        return csv.reader(
            lines,
            delimiter=self.separator or "\ud800",  # No decoded text holds half a surrogate pair.
            quotechar=self.quote or None,
            quoting=csv.QUOTE_MINIMAL if self.quote else csv.QUOTE_NONE,
            escapechar=self.escape or None,
            skipinitialspace=self.spaced,
            strict=strict,
        )


def find_dialect(sample: str, separator: str | None) -> Dialect:
    """The dialect of a file that starts with `sample`, whose lines end in a line feed."""
    spaced = _spaced_separator(sample)
    if spaced and separator in (None, spaced):
        return Dialect(spaced, spaced=True)
    if separator == "":
        return Dialect("")
    without_punctuation = re.sub(r'(?<=[^\s,;"])[,;] (?=[^\s,;"])', " ", sample)
    table_only = _without_title(without_punctuation)
    # Chinese, and hasty typing, leave no space after a comma.
    for shown in filter(None, dict.fromkeys([table_only, table_only.replace(",", " ")])):
        dialect = _sniff(shown, separator)
        if separator or _makes_a_table(without_punctuation, dialect):
            return dialect
    return Dialect(separator or "")


def _without_title(sample: str) -> str:
    """The sample from its header on, or else from its first line that could have two cells."""
    lines = sample.split("\n", MAX_TITLE_ROWS)
    for i, line in enumerate(lines[:MAX_TITLE_ROWS]):
        if sum(map(is_column_name, re.split(r"[,;|\t]", line))) > 1:
            return "\n".join(lines[i:])
    return re.sub(r'\A(?:(?:[^,;|\t"\n]*|"[^"\n]*")\n)+', "", sample)


def _sniff(sample: str, separator: str | None) -> Dialect:
    import duckdb
    from fsspec.implementations.memory import MemoryFileSystem

    memory = MemoryFileSystem()  # An upload is never written to disk.
    path = f"memory://{secrets.token_hex(8)}.csv"
    memory.pipe(path, sample.encode())
    try:
        with duckdb.connect(config={"threads": 1}) as database:
            database.register_filesystem(memory)
            query = (
                "SELECT Delimiter, Quote, Escape FROM sniff_csv(?, ignore_errors = true, "
                f"all_varchar = true, comment = ''{', delim = ?' if separator else ''})"
            )
            found = database.execute(query, [path, separator] if separator else [path]).fetchall()
    except duckdb.Error:
        return Dialect(separator or ",")
    finally:
        memory.rm(path)
    separator, quote, escape = (value.replace("(empty)", "") for value in found[0])
    return Dialect(separator, quote, "" if escape == quote else escape)


def _makes_a_table(sample: str, dialect: Dialect) -> bool:
    """Whether the separator divides columns, rather than occurring in one column of text."""
    for quote in dict.fromkeys([dialect.quote, '"']):
        lines = io.StringIO(sample)
        rows = [row for row in replace(dialect, quote=quote).rows(lines, strict=False) if any(row)]
        if any(map(_is_header, rows[:MAX_TITLE_ROWS])):
            return True
        if not rows or (len(rows[0]) == 1 and names_a_text(rows[0][0])):
            return False
        widths = Counter(len(row) for row in rows if len(row) > 1)
        # Sentences seldom hold a tab, so fewer rows need to agree.
        if max(widths.values(), default=0) >= len(rows) * (
            0.4 if dialect.separator == "\t" else 0.7
        ):
            return True
    return False


def _spaced_separator(sample: str) -> str:
    """The separator of a file typed as `text, label`, known by its header or its labels; or ""."""
    lines = [line for line in sample.split("\n") if line.strip()]
    for separator in ",;" if lines and "\t" not in lines[0] else "":
        first = lines[0].split(f"{separator} ")
        if _is_header(first) and not re.search(r"[,;|]", "".join(first)):
            below = [f"{separator} " in line or line.endswith(separator) for line in lines[1:]]
            if all(map(is_column_name, first)) or (all(below) and not any(map(_is_phrase, first))):
                return separator
        endings = [re.search(rf"{separator} ([\w-]+)\s*$", line) for line in lines]
        if all(endings) and 2 <= len({end[1] for end in endings if end}) <= len(lines) / 2:
            return separator
    return ""


def _is_header(row: Row) -> bool:
    return len(row) > 1 and any(map(is_column_name, row)) and not any(map(_is_phrase, row))


def _is_phrase(cell: str) -> bool:
    return len(cell.split()) > 4 or len(cell) > 40 or cell.endswith((".", "!", "。"))

"""Lines whose other fields come before the text, with no separator: chats and fastText's format."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

from textlab.i18n import _
from textlab.tables.limits import Limits
from textlab.tables.table import Table

_DAY = r"\d{1,4}[-./]\d\d?[-./]\d{1,4}"
_TIME = r"\d\d?[:.]\d\d(?:[:.]\d\d)?(?:\s?[AaPp]\.?\s?[Mm]\.?| da \w{4,9})?"
_WHEN = rf"{_DAY},? (?:às )?{_TIME}|{_TIME}(?:, {_DAY})?"


@dataclass(frozen=True)
class Prefix:
    """What starts each record. Its named groups become columns."""

    pattern: re.Pattern[str]
    text_column: str
    spans_lines: bool
    """Whether a line without the prefix continues the text above it."""
    tidy: Callable[[str], str] = str.strip


_PREFIXES = (
    Prefix(
        re.compile(r"(?P<label>__label__\S+(?:[ \t]+__label__\S+)*)(?:[ \t]+,(?= ))?[ \t]*"),
        "text",
        spans_lines=False,
        tidy=lambda labels: "; ".join(labels.replace("__label__", "").split()),
    ),
    Prefix(
        re.compile(
            rf"\u200e?\[?(?P<date>{_WHEN})(?:\] |\s[-–] )(?:(?P<sender>[^:\r\n]{{1,60}}):(?: |$))?"
        ),
        "message",
        spans_lines=True,
        tidy=lambda cell: " ".join(re.sub("[\u200e\u202a\u202c]", "", cell).split()),
    ),
)


def find_prefix(start: str) -> Prefix | None:
    """The prefix of a file that begins with `start`, if it has one."""
    lines = [line for line in start.splitlines() if line.strip()]
    for prefix in _PREFIXES:
        matches = [match for line in lines if (match := prefix.pattern.match(line))]
        whole = [match for match in matches if all(match.groups())]
        recurs = len(matches) > 1 or len(matches) == len(lines) == 1
        # Lines that lack a sender are left out only of a chat, in which someone speaks twice.
        is_chat = len({match.groups()[-1] for match in whole}) < len(whole) >= len(matches) / 2
        if recurs and prefix.pattern.match(lines[0]) and (whole == matches or is_chat):
            return prefix
    return None


def read_prefixed(lines: Iterable[str], prefix: Prefix, limits: Limits) -> Table:
    """A row for each record. One that lacks a field is a notice, such as who joined a chat."""
    rows, numbers, notices = [], [], []
    for number, fields, parts in _records(lines, prefix, limits):
        if None in fields:
            notices.append(number)
        else:
            rows.append([*(prefix.tidy(cell or "") for cell in fields), "\n".join(parts).rstrip()])
            numbers.append(number)
    note = _(
        "Notices without a sender were left out: {count:,}, from line {line:,}.",
        count=len(notices),
        line=min(notices, default=0),
    )
    frame = pd.DataFrame(
        rows, columns=[*prefix.pattern.groupindex, prefix.text_column], dtype="str"
    )
    return Table(frame, np.array(numbers), format="lines", notes=(note,) if notices else ())


def _records(
    lines: Iterable[str], prefix: Prefix, limits: Limits
) -> Iterator[tuple[int, tuple[str | None, ...], list[str]]]:
    """The number of each record's first line, its fields, and the lines of its text."""
    record: tuple[int, tuple[str | None, ...], list[str]] | None = None
    count = 0
    for number, line in enumerate((line.rstrip("\r\n") for line in lines), 1):
        match = prefix.pattern.match(line)
        if match or (line.strip() and not prefix.spans_lines):
            if record:
                yield record
            fields = match.groups() if match else ("",) * prefix.pattern.groups
            record, count = (number, fields, [line[match.end() if match else 0 :]]), count + 1
        elif record:
            record[2].append(line)
        if number % 1_000 == 0:
            limits.check(rows=max(count, number / 10))
    if record:
        yield record

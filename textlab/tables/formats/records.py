"""JSON and JSON Lines: a row for each record, and a column for each field, however deep."""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice
from typing import IO, Any

import numpy as np
import pandas as pd

from textlab.errors import TextlabError, choose
from textlab.i18n import _
from textlab.tables.columns.cells import START, Kind, is_prose, kind_of
from textlab.tables.columns.names import is_column_name, names_a_text
from textlab.tables.layout.building import build_table
from textlab.tables.limits import Limits
from textlab.tables.table import ReadOptions, Table

Path = tuple[str, ...]
Numbered = tuple[int, Any]

# An archive made for a browser assigns its JSON to a variable.
_ASSIGNMENT = r"(?:(?:var|let|const) )?[\w$.]{1,100} ?= ?"
JSON_START = re.compile(rf'\s*(?:{_ASSIGNMENT})?(?:\[\s*)?\{{\s*"')
_BETWEEN_VALUES = re.compile(r"[\s,;]*")
_JUDGED = 20
_MAX_NESTED_FIELDS = 200
_WORTH_NAMING = 100
"""The `_writing` for each record from which another list is offered to the user."""


class _Number(str):
    """A number as it was typed: `1.10` is not `1.1`."""


def read_json(text: IO[str], options: ReadOptions, limits: Limits) -> Table:
    """The records in `text`. A missing field or a null is an empty cell."""
    content = text.read()
    # Parsed, a file of tiny values takes thirty times its size.
    limits.check(cells=max(content.count(","), content.count("{") + content.count("[")))
    try:
        values = _values(content)
        head = list(islice(values, _JUDGED))
        if len(head) == 1:
            values = enumerate(_items(head[0][1]), 1)
            head = list(islice(values, _JUDGED))
        lists = _lists_of_records([value for _line, value in head])
        names = {".".join(path): path for path in lists}
        path = choose(_("list"), options.sheet, names) if options.sheet else next(iter(lists), ())
        records = chain(head, values)
        table = _table(
            _unwrapped(records, path, len(head) > 1) if path else records, options, limits
        )
    except RecursionError:
        raise TextlabError(_("This JSON is nested too deeply to be a table.")) from None
    notes = [_("The rows are the items of {name!r}.", name=".".join(path))] if path else []
    if others := [name for name in names if name and names[name] != path]:
        notes.append(_("Other lists in the file: {others}.", others=", ".join(others[:10])))
    sheets = tuple(filter(None, names))
    return replace(table, format="jsonl", sheets=sheets, notes=(*notes, *table.notes))


def as_text(value: Any) -> str:
    """A value as one cell. A list stays JSON."""
    if value is None:
        return ""
    if isinstance(value, bytes):
        return value.hex()
    text = _as_json(value) if isinstance(value, bool | list | tuple | dict) else str(value)
    # A text cut in the middle of an emoji keeps the half as JSON wrote it.
    return text if text.isascii() else text.encode(errors="backslashreplace").decode()


def _as_json(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_as_json(k)}: {_as_json(v)}" for k, v in value.items()) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(_as_json, value)) + "]"
    return (
        value if isinstance(value, _Number) else json.dumps(value, ensure_ascii=False, default=str)
    )


def _values(content: str) -> Iterator[Numbered]:
    """Each JSON value, with the line that it starts on."""
    decoder = json.JSONDecoder(strict=False, parse_float=_Number)
    assignment = re.match(rf"\s*{_ASSIGNMENT}", content)
    counted, end, line = 0, assignment.end() if assignment else 0, 1
    while (gap := _BETWEEN_VALUES.match(content, end)) and (start := gap.end()) < len(content):
        line, counted = line + content.count("\n", counted, start), start
        try:
            value, end = decoder.raw_decode(content, start)
        except ValueError as error:
            # A line that was cut short shows only where the next one starts.
            line = line if content.startswith("\n{", end) else getattr(error, "lineno", line)
            raise TextlabError(_("Line {line:,} is not valid JSON.", line=line)) from None
        yield line, value


def _items(value: Any) -> list[Any]:
    """The records in a file of one value: a list, or an object of columns or of records."""
    if not isinstance(value, dict):
        return value if isinstance(value, list) else [value]
    if value.keys() - {"index"} == {"columns", "data"} and isinstance(value["data"], list):
        return [value["columns"], *value["data"]]  # As pandas writes with orient="split".
    kinds = set(map(type, value.values()))
    read = _OBJECTS.get(kinds.pop()) if len(value) > 1 and len(kinds) == 1 else None
    return (read(value) if read else None) or [value]


def _from_strings(texts: dict[str, str]) -> list[Any]:
    """`{"id1": "A text", …}`, unless the keys name the fields of one record."""
    are_keyed = len(texts) > 3 and not any(map(is_column_name, texts))
    if are_keyed and any(map(is_prose, islice(texts.values(), _JUDGED))):
        return [{"key": key, "text": text} for key, text in texts.items()]
    return []


def _from_objects(parts: dict[str, dict[str, Any]]) -> list[Any]:
    """`{"text": {"0": …}, …}`, as pandas writes columns; or `{"id1": {"text": …}, …}`."""
    if all(part and all(map(str.isdigit, part)) for part in parts.values()):
        rows = dict.fromkeys(key for part in parts.values() for key in part)
        return [{name: part.get(row) for name, part in parts.items()} for row in rows]
    first = next(iter(parts.values()))
    are_alike = all(part.keys() & first.keys() for part in parts.values())
    return [{"key": key, **part} for key, part in parts.items()] if are_alike else []


def _from_lists(lists: dict[str, list[Any]]) -> list[Any]:
    """`{"text": […], "label": […]}`, if the lists are columns of one length."""
    lengths = set(map(len, lists.values()))
    if len(lengths) > 1 or any(cells and isinstance(cells[0], dict) for cells in lists.values()):
        return []
    if lengths.pop() < 2:
        raise TextlabError(_("This JSON is not a list of rows. Save it with one row on each line."))
    return [dict(zip(lists, row, strict=True)) for row in zip(*lists.values(), strict=True)]


_OBJECTS: dict[type, Callable[[Any], list[Any]]] = {
    str: _from_strings,
    dict: _from_objects,
    list: _from_lists,
}
"""The records in an object whose values all have that type; none if it is itself a record."""


def _lists_of_records(values: list[Any]) -> list[Path]:
    """The places that could hold the rows, best first. The empty path means `values` themselves.

    The rows are where the writing is: in the values' own fields, or else in a list inside them.
    """
    fields = [field for value in values if isinstance(value, dict) for field in _fields(value)]
    own: dict[Path, set[str]] = {}
    inside: Counter[Path] = Counter()
    for path, field in fields:
        if isinstance(field, str):
            own.setdefault(path, set()).add(field)
        elif isinstance(field, list) and field and (len(values) == 1 or isinstance(field[0], dict)):
            inside[path] += _writing(field) * len(field) // min(len(field), _JUDGED) + 1
    ranked = [path for path, _amount in inside.most_common()]
    # A post stays the row, however long the list of its replies.
    are_posts = any(
        len(texts) > 1 and (names_a_text(path[-1]) or 2 * sum(map(is_prose, texts)) > len(values))
        for path, texts in own.items()
    )
    amount = sum(_writing(text) for texts in own.values() for text in texts)
    if ranked and inside[ranked[0]] > amount and not are_posts:
        return ranked
    return [(), *(path for path in ranked if inside[path] > _WORTH_NAMING * len(values))]


def _writing(value: Any) -> int:
    """About how many characters of words there are in `value`. Sentences count for more."""
    if isinstance(value, dict):
        return sum(map(_writing, islice(value.values(), _MAX_NESTED_FIELDS)))
    if isinstance(value, list):
        return sum(map(_writing, value[:_JUDGED]))
    if not isinstance(value, str) or kind_of(value) is not Kind.WORDS:
        return 0
    return len(value[:START]) * (10 if is_prose(value) else 1)


def _unwrapped(values: Iterable[Numbered], path: Path, several: bool) -> Iterator[Numbered]:
    """The items of the list at `path` in each value, with any name that tells the lists apart."""
    number = 0
    for _line, value in values:
        fields = dict(_fields(value)) if isinstance(value, dict) else {}
        shared = {
            key[0]: field
            for key, field in fields.items()
            if several and len(key) == 1 and _is_name(field)
        }
        items = fields.get(path, [])
        for item in items if isinstance(items, list) else [items] * (items is not None):
            number += 1
            yield number, shared | item if isinstance(item, dict) else item


def _is_name(value: Any) -> bool:
    return isinstance(value, str) and len(value) < START and kind_of(value) is Kind.WORDS


def _fields(record: dict[str, Any], above: Path = ()) -> Iterator[tuple[Path, Any]]:
    for key, value in record.items():
        if isinstance(value, dict):
            yield from _fields(value, (*above, key[:START]))
        else:
            yield (*above, key), value


def _table(records: Iterator[Numbered], options: ReadOptions, limits: Limits) -> Table:
    head = list(islice(records, _MAX_NESTED_FIELDS + 1))
    records = chain(head, records)
    if head and all(isinstance(record, list) for _number, record in head):  # A grid of cells.
        rows = (row if isinstance(row, list) else [row] for _number, row in records)
        return build_table((list(map(as_text, row)) for row in rows), options, limits)

    # An object whose keys are data, such as users' ids, would give a column for each.
    paths = {
        path for _n, record in head if isinstance(record, dict) for path, _v in _fields(record)
    }
    widths = Counter(path[0] for path in paths)
    columns: dict[str, list[str]] = {}
    numbers: list[int] = []

    def put(name: str, value: Any) -> None:
        cells = columns.get(name) or columns.setdefault(name, [])
        while len(cells) > len(numbers):  # Both `a.b` and `b` within `a`.
            name += "_"
            cells = columns.setdefault(name, [])
        if len(cells) < len(numbers):
            limits.check_shape(len(numbers), len(columns))
            cells += [""] * (len(numbers) - len(cells))
        cells.append(as_text(value))

    for number, record in records:
        for key, value in record.items() if isinstance(record, dict) else [("text", record)]:
            if isinstance(value, dict) and widths[key] <= _MAX_NESTED_FIELDS:
                for path, field in _fields(value, (key[:START],)):
                    put(".".join(path), field)
            else:
                put(key, value)
        numbers.append(number)
        limits.check_shape(len(numbers), len(columns))
    padded = {
        as_text(name): cells + [""] * (len(numbers) - len(cells)) for name, cells in columns.items()
    }
    return Table(pd.DataFrame(padded, dtype="str"), np.array(numbers))

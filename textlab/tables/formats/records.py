"""JSON Lines and Parquet: formats that name their own columns."""

import json
from collections.abc import Iterator
from typing import IO, Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from textlab.errors import TextlabError
from textlab.i18n import _
from textlab.tables.columns import unique_names
from textlab.tables.layout import strings
from textlab.tables.limits import Limits
from textlab.tables.table import Table


def read_json(text: IO[str], limits: Limits) -> Table:
    """A row for each line, or for each item of one list. A missing key or a null is empty."""
    columns: dict[str, list[str]] = {}
    numbers: list[int] = []
    for number, record in _records(text):
        if isinstance(record, list):
            record = {f"column {i}": value for i, value in enumerate(record, 1)}
        for key, value in record.items() if isinstance(record, dict) else [("text", record)]:
            cells = columns.setdefault(_as_text(key), [])
            cells += [""] * (len(numbers) - len(cells)) + [_as_text(value)]
        numbers.append(number)
        limits.check_shape(len(numbers), len(columns))
    padded = {key: cells + [""] * (len(numbers) - len(cells)) for key, cells in columns.items()}
    return Table(pd.DataFrame(padded, dtype="str"), np.array(numbers), format="jsonl")


def _records(text: IO[str]) -> Iterator[tuple[int, Any]]:
    """Each JSON value with its line; or, if there is just one and it holds a list, the items."""
    content, decoder = text.read(), json.JSONDecoder(strict=False)
    position, line = 0, 1
    try:
        while (start := _skip_space(content, position)) < len(content):
            line += content.count("\n", position, start)
            value, end = decoder.raw_decode(content, start)
            if position == 0 and _skip_space(content, end) == len(content):
                yield from enumerate(_items(value), 1)
                return
            yield line, value
            position, line = end, line + content.count("\n", start, end)
    except TextlabError:
        raise
    except (ValueError, RecursionError) as error:
        line = getattr(error, "lineno", line)
        raise TextlabError(_("Line {line:,} is not valid JSON.", line=line)) from None


def _skip_space(content: str, position: int) -> int:
    while position < len(content) and content[position].isspace():
        position += 1
    return position


def _items(value: Any) -> list[Any]:
    if isinstance(value, dict) and len(value) == 1:  # As in {"reviews": [...]}.
        (inner,) = value.values()
        return inner if isinstance(inner, list) else [value]
    if isinstance(value, dict) and all(isinstance(part, list | dict) for part in value.values()):
        raise TextlabError(_("This JSON is not a list of rows. Save it with one row on each line."))
    return value if isinstance(value, list) else [value]


def read_parquet(stream: IO[bytes], limits: Limits) -> Table:
    """Every column, whatever its type, as text."""
    import pyarrow.parquet as pq

    try:
        metadata = pq.read_metadata(stream)
        groups = map(metadata.row_group, range(metadata.num_row_groups))
        limits.check_shape(metadata.num_rows, metadata.num_columns)
        limits.check(unpacked_megabytes=sum(group.total_byte_size for group in groups) / 1e6)
        # A text that is stored once may fill every row, so it is measured before it is copied.
        table = pq.ParquetFile(stream, read_dictionary=range(metadata.num_columns)).read()
        chunks = [chunk for column in table.columns for chunk in column.chunks]
        limits.check(unpacked_megabytes=sum(map(_unpacked_bytes, chunks)) / 1e6)
        columns = [strings(map(_as_strings, column.chunks)) for column in table.columns]
    except (pa.ArrowException, OSError):
        raise TextlabError(_("This Parquet file is damaged.")) from None
    frame = pd.DataFrame(
        dict(zip(unique_names(table.column_names), columns, strict=True)), copy=False
    )
    return Table(frame, np.arange(1, len(frame) + 1), format="parquet")


def _unpacked_bytes(chunk: pa.Array) -> int:
    if not pa.types.is_dictionary(chunk.type):
        return int(chunk.nbytes)
    return int(pc.sum(pc.binary_length(chunk.dictionary).take(chunk.indices)).as_py() or 0)


def _as_strings(chunk: pa.Array) -> pa.Array:
    if pa.types.is_dictionary(chunk.type):
        return _as_strings(chunk.dictionary).take(chunk.indices).fill_null("")
    try:
        return chunk.cast(pa.large_string()).fill_null("")
    except pa.ArrowException:  # Lists, records and bytes that are not text.
        return pa.array(map(_as_text, chunk.to_pylist()), pa.large_string())


def _as_text(value: Any) -> str:
    if value is None:
        return ""
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, default=str)
    # A text cut in the middle of an emoji keeps the half as JSON wrote it.
    return text if text.isascii() else text.encode(errors="backslashreplace").decode()

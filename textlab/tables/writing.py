"""A table as a file that a spreadsheet opens unharmed, and that textlab reads back."""

import codecs
import io
import json
import os
from collections.abc import Iterator
from pathlib import Path
from typing import IO

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from textlab.errors import TextlabError, choose
from textlab.i18n import _
from textlab.storage import replacing
from textlab.tables.columns.names import unique_names
from textlab.tables.excel.new_workbook import excel_obstacle, write_frame
from textlab.tables.table import Table

FORMATS = {
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "csv": "text/csv",
    "tsv": "text/tab-separated-values",
    "jsonl": "application/jsonl",
    "parquet": "application/vnd.apache.parquet",
}
"""Each format's suffix and media type, the default first."""

_BATCH_ROWS = 5_000


def with_results(frame: pd.DataFrame, results: pd.DataFrame) -> pd.DataFrame:
    """Every column of `frame`, then those of `results`, as in `prediction_2` if a name is taken."""
    names = unique_names(list(results.columns), taken=list(frame.columns))
    return pd.concat([frame, results.set_axis(names, axis=1).set_axis(frame.index)], axis=1)


def format_of(path: str | os.PathLike[str]) -> str:
    """The format that the suffix of `path` asks for."""
    suffix = Path(path).suffix.lower()
    return choose(_("file ending"), suffix, {f".{name}": name for name in FORMATS})


def write_table(
    frame: pd.DataFrame, path: str | os.PathLike[str], like: Table | None = None, raw: bool = False
) -> int:
    """Write `path` whole or not at all, as `write_stream` does, in the format of its suffix."""
    format = format_of(path)
    with replacing(path) as scratch, scratch.open("wb") as stream:
        return write_stream(frame, stream, format, like, raw)


def table_bytes(
    frame: pd.DataFrame, format: str = "xlsx", like: Table | None = None, raw: bool = False
) -> bytes:
    """What `write_stream` writes, with nothing put on disk."""
    stream = io.BytesIO()
    write_stream(frame, stream, format, like, raw)
    return stream.getvalue()


def write_stream(
    frame: pd.DataFrame,
    stream: IO[bytes],
    format: str,
    like: Table | None = None,
    raw: bool = False,
    mark: bool = True,
) -> int:
    """Write `frame`, and return how many cells were guarded against running as formulas.

    `like` is the table that `frame` adds columns to: CSV keeps its separator, and Excel is its own
    workbook. `raw` turns the guard off. `mark` starts CSV and TSV with the byte order mark, without
    which Excel garbles accents.
    """
    choose(_("format"), format, FORMATS)
    if format == "xlsx":
        _write_excel(frame, stream, like)
        return 0
    if format == "parquet":
        frame.to_parquet(stream, index=False)
    elif format == "jsonl":
        _write_json_lines(frame, stream)
    else:
        separator = "\t" if format == "tsv" else (like and like.separator) or ","
        stream.write(codecs.BOM_UTF8 * mark)
        return _write_delimited(frame, stream, separator, raw)
    return 0


def count_formulas(frame: pd.DataFrame) -> int:
    """How many cells CSV and TSV would guard."""
    return sum(_is_formula(cells).true_count for batch in _batches(frame) for cells in batch)


def what_is_lost(table: Table, format: str) -> list[str]:
    """What the user's workbook has and a download in `format` has not, in words for them."""
    if not table.workbook:
        return []
    from textlab.tables.excel import own_workbook

    if format == "xlsx":
        return own_workbook.what_is_lost(table)
    return [
        _(
            "This format holds only the table: no formatting, links, formulas, blank rows or other "
            "sheets. Choose Excel to keep the workbook."
        )
    ]


def _batches(frame: pd.DataFrame) -> Iterator[list[pa.Array]]:
    """The header, then some rows at a time, as columns of strings."""
    yield [pa.array([str(name)], pa.string()) for name in frame.columns]
    for batch in pa.Table.from_pandas(frame, preserve_index=False).to_batches(_BATCH_ROWS):
        yield [column.cast(pa.string()).fill_null("") for column in batch.columns]


def _is_formula(cells: pa.Array) -> pa.Array:
    """Cells that start as a formula does. A number such as -1 and a lone sign are harmless."""
    starts = pc.match_substring_regex(cells, r"^\s*[-+=@]")
    harmless = pc.match_substring_regex(cells, r"^\s*[-+]([\d.,]+([eE][-+]?\d+)?%?)?\s*$")
    return pc.and_not(starts, harmless)


def _write_delimited(frame: pd.DataFrame, stream: IO[bytes], separator: str, raw: bool) -> int:
    # A spreadsheet splits on its own country's separator, so cells that hold either are quoted.
    special = rf'["\r\n\t\x{{{ord(separator):x}}}' + ("]" if separator == "\t" else ",;]")
    guarded = 0
    for batch in _batches(frame):
        written = []
        for cells in batch:
            if not raw and (formulas := _is_formula(cells)).true_count:
                cells = pc.if_else(formulas, pc.binary_join_element_wise("'", cells, ""), cells)
                guarded += formulas.true_count
            doubled = pc.replace_substring(cells, '"', '""')
            quoted = pc.binary_join_element_wise('"', doubled, '"', "")
            written.append(pc.if_else(pc.match_substring_regex(cells, special), quoted, cells))
        lines = pc.binary_join_element_wise(*written, separator).cast(pa.binary()).to_pylist()
        stream.write(b"\n".join([*lines, b""]))
    return guarded


def _write_json_lines(frame: pd.DataFrame, stream: IO[bytes]) -> None:
    encode = json.JSONEncoder(ensure_ascii=False).encode
    for batch in pa.Table.from_pandas(frame, preserve_index=False).to_batches(_BATCH_ROWS):
        stream.write("".join(f"{encode(row)}\n" for row in batch.to_pylist()).encode())


def _write_excel(frame: pd.DataFrame, stream: IO[bytes], like: Table | None) -> None:
    if obstacle := excel_obstacle(frame):
        raise TextlabError(obstacle)
    if like and like.workbook and _extends(frame, like):
        from textlab.tables.excel.own_workbook import add_columns

        add_columns(like, frame.iloc[:, like.frame.shape[1] :], stream)
    else:
        own = [name for name in like.frame if name not in like.text_columns] if like else []
        write_frame(frame, stream, to_type=own)


def _extends(frame: pd.DataFrame, table: Table) -> bool:
    """Whether `frame` is the table as it was read, with or without more columns after it."""
    return bool(frame.iloc[:, : table.frame.shape[1]].equals(table.frame))

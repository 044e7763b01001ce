"""A table as a file that a spreadsheet opens unharmed, and that textlab reads back."""

import codecs
import datetime
import io
import json
import os
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import IO, Any

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from textlab.errors import TextlabError, choose
from textlab.i18n import _
from textlab.storage import replacing
from textlab.tables.columns import unique_names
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
_EXCEL_ROWS, _EXCEL_COLUMNS, _EXCEL_CHARACTERS = 1_048_575, 16_384, 32_767
_DATE_FORMATS = {
    datetime.datetime: "yyyy-mm-dd hh:mm:ss",
    datetime.date: "yyyy-mm-dd",
    datetime.time: "hh:mm:ss",
    datetime.timedelta: "[h]:mm:ss",
}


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

    `like` is the table whose rows these are: CSV keeps its separator, and Excel its numbers and
    dates. `raw` turns the guard off. `mark` starts CSV and TSV with the byte order mark, without
    which Excel garbles accents.
    """
    choose(_("format"), format, FORMATS)
    if format == "xlsx":
        _write_excel(frame, stream, like.typed_cells if like else {})
    elif format == "parquet":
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


def excel_obstacle(frame: pd.DataFrame) -> str:
    """Why Excel cannot hold `frame` unchanged, or "" if it can."""
    if len(frame) > _EXCEL_ROWS or frame.shape[1] > _EXCEL_COLUMNS:
        return _("This table has more rows or columns than Excel holds. Save it as CSV.")
    for name, column in frame.select_dtypes("str").items():
        for cell in column[column.str.len() > _EXCEL_CHARACTERS // 2]:
            if len(cell.encode("utf-16-le")) > 2 * _EXCEL_CHARACTERS:  # An emoji counts as two.
                return _(
                    "A cell of {name!r} has more than the {limit:,} characters that Excel holds. "
                    "Save the table as CSV.",
                    name=name,
                    limit=_EXCEL_CHARACTERS,
                )
    return ""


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


def _write_excel(frame: pd.DataFrame, stream: IO[bytes], typed: Mapping[str, list[Any]]) -> None:
    import xlsxwriter

    if obstacle := excel_obstacle(frame):
        raise TextlabError(obstacle)
    book = xlsxwriter.Workbook(stream, {"in_memory": True, "use_zip64": True})
    sheet = book.add_worksheet()
    styles = {kind: book.add_format({"num_format": f}) for kind, f in _DATE_FORMATS.items()}
    sheet.set_row(0, None, book.add_format({"bold": True}))
    sheet.freeze_panes(1, 0)
    for column, name in enumerate(frame.columns):
        cells = typed[name] if len(typed.get(name, ())) == len(frame) > 0 else frame[name].tolist()
        cells = [str(name), *cells]
        sheet.set_column(column, column, min(max(len(str(c)) for c in cells[:200]) + 3, 60))
        for row, cell in enumerate(cells):
            if not isinstance(cell, str):
                if not pd.isna(cell):
                    sheet.write(row, column, cell, styles.get(type(cell)))
            elif cell.startswith("<r>") and cell.endswith("</r>"):
                # XlsxWriter would take this for its own markup, and copy it in unescaped.
                sheet.write_rich_string(row, column, "<", "r", cell[2:])
            elif cell:
                sheet.write_string(row, column, cell)  # Never a formula, a link or a number.
    book.close()

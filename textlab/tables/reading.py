"""One way in for a user's file, from the page, the command line or a notebook."""

import io
import os
from dataclasses import replace
from pathlib import Path
from typing import IO, Any

import pandas as pd

from textlab.errors import TextlabError
from textlab.i18n import _
from textlab.tables.columns import with_columns as with_columns
from textlab.tables.formats.delimited import read_delimited
from textlab.tables.formats.records import read_json, read_parquet
from textlab.tables.formats.workbook import read_workbook
from textlab.tables.limits import NO_LIMITS, Limits
from textlab.tables.table import ReadOptions, Table

Source = str | os.PathLike[str] | bytes | IO[bytes]

_JSON = (".jsonl", ".ndjson", ".json")
SUFFIXES = (".csv", ".tsv", ".tab", ".txt", ".xlsx", ".xlsm", ".xls", ".ods", *_JSON, ".parquet")
_NO_OPTIONS = ReadOptions()
_ENCODING_BYTES = 200_000_000
"""The whole of any upload, since its only accent may be in the last row."""


def read_table(source: Source, **options: Any) -> pd.DataFrame:
    """The cells of a CSV, TSV, text, Excel, JSON Lines or Parquet file, all as strings.

    `options` are the fields of `ReadOptions`, such as `sheet` or `separator`. `attrs` holds the
    proposed `text_column` and `label_column`, and `notes` on whatever was left out.
    """
    table = read_file(source, options=ReadOptions(**options))
    table.frame.attrs = {n: getattr(table, n) for n in ("text_column", "label_column", "notes")}
    return table.frame


def read_file(
    source: Source, name: str = "", options: ReadOptions = _NO_OPTIONS, limits: Limits = NO_LIMITS
) -> Table:
    """A file with the account of how it was read. Bytes come with their file's `name`."""
    if isinstance(source, str | os.PathLike):
        with Path(source).open("rb") as file:
            return read_file(file, name or Path(source).name, options, limits)
    if isinstance(source, bytes):
        return read_file(io.BytesIO(source), name, options, limits)
    name = name or Path(str(getattr(source, "name", ""))).name
    stream = source if source.seekable() else io.BytesIO(source.read())
    limits.check(megabytes=stream.seek(0, os.SEEK_END) / 1e6)

    table = _read_cells(stream, Path(name).suffix.lower(), options, limits)
    if table.frame.empty:
        raise TextlabError(
            _("This file has column names, but no rows under them.")
            if len(table.frame.columns)
            else _("This file is empty.")
        )
    limits.check_shape(*table.frame.shape)
    if limits != NO_LIMITS:
        limits.check(characters=max(table.frame[c].str.len().max() for c in table.frame.columns))
    return with_columns(replace(table, name=name), options.text_column, options.label_column)


def describe(table: Table) -> str:
    """How the file was read, in one line."""
    formats = {"excel": "Excel", "jsonl": "JSON", "parquet": "Parquet"}
    parts = [formats.get(table.format, table.format.upper())]
    if table.format == "lines":
        parts = [_("one text on each line")]
    if table.format == "csv":
        parts.append(_("separator {character!r}", character=table.separator))
    if table.sheet:
        parts.append(_("sheet {name!r}", name=table.sheet))
    if table.encoding:
        parts.append(table.encoding)
    if not table.header:
        parts.append(_("no header"))
    return _("Rows read: {rows:,} ({how}).", rows=len(table.frame), how=", ".join(parts))


def _read_cells(stream: IO[bytes], suffix: str, options: ReadOptions, limits: Limits) -> Table:
    # The content decides, since many an ".xls" export is really text.
    stream.seek(0)
    magic = stream.read(5)
    stream.seek(0)
    if magic.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        return read_workbook(stream, options, limits)
    if magic == b"PAR1\x15":
        return read_parquet(stream, limits)
    if magic.startswith((b"\x1f\x8b", b"7z\xbc", b"Rar!\x1a", b"\xfd7zXZ")):
        raise TextlabError(_("This file is compressed. Unpack it first."))

    encoding = options.encoding or _find_encoding(stream)
    try:
        text = io.TextIOWrapper(stream, encoding, newline="")
    except LookupError:
        raise TextlabError(_("There is no encoding {name!r}.", name=encoding)) from None
    try:
        start = text.read(200).lstrip()
        text.seek(0)
        if start.lower().startswith(("<!doctype", "<html", "<?xml", "<table", "{\\rtf", "%pdf")):
            raise TextlabError(_("This is a document, not a table. Save it as .xlsx or .csv."))
        if suffix in _JSON or start.startswith('{"'):
            return replace(read_json(text, limits), encoding=encoding)
        return replace(read_delimited(text, suffix, options, limits), encoding=encoding)
    except UnicodeError:
        raise TextlabError(
            _(
                "This file is not text in the encoding {encoding}. Set its encoding, or save it as "
                ".xlsx or as CSV in UTF-8.",
                encoding=encoding,
            )
        ) from None
    finally:
        text.detach()  # The stream is the caller's to close.


def _find_encoding(stream: IO[bytes]) -> str:
    import chardet

    content = stream.read(_ENCODING_BYTES)
    stream.seek(0)
    found = chardet.detect(
        content,
        max_bytes=len(content) + 1,
        prefer_superset=False,
        encoding_era=chardet.EncodingEra.MODERN_WEB,
    )
    return (found["encoding"] or "utf-8").replace("ascii", "utf-8")

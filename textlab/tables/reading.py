"""One way in for a user's file, from the page, the command line or a notebook.

From bytes to a `Table`:

1. `formats.archives` unpacks the file, if it is packed.
2. `formats.encoding` decodes it, if it is text.
3. Its format's reader, in `formats`, gives rows of cells.
4. `layout` finds the table among those rows, unless the format names its columns itself.
5. `columns` says which column is the text, the label and so on.
"""

import io
import os
import zipfile
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import IO, Any

import pandas as pd

from textlab.errors import TextlabError
from textlab.i18n import _
from textlab.tables.columns.roles import with_columns
from textlab.tables.describing import doubts
from textlab.tables.documents import is_of_documents
from textlab.tables.formats import archives
from textlab.tables.formats.delimited import lines_of, read_delimited
from textlab.tables.formats.encoding import decoded
from textlab.tables.formats.parquet import read_parquet
from textlab.tables.formats.prefixed import find_prefix, read_prefixed
from textlab.tables.formats.records import JSON_START, read_json
from textlab.tables.formats.workbook import read_workbook
from textlab.tables.limits import NO_LIMITS, Limits
from textlab.tables.table import ReadOptions, Table

Source = str | os.PathLike[str] | bytes | IO[bytes]

_JSON = (".jsonl", ".ndjson", ".json")
_MAYBE_TABLES = (".txt", ".js", ".dat", "")
_DOCUMENT_STARTS = ("<!doctype", "<html", "<?xml", "<table", "{\\rtf")
_NO_OPTIONS = ReadOptions()


def read_table(source: Source, **options: Any) -> pd.DataFrame:
    """The cells of a CSV, TSV, text, Excel, JSON or Parquet file, zipped or not, all as strings.

    `options` are the fields of `ReadOptions`, such as `sheet` or `separator`. `attrs` holds the
    proposed `text_column`, `label_column` and `training_column`, the `roles` of all columns, and
    `notes` on whatever was left out or is in doubt.
    """
    table = read_file(source, options=ReadOptions(**options))
    table.frame.attrs = {
        "text_column": table.text_column,
        "label_column": table.label_column,
        "training_column": table.training_column,
        "roles": {name: role.value for name, role in table.roles.items()},
        "notes": (*table.notes, *doubts(table, "header=True", "header=False")),
    }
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

    table = _read_packed(stream, PurePosixPath(name.lower()), options, limits)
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


def _read_packed(
    stream: IO[bytes], name: PurePosixPath, options: ReadOptions, limits: Limits
) -> Table:
    start = _start(stream)
    if start.startswith(archives.COMPRESSED):
        inner = archives.decompress(stream, limits)
        return _read_cells(inner, PurePosixPath(name.stem).suffix, options, limits)
    if start.startswith(archives.ZIP):
        archive = archives.open_zip(stream)
        if not archives.is_office_file(archive):
            if options.sheet is None and is_of_documents(archive):
                raise _not_a_table()
            return _read_member(archive, options, limits)
    return _read_cells(stream, name.suffix, options, limits)


def _read_member(archive: zipfile.ZipFile, options: ReadOptions, limits: Limits) -> Table:
    """The largest table in a zip, unless `options.sheet` names another."""
    files = archives.members(archive)
    suffixes = {name: PurePosixPath(name).suffix.lower() for name in files}
    tables = [name for name in files if suffixes[name] in archives.TABLES + _MAYBE_TABLES]
    tables = [
        name for name in tables if suffixes[name] != ".js" or _holds_data(archive, files[name])
    ]
    if not tables:
        raise _not_a_table()
    name = max(tables, key=lambda name: (suffixes[name] in archives.TABLES, files[name].file_size))
    if options.sheet in tables:
        name, options = options.sheet, replace(options, sheet=None)
    content = archives.unpack(archive, files[name], limits)
    table = _read_cells(content, suffixes[name], options, limits)
    if len(tables) == 1:
        return table
    others = ", ".join([other for other in tables if other != name][:10])
    note = _("Only the file {name!r} was read. The others: {others}.", name=name, others=others)
    return replace(table, sheets=tuple(tables), notes=(*table.notes, note))


def _holds_data(archive: zipfile.ZipFile, script: zipfile.ZipInfo) -> bool:
    """An archive made for a browser keeps its data in scripts, beside those that show it."""
    return bool(JSON_START.match(archives.peek(archive, script).decode("latin-1")))


def _read_cells(stream: IO[bytes], suffix: str, options: ReadOptions, limits: Limits) -> Table:
    # The content decides, since many an ".xls" export is really text.
    start = _start(stream)
    if start.startswith(b"\xd0\xcf\x11\xe0"):
        return read_workbook(stream, None, options, limits)
    if start.startswith(archives.ZIP):
        archive = archives.open_zip(stream)
        if "word/document.xml" in archive.namelist():
            raise _not_a_table()
        return read_workbook(stream, archive, options, limits)
    if start.startswith(b"PAR1\x15"):
        return read_parquet(stream, limits)
    if start.startswith(b"%PDF"):
        raise _not_a_table()
    packed = (*archives.COMPRESSED, b"7z\xbc", b"Rar!\x1a", b"\x28\xb5\x2f\xfd")
    if start.startswith(packed) or start[257:263] in (b"ustar\0", b"ustar "):
        raise TextlabError(_("This file is compressed. Unpack it first."))
    with decoded(stream, options.encoding) as text:
        return replace(_read_text(text, suffix, options, limits), encoding=text.encoding)


def _read_text(text: IO[str], suffix: str, options: ReadOptions, limits: Limits) -> Table:
    start = text.read(10_000).lstrip()
    text.seek(0)
    if start.lower().startswith(_DOCUMENT_STARTS):
        raise _not_a_table()
    if options.separator is None:
        if suffix in _JSON or JSON_START.match(start):
            return read_json(text, options, limits)
        if prefix := find_prefix(start):
            return read_prefixed(lines_of(text, limits), prefix, limits)
    return read_delimited(text, suffix, options, limits)


def _start(stream: IO[bytes]) -> bytes:
    stream.seek(0)
    start = stream.read(300)
    stream.seek(0)
    return start


def _not_a_table() -> TextlabError:
    return TextlabError(
        _(
            "This is a document, not a table. Save it as .xlsx or .csv; or, to use documents as a "
            "corpus, drop them in Edit texts, or give them to textlab search or read_documents."
        )
    )

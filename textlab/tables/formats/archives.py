"""Compressed files, unpacked in memory and never past the limit on unpacked size."""

import bz2
import gzip
import io
import lzma
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import IO, Any

from textlab.errors import TextlabError
from textlab.i18n import _
from textlab.tables.columns.names import unique_names
from textlab.tables.formats.encoding import find_encoding
from textlab.tables.limits import Limits

ZIP = b"PK\x03\x04"
_COMPRESSORS: dict[bytes, Callable[[IO[bytes]], Any]] = {
    b"\x1f\x8b": gzip.open,
    **{b"BZh%d1AY&SY" % level: bz2.open for level in range(1, 10)},
    b"\xfd7zXZ": lzma.open,
}
COMPRESSED = tuple(_COMPRESSORS)
"""How files start that hold one other file."""
TABLES = (
    ".csv",
    ".tsv",
    ".tab",
    ".xlsx",
    ".xlsm",
    ".xls",
    ".ods",
    ".parquet",
    ".json",
    ".jsonl",
    ".ndjson",
)
"""The endings of the files in a zip that are surely tables."""

_CHUNK_BYTES = 1 << 20


def decompress(stream: IO[bytes], limits: Limits) -> io.BytesIO:
    """The file inside a gzip, bzip2 or xz file."""
    start = stream.read(10)
    stream.seek(0)
    opened = next(opened for magic, opened in _COMPRESSORS.items() if start.startswith(magic))
    with _refusing_damage(), opened(stream) as packed:
        return _read(packed, limits)


def open_zip(stream: IO[bytes]) -> zipfile.ZipFile:
    """The zip in `stream`, which stays the caller's to close."""
    with _refusing_damage():
        return zipfile.ZipFile(stream)


def is_office_file(archive: zipfile.ZipFile) -> bool:
    """Whether the zip is itself a workbook or a document."""
    marks = ("[Content_Types].xml", "mimetype", "xl/")
    return any(name.startswith(marks) for name in archive.namelist())


def members(archive: zipfile.ZipFile) -> dict[str, zipfile.ZipInfo]:
    """The user's files in a zip by name, without the hidden ones that a system added."""
    files = [m for m in archive.infolist() if not (m.is_dir() or is_hidden(m.filename.split("/")))]
    # A name that is not marked as UTF-8 is in its system's encoding, which zipfile takes for cp437.
    unmarked = {m: m.filename.encode("cp437") for m in files if not m.flag_bits & 0x800}
    encoding = find_encoding(io.BytesIO(b"\n".join(unmarked.values())))
    names = [
        unmarked[m].decode(encoding, "replace") if m in unmarked else m.filename for m in files
    ]
    return dict(zip(unique_names(names), files, strict=True))


def is_hidden(path: Sequence[str]) -> bool:
    """Whether a path within a folder leads to something that its owner does not see."""
    hidden = (".", "__MACOSX", "~$", "Thumbs.db", "desktop.ini")
    return any(part.startswith(hidden) and part not in (".", "..") for part in path)


def unpack(archive: zipfile.ZipFile, member: zipfile.ZipInfo, limits: Limits) -> io.BytesIO:
    """One file of a zip."""
    limits.check(unpacked_megabytes=member.file_size / 1e6)
    with _refusing_damage(), _opened(archive, member) as packed:
        return _read(packed, limits)


def peek(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    """The start of one file of a zip."""
    with _refusing_damage(), _opened(archive, member) as packed:
        return packed.read(300)


def _opened(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> IO[bytes]:
    if member.flag_bits & 1:
        raise TextlabError(_("This zip file has a password. Unpack it first."))
    # zipfile unpacks the rarer methods without a bound on their size.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise TextlabError(_("This file is compressed. Unpack it first."))
    return archive.open(member)


def _read(packed: IO[bytes], limits: Limits) -> io.BytesIO:
    content = io.BytesIO()
    while content.write(packed.read(_CHUNK_BYTES)):
        limits.check(unpacked_megabytes=content.tell() / 1e6)
    content.seek(0)
    return content


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except TextlabError:
        raise
    except (
        zipfile.BadZipFile,
        zlib.error,
        lzma.LZMAError,
        EOFError,
        NotImplementedError,
        OSError,
        ValueError,
    ):
        raise TextlabError(_("This compressed file is damaged, or was cut short.")) from None

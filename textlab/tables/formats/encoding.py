"""From bytes to text."""

import io
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import filterfalse, islice
from typing import IO

from textlab.errors import TextlabError
from textlab.i18n import _

# What browsers read, and what Excel writes as "CSV (Macintosh)" and "CSV (MS-DOS)". Without
# iso8859-1, chardet takes English with a stray £ or é for cp850.
_ENCODINGS = (
    "utf-8 utf-8-sig utf-16 utf-16-be utf-16-le utf-32 utf-32-be utf-32-le cp1250 cp1251 cp1252 "
    "cp1253 cp1254 cp1255 cp1256 cp1257 cp1258 cp874 koi8-r koi8-u gb18030 big5hkscs cp932 cp949 "
    "euc_jis_2004 iso2022_jp_2 ascii iso8859-1 mac-roman cp850"
)
_SUPERSETS = {"ascii": "utf-8", "ISO-8859-1": "Windows-1252"}
_SAMPLE_LINES = 500
_SAMPLE_ASCII_BYTES = 400


@contextmanager
def decoded(stream: IO[bytes], encoding: str | None = None) -> Iterator[io.TextIOWrapper]:
    """`stream` as text, with its line ends kept. A byte that does not decode names its line."""
    encoding = encoding or find_encoding(stream)
    try:
        text = io.TextIOWrapper(stream, encoding, newline="")
    except LookupError:
        raise TextlabError(_("There is no encoding {name!r}.", name=encoding)) from None
    try:
        yield text
    except UnicodeError:
        raise TextlabError(
            _(
                "Line {line:,} is not text in the encoding {encoding}. Correct it, set the "
                "encoding, or save the file as .xlsx or as CSV in UTF-8.",
                line=_damaged_line(stream, encoding),
                encoding=encoding,
            )
        ) from None
    finally:
        text.detach()  # The stream is the caller's to close.


def find_encoding(stream: IO[bytes]) -> str:
    """What chardet makes of a sample of the file."""
    import chardet

    sample = _sample(stream)
    stream.seek(0)
    found = chardet.detect(
        sample + b"\n\n",
        max_bytes=len(sample) + 1,  # As it is cut short, it may end inside a UTF-32 character.
        prefer_superset=False,
        include_encodings=_ENCODINGS.split(),
    )
    name = found["encoding"] or "utf-8"
    return _SUPERSETS.get(name, name)


def _sample(stream: IO[bytes]) -> bytes:
    """The first line, a little ASCII to show the language, and the typical lines that are not."""
    first = b"".join(stream.readline().splitlines(keepends=True)[:1])  # With any byte order mark.
    stream.seek(len(first))
    start = stream.read(200_000)
    stream.seek(len(first))
    chunks = filterfalse(bytes.isascii, stream)
    every = (line for chunk in chunks for line in chunk.splitlines(keepends=True))
    if not (lines := list(islice(filterfalse(bytes.isascii, every), _SAMPLE_LINES))):
        return first + start
    plain = b"".join(filter(bytes.isascii, start.splitlines(keepends=True)[:-1]))
    return first + plain[:_SAMPLE_ASCII_BYTES] + b"".join(_typical(lines))


def _typical(lines: list[bytes]) -> list[bytes]:
    """`lines`, less up to a third that hold a run of bytes which no other does, shortest first.

    That is how damage looks, and one damaged byte would rule out the right encoding.
    """
    runs = [re.findall(rb"[\x80-\xff]+", line[:2_000]) for line in lines]
    counts = Counter(run for found in runs for run in found)
    odd = sorted((len(run), i) for i, found in enumerate(runs) for run in found if counts[run] == 1)
    left_out = set(islice(dict.fromkeys(i for _length, i in odd), len(lines) // 3))
    return [line for i, line in enumerate(lines) if i not in left_out]


def _damaged_line(stream: IO[bytes], encoding: str) -> int:
    stream.seek(0)
    try:
        stream.read().decode(encoding)
    except UnicodeDecodeError as error:
        before = error.object[: error.start].decode(encoding, "replace")
        return max(before.count("\n"), before.count("\r")) + 1
    return 1

"""From bytes to text."""

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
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
_NOT_ASCII = re.compile(rb"[\x80-\xff][^\r\n]*")
_TELLING_LINES = 10
_MOST_BYTES = 200_000_000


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
    """What chardet makes of the file, up to the end of its first few lines that are not ASCII.

    More would hardly help it, and one damaged byte in what it reads rules out the right encoding.
    """
    import chardet

    content = stream.read(_MOST_BYTES)
    stream.seek(0)
    last = next(islice(_NOT_ASCII.finditer(content), _TELLING_LINES - 1, None), None)
    found = chardet.detect(
        content,
        max_bytes=(last.end() if last else len(content)) + 1,
        prefer_superset=False,
        include_encodings=_ENCODINGS.split(),
    )
    name = found["encoding"] or "utf-8"
    return _SUPERSETS.get(name, name)


def _damaged_line(stream: IO[bytes], encoding: str) -> int:
    stream.seek(0)
    try:
        stream.read().decode(encoding)
    except UnicodeDecodeError as error:
        before = error.object[: error.start].decode(encoding, "replace")
        return max(before.count("\n"), before.count("\r")) + 1
    return 1

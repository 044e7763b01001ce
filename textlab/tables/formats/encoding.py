"""From bytes to text."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from typing import IO

from textlab.errors import TextlabError
from textlab.i18n import _

# What browsers read, and what Excel writes as "CSV (Macintosh)" and "CSV (MS-DOS)".
_ENCODINGS = (
    "utf-8 utf-8-sig utf-16 utf-16-be utf-16-le utf-32 utf-32-be utf-32-le cp1250 cp1251 cp1252 "
    "cp1253 cp1254 cp1255 cp1256 cp1257 cp1258 cp874 koi8-r koi8-u gb18030 big5hkscs cp932 cp949 "
    "shift_jis_2004 euc_jis_2004 euc_kr iso2022_jp_2 mac-roman cp850"
)
_PLAIN = bytes([*range(9, 14), *range(32, 127)])
_TELLING_LINES = 20
_BLOCK_BYTES = 100_000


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
    """What chardet makes of the first lines that are not plain ASCII, wherever they are."""
    import chardet

    blocks = iter(lambda: stream.read(_BLOCK_BYTES) + stream.readline(_BLOCK_BYTES), b"")
    lines = (line for block in filter(_is_telling, blocks) for line in block.splitlines(True))
    sample = b"".join(islice(filter(_is_telling, lines), _TELLING_LINES))
    stream.seek(0)
    found = chardet.detect(
        sample,
        max_bytes=len(sample) + 1,
        prefer_superset=True,
        include_encodings=_ENCODINGS.split(),
    )
    return found["encoding"] or "utf-8"


def _is_telling(content: bytes) -> bool:
    return bool(content.translate(None, _PLAIN))


def _damaged_line(stream: IO[bytes], encoding: str) -> int:
    stream.seek(0)
    try:
        stream.read().decode(encoding)
    except UnicodeDecodeError as error:
        before = error.object[: error.start].decode(encoding, "replace")
        return max(before.count("\n"), before.count("\r")) + 1
    return 1

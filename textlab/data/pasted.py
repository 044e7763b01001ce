"""A corpus as typed or pasted lines, and those lines packed small enough for a link."""

import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Iterable
from itertools import zip_longest

import pandas as pd

from textlab.data.labels import merge_spellings
from textlab.errors import TextlabError
from textlab.i18n import _

MAX_CHARACTERS = 1_000_000
_MAX_UNPACKED_BYTES = 100_000
_LONGEST_LABEL = 60
_MOST_COLUMNS = 20
_HEADINGS = {"text", "texto", "review", "comment", "comentário", "sentence", "frase"}


def read_lines(typed: str) -> pd.DataFrame:
    """`text` and `label` for each line that is not blank, and `title` if the lines have titles.

    A label follows the last `|` of its line. Columns copied from a spreadsheet work too.
    """
    lines = [line for line in typed.split("\n") if line.strip()]
    if len(typed) > MAX_CHARACTERS:
        raise TextlabError(
            _("That is over {n:,} characters. Use the Your file page.", n=MAX_CHARACTERS)
        )
    if not lines:
        raise TextlabError(_("Type at least one line."))
    if 2 * sum("\t" in line.strip() for line in lines) >= len(lines):
        columns = _spreadsheet_columns(lines)
    else:
        texts, labels = zip(*map(_text_and_label, lines), strict=True)
        columns = {"text": list(texts), "label": list(labels)}
    return pd.DataFrame(columns | {"label": merge_spellings(columns["label"])})


def _text_and_label(line: str) -> tuple[str, str]:
    text, bar, label = line.rpartition("|")
    if not (bar and text.strip()) or len(label.strip()) > _LONGEST_LABEL:
        return line.strip(), ""
    return text.strip(), label


def _spreadsheet_columns(lines: list[str]) -> dict[str, list[str]]:
    """The longest column is the text. One before it that names each row holds the titles."""
    rows = ([cell.strip() for cell in line.split("\t", _MOST_COLUMNS)] for line in lines)
    cells = pd.DataFrame(dict(enumerate(zip_longest(*rows, fillvalue=""))))
    text = int(cells.map(len).sum().idxmax())
    if len(cells) > 1 and cells.loc[0, text].casefold() in _HEADINGS:
        cells = cells.iloc[1:]
    others = [place for place in cells if place != text and cells[place].any()]
    titles = [p for p in others if p < text and len(cells) > 2 and cells[p].is_unique][-1:]
    labels = sorted(set(others) - set(titles), key=lambda place: cells[place].nunique())[:1]
    columns = {"text": cells[text].tolist(), "label": [""] * len(cells)}
    for name, places in (("label", labels), ("title", titles)):
        if places:
            columns[name] = cells[places[0]].tolist()
    return columns


def write_lines(texts: Iterable[str], labels: Iterable[str]) -> str:
    """Lines that `read_lines` reads as these texts and labels."""
    return "\n".join(
        " ".join(text.split()) + (f" | {label}" if label or "|" in text else "")
        for text, label in zip(texts, labels, strict=True)
    )


def pack(lines: str) -> str | None:
    """The lines in the characters of an address, or `None` if they are far too long for one."""
    encoded = lines.encode(errors="replace")
    if len(encoded) > _MAX_UNPACKED_BYTES:
        return None
    return urlsafe_b64encode(zlib.compress(encoded, 9)).decode().rstrip("=")


def unpack(packed: str) -> str:
    """The lines that `pack` was given."""
    stream = zlib.decompressobj()
    try:
        lines = stream.decompress(urlsafe_b64decode(packed + "=="), _MAX_UNPACKED_BYTES + 1)
        if stream.eof:
            return lines.decode()
    except (ValueError, zlib.error):
        pass
    raise TextlabError(_("The texts in this link are cut off or damaged. Ask for the link again."))

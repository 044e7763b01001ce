"""Applying Unicode's rules to long texts quickly, and in linear time whatever the text.

Unicode's tables are slow to consult, and a text uses few different characters. So a rule is tried
on the text's alphabet first, and plain ASCII is never looked up at all.
"""

import re
import unicodedata
from collections.abc import Callable

import numpy as np
import regex

ATTACHED = r"[\p{GCB=Extend}\p{GCB=SpacingMark}\p{GCB=ZWJ}]"
"""Characters that belong to the one before them."""

_SHORT = 1_000
_FEW = 40
_BEYOND_ASCII = re.compile(r"[^\x00-\x7f][^\x00-\x7f]*")
_NEEDS_NEIGHBOURS = regex.compile(rf"(?V1)[\p{{M}}{ATTACHED}\p{{GCB=RI}}]")
_MARK = regex.compile(r"\p{M}")
_AFTER_THIRTY_MARKS = regex.compile(r"\p{M}{30}\K(?=\p{M})")


def beyond_ascii(change: Callable[[str], str], text: str) -> str:
    """`change` on each run of characters beyond ASCII.

    It must keep line breaks, and only marks, joiners and flags may depend on their neighbours.
    """
    if text.isascii():
        return text
    if len(text) > _SHORT:
        letters = alphabet(text)
        changed = change("\n".join(letters)).split("\n")
        table = {old: new for old, new in zip(letters, changed, strict=True) if old != new}
        if not table:
            return text
        if not _NEEDS_NEIGHBOURS.search(letters):
            return _replace_each(text, table)
    return _BEYOND_ASCII.sub(lambda run: change(run[0]), text)


def alphabet(text: str) -> str:
    """The different characters of `text` that are beyond ASCII."""
    codes = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<u4")
    is_used = np.zeros(int(codes.max(initial=0)) + 1, bool)
    is_used[codes.astype(np.intp)] = True
    used = np.flatnonzero(is_used[128:]) + 128
    return used.astype("<u4").tobytes().decode("utf-32-le", "surrogatepass")


def compose(text: str) -> str:
    """NFC. It sorts a run of marks in quadratic time, so an absurd run goes thirty at a time."""
    if text.isascii():
        return text
    has_marks = _MARK.search(alphabet(text) if len(text) > _SHORT else text)
    parts = _AFTER_THIRTY_MARKS.split(text) if has_marks else [text]
    return "".join([unicodedata.normalize("NFC", part) for part in parts])


def _replace_each(text: str, table: dict[str, str]) -> str:
    if len(table) > _FEW:
        return text.translate(str.maketrans(table))
    for old, new in table.items():
        text = text.replace(old, new)
    return text

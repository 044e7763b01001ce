"""Applying Unicode's rules to long texts quickly, and in linear time whatever the text.

Unicode's tables are slow to consult, and a text uses few different characters. So a rule is tried
on the text's alphabet first, and plain ASCII is never looked up at all.
"""

import re
import unicodedata
from collections.abc import Callable
from functools import cache

import numpy as np
import regex

ATTACHED = r"[\p{GCB=Extend}\p{GCB=SpacingMark}\p{GCB=ZWJ}]"
"""Characters that belong to the one before them."""

_SHORT = 1_000
"""Up to so many characters, finding the alphabet takes longer than it saves."""
_FEW = 40
"""Up to so many characters are replaced faster one at a time than through a table."""
_BEYOND_ASCII = re.compile(r"([^\x00-\x7f][^\x00-\x7f]*)")
_NEEDS_NEIGHBOURS = regex.compile(rf"(?V1)[\p{{M}}{ATTACHED}\p{{GCB=RI}}]")
_AFTER_THIRTY_MARKS = regex.compile(r"\p{M}{30}\K(?=\p{M})")


def beyond_ascii(change: Callable[[str], str], text: str) -> str:
    """`change` on each run of characters beyond ASCII.

    It must keep line breaks, and only marks, joiners and flags may depend on their neighbours.
    """
    if text.isascii():
        return text
    if len(text) <= _SHORT:
        return _BEYOND_ASCII.sub(lambda run: change(run[0]), text)
    codes = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<u4").astype(np.intp)
    is_used = np.zeros(codes.max() + 1, bool)
    is_used[codes] = True
    used = np.flatnonzero(is_used[128:]) + 128
    alphabet = list(map(chr, used.tolist()))
    changed = change("\n".join(alphabet)).split("\n")
    changes = [(old, new) for old, new in zip(alphabet, changed, strict=True) if old != new]
    if changes and _NEEDS_NEIGHBOURS.search("".join(alphabet)):
        parts = _BEYOND_ASCII.split(text)
        parts[1::2] = map(cache(change), parts[1::2])
        return "".join(parts)
    if len(changes) > _FEW:
        table = np.empty(len(is_used), object)
        table[:128], table[used] = list(map(chr, range(128))), changed
        return "".join(table.take(codes).tolist())
    for old, new in changes:
        text = text.replace(old, new)
    return text


def compose(text: str) -> str:
    """NFC. It sorts a run of marks in quadratic time, so an absurd run goes thirty at a time."""
    if unicodedata.is_normalized("NFC", text):
        return text
    return "".join([unicodedata.normalize("NFC", part) for part in _AFTER_THIRTY_MARKS.split(text)])

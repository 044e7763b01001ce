"""The classifier's cleaners, which keep the punctuation that ends a clause as tokens."""

import re
import unicodedata
from functools import partial

from textlab.i18n import N_
from textlab.text.cleaning import (
    CHARACTERS,
    LOWERCASE,
    MARKUP,
    NORMALIZE,
    UNIFY,
    Step,
    space_punctuation,
)
from textlab.text.informal import normalize_informal

MARKS = frozenset('.,!?"*/')
"""The tokens that are no words."""

# The text is in lower case by now, so a capital can stand in for a mark while other symbols go.
_STAND_INS = {
    "P": (".", "…", "。", "।"),
    "C": (",", ";", ":", "(", ")", "--", "—", "–", "，", "；", "、", "،"),
    "E": ("!", "！"),
    "Q": ("?", "？", "؟"),
    # These end no clause, but carry scorn and ratings: "acting", ** out of ****, 3/10.
    "D": ('"', "“", "”"),
    "S": ("*",),
    "L": ("/",),
}
_REPEATED = re.compile(r"([PCEQ])\1+")
_LONE_DASH = re.compile(r"-(?<!\S-)(?!\S)")
_FACES = {"🙂": re.compile(r"[:;]-?\)+(?!\w)"), "🙁": re.compile(r":'?-?\(+(?!\w)")}
_BARE_NT = re.compile(
    r"\b(ai|are|ca|could|did|do|does|had|has|have|is|should|was|were|wo|would)nt\b"
)
_MORE_FACES = {
    " 😀 ": re.compile(r"[:=](?<!\w[:=])-?D+(?!\w)|\b[xX]D+\b"),
    " 🙂 ": re.compile(r"=\)+|:-?\](?!\w)|\^_*\^"),
    " 🙁 ": re.compile(r"=\(+(?!\w)|:-?[\[/\\](?![\w/\\])|-_+-|</3"),
    " ❤ ": re.compile(r"<3+(?![\w.,]?\d|[^\W\d])"),
}
_SKIN_TONE = re.compile("[\U0001f3fb-\U0001f3ff]")


def is_emoji(token: str) -> bool:
    """Whether a token is a picture. No other symbol survives cleaning."""
    return not token.isascii() and unicodedata.category(token[0]) in ("So", "Cn")


def unify_emoji(text: str) -> str:
    """Typed faces such as `:D` become emoji, and emoji lose their skin tones."""
    for face, pattern in _MORE_FACES.items():
        text = pattern.sub(face, text)
    return _SKIN_TONE.sub("", text)


def keep_clause_marks(text: str) -> str:
    """Like `space_punctuation`, but the `MARKS` stay, and stand for their relatives."""
    for face, pattern in _FACES.items():
        text = pattern.sub(face, text)
    text = _LONE_DASH.sub(",", text)
    for capital, marks in _STAND_INS.items():
        for mark in marks:
            text = text.replace(mark, capital)
    text = _REPEATED.sub(r"\1", text)
    for capital in _STAND_INS:
        text = text.replace(capital, f" {capital} ")
    text = space_punctuation(text)
    for capital, marks in _STAND_INS.items():
        text = text.replace(capital, marks[0])
    return text


_INFORMAL = Step("informal", N_("Repair informal writing"), normalize_informal)
_EMOJI = Step("emoji", N_("Unify emoji"), unify_emoji)
_CLAUSES = Step("punctuation", N_("Keep the punctuation that ends a clause"), keep_clause_marks)
_NT = Step("contractions", N_("Restore the apostrophe of n't"), partial(_BARE_NT.sub, r"\1n't"))

ANY_LANGUAGE = (MARKUP, LOWERCASE, UNIFY, _CLAUSES, CHARACTERS)
ENGLISH = (MARKUP, _INFORMAL, _EMOJI, LOWERCASE, NORMALIZE, _CLAUSES, CHARACTERS, _NT)
# The same two, for models that were saved in format 1.
LEGACY = (MARKUP, LOWERCASE, NORMALIZE, _CLAUSES, CHARACTERS)
LEGACY_ENGLISH = (*LEGACY, _NT)

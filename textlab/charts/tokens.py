"""A sentence on its way from characters to ids, and what a vocabulary misses."""

import math
import re
from collections.abc import Callable, Mapping, Sequence
from difflib import SequenceMatcher
from itertools import groupby, islice

import numpy as np

from textlab.charts import palette
from textlab.charts.blocks import note, number, percent, picture, table
from textlab.charts.lines import Axis, Line, line_chart
from textlab.charts.markup import Content, Html, join, tag
from textlab.i18n import _
from textlab.runtime.arrays import Floats
from textlab.text.cleaning import Step
from textlab.text.vocabulary import RESERVED, UNKNOWN_ID, Vocabulary

MAX_CHARACTERS = 400
MAX_TOKENS = 60
MAX_ENTRIES = 100


def cleaning(
    text: str,
    steps: Sequence[Step],
    skipped: Sequence[str],
    languages: Mapping[str, str],
    source: str,
) -> Html:
    """The text after each step, with the changes marked. Each step's title is its switch.

    `languages` names the language of each step that has one.
    """
    too_long, text = len(text) > MAX_CHARACTERS, text[:MAX_CHARACTERS]
    rows = [tag("div", tag("span.name", _("As typed")), tag("span.text", text, dir="auto"))]
    for step in steps:
        is_on = step.name not in skipped
        before, text = text, step.apply(text) if is_on else text
        switch = tag(
            "button.name",
            _(step.title),
            tag("small", f" {languages[step.name]}") if step.name in languages else None,
            data_pick=step.name,
            role="switch",
            aria_checked=str(is_on).lower(),
        )
        pieces = [before] if step.spans_words else re.split(r"(\s+)", before)
        marked = [_changes(piece, step.apply(piece)) for piece in pieces]
        result = tag("span.text", marked, dir="auto")
        if before == text:
            result = tag("span.text.same", _("no change") if is_on else _("switched off"))
        rows.append(tag("div", switch, result))
    cut = note(_("These are the first {n} characters.", n=MAX_CHARACTERS)) if too_long else None
    return picture(_("Cleaning, step by step"), source, tag("div.tl-steps", rows), cut)


def _changes(before: str, after: str) -> list[Content]:
    """What is new is marked; what is gone is struck out, unless a letter simply took its place."""
    if len(before) == len(after):
        runs = groupby(zip(before, after, strict=True), lambda pair: pair[0] == pair[1])
        edits = [tuple(map("".join, zip(*pairs, strict=True))) for _same, pairs in runs]
    else:
        matcher = SequenceMatcher(str.isspace, before, after, autojunk=False)
        edits = [(before[i:j], after[k:m]) for _op, i, j, k, m in matcher.get_opcodes()]
    return [
        old if old == new else [None if new.strip() else tag("del", old), tag("ins", new)]
        for old, new in edits
    ]


def round_trip(tokens: Sequence[str], ids: Sequence[int], back: Sequence[str], source: str) -> Html:
    """Each token above its id, above what that id decodes to."""
    if not tokens:
        return join()
    columns = [
        tag(
            "div.unknown" if i == UNKNOWN_ID else "div",
            [tag("span", token), tag("b", str(i)), tag("span", decoded)],
        )
        for token, i, decoded in list(zip(tokens, ids, back, strict=True))[:MAX_TOKENS]
    ]
    names = tag("div.names", tag("span", _("token")), tag("b", "id"), tag("span", _("decoded")))
    hint = _("Every unknown word gets id 1, so decoding cannot bring it back.")
    if len(tokens) > MAX_TOKENS:
        hint = _("These are the first {n} of {total:,} tokens.", n=MAX_TOKENS, total=len(tokens))
    elif UNKNOWN_ID not in ids:
        hint = _("Every token is in the vocabulary, so decoding brings them all back.")
    return picture(_("Tokens, ids and back"), source, tag("div.tl-ids", names, columns), note(hint))


def vocabulary(words: Vocabulary, search: str, masked: Callable[[str], str]) -> Html:
    """The first entries that contain `search`, an exact match first."""
    exact = words.encode([search]) if search in words else []
    search = search.casefold()
    matches = (i for i, token in enumerate(words.tokens_) if search in token.casefold())
    ids = list(dict.fromkeys([*exact, *islice(matches, MAX_ENTRIES)]))
    if not ids:
        return note(_("No token contains this, so it would become [UNK]."))
    rows = [
        (masked(words.tokens_[i]) or _("(padding)"), str(i), number(words.counts_[i])) for i in ids
    ]
    more = note(_("Search to see beyond the first {n}.", n=MAX_ENTRIES))
    entries = tag("div.tl-tall", table([_("token"), "id", _("count")], rows), tabindex=0)
    return join(entries, more if len(ids) >= MAX_ENTRIES else None)


def unknown_rates(rates: Mapping[str, Floats]) -> Html:
    """A line and a row for each of two ways of choosing words, from `Vocabulary.unknown_rate`."""
    by_words = {name: rate[len(RESERVED) - 1 :] for name, rate in rates.items()}
    largest = max(map(len, by_words.values())) - 1
    if largest < 2:
        return note(_("This needs at least two different words."))
    sizes = np.unique(np.geomspace(1, largest, 80).round().astype(int))
    powers = [10**digits for digits in range(len(str(largest)))]
    styles = [(palette.WEIGHT, "none"), (palette.NEUTRAL, "7 4")]
    lines = [
        Line(name, np.log(sizes) / np.log(largest), rate[sizes], *style)
        for (name, rate), style in zip(by_words.items(), styles, strict=True)
    ]
    places = {number(size): math.log(size, largest) for size in powers}
    shares = {percent(share, 0): share for share in (0, 0.25, 0.5, 0.75, 1)}
    x = Axis(_("Words in the vocabulary (log scale)"), places)
    listed = [*(size for size in powers[-3:] if size < largest), largest]
    rows = [(name, *map(percent, rate[listed])) for name, rate in by_words.items()]
    return join(
        line_chart(lines, x, Axis(_("Tokens that become [UNK]"), shares)),
        table([_("words"), *map(number, listed)], rows),
    )

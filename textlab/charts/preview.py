"""How a user's files were read, with a button to correct each guess."""

from collections.abc import Mapping
from enum import StrEnum

from textlab.charts.blocks import chip, notice, picture, table
from textlab.charts.markup import Content, Html, tag
from textlab.i18n import N_, _
from textlab.tables.describing import describe, first_row, text_doubt
from textlab.tables.table import Role, Table

ROWS, COLUMNS, SKIPPED_SHOWN = 3, 12, 5
_ROLES = {
    Role.TEXT: N_("open question"),
    Role.RATING: N_("rating"),
    Role.DATE: N_("date"),
    Role.GROUP: N_("group"),
}


class Correction(StrEnum):
    """What a button sets. Its `data-pick` is this, a space, and a number."""

    HEADER = "header"
    """To 1 or 0."""
    TEXT = "text"
    """To the column at that position."""
    LABEL = "label"
    """To the column at that position, or to none with -1."""


def preview(read: Table, proposed: Table) -> Html:
    """The header and the first rows, with what each column is taken for.

    In a wide table the `proposed` text and labels come first. No column moves when it is clicked.
    """
    leading = (proposed.text_column, proposed.label_column)
    chosen = (*leading, read.text_column, read.label_column)
    places = {name: i for i, name in enumerate(read.frame.columns) if i < COLUMNS or name in chosen}
    shown = list(places)
    if len(read.frame.columns) > 5:
        shown.sort(key=lambda name: name not in leading)
    head = [_column_head(read, name, places[name]) for name in shown]
    cells = read.frame.head(ROWS)[shown].to_numpy()
    rows = [
        [str(number), *(cell[:200] for cell in row)]
        for number, row in zip(read.row_numbers, cells, strict=False)
    ]
    how = describe(read)
    if len(shown) < len(read.frame.columns):
        how += " " + _("The menus have all {n:,} columns.", n=len(read.frame.columns))
    corner = [tag("div", _("row")), _header_switch(read)]
    return picture(read.name, how, table([corner, *head], rows, "words.preview"))


def doubts(read: Table) -> list[Html]:
    """What the user should look at, since the file could be read another way."""
    found = [notice(text_doubt(read))] if read.text_in_doubt else []
    return [*found, _header_question(read)] if read.header_in_doubt else found


def _header_question(read: Table) -> Html:
    question = _("Is “{row}” the header, or the first row of data?", row=first_row(read))
    taken = _("For now it is the header.") if read.header else _("For now it is data.")
    answers = [
        _button(_("It is the header"), Correction.HEADER, 1),
        _button(_("It is data"), Correction.HEADER, 0),
    ]
    return notice(tag("div.tl-doubt", tag("span", question, " ", taken), answers))


def skipped(reasons: Mapping[str, str]) -> Html | None:
    """The documents that were left out, each with its reason."""
    if not reasons:
        return None
    lines = [tag("li", tag("b", name), ": ", reason) for name, reason in reasons.items()]
    title = _("Files that were skipped: {n:,}", n=len(reasons))
    opened = {"open": ""} if len(lines) <= SKIPPED_SHOWN else {}
    return notice(tag("details.tl-skipped", tag("summary", title), tag("ul", lines), **opened))


def _column_head(read: Table, name: str, place: int) -> Content:
    is_text, is_label = name == read.text_column, name == read.label_column
    role = None if is_text else _ROLES.get(read.roles.get(name, Role.OTHER))
    title = f"{name}: {read.captions[name]}" if name in read.captions else name
    label = _button(_("label"), Correction.LABEL, -1 if is_label else place, is_label, name)
    return [
        tag("div", title[:60] + "…" * (len(title) > 60), dir="auto"),
        tag(
            "div.tl-roles",
            _button(_("text"), Correction.TEXT, place, is_text, name),
            None if is_text else label,
            chip(_(role)) if role else None,
        ),
    ]


def _header_switch(read: Table) -> Html | None:
    if not read.column_numbers:  # The format names its own columns.
        return None
    switch = _button(_("header"), Correction.HEADER, int(not read.header), read.header)
    return tag("div.tl-roles", switch)


def _button(
    words: str, correction: Correction, value: int, pressed: bool | None = None, column: str = ""
) -> Html:
    return tag(
        "button.tl-role",
        words,
        data_pick=f"{correction} {value}",
        aria_pressed=None if pressed is None else str(pressed).lower(),
        aria_label=f"{column[:60]}: {words}" if column else None,
    )

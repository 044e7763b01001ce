"""The card on which a row is labelled, and the tally of the tags."""

import json
from collections.abc import Mapping, Sequence

from textlab.charts.blocks import meter, note, number, percent, picture
from textlab.charts.markup import Content, Html, tag
from textlab.i18n import _
from textlab.models.tagging.categories import NO_CATEGORY

ANSWER, UNDO, ASK, LIST = "answer", "undo", "ask", "list"
N_KEYS = 9


def pick(action: str, *arguments: object) -> str:
    """What a button sends back. An answer names its row, so a late click labels no other."""
    return json.dumps([action, *arguments], ensure_ascii=False)


def shown_name(name: str) -> str:
    """A category as the page names it."""
    return _("No category") if name == NO_CATEGORY else name


def card(
    row: int,
    text: str,
    source: str,
    categories: Sequence[str],
    guess: Sequence[str],
    multiple: bool,
    footer: Content,
) -> Html:
    """One row, and a button and a key for each answer. `guess` is empty if it must not be shown."""

    def choice(place: int, name: str) -> Html:
        key = str(place + 1) if place < N_KEYS else None
        face = _face(key, name, _("guess") if name in guess else None)
        if multiple:
            box = tag("input", type="checkbox", value=name, checked="" if name in guess else None)
            return tag("label.tl-choice", box, face, data_key=key)
        kind = "button.tl-choice.guess" if name in guess else "button.tl-choice"
        return tag(kind, face, data_key=key, data_pick=pick(ANSWER, row, name))

    accept = _("Confirm") if multiple else _("Accept the guess")
    return picture(
        _("Which categories?") if multiple else _("Which category?"),
        source,
        tag("p.tl-to-label", text, dir="auto", tabindex=0, data_row=row, aria_live="polite"),
        tag("div.tl-choices", map(choice, range(len(categories)), categories)),
        tag(
            "div.tl-choices.actions",
            action("Enter", accept, pick(ANSWER, row, *guess)) if guess or multiple else None,
            action("0", shown_name(NO_CATEGORY), pick(ANSWER, row, NO_CATEGORY)),
            action("S", _("Skip"), pick(ANSWER, row)),
            footer,
        ),
    )


def action(key: str, label: str, picked: str) -> Html:
    """A button that a key presses too."""
    return tag("button.tl-choice", _face(key, label), data_key=key.lower(), data_pick=picked)


def _face(key: str | None, label: str, remark: str | None = None) -> Content:
    return [
        key and tag("kbd", key),
        tag("span", label, dir="auto"),
        remark and tag("small", remark),
    ]


def tally(
    rows: Mapping[str, int], labelled: Mapping[str, int], total: int, chosen: str, source: str
) -> Html:
    """How many rows each category has, and how many of those are labelled. Each is a button."""
    most = max(rows.values()) or 1
    head = tag("div", tag("span"), tag("span"), tag("span", _("rows")), tag("span", _("labelled")))
    lines = [
        tag(
            "button",
            tag("span", shown_name(name), dir="auto", title=name),
            meter(count / most),
            tag("span", f"{number(count)} · {percent(count / total, 0)}"),
            tag("span", number(labelled.get(name, 0))),
            data_pick=pick(LIST, name),
            aria_pressed=str(name == chosen).lower(),
        )
        for name, count in rows.items()
    ]
    hint = note(_("Your labels, and guesses for the rest. Choose a category to read its rows."))
    return picture(_("Tags so far"), source, tag("div.tl-phrases.tally", head, lines), hint)

"""The small pieces that every page's pictures are made of."""

import math
from collections.abc import Iterable, Sequence

from textlab.charts.markup import Content, Html, join, tag
from textlab.i18n import _, figure
from textlab.text.excerpts import excerpt, find_word, mask, readable

MAX_SHOWN_CHARACTERS = 20_000


def number(value: float, digits: int = 4) -> str:
    """Whole numbers as they are, others to `digits` decimals, and a dash for undefined."""
    if math.isnan(value):
        return "–"
    if value == int(value):
        return figure(int(value)).replace("-", "−")
    spec = f",.{digits}f" if abs(value) >= 10**-digits else ".1e"
    return figure(value, spec).replace("-", "−")


def percent(share: float, digits: int = 1) -> str:
    """0.925 as 92.5%."""
    return "–" if math.isnan(share) else figure(share, f".{digits}%")


def notice(message: Content, kind: str = "info") -> Html:
    """A message in a box; `kind` is `info`, `problem` or `right`."""
    return tag(f"div.tl-notice.{kind}", message, role="alert" if kind == "problem" else "status")


def note(*message: Content) -> Html:
    """A quiet line of explanation."""
    return tag("p.tl-note", *message)


def heading(text: Content) -> Html:
    """The title of a section."""
    return tag("h2.tl-heading", text)


def picture(title: Content, source: Content, *body: Content) -> Html:
    """A framed picture that says what it measures, and on what."""
    caption = tag("figcaption.tl-caption", tag("b", title), tag("span", source))
    return tag("figure.tl-picture", caption, *body)


def beside(*parts: Content) -> Html:
    """Columns on a wide screen, stacked on a phone."""
    return tag("div.tl-columns", [tag("div", part) for part in parts])


def scrolling(*body: Content) -> Html:
    """Lets something wide scroll sideways, by keyboard too."""
    return tag("div.tl-scroll", *body, tabindex=0)


def table(head: Sequence[Content], rows: Iterable[Sequence[Content]], kind: str = "") -> Html:
    """The first cell of each row names it; the others are aligned as numbers."""
    body = [
        tag("tr", tag("th", first, scope="row"), [tag("td", cell) for cell in cells])
        for first, *cells in rows
    ]
    top = tag("thead", tag("tr", [tag("th", cell) for cell in head])) if head else None
    return scrolling(tag(f"table.tl-table.{kind}", top, tag("tbody", body)))


def tiles(*figures: tuple[Content, Content]) -> Html:
    """Headline numbers, each above its name."""
    return tag("div.tl-tiles", [tag("div", tag("b", value), name) for value, name in figures])


def equation(*terms: str | tuple[Content, Content]) -> Html:
    """Named numbers with the operators between them; the last is the result."""
    return tag(
        "div.tl-equation",
        [
            tag("i", term) if isinstance(term, str) else tag("span", tag("b", term[0]), term[1])
            for term in terms
        ],
    )


def meter(share: float, colour: str = "var(--tl-weight)") -> Html:
    """A thin bar filled to `share`."""
    return tag("span.tl-meter", style=f"--share:{max(0.0, share):.1%};--colour:{colour}")


def chip(text: Content, kind: str = "", colour: str | None = None) -> Html:
    """A token or a label."""
    return tag(f"span.tl-chip.{kind}", text, style=colour and f"--colour:{colour}", dir="auto")


def document(text: str, masked: bool, word: str = "", length: int = 150, title: str = "") -> Html:
    """An excerpt with `word` marked. Where it hides anything, the whole text takes a click."""
    text = readable(text[:MAX_SHOWN_CHARACTERS]) + "…" * (len(text) > MAX_SHOWN_CHARACTERS)
    found = find_word(word, text) if word else None
    short = excerpt(text, length, found.start() if found else 0)
    short = mask(short) if masked else short
    shown: Content = short or _("(empty text)")
    if found and (found := find_word(word, short)):
        shown = join(short[: found.start()], tag("mark", found[0]), short[found.end() :])
    if title:
        shown = join(tag("b", excerpt(title, 60)), " ", shown)
    if short == text:
        return tag("div.tl-document", shown, dir="auto")
    return tag("details.tl-document", tag("summary", shown), tag("p", text), dir="auto")


def listing(*entries: Content) -> Html:
    """A list of documents, each with what is said of it before it."""
    return tag("div.tl-rows", [tag("div", entry) for entry in entries])

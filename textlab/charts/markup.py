"""Building HTML in which text stays text. The classes are styled in assets/web/."""

from collections.abc import Iterable
from functools import lru_cache
from html import escape
from typing import TypeAlias


class Html(str):
    """Markup that is already safe. Any other string is escaped on its way in."""

    __slots__ = ()


Content: TypeAlias = "str | Iterable[Content] | None"


def join(*children: Content) -> Html:
    """Children one after another; lists are flattened and `None` is left out."""
    return Html(_markup(children))


def tag(selector: str, /, *children: Content, **attributes: object) -> Html:
    """`tag("p.note.small", text, aria_label=…)`. An attribute that is `None` is left out."""
    name, opening = _parse(selector)
    for key, value in attributes.items():
        if value is not None:
            opening += f' {key.replace("_", "-")}="{escape(str(value))}"'
    return Html(f"<{opening}>{_markup(children)}</{name}>")


def _markup(children: Iterable[Content]) -> str:
    parts: list[str] = []
    for child in children:
        if isinstance(child, Html):
            parts.append(child)
        elif isinstance(child, str):
            parts.append(escape(child, False))
        elif child is not None:
            parts.append(_markup(child))
    return "".join(parts)


@lru_cache(maxsize=1_000)
def _parse(selector: str) -> tuple[str, str]:
    """The element's name, and that name with its classes."""
    name, _dot, classes = selector.partition(".")
    return name, f'{name} class="{classes.replace(".", " ")}"' if classes else name

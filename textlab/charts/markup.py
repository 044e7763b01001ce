"""Building HTML in which text stays text. The classes are styled in assets/web/."""

from collections.abc import Iterable
from html import escape
from typing import TypeAlias


class Html(str):
    """Markup that is already safe. Any other string is escaped on its way in."""

    __slots__ = ()


Content: TypeAlias = "str | Iterable[Content] | None"


def join(*children: Content) -> Html:
    """Children one after another; lists are flattened and `None` is left out."""
    parts = []
    for child in children:
        if isinstance(child, str):
            parts.append(child if isinstance(child, Html) else escape(child, quote=False))
        elif child is not None:
            parts.append(join(*child))
    return Html("".join(parts))


def tag(selector: str, /, *children: Content, **attributes: object) -> Html:
    """`tag("p.note.small", text, aria_label=…)`. An attribute that is `None` is left out."""
    name, _dot, classes = selector.partition(".")
    opening = f'{name} class="{classes.replace(".", " ")}"' if classes else name
    for key, value in attributes.items():
        if value is not None:
            opening += f' {key.replace("_", "-")}="{escape(str(value))}"'
    return Html(f"<{opening}>{join(*children)}</{name}>")

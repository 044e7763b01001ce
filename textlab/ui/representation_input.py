"""Choosing representations: a few under plain names, and all of them on request."""

from collections.abc import Callable, Collection
from typing import TypeVar

from textlab.i18n import N_, _
from textlab.ui.settings import Choice, Choices, Switch
from textlab.vectors.representations import REPRESENTATIONS

S = TypeVar("S", Choice, Choices)

SHOW_ALL = Switch("more", N_("More representations"), False)


def titles() -> dict[str, str]:
    """The title of every representation, by its name."""
    return {name: _(entry.title) for name, entry in REPRESENTATIONS.items()}


def plain_titles() -> dict[str, str]:
    """A newcomer's name for each representation that has one."""
    return {
        name: _(entry.plain_title) for name, entry in REPRESENTATIONS.items() if entry.plain_title
    }


def narrowed(
    setting: Callable[[dict[str, str]], S], options: dict[str, str], first: Collection[str]
) -> S:
    """`setting` with the `first` of `options` and whatever is chosen; with `SHOW_ALL`, with all."""

    def shown() -> dict[str, str]:
        value: str | list[str] = setting(options).value
        kept = {*first, *([value] if isinstance(value, str) else value)}
        return {name: title for name, title in options.items() if name in kept or SHOW_ALL.value}

    # Reading the widget as it was last drawn records a click on it, which changes what is shown.
    _clicked = setting(shown()).value
    return setting(shown())

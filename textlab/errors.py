"""The one kind of failure that textlab expects."""

from collections.abc import Mapping
from typing import TypeVar

from textlab.i18n import _

T = TypeVar("T")


class TextlabError(ValueError):
    """Bad input or settings. The message is one line, written for the user, and names the cause."""


def choose(setting: str, value: str, options: Mapping[str, T]) -> T:
    """The option called `value`, or an error that lists the options."""
    if value not in options:
        raise TextlabError(
            _(
                "Unknown {setting} {value!r}. Choose one of: {options}.",
                setting=setting,
                value=value,
                options=", ".join(options),
            )
        )
    return options[value]

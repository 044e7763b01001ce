"""Interface text in the reader's language. A language is one file, assets/locales/NAME.po."""

from collections.abc import Iterable
from contextvars import ContextVar
from functools import cache
from numbers import Real
from string import Formatter
from typing import Any, cast

from textlab.runtime.locations import ASSETS

ENGLISH = "en"
LOCALES = ASSETS / "locales"

language: ContextVar[str] = ContextVar("language", default=ENGLISH)


def _(message: str, /, **values: object) -> str:
    """`message` in the current language, with its `{placeholders}` filled in."""
    if (name := language.get()) == ENGLISH:
        return message.format_map(values) if values else message
    translated = catalogue(name).get(message, message)
    return _LocalNumbers().vformat(translated, (), values) if values else translated


def N_(message: str) -> str:
    """Mark a constant for the catalogues; pass it through `_` where it is shown."""
    return message


def figure(value: float, spec: str = ",") -> str:
    """`format(value, spec)` with the current language's decimal and thousands marks."""
    return format(value, spec).translate(_number_marks(language.get()))


class _LocalNumbers(Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        if isinstance(value, Real):
            return figure(cast(float, value), format_spec)
        return format(value, format_spec)


@cache
def _number_marks(name: str) -> dict[int, str]:
    if name == ENGLISH:
        return {}
    from babel.numbers import get_decimal_symbol, get_group_symbol

    return {ord("."): get_decimal_symbol(name), ord(","): get_group_symbol(name)}


@cache
def languages() -> tuple[str, ...]:
    """English, then every language that has a catalogue."""
    return (ENGLISH, *sorted(path.stem for path in LOCALES.glob("*.po")))


def best_language(preferred: Iterable[str]) -> str:
    """The first of a browser's language tags that textlab speaks, whatever its region."""
    spoken = {name.partition("_")[0]: name for name in languages()}
    wanted = (tag.partition("-")[0].lower() for tag in preferred)
    return next((spoken[tag] for tag in wanted if tag in spoken), ENGLISH)


@cache
def catalogue(name: str) -> dict[str, str]:
    """English messages and their translations."""
    if name == ENGLISH:
        return {}
    from babel.messages.pofile import read_po

    with (LOCALES / f"{name}.po").open("rb") as file:
        return {str(m.id): str(m.string) for m in read_po(file) if m.id and m.string}

"""Controls that keep their value across pages and in the URL.

Streamlit's own `bind` writes a choice's label into the URL, and labels change with the language.
So each value is kept in the `ViewState`. A string that does not parse counts as the default.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar, cast

import streamlit as st

from textlab.i18n import _, figure, language
from textlab.ui.view_state import view_state
from textlab.ui.workspace import workspace

T = TypeVar("T")


@dataclass(frozen=True)
class Setting(Generic[T]):
    """A value with a name. Reading `value` works whether or not its widget is on the screen."""

    name: str
    label: str
    default: T
    private: bool = field(default=False, kw_only=True)
    """For what comes from a user's file, which never enters a link."""

    @property
    def value(self) -> T:
        """The widget's latest value, else the one kept, else the default."""
        view, value = view_state(), self.default
        if (kept := view.values.get(self._stored_as(), view.values.get(self.name))) is not None:
            with suppress(ValueError):
                value = self._parse(kept)
        shown = st.session_state.get(self._widget_key()) if self.name in view.drawn else None
        if shown is not None and shown != value:
            self._write(value := shown)
        (view.linked.add if self._is_linked(value) else view.linked.discard)(self.name)
        return value

    def set(self, value: T) -> None:
        """Change the value, and its widget."""
        view_state().replace_widget(self.name)
        self._write(value)

    def reset(self) -> None:
        """Go back to the default."""
        self.set(self.default)
        for values in (view_state().values, workspace().settings):
            for name in (self.name, self._stored_as()):
                values.pop(name, None)

    def _write(self, value: T) -> None:
        name = self._stored_as()
        view_state().values[name] = self._format(value)
        if self.private or name != self.name:
            workspace().settings[name] = self._format(value)

    def _stored_as(self) -> str:
        return self.name

    def _widget_key(self) -> str:
        return f"{self.name}-{hash((view_state().edition.get(self.name), self._identity())):x}"

    def _draw(self, widget: Callable[[str, T, str], object]) -> T:
        view_state().drawn.add(self.name)
        value = self.value
        widget(_(self.label), value, self._widget_key())
        return value

    def _identity(self) -> object:
        """Whatever makes this another widget, which must not inherit the old one's value."""
        return self.default

    def _is_linked(self, value: T) -> bool:
        return not self.private

    def _parse(self, text: str) -> T:
        return cast(T, text)

    def _format(self, value: T) -> str:
        return str(value)


class Text(Setting[str]):
    """Typed text.

    On the visitor's own corpus it starts from their texts, so what is typed there is kept under
    another name, which no link holds.
    """

    def line(self, pause: str = "80ms", **options: Any) -> str:
        """One line that updates while typing, after a `pause`."""
        return self._draw(
            lambda label, value, key: st.text_input(
                label, value, key=key, live=pause, autocomplete="off", **options
            )
        )

    def box(self, **options: Any) -> str:
        """Several lines."""
        return self._draw(lambda label, value, key: st.text_area(label, value, key=key, **options))

    def _stored_as(self) -> str:
        corpus = view_state().own_corpus
        return f"{self.name}@{corpus}" if corpus and not self.private else self.name

    def _identity(self) -> object:
        return self.default, self._stored_as()


class Switch(Setting[bool]):
    """On or off."""

    def toggle(self, **options: Any) -> bool:
        """A toggle."""
        return self._draw(lambda label, value, key: st.toggle(label, value, key=key, **options))

    def _parse(self, text: str) -> bool:
        return bool(["0", "1"].index(text))

    def _format(self, value: bool) -> str:
        return str(int(value))


N = TypeVar("N", int, float)


@dataclass(frozen=True)
class Number(Setting[N]):
    """A number of the default's type, between `low` and `high`."""

    low: N
    high: N

    def field(self, **options: Any) -> N:
        """A box to type it in."""
        return self._draw(
            lambda label, value, key: st.number_input(
                label, self.low, self.high, value, key=key, **options
            )
        )

    def slider(self, stops: Sequence[N], **options: Any) -> N:
        """A slider over `stops`, which need not be evenly spaced."""
        places: list[Any] = sorted({*stops, self.value}, key=float)
        options.setdefault("format_func", figure)
        return self._draw(
            lambda label, value, key: st.select_slider(label, places, value, key=key, **options)
        )

    def _identity(self) -> object:
        return self.default, self.low, self.high, language.get()

    def _parse(self, text: str) -> N:
        value = type(self.default)(text)
        if not self.low <= value <= self.high:
            raise ValueError(text)
        return value


@dataclass(frozen=True)
class _Options(Setting[T]):
    options: Mapping[str, str]
    """The label of each value. `_()` is for the caller to apply, as a user's labels need none."""

    def _identity(self) -> object:
        return self.default, tuple(self.options.items()), language.get()

    def _known(self, value: str) -> str:
        if value not in self.options:
            raise ValueError(value)
        return value


@dataclass(frozen=True)
class Choice(_Options[str]):
    """One of several values."""

    unlinked: Collection[str] = ()
    """Values that mean nothing to another visitor."""

    def buttons(self, **options: Any) -> str:
        """Side by side. Their labels are read as Markdown, so they must be textlab's own."""
        return self._draw(
            lambda label, value, key: st.segmented_control(
                label,
                list(self.options),
                default=value,
                format_func=self.options.__getitem__,
                required=True,
                wrap=True,
                key=key,
                **options,
            )
        )

    def menu(self, **options: Any) -> str:
        """A drop-down list, which shows any label literally."""
        values = list(self.options)
        return self._draw(
            lambda label, value, key: st.selectbox(
                label, values, values.index(value), self.options.__getitem__, key=key, **options
            )
        )

    def _parse(self, text: str) -> str:
        return self._known(text)

    def _is_linked(self, value: str) -> bool:
        return not self.private and value not in self.unlinked


class Choices(_Options[list[str]]):
    """Any number of several values."""

    def pills(self, **options: Any) -> list[str]:
        """Side by side, in the order of the options."""
        chosen = self._draw(
            lambda label, value, key: st.pills(
                label,
                list(self.options),
                selection_mode="multi",
                default=value,
                format_func=self.options.__getitem__,
                key=key,
                wrap=True,
                **options,
            )
        )
        return [value for value in self.options if value in chosen]

    def _identity(self) -> object:
        return tuple(self.default), tuple(self.options.items())

    def _parse(self, text: str) -> list[str]:
        return [self._known(value) for value in dict.fromkeys(text.split(",")) if value]

    def _format(self, value: list[str]) -> str:
        return ",".join(value)


def translated(titles: Mapping[str, str]) -> dict[str, str]:
    """Options whose labels were marked with `N_`."""
    return {value: _(title) for value, title in titles.items()}

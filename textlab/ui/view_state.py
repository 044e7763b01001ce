"""The values behind one tab's settings, and which of them its address holds.

Each is a plain string under the setting's name: first from the link that opened the app, then from
its widget. What may not enter a link is also kept in the workspace, and so survives a reload too.
"""

import secrets
from dataclasses import dataclass, field
from urllib.parse import quote_plus, urlencode

import streamlit as st

from textlab.i18n import ENGLISH
from textlab.ui.session import per_session
from textlab.ui.workspace import workspace

MAX_LINK_VALUE = 1500
"""A longer text stays out of the URL, since servers refuse very long addresses."""


@dataclass
class ViewState:
    """What one tab shows."""

    values: dict[str, str]
    linked: set[str] = field(default_factory=set)
    """The names that some control has read, and allows in a link."""
    drawn: set[str] = field(default_factory=set)
    """The names that have had a widget."""
    edition: dict[str, int] = field(default_factory=dict)
    """Goes up when code sets a value, so that a new widget takes the old one's place."""
    language: str = ENGLISH
    corpus_name: str = ""
    """The value of the sidebar's corpus menu."""
    own_corpus: str = ""
    """The key of that corpus, if it is the visitor's own."""
    key: str = field(default_factory=lambda: secrets.token_hex(8))

    def query_string(self) -> str:
        """The settings that open this view again. Nothing private is among them."""
        return urlencode({name: text for name, text in self.for_link().items() if fits_link(text)})

    def for_link(self) -> dict[str, str]:
        """The settings that a link may hold, however long."""
        return {name: value for name, value in self.values.items() if name in self.linked}

    def typed_on_own_corpus(self) -> dict[str, str]:
        """What was typed over the visitor's own corpus, by the setting's name."""
        parts = ((*name.partition("@"), value) for name, value in self.values.items())
        return {
            name: value for name, at, corpus, value in parts if at and corpus == self.own_corpus
        }

    def replace_widget(self, name: str) -> None:
        """Have the setting drawn anew, so that the value in its old widget no longer counts."""
        self.edition[name] = self.edition.get(name, 0) + 1

    def forget_typed(self) -> None:
        """Drop this tab's copy of everything that is not in its address."""
        for name in set(self.values) - self.linked:
            del self.values[name]
            self.replace_widget(name)


@per_session
def view_state() -> ViewState:
    """This tab's."""
    return ViewState(st.query_params.to_dict() | workspace().settings)


def fits_link(value: str) -> bool:
    """Whether a value is short enough for an address."""
    return len(quote_plus(value)) <= MAX_LINK_VALUE

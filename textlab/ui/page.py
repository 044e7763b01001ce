"""The frame around every page, and the sentence that follows the user through them."""

import json
import time
from collections.abc import Callable, Iterator, Mapping, Sized
from contextlib import contextmanager
from typing import TypeAlias

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from textlab.charts.blocks import heading, notice
from textlab.charts.markup import tag
from textlab.errors import TextlabError
from textlab.i18n import N_, _, language
from textlab.server.streamlit_private import has_change_outside_fragment
from textlab.ui import widgets
from textlab.ui.corpus import EXAMPLE, Corpus
from textlab.ui.settings import Setting, Switch, Text
from textlab.ui.view_state import view_state
from textlab.ui.widgets import show
from textlab.ui.workspace import workspace

MAX_SENTENCE = 5_000
PRESENTER = Switch("present", N_("Presenter view"), False)
SUBJECT = Setting("show", "", "")
"""The section that the link was made to show."""

Folds: TypeAlias = Mapping[str, DeltaGenerator]
"""The open ones of some folded sections, by name."""


class Pending(Exception):
    """Ends a run early because the page waits for something, and has already said for what."""


def set_language() -> None:
    """Use the visitor's language. A fragment starts with this, as it may run on a new thread."""
    language.set(view_state().language)


def page(title: str, lead: str, body: Callable[[], None]) -> None:
    """Draw a page's heading, then its `body`, which alone runs again on each change."""
    show(tag("header.tl-header", tag("h1", title), tag("p", lead)))
    live(body)


@st.fragment
def live(body: Callable[..., None], *arguments: object) -> None:
    """A part of a page that runs again by itself."""
    if has_change_outside_fragment():
        st.rerun()
    set_language()
    with guarded():
        body(*arguments)
    view = view_state()
    address = {
        "query": view.query_string(),
        "language": view.language.replace("_", "-"),
        "session": view.key,
        "subject": SUBJECT.value,
        "hasWork": workspace().has_work,
        "time": time.time(),  # So that the browser sees a change, and mends an emptied address.
    }
    st.html(tag("i.tl-address", data_view=json.dumps(address)))  # For assets/web/address.js.


def live_above(
    titles: Mapping[str, str],
    body: Callable[..., None],
    *arguments: object,
    place: DeltaGenerator | None = None,
) -> None:
    """A `live` part, above folded sections that it fills but need not draw at each keystroke.

    `body` gets the open ones as its first argument.
    """
    place, opened = place or st.container(), folds(titles)

    def hold_places_and_run() -> None:
        for part in opened.values():
            part.empty()  # Streamlit bars a fragment from containers that its first run left alone.
        body(opened, *arguments)

    with place:
        live(hold_places_and_run)


def input_place() -> DeltaGenerator:
    """A place among a page's controls for the box of a `live` part, which draws it first of all.

    A keystroke in that box runs the part, and not the controls around it.
    """
    return st.container(key="main-input")


def folds(titles: Mapping[str, str]) -> Folds:
    """Draw a folded `section` for each name, whose title is marked with `N_`."""
    parts = {name: section(name, _(title), folded=True) for name, title in titles.items()}
    return {name: part for name, part in parts.items() if part}


def section(name: str, title: str, folded: bool = False) -> DeltaGenerator | None:
    """A secondary part of a page, or `None` while it is closed or the presenter view hides it.

    A link with `show=NAME` opens the section in either view, and scrolls to it.
    """
    if SUBJECT.value != name:
        if PRESENTER.value:
            return None
        if folded:
            return widgets.folded(name, title)
    part = st.container(key=f"section-{name}")
    if title:
        with part:
            show(heading(title))
    return part


@contextmanager
def guarded() -> Iterator[None]:
    """A block that may fail or wait by itself: an expected failure becomes a message."""
    try:
        yield
    except TextlabError as error:
        show(notice(str(error), "problem"))
    except Pending:
        pass


def wait_with(message: str) -> Pending:
    """Show what the page needs before it can go on; `raise` the result."""
    show(notice(message))
    return Pending()


def sentence_setting(corpus: Corpus | None = None, example: str = "") -> Text:
    """The sentence. Until the user types: the corpus's own example, or else the page's."""
    if corpus and corpus.example != EXAMPLE:
        example = corpus.example
    return Text("text", N_("Your sentence"), example or EXAMPLE)


def sentence_input(corpus: Corpus | None = None, example: str = "") -> str:
    """The box for the sentence. Of a pasted book, only the start is used."""
    setting = sentence_setting(corpus, example)
    text = setting.line(label_visibility="collapsed", placeholder=_("Type a sentence"))
    if len(text) > MAX_SENTENCE:
        message = _(
            "That is {n:,} characters, and only the first {limit:,} are used here. For long texts, "
            "use the Your file page.",
            n=len(text),
            limit=MAX_SENTENCE,
        )
        show(notice(message))
    return text[:MAX_SENTENCE]


def require_words(tokens: Sized, sentence: str) -> None:
    """Stop at a sentence that has no tokens, and say why."""
    if not sentence.strip():
        raise wait_with(_("Type a sentence in the box above."))
    if not tokens:
        raise wait_with(_("Cleaning leaves no words of this. Type some letters or digits."))

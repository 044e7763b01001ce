"""The frame around every page, and the sentence that follows the user through them."""

import random
from collections.abc import Callable, Iterator, Sized
from contextlib import contextmanager

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from textlab.charts.blocks import heading, notice
from textlab.charts.markup import tag
from textlab.errors import TextlabError
from textlab.i18n import ENGLISH, N_, _, language
from textlab.ui import widgets
from textlab.ui.corpus import EXAMPLE, Corpus
from textlab.ui.settings import Setting, Switch, Text, query_string
from textlab.ui.widgets import component, show
from textlab.ui.workspace import workspace

MAX_SENTENCE = 5_000
PRESENTER = Switch("present", N_("Presenter view"), False)
SUBJECT = Setting("show", "", "")
"""The section that the link was made to show."""

_ADDRESS = component("address")


class Pending(Exception):
    """Ends a run early because the page waits for something, and has already said for what."""


def set_language() -> None:
    """Use the visitor's language. A fragment starts with this, as it may run on a new thread."""
    language.set(st.session_state.get("language", ENGLISH))


def page(title: str, lead: str, body: Callable[[], None]) -> None:
    """Draw a page's heading, then its `body`, which alone runs again on each change."""
    show(tag("header.tl-header", tag("h1", title), tag("p", lead)))
    live(body)


@st.fragment
def live(body: Callable[..., None], *arguments: object) -> None:
    """A part of a page that runs again by itself."""
    set_language()
    with guarded():
        body(*arguments)
    _ADDRESS(
        key=f"address-{body.__name__}",
        data={
            "query": query_string(),
            "language": language.get().replace("_", "-"),
            "session": st.session_state.setdefault("session", random.random()),
            "subject": SUBJECT.value,
            "hasWork": workspace().has_work,
        },
    )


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

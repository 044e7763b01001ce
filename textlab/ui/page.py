"""The frame around every page, and the sentence that follows the user through them."""

import random
from collections.abc import Callable, Iterator, Sized
from contextlib import contextmanager

import streamlit as st

from textlab.charts.blocks import notice
from textlab.charts.markup import tag
from textlab.errors import TextlabError
from textlab.i18n import ENGLISH, N_, _, language
from textlab.ui.corpus import Corpus
from textlab.ui.settings import Switch, Text, query_string
from textlab.ui.widgets import component, show

MAX_SENTENCE = 5_000
PRESENTER = Switch("present", N_("Presenter view"), False)

_ADDRESS = component("address")
_EXAMPLE = "The movie was wonderful, but the plot was boring and the popcorn terrible"
_EXAMPLES = {"demo-pt": "O filme foi maravilhoso, mas o enredo foi chato e a pipoca terrível"}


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
        },
    )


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


def sentence_setting(corpus_name: str = "", example: str = "") -> Text:
    """The sentence: an example until the user types."""
    return Text("text", N_("Your sentence"), _EXAMPLES.get(corpus_name) or example or _EXAMPLE)


def sentence_input(corpus: Corpus | None = None, example: str = "") -> str:
    """The box for the sentence. Of a pasted book, only the start is used."""
    setting = sentence_setting(corpus.name if corpus else "", example)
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

"""State that belongs to one browser tab, and lasts as long as Streamlit's session for it."""

import threading
from collections.abc import Callable
from functools import wraps
from typing import TypeVar, cast

import streamlit as st

T = TypeVar("T")


def per_session(create: Callable[[], T]) -> Callable[[], T]:
    """Make the value once for each session, which keeps it under the function's name.

    Reading `st.session_state` is slow, and a run would do it fifty times. As a run has a thread to
    itself, the thread remembers the value too.
    """
    name, this_run = create.__name__.lstrip("_"), threading.local()

    @wraps(create)
    def get() -> T:
        if not hasattr(this_run, "value"):
            if name not in st.session_state:
                st.session_state[name] = create()
            this_run.value = st.session_state[name]
        return cast(T, this_run.value)

    return get

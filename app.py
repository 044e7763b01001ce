"""The textlab app. Start it with `textlab`, or with `streamlit run app.py`."""

import streamlit as st

from textlab.server.layers import MIDDLEWARE
from textlab.ui.shell import run
from textlab.ui.warming import FIRST_PAGE, lifespan


def main() -> None:
    """One run of the app, for one visitor. Streamlit wants it defined in this file."""
    run()
    FIRST_PAGE.set()


app = st.App(main, lifespan=lifespan, middleware=MIDDLEWARE)

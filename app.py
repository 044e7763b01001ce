"""The textlab app. Start it with `textlab`, or with `streamlit run app.py`."""

import streamlit as st

from textlab.server.lifespan import Lifespan
from textlab.server.middleware import middleware
from textlab.ui.cached.warm_up import FIRST_PAGE, warm_up
from textlab.ui.shell import run
from textlab.ui.tasks import QUEUE
from textlab.ui.workspace import admit_upload, drop_expired


def main() -> None:
    """One run of the app, for one visitor. Streamlit wants it defined in this file."""
    run()
    FIRST_PAGE.set()


app = st.App(
    main, lifespan=Lifespan(warm_up, drop_expired, QUEUE.close), middleware=middleware(admit_upload)
)

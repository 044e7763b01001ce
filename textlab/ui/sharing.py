"""The link to the current view."""

from urllib.parse import urljoin

import streamlit as st

from textlab.ui.settings import query_string


def share_panel(url_path: str) -> None:
    """The link to this page with these settings."""
    st.code(urljoin(st.context.url or "", f"./{url_path}?{query_string()}"), language=None)

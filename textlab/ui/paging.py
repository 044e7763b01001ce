"""A long list, shown a page at a time."""

import streamlit as st

from textlab.charts.blocks import note
from textlab.i18n import N_, _
from textlab.ui.settings import Number
from textlab.ui.widgets import show


def page_slice(name: str, n_items: int, per_page: int) -> slice:
    """The items to show. If there are several pages, draws a box for the page's number.

    A list of another `name`, or with another number of pages, starts again from its first page.
    """
    n_pages = -(-n_items // per_page)
    if n_pages <= 1:
        return slice(0, n_items)
    number = Number(f"page-{name}-{n_pages}", N_("Page"), 1, 1, n_pages, private=True)
    with st.container(horizontal=True, vertical_alignment="center", width="content"):
        start = per_page * (number.field(label_visibility="collapsed", width=130) - 1)
        end = min(start + per_page, n_items)
        show(note(_("{first:,} to {last:,} of {n:,}", first=start + 1, last=end, n=n_items)))
    return slice(start, end)

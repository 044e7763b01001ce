"""Putting pictures on the page. None of these reads Markdown, so users' text stays text."""

from collections.abc import Callable
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from textlab.charts.markup import Content, join, tag
from textlab.runtime.locations import ASSETS


def web_asset(name: str) -> str:
    """A style sheet or script."""
    return (ASSETS / "web" / name).read_text(encoding="utf-8")


def component(name: str, html: str = "") -> Callable[..., Any]:
    """The element that assets/web/NAME.js draws, styled by the page's own style sheets."""
    return st.components.v2.component(
        f"textlab_{name}", html=html or None, js=web_asset(f"{name}.js"), isolate_styles=False
    )


_VIEW = component("view", '<div class="tl-view"></div>')


def show(*content: Content) -> None:
    """HTML from `textlab.charts`."""
    st.html(tag("div.tl-view", *content))


def show_drawing(key: str, *content: Content) -> None:
    """HTML with SVG in it, which `st.html` would strip."""
    _VIEW(key=key, data={"html": join(*content)})


def show_pickable(key: str, on_pick: Callable[[str], object], *content: Content) -> None:
    """HTML whose `data-pick` buttons call `on_pick` with their value, before the next run."""
    _VIEW(
        key=key,
        data={"html": join(*content)},
        on_pick_change=lambda: (pick := st.session_state[key].pick) is None or on_pick(pick),
    )


def toolbar() -> DeltaGenerator:
    """A row of controls that wraps on a phone."""
    return st.container(horizontal=True, vertical_alignment="bottom", gap="small")


def folded(key: str, label: str) -> DeltaGenerator | None:
    """An expander, or `None` while it is closed, so that nothing in it is computed."""
    expander = st.expander(label, key=f"folded-{key}", on_change="rerun")
    return expander if expander.open else None


def popover(key: str, label: str, **options: Any) -> DeltaGenerator | None:
    """A popover, or `None` while it is closed."""
    panel = st.popover(label, key=f"popover-{key}", on_change="rerun", **options)
    return panel if panel.open else None


def close_popover(key: str) -> None:
    """Close a popover, from a callback."""
    st.session_state[f"popover-{key}"] = False

"""The control under each main picture that saves it as a PNG, and its numbers as CSV."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import copy_context

import pandas as pd
import streamlit as st

from textlab.i18n import _
from textlab.ui.page import PRESENTER
from textlab.ui.widgets import component, popover

_SAVE_PICTURE = component("picture", '<button class="tl-save" type="button"></button>')


@contextmanager
def savable(name: str, numbers: Callable[[], pd.DataFrame]) -> Iterator[None]:
    """What the block draws can be saved as `name`.png, and `numbers()` as `name`.csv.

    `numbers` is called at the download, on a thread that has no workspace and no settings.
    """
    with st.container(key=f"savable-{name}"):
        yield
        if PRESENTER.value:
            return
        if panel := popover(f"save-{name}", _("Save"), type="tertiary"):
            with panel:
                _SAVE_PICTURE(key=f"png-{name}", data={"name": name, "label": _("Picture (PNG)")})
                st.download_button(
                    _("Numbers (CSV)"),
                    _as_csv(numbers),
                    f"{name}.csv",
                    "text/csv",
                    key=f"csv-{name}",
                    on_click="ignore",
                    width="stretch",
                )


def _as_csv(numbers: Callable[[], pd.DataFrame]) -> Callable[[], bytes]:
    from textlab.tables.writing import table_bytes

    def write() -> bytes:
        frame = numbers()
        has_row_names = not pd.api.types.is_integer_dtype(frame.index)
        if has_row_names:
            frame = frame.reset_index(names=frame.index.name or "", allow_duplicates=True)
        return table_bytes(frame.rename(columns=str), "csv")

    in_language = copy_context()
    return lambda: in_language.copy().run(write)

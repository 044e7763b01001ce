"""Each shortcut must give what Streamlit's own code gives."""

from copy import deepcopy

import pytest
from streamlit import config
from streamlit.cursor import RunningCursor
from streamlit.proto.Element_pb2 import Element
from streamlit.proto.NewSession_pb2 import CustomThemeConfig

from textlab.server import shortcuts


def test_the_theme_is_the_same(monkeypatch):
    options = config.get_options_for_section
    monkeypatch.setattr(
        config,
        "get_options_for_section",
        lambda name: options(name) | ({"textColor": "#123456"} if name == "theme.dark" else {}),
    )
    shortcuts._theme.cache_clear()
    ours, theirs = CustomThemeConfig(), CustomThemeConfig()
    for message, populate in ((ours, shortcuts.populate_theme), (theirs, shortcuts._read_theme)):
        populate(message)
        populate(message.dark, "theme.dark")
        populate(message.sidebar, "theme.sidebar")
    shortcuts._theme.cache_clear()
    assert ours == theirs and ours.dark.text_color == "#123456"


@pytest.mark.parametrize("locked", [False, True])
def test_a_copied_cursor_shares_nothing_mutable(locked):
    cursor = RunningCursor(0, (1, 2))
    cursor = cursor.lock_element() if locked else cursor
    cursor.transient_elements[0] = Element()
    ours, theirs = (vars(twin) for twin in (shortcuts.copy_cursor(cursor, {}), deepcopy(cursor)))
    spinners = ours.pop("_transient_elements")
    assert list(spinners) == list(theirs.pop("_transient_elements")) and ours == theirs
    assert spinners is not cursor.transient_elements
    assert all(isinstance(value, int | tuple | None) for value in ours.values())

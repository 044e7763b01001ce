"""A keystroke runs only part of a page, and that part never falls behind the controls."""

import pytest
from playwright.sync_api import expect
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

from benchmarks.chromium import settle

TYPE_AND_CLICK_AT_ONCE = """([box, button]) => {
  box.focus();
  document.execCommand("insertText", false, " zebra");
  box.blur();
  button.click();
}"""


@pytest.mark.parametrize("path", ["", "search", "sentiment", "neighbours"])
def test_typing_draws_no_control_but_the_box(open_page, path):
    page, drawn = open_page(f"{path}?corpus=demo"), set()

    def record(frame):
        delta = ForwardMsg.FromString(frame).delta
        drawn.update([delta.new_element.WhichOneof("type"), delta.add_block.WhichOneof("type")])

    page.on("websocket", lambda socket: socket.on("framereceived", record))
    page.reload()
    settle(page)
    assert {"button_group", "expandable"} <= drawn
    drawn.clear()
    for text in ("great music", "great zebra"):
        page.get_by_role("textbox").fill(text)
        page.wait_for_url(f"**={text.replace(' ', '+')}*")
    assert "text_input" in drawn and not {"button_group", "expandable"} & drawn


def test_a_click_that_is_sent_with_a_keystroke_counts(open_page):
    page = open_page("?corpus=demo&text=terrible")
    controls = page.get_by_label("Your sentence"), page.get_by_role("radio", name="Counts")
    page.evaluate(TYPE_AND_CLICK_AT_ONCE, [control.element_handle() for control in controls])
    expect(page.locator(".tl-bar .value")).to_have_text(["1", "[UNK]"])


def test_a_section_that_was_opened_with_no_sentence_fills_in(open_page):
    page = open_page("sentiment?corpus=demo&text=")
    page.get_by_text("Every feature").click()
    settle(page)
    page.get_by_label("Your sentence").fill("a wonderful film")
    expect(page.get_by_role("columnheader", name="value × weight")).to_be_visible()

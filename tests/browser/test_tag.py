import csv
import io

from playwright.sync_api import expect

from benchmarks.chromium import settle
from tests.models.feedback import TEXTS
from textlab import Tagger

CATEGORIES = ["delivery", "price", "staff **x** <b>"]


def open_tag(open_page, content):
    page = open_page("your-file")
    file = {"name": "feedback.csv", "mimeType": "text/csv", "buffer": content}
    page.locator("input[type=file]").first.set_input_files(file)
    expect(page.get_by_text(f"Texts: {len(TEXTS)}.")).to_be_visible()
    page.get_by_role("link", name="Tag", exact=True).click()
    return page


def press(page, key, labelled):
    """Gives the text that was on the card."""
    settle(page)
    text = page.locator(".tl-to-label").inner_text()
    page.keyboard.press(key)
    expect(page.locator(".tl-caption").first).to_contain_text(f"Labelled: {labelled}")
    return text


def download(page, label):
    settle(page)
    with page.expect_download() as started:
        page.get_by_role("button", name=label).click()
    return started.value.path().read_bytes()


def test_label_by_key_undo_reload_download_and_resume(open_page):
    page = open_tag(open_page, "\n".join(["comment", *TEXTS]).encode())
    page.get_by_label("Categories, one on each line").fill("\n".join(CATEGORIES))
    page.get_by_role("button", name="Use these categories").click()
    expect(page.locator(".tl-to-label")).to_be_visible()
    given = {press(page, "3", 1): CATEGORIES[2]}
    mistaken = press(page, "1", 2)
    press(page, "u", 1)
    assert press(page, "0", 2) == mistaken
    given[mistaken] = "(none)"

    page.reload()
    page.get_by_text("Several for a row").click()
    expect(page.locator(".tl-caption").first).to_contain_text("Which categories?")
    expect(page.locator(".tl-caption").first).to_contain_text("A random row")
    for key in "12":
        press(page, key, 2)
    given[press(page, "Enter", 3)] = "delivery; price"

    tagger = Tagger.load(io.BytesIO(download(page, "Save the tagger")))
    assert tagger.classes_.tolist() == ["(none)", *CATEGORIES]
    page.get_by_role("radio", name="CSV").click()
    content = download(page, "Download every row")
    rows = list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))
    assert {row["comment"]: row["tag_label"] for row in rows if row["tag_label"]} == given
    assert all(bool(row["tag_label"]) != bool(row["tag_guess"]) for row in rows)

    following, another_day = page.locator(".tl-to-label").inner_text(), open_tag(open_page, content)
    expect(another_day.locator(".tl-caption").first).to_contain_text("Labelled: 3")
    expect(another_day.locator(".tl-to-label")).to_have_text(following)

    page.locator(".tally button", has_text="price").click()
    row = page.locator(".tl-rows > div").last
    listed = row.locator(".tl-document").inner_text()
    row.get_by_role("button", name="Label it").click()
    expect(page.locator(".tl-to-label")).to_have_text(listed)

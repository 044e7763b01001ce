from playwright.sync_api import expect

from tests.browser.test_your_file import as_csv, upload


def test_a_merge_of_spellings_can_be_undone_and_outlasts_a_reload(open_page):
    things = {"Mb": "apple", "MB": "hammer", "*pet*": "rabbit"}
    places = ["here", "there", "at home", "by noon", "for sale", "in stock"]
    rows = [[f"{thing} {place}", label] for label, thing in things.items() for place in places]
    page = open_page("your-file")
    upload(page, "things.csv", as_csv([["text", "label"], *rows]))
    page.get_by_role("radio", name="Train").click()
    page.get_by_role("button", name="Train a model").click()
    classes = page.locator(".tl-table.prose tbody th")
    expect(classes).to_have_text(["*pet*", "Mb"], timeout=120_000)
    page.get_by_role("button", name="Keep apart").click()
    expect(classes).to_have_text(["*pet*", "MB", "Mb"], timeout=120_000)
    page.reload()
    expect(page.get_by_text("things-label-2.model.npz is now the model")).to_be_visible()

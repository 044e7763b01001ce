from playwright.sync_api import expect

from benchmarks.chromium import settle
from benchmarks.reading import pdf_of
from tests.tables.zips import zipped


def as_file(name, content):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": content}


def test_one_click_corrects_the_labels_the_text_and_the_header(open_page):
    page = open_page("your-file")
    content = (
        b"Store,Comment,Title\nQuay,the bike is fine now,Good\nMill,it took far too long,Slow\n"
    )
    page.locator("input[type=file]").first.set_input_files(as_file("a.csv", content))
    for name in ("Store: label", "Title: text"):
        button = page.get_by_role("button", name=name)
        button.click()
        expect(button).to_have_attribute("aria-pressed", "true")
        settle(page)
    page.get_by_role("button", name="header", exact=True).click()
    expect(page.get_by_text("Rows read: 3")).to_be_visible()


def test_documents_are_dropped_in_the_dialog(open_page):
    page = open_page()
    page.get_by_role("button", name="Edit texts").click()
    files = [
        as_file("a.md", b"# Tides"),
        as_file("b.pdf", pdf_of([["Sails"]])),
        as_file("c.pdf", b""),
    ]
    page.get_by_role("dialog").locator("input[type=file]").set_input_files(files)
    expect(page.get_by_text("Files that were skipped: 1")).to_be_visible(timeout=90_000)
    expect(page.get_by_text("Texts: 2.")).to_be_visible()


def test_a_zip_of_documents_on_your_file_leads_to_their_key_words(open_page):
    page = open_page("your-file")
    content = zipped({"sea.txt": "salt water\nhigh tide", "wind.pdf": pdf_of([["full sails"]])})
    page.locator("input[type=file]").first.set_input_files(as_file("notes.zip", content))
    expect(page.get_by_text("Key words of “sea”")).to_be_visible(timeout=90_000)

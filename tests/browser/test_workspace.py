"""What a visitor brings belongs to their browser, and outlasts reloads and links."""

import io
import random

import pandas as pd
import pytest
from PIL import Image
from playwright.sync_api import expect

from benchmarks.chromium import settle

LINES = "O gato dorme no sofá|casa\nO cão corre no parque|rua\nUm gato caça no jardim | casa"
FILE = {
    "name": "comments.csv",
    "mimeType": "text/csv",
    "buffer": b"comment\nThe zebra was lovely\nThe zebra was awful\nA fine day at the zoo\n",
}


def paste(page, lines):
    page.get_by_role("button", name="Edit texts").click()
    page.get_by_role("textbox", name="Texts", exact=True).fill(lines)
    page.get_by_role("button", name="Use these texts").click()
    expect(page.get_by_role("dialog")).to_have_count(0)
    settle(page)


def corpora(page):
    page.get_by_role("combobox", name="Corpus").click()
    expect(page.get_by_role("option").first).to_be_visible()
    names = page.get_by_role("option").all_inner_texts()
    page.keyboard.press("Escape")
    return names


def test_work_survives_a_reload_and_a_link_and_stays_in_its_browser(open_page, home):
    pytest.importorskip("gensim")
    page = open_page("your-file")
    page.locator("input[type=file]").first.set_input_files(FILE)
    expect(page.get_by_text("Texts: 3. With a label: 0.")).to_be_visible()
    dice, words = random.Random(0), [f"word{n}" for n in range(60)]
    paste(page, "\n".join(" ".join(dice.choices(words, k=20)) for _ in range(300)))
    page.goto(home + "doc2vec?model=dbow")
    page.get_by_role("button", name="Train on this corpus").click()
    page.get_by_role("button", name="Train", exact=True).click()
    expect(page.get_by_role("button", name="Use the shipped model")).to_be_visible()
    page.reload()
    expect(page.get_by_text("trained here").first).to_be_visible(timeout=120_000)

    page.goto(home + "tokens?corpus=lesson-a&text=Erase")
    settle(page)
    assert corpora(page)[:2] == ["Pasted texts", "comments.csv"]
    page.goto(home + "your-file")
    expect(page.get_by_text("The zebra was lovely").first).to_be_visible()
    assert "zebra" not in page.url and "textlab_workspace" not in page.evaluate("document.cookie")

    stranger = open_page("doc2vec?model=dbow&corpus=demo")
    assert corpora(stranger)[0] == "Demo reviews"
    expect(stranger.get_by_text("trained here")).to_have_count(0)

    page.get_by_role("button", name="Forget my work").click()
    page.get_by_role("button", name="Forget everything").click()
    expect(page.get_by_text("zebra")).to_have_count(0)
    settle(page)
    page.reload()
    settle(page)
    assert corpora(page)[0] == "Demo reviews"
    expect(page.get_by_text("are gone")).to_have_count(0)


def test_a_link_hands_out_pasted_texts_on_request_and_their_loss_is_said(open_page, home):
    page = open_page()
    paste(page, LINES)
    expect(page.get_by_text("Texts: 3. With a label: 3.")).to_be_visible()
    page.get_by_role("textbox", name="Your sentence").fill("gato preto")
    expect(page.locator(".tl-bar", has_text="preto")).to_be_visible()
    page.get_by_role("button", name="Share").click()
    expect(page.get_by_text("The link lacks your pasted texts")).to_be_visible()
    assert "gato" not in page.url
    page.get_by_text("Put the pasted texts in the link").click()
    expect(page.get_by_text("The link carries your 3 texts")).to_be_visible()
    expect(link := page.get_by_role("dialog").locator("code")).to_contain_text("pasted=")

    student = open_page(link.inner_text().removeprefix(home))
    expect(student.get_by_text("Pasted texts, N = 3")).to_be_visible()
    expect(student.locator(".tl-bar", has_text="preto")).to_be_visible()

    student.context.clear_cookies(name="textlab_workspace")
    student.goto(home)
    expect(student.get_by_text("Your files, texts and models are gone")).to_be_visible()


@pytest.mark.parametrize(("scheme", "background"), [("light", 253), ("dark", 17)])
def test_a_picture_is_saved_with_its_numbers(open_page, scheme, background):
    page = open_page("?corpus=demo&text=wonderful+movie", color_scheme=scheme)
    page.get_by_role("button", name="Save").first.press("Enter")
    expect(first := page.get_by_role("button", name="Picture (PNG)")).to_be_visible()
    page.get_by_role("button", name="Save").first.press("Tab")
    expect(first).to_be_focused()
    saved = {}
    for name in ("Picture (PNG)", "Numbers (CSV)"):
        with page.expect_download() as download:
            page.get_by_role("button", name=name).click()
        saved[name] = io.BytesIO(download.value.path().read_bytes())
    picture = Image.open(saved["Picture (PNG)"]).convert("RGB")
    assert picture.width >= 1800 and picture.getpixel((0, 0))[0] == background
    assert (0x14, 0x99, 0x8B) in {colour for _n, colour in picture.getcolors(10**6)}
    assert pd.read_csv(saved["Numbers (CSV)"])["token"].tolist() == ["wonderful", "movie"]

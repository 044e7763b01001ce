import re

from playwright.sync_api import expect

from benchmarks.chromium import settle
from textlab.ui.shell import PAGES

HOSTILE = "a$b$c **x** :red[y] <b>z</b> ->"


def go(page, title):
    page.get_by_role("link", name=title).click()
    expect(page.locator("h1")).to_have_text(title)
    settle(page)


def test_bars_follow_typing_and_no_character_is_lost(open_page):
    page, sentence = open_page(), "the plot was boring and 1 2 10 wonderful"
    box = page.get_by_label("Your sentence")
    box.fill("")
    for delay, words in ((20, sentence[:12]), (95, sentence[12:])):
        box.press_sequentially(words, delay=delay)
    expect(page.locator(".tl-bar .word")).to_have_text(sentence.split())
    expect(box).to_have_value(sentence)


def test_a_view_survives_other_pages_and_reloading(open_page):
    page = open_page("?corpus=demo")
    page.get_by_label("Your sentence").fill("a terrible zebra")
    page.get_by_role("radio", name="Counts").click()
    page.locator(".tl-bar", has_text="zebra").press("Enter")
    expect(page.get_by_text("The weight of “zebra”")).to_be_visible()
    expect(page.locator(".tl-bar", has_text="zebra")).to_be_focused()
    go(page, "Vectors")
    go(page, "Word weights")
    expect(page).to_have_url(re.compile("word=zebra"))
    for shown in (page, open_page("?" + page.url.partition("?")[2])):
        expect(shown.locator(".tl-bar .value")).to_have_text(["1", "1", "[UNK]"])
        expect(shown.get_by_text("The weight of “zebra”")).to_be_visible()


def test_pasted_lines_become_the_corpus_and_stay_literal(open_page):
    page = open_page("?text=red+cat")
    page.get_by_role("button", name="Edit texts").click()
    page.get_by_label("Texts", exact=True).fill(f"red cat {HOSTILE} | {HOSTILE}\nred dog | b")
    page.get_by_role("button", name="Use these texts").click()
    expect(page.locator(".tl-bar .value")).to_have_text(["0", "0.347"])
    expect(page.locator(".tl-rows .tl-chip")).to_have_text(HOSTILE)
    go(page, "Doc2Vec")
    expect(page.locator(".tl-legend span").first).to_contain_text(HOSTILE[:28])
    go(page, "Tokens")
    page.get_by_label("Your sentence").fill(HOSTILE)
    expect(page.locator(".tl-steps .text").first).to_have_text(HOSTILE)
    page.get_by_role("switch", name="Punctuation to spaces").click()
    expect(page.locator(".tl-ids")).to_contain_text("a$b$c")


def test_an_arrow_can_be_dragged(open_page):
    page = open_page("vectors?bx=0&by=3")
    plane = page.locator(".tl-plane").bounding_box()
    page.locator("[data-drag=a]").hover()
    page.mouse.down()
    page.mouse.move(plane["x"] + plane["width"] * 3 / 14, plane["y"] + plane["height"] / 2, steps=4)
    page.mouse.up()
    settle(page)
    expect(page.get_by_label("a: x")).to_have_value("-4")
    expect(page.locator(".tl-tiles b")).to_have_text(["0", "90.0°"])


def test_the_keyboard_steps_through_the_merges(open_page):
    page = open_page("tokens?show=merges&merges=0")
    page.get_by_role("button", name="Next merge").focus()
    for n in (1, 2, 3):
        page.keyboard.press("Enter")
        expect(page.get_by_text(f"encoding after {n} merges")).to_be_visible()


def test_a_heatmap_cell_opens_its_pair(open_page):
    page = open_page("similarity?corpus=demo")
    page.locator(".tl-heatmap i").nth(8).click()
    expect(page.locator(".tl-rows b")).to_have_text(["2", "4"])
    settle(page)
    expect(page.get_by_label("Row", exact=True)).to_have_value("2")
    expect(page.get_by_label("Column", exact=True)).to_have_value("4")


def test_k_is_tested_and_its_mistakes_can_be_read(open_page):
    page = open_page("neighbours?corpus=rotten-tomatoes&curves=tfidf&k=5")
    page.get_by_role("button", name="Test this k").click()
    page.locator(".tl-confusion button").first.click()
    expect(page.get_by_text("True negative, predicted negative")).to_be_visible()
    page.get_by_text("More neighbours, and download").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download all 5").click()
    lines = download.value.path().read_text(encoding="utf-8-sig").splitlines()
    assert lines[0] == "rank,row,similarity,label,text" and len(lines) == 6


def test_the_browser_chooses_the_language_and_the_user_can_switch(open_page):
    page = open_page(locale="pt-BR")
    expect(page.locator("h1")).to_have_text("Pesos das palavras")
    expect(page.locator(".tl-bar .value").nth(3)).to_have_text("0,213")
    page.get_by_role("radio", name="English").click()
    expect(page.locator("h1")).to_have_text("Word weights")
    page.get_by_role("radio", name="Português").click()
    expect(page.locator("h1")).to_have_text("Pesos das palavras")


def test_presenter_view_is_part_of_the_link(open_page):
    page = open_page("?present=1")
    expect(page.get_by_test_id("stSidebar")).to_be_hidden()
    page.get_by_text("Presenter view").click()
    expect(page.get_by_test_id("stSidebar")).to_be_visible()


def test_every_page_fits_a_phone(open_page):
    page = open_page("?corpus=demo", width=390, color_scheme="dark")
    for name in list(PAGES)[1:]:
        # The link is in the closed sidebar. Following it is quicker than loading the app again.
        page.locator(f"a[href$='/{name.replace('_', '-')}']").first.dispatch_event("click")
        expect(page.locator("h1")).to_have_text(PAGES[name].title)
        settle(page)
        assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth") <= 390, name
        assert not page.get_by_test_id("stException").count(), name


def test_the_keyboard_renames_a_topic_and_keeps_its_place(open_page):
    page = open_page("topics?corpus=demo")
    rename = page.get_by_role("button", name="Rename topic 1")
    rename.press("Enter")
    expect(page.get_by_label("Name", exact=True)).to_be_visible()
    page.keyboard.press("Tab")
    page.keyboard.press("Control+A")
    page.keyboard.type("Mine\n")
    expect(page.locator(".tl-topic > b").first).to_have_text("Mine")
    expect(rename).to_be_focused()

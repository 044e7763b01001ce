from playwright.sync_api import expect

from benchmarks.chromium import settle


def test_typing_opening_a_score_and_marking_results(open_page):
    page = open_page("search?corpus=demo")
    page.get_by_label("Your query").fill("")
    page.keyboard.type("the jokes")
    expect(page.locator(".tl-query")).to_have_text("Results for “the jokes”")
    first = page.locator(".tl-sides > div").last.locator(".tl-hit").first
    expect(first.locator("mark").last).to_have_text("jokes")

    first.locator(".score").click()
    score = first.locator(".score").inner_text().strip()
    expect(first.locator(".tl-arithmetic tr").last).to_contain_text(score)
    first.get_by_label("Relevant").click()
    expect(page.locator(".tl-sides h3").last).to_contain_text("nDCG@5 1")
    page.get_by_role("button", name="More results").click()
    expect(page.locator(".tl-hit")).to_have_count(20)

    settle(page)
    page.reload()
    expect(page.locator(".judge[aria-pressed=true]")).to_have_count(2)

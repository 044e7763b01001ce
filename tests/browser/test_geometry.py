from playwright.sync_api import expect

from benchmarks.chromium import settle


def test_the_plot_sets_k_and_follows_the_slider(open_page):
    page = open_page("neighbours?corpus=rotten-tomatoes&curves=tfidf")
    page.locator(".tl-curves rect[data-pick='12']").click()
    expect(page.get_by_text("At k = 12:")).to_be_visible()
    expect(page.locator(".tl-ballots i")).to_have_count(12)
    settle(page)
    page.get_by_role("slider").press("ArrowRight")
    expect(page.locator(".tl-curves .key")).to_contain_text("k = 13, with")
    best = page.locator(".tl-curves .key button")
    k = best.get_attribute("data-pick")
    best.click()
    expect(page.get_by_text(f"At k = {k}:")).to_be_visible()

    page.get_by_role("button", name="Test this k").click()
    page.locator(".tl-confusion button").first.click()
    expect(page.get_by_text("True negative, predicted negative")).to_be_visible()
    page.get_by_role("button", name="Next").click()
    expect(page.locator(".tl-pager")).to_contain_text("51 to 100")

from playwright.sync_api import expect

from benchmarks.chromium import settle


def pick(page, menu, option):
    page.get_by_role("combobox", name=menu, exact=True).click()
    page.get_by_role("option", name=option, exact=True).click()
    settle(page)


def test_a_lecturer_changes_the_formula_and_the_counts_and_reloads(open_page):
    page = open_page("matrix?input=counts&table=plays")
    battle = page.locator(".tl-counts tr", has_text="battle").locator("button")
    expect(battle).to_have_text(["0.074", "0", "0.222", "0.282"])
    pick(page, "tf", "Logarithm")
    expect(page.locator(".tl-formula .code")).to_have_text("SMART ltn")
    battle.nth(2).click()
    expect(page.get_by_text("The weight of “battle” in Julius Caesar")).to_be_in_viewport()

    page.get_by_label("Counts to edit or paste").fill("A B df\nbattle 10 100 10\nN = 1000")
    page.keyboard.press("Control+Enter")
    expect(battle).to_have_text(["4", "6"])
    settle(page)
    page.reload()
    expect(battle).to_have_text(["4", "6"])
    pick(page, "Start from", "Counts")
    expect(battle).to_have_text(["10", "100"])


def test_the_marked_indptr_values_are_in_sight(open_page):
    page = open_page("matrix?corpus=demo&weighting=binary&show=csr&present=1")
    marks = page.locator(".tl-indptr mark")
    expect(marks).to_have_count(2)
    expect(marks.last).to_be_in_viewport(ratio=1)

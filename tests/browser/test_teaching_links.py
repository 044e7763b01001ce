"""Every link of the lesson plans shows its step's subject without scrolling, in either view."""

import re

import pytest

from benchmarks.chromium import settle
from textlab.runtime.locations import APP_FOLDER

PLANS = (APP_FOLDER / "docs" / "teaching.md").read_text(encoding="utf-8")
LINKS = re.findall(r"\[([^\]]+)\]\(http://localhost:8501/(\S*?)\)", PLANS)
SUBJECTS = {
    "The goal": "Weight of each word|Results for",
    "Standardize and tokenize": "Cleaning, step by step",
    "Vocabulary": "Every unknown word gets id 1",
    "How large a vocabulary?": r"^5\.8%$",
    "Bag of words": "The whole matrix takes",
    "as CSR": "indptr",
    "Two word orders": "The same row",
    "Why sparse": r"Sparse \(CSR\)",
    "the forests": "Random forest",
    "TF-IDF": "df, with the word",
    "scikit-learn's formula": "Two formulas called TF-IDF",
    "Rare is not positive": "The weight of “popcorn”",
    "The comparison": "Random forest",
    "the IMDB test set": "IMDB with its test set is not downloaded",
    "two newsgroups": "20 Newsgroups is not downloaded",
    "Clean and split": "Digits to spaces",
    "Word2Vec, then Doc2Vec": "What predicts what",
    "the map": "Direction that separates the labels",
    "the nearest words": "^bad$",
    "Analogies": "The words nearest to that sum",
    "Matrices": "Cells in the same place are added",
    "the special matrices": "Symmetric",
    "Cosine": "0.9939",
    "Two texts as arrows": "How often each word occurs",
    "All similarities at once": "Each row is a validation text",
    "One product gives every cosine": "All cosines",
    "The vote": "of 3 votes",
    "k = 2": "A tie",
    "Choose k": "Validation accuracy",
    "Far out": "At the last k",
    "better representations": r"N-grams \+ PV-DBOW, best k",
    "Test once": "Test this k",
    "Sentiment": "word model",
    "Your formula": "SMART",
    "Three novels": "0.69",
    "four plays": "Weights: Jurafsky and Martin",
    "Stems": "What stemming merges",
    "The inverted index": "Postings of the query's terms",
    "Counts are not enough": "Not in this text",
    "BM25": "tf in BM25",
    "Pieces of words": "Next merge",
    "No word is unknown now": "One sentence, as words and as pieces",
    "Doctor and physician": "A physician purchased",
    "Words against meaning": "In no text: soundtrack",
    "Which is better?": r"BM25 \+ meaning",
    "The arithmetic": r"How good are the results\?",
}
IS_IN_SIGHT = """(pattern) => {
  const wanted = new RegExp(pattern);
  return [...document.querySelectorAll("[data-testid=stMain] :not(style)")].some((element) => {
    const own = [...element.childNodes].some((node) => node.nodeType === Node.TEXT_NODE);
    if (!own || !wanted.test(element.textContent) || !element.checkVisibility()) return false;
    const { top, bottom, height } = element.getBoundingClientRect();
    return height > 0 && top >= 0 && bottom <= innerHeight;
  });
}"""


def test_each_link_has_a_subject():
    assert {name for name, _path in LINKS} == set(SUBJECTS)


@pytest.mark.parametrize("view", ["", "present=1"])
def test_each_link_shows_its_subject_on_the_first_screen(open_page, home, view):
    page, hidden = open_page(), []
    # The forests go last, since they keep the workers busy until the visitor's work is forgotten.
    for name, path in sorted(LINKS, key=lambda link: link[1].startswith("compare")):
        if "curves=" in path:  # Five curves take minutes on IMDB, and lie in the same place.
            path = path.replace("imdb-train", "rotten-tomatoes")
        page.goto(f"{home}{path}{'&' if '?' in path else '?'}{view}")
        if path.startswith("compare"):
            page.wait_for_function(IS_IN_SIGHT, arg=SUBJECTS[name])
            continue
        settle(page)
        if not page.evaluate(IS_IN_SIGHT, SUBJECTS[name]):
            hidden.append(name)
    page.goto(home)
    page.get_by_role("button", name="Forget my work").click()
    page.get_by_role("button", name="Forget everything").click()
    settle(page)
    assert not hidden

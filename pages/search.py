"""Search: two scorings of one query side by side, then the index, the curve and the measures."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from textlab.charts import inverted_index, relevance, saturation
from textlab.charts import search as pictures
from textlab.charts.blocks import note
from textlab.charts.search import Hit, Side
from textlab.i18n import N_, _
from textlab.similarity.concordance import plain
from textlab.similarity.relevance import judge
from textlab.teaching import search as teaching
from textlab.teaching.exercise import Exercise
from textlab.teaching.search import SearchSettings
from textlab.text.tokenizing import tokenize
from textlab.ui.cached import search, sentences
from textlab.ui.corpus import Corpus
from textlab.ui.corpus_input import current_corpus
from textlab.ui.exercises import STUDY, show_code, try_this
from textlab.ui.export import savable
from textlab.ui.page import Folds, input_place, live_above, page, section, wait_with
from textlab.ui.settings import Choice, Number, Setting, Switch, Text, translated
from textlab.ui.widgets import popover, show, show_drawing, show_pickable, toolbar

MAX_QUERY = 1_000
SCORINGS = {"tfidf": "TF-IDF", "bm25": "BM25", "sentences": N_("Meaning"), "hybrid": N_("Both")}
SMART_PAIRS = ("lnc.ltc", "ltc.ltc", "ltn.nnn", "ntn.nnn", "nnn.nnn", "bnn.bnn")
SECTIONS = {"postings": N_("The inverted index"), "curve": N_("How k1 and b bend BM25")}

SMART = Choice(
    "smart", N_("TF-IDF of the texts, and of the query"), "lnc.ltc", {p: p for p in SMART_PAIRS}
)
STEMS = Switch("stems", N_("Cut words to their stems"), True)
NO_STOP_WORDS = Switch("nostop", N_("Remove stop words"), False)
K1 = Number("k1", "k1", SearchSettings.k1, 0.0, 100.0)
B = Number("b", "b", SearchSettings.b, 0.0, 1.0)
SHOWN = Number("results", "", 5, 1, 160)
OPENED = Setting("open", "", "")


def body() -> None:
    with toolbar():
        box = input_place()
        settings_popover(current_corpus())
    live_above(SECTIONS | STUDY, compare, box, scoring_buttons())


def compare(opened: Folds, box: DeltaGenerator, chosen: list[str]) -> None:
    corpus = current_corpus()
    typed = Text("q", N_("Your query"), search.example_query(corpus))
    with box:
        query = typed.line(label_visibility="collapsed", placeholder=_("Type a query"))[:MAX_QUERY]
    settings = search_settings(corpus)
    meaning = search.by_meaning(corpus) if {"sentences", "hybrid"} & {*chosen} else None
    if meaning is not None and len(meaning) < len(corpus):
        settings = replace(settings, sample=len(meaning))
    if not query.strip():
        raise wait_with(_("Type a query in the box above."))

    sides, k = [], SHOWN.value
    for choice in chosen:
        name = SMART.value if choice == "tfidf" else choice
        scoring = search.scoring_of(corpus, settings, name, meaning)
        ranking = None if scoring is None else search.ranking(corpus, settings, scoring, query, k)
        titles = translated(SCORINGS) | {"tfidf": f"TF-IDF {name}", "hybrid": _("BM25 + meaning")}
        sides.append(Side(name, titles[choice], ranking))
    marks = corpus.made.setdefault("relevant", {})
    topic = " ".join(query.casefold().split())
    relevant, source = marks.get(topic, frozenset()), caption(corpus, settings)

    def on_pick(pick: str) -> None:
        kind, *values = pick.split()
        if kind == pictures.OPEN:
            OPENED.set("" if OPENED.value == values[0] else values[0])
        elif kind == pictures.RELEVANT:
            if toggled := marks.pop(topic, frozenset()) ^ {int(values[0])}:
                marks[topic] = toggled
        else:
            SHOWN.set(min(2 * k, SHOWN.high))

    with savable("search", lambda: listed(sides)):
        drawn = pictures.results(query, source, sides, OPENED.value, relevant, k, k < SHOWN.high)
        show_pickable("results", on_pick, drawn)
    if settings.sample:
        show(note(sentences.sample_note(corpus)))

    if part := section("relevance", _("How good are the results?")):
        with part:
            measures(sides, relevant, k, source)
    if part := opened.get("postings"):
        with part:
            postings(corpus, settings, query, source)
    if part := opened.get("curve"):
        with part:
            curve(settings, best_by_bm25(corpus, settings, query, sides))

    def exercises() -> Iterator[Exercise]:
        hits = best_by_bm25(corpus, settings, query, sides)
        best = hits[0].explanation if hits else None
        return teaching.exercises(best, settings.sample or len(corpus), settings)

    scorings = [side.scoring for side in sides]
    try_this(exercises, opened)
    show_code(lambda: teaching.code(corpus.source, settings, scorings, query, k), opened)


def settings_popover(corpus: Corpus) -> None:
    if panel := popover("search", _("Settings")):
        with panel:
            STEMS.toggle(disabled=not corpus.language)
            NO_STOP_WORDS.toggle(disabled=not corpus.language)
            SMART.buttons()


def search_settings(corpus: Corpus) -> SearchSettings:
    """Stems and stop words follow the corpus's language, and are off for any other."""
    stem, stop_words = (corpus.language if on.value else None for on in (STEMS, NO_STOP_WORDS))
    return SearchSettings(stem, stop_words, k1=K1.value, b=B.value)


def scoring_buttons() -> list[str]:
    choices = (
        Choice("by", N_("First scoring"), "tfidf", translated(SCORINGS)),
        Choice("against", N_("Second scoring"), "bm25", translated(SCORINGS)),
    )
    for choice, column in zip(choices, st.columns(2), strict=True):
        with column:
            choice.buttons(label_visibility="collapsed")
    return [choice.value for choice in choices]


def caption(corpus: Corpus, settings: SearchSettings) -> str:
    changes = {
        _("a sample of {n:,}", n=settings.sample): settings.sample,
        _("stems"): settings.stem,
        _("no stop words"): settings.stop_words,
    }
    return " · ".join([corpus.caption, *(name for name, applies in changes.items() if applies)])


def listed(sides: Sequence[Side]) -> pd.DataFrame:
    rows = [
        (side.title, rank, hit.score, hit.name, plain(hit.context))
        for side in sides
        for rank, hit in enumerate(side.ranking.hits if side.ranking else [], start=1)
    ]
    return pd.DataFrame(rows, columns=["scoring", "rank", "score", "name", "text"])


def measures(sides: Sequence[Side], relevant: frozenset[int], k: int, source: str) -> None:
    if not relevant:
        show(note(_("Mark results with ✓ to see precision, recall and nDCG worked out.")))
        return
    judged = {s.title: judge(s.ranking.rows, relevant, k) for s in sides if s.ranking}
    rows = {title: (j.precision, j.recall, j.ndcg) for title, j in judged.items()}
    with savable("relevance", lambda: pd.DataFrame(rows, ["precision", "recall", "nDCG"])):
        show(relevance.measures(judged, source))


def postings(corpus: Corpus, settings: SearchSettings, query: str, source: str) -> None:
    index, numbers = search.index_of(corpus, settings), search.numbers_of(corpus, settings)
    found = {term: index.postings(term) for term in dict.fromkeys(tokenize(query, index.steps))}
    if not found:
        show(note(_("Cleaning leaves no words of this. Type some letters or digits.")))
        return

    def entries() -> pd.DataFrame:
        rows = [
            (term, number, count)
            for term, (rows, counts) in found.items()
            for number, count in zip(numbers[rows], counts, strict=True)
        ]
        return pd.DataFrame(rows, columns=["term", "text", "count"])

    with savable("postings", entries):
        show(inverted_index.postings(found, numbers, source))


def curve(settings: SearchSettings, hits: Sequence[Hit]) -> None:
    left, right = st.columns(2, gap="large")
    with left:
        K1.slider([0.0, 0.25, 0.5, 0.75, 1.0, 1.2, 1.5, 2.0, 3.0, 5.0, 10.0])
    with right:
        B.slider([0.0, 0.25, 0.5, 0.75, 1.0])

    def points() -> pd.DataFrame:
        counts, tfs = saturation.curves(settings.k1, settings.b, saturation.MAX_COUNT)
        return pd.DataFrame({"count": counts} | tfs)

    with savable("bm25", points):
        show_drawing("curve", saturation.bending(settings.k1, settings.b, hits))


def best_by_bm25(
    corpus: Corpus, settings: SearchSettings, query: str, sides: Sequence[Side]
) -> list[Hit]:
    for side in sides:
        if side.scoring == "bm25" and side.ranking:
            return side.ranking.hits[:5]
    return search.ranking(corpus, settings, search.by_words(corpus, settings), query, 5).hits


page(_("Search"), _("Weights rank texts for a query. Compare two ways of scoring them."), body)

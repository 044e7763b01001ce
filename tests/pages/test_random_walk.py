"""Random changes to every control of every page. TEXTLAB_WALK_STEPS makes the walk longer."""

import os
import random
import re
from collections import Counter
from functools import partial

import pandas as pd
import pytest

from tests.pages.pictures import buttons, pick
from textlab.ui import export
from textlab.ui.corpus import Corpus
from textlab.ui.shell import PAGES
from textlab.ui.your_file.upload import Upload

HOSTILE = "a$b$c **x** :red[y] <b>z</b> ->"
TEXTS = [
    "",
    " ",
    "?!",
    "good",
    "not bad, not good",
    "这部电影很好看",
    HOSTILE,
    "a\nb\n\nc",
    "the " * 60,
    "NÃO GOSTEI 😡",
    "x,1,0\ny,2,3",
]
SHORT = 4
STEPS = int(os.environ.get("TEXTLAB_WALK_STEPS", SHORT))
KINDS = {
    "button",
    "toggle",
    "text_input",
    "text_area",
    "number_input",
    "select_slider",
    "selectbox",
    "button_group",
}
PANELS = ("folded-", "popover-")
LEFT_ALONE = re.compile(
    "use-|download-|preset-|corpus-|present-|forget"
    "|Preset|Use the sample|Remove the|Explor|Exemplo:|Usar o arquivo|Remover o"
)
"""By key or label: what downloads, leaves the corpus, or hides most of the other controls."""
SLOW = re.compile("rows-|learners-|Train$|Treinar$")
"""What only a longer walk has the time for."""


def own(texts, labels):
    return Corpus(pd.DataFrame({"text": texts, "label": labels}), title=HOSTILE)


CORPORA = {
    "one document": lambda: own(["the movie was good"], ["good"]),
    "one class": lambda: own([f"the film {i} was good" for i in range(250)], "good"),
    "all rows empty": lambda: own([""] * 250, ["a", "b"] * 125),
    "no labels": lambda: own([f"the plot {i} was bad" for i in range(250)], ""),
    "titles": lambda: Corpus(
        pd.DataFrame({"text": TEXTS, "label": "", "title": TEXTS[::-1]}), title=HOSTILE
    ),
    "hostile labels": lambda: own(
        [f"film {i % 7} {i}" for i in range(250)], [HOSTILE, "", "b", "b", "a"] * 49 + [*"vwxyz"]
    ),
}


def change(control, chance):
    """Do something that a user could do to this control."""
    if control.type == "button":
        control.click()
    elif control.type == "toggle":
        control.set_value(not control.value)
    elif control.type in ("text_input", "text_area"):
        control.set_value(chance.choice(TEXTS))
    elif control.type == "number_input":
        value = chance.choice([control.min, control.max, min(control.max, 2)])
        control.set_value(type(control.value)(value))
    elif control.type == "select_slider":
        control.set_value(type(control.value)(chance.choice(control.options).split()[-1]))
    else:
        value = chance.choice([*getattr(control.format_func, "__self__", control.options)])
        control.set_value([value] if isinstance(control.value, list) else value)


def open_every_panel(visitor):
    """Sections and popovers, and then those inside them."""
    while closed := {
        key
        for key in visitor.app.session_state.keys()  # noqa: SIM118
        if key.startswith(PANELS) and key not in visitor.opened
    }:
        visitor.opened = {*visitor.opened, *closed}
        visitor.run()


def moves(visitor, chance):
    """What can be done now, by name: to a control anywhere in the app, or to a picture."""

    def use(control):
        change(control, chance)
        visitor.run()

    avoided = [LEFT_ALONE] if STEPS > SHORT else [LEFT_ALONE, SLOW]
    found = {
        (part.label, (part.key or "").rpartition("-")[0]): partial(use, part)
        for part in visitor.app._tree
        if part.type in KINDS
        and not part.disabled
        and not any(rule.match(name) for rule in avoided for name in (part.key or "", part.label))
    }
    pickable = buttons(visitor)
    chance.shuffle(pickable)
    for picture, value in pickable:
        action = re.match(r'(\["\w+|[a-z]+ (?=\d))?', value)[
            0
        ]  # As in `topic 3` or `["label", 3]`.
        found[picture, action] = partial(pick, visitor, value, picture)
    return found


def walk(visitor, pages, seed, saves):
    """Each step makes a move that has been made least, so a long walk comes to all of them."""
    chance, made = random.Random(f"{seed} {STEPS}"), Counter()
    for page in pages:
        visitor.go(page)
        for _step in range(STEPS):
            open_every_panel(visitor)
            if saves:
                assert chance.choice(saves)()
            saves.clear()
            possible = moves(visitor, chance)
            name = min(possible, key=lambda name: (made[name], chance.random()))
            made[name] += 1
            possible[name]()
            assert "<b>z</b>" not in visitor.html
            assert "tl-header" in visitor.html


@pytest.fixture
def saves(monkeypatch):
    """What the Save buttons would write, which Streamlit's test client never asks for."""
    writers, as_csv = [], export._as_csv

    def remember(numbers):
        writers.append(as_csv(numbers))
        return writers[-1]

    monkeypatch.setattr(export, "_as_csv", remember)
    return writers


@pytest.mark.parametrize("corpus", ["demo", "demo-pt", "lesson-a", "rotten-tomatoes", *CORPORA])
def test_no_control_raises(visit, saves, corpus):
    chosen = {"own": CORPORA[corpus]()} if corpus in CORPORA else {"corpus": corpus}
    walk(visit(rows="tfidf", **chosen), PAGES, corpus, saves)


def test_no_control_raises_in_the_presenter_view(visit, saves):
    walk(visit(corpus="demo-pt", lang="pt_BR", present="1"), PAGES, "presenter", saves)


def test_no_control_raises_on_a_file_with_the_sentence_model(visit, saves, sentence_model):
    opinions = ["great service", "late and broken", "where is my order?", HOSTILE, "não gostei"]
    rows = [
        (f"{opinions[i % 5]}, item {i % 17}", i % 5 + 1, TEXTS[i % 7], f"2024-{i % 12 + 1:02}-09")
        for i in range(90)
    ]
    content = pd.DataFrame(rows, columns=["comment", "stars", HOSTILE, "date"]).to_csv(index=False)
    visitor = visit(rows="tfidf")
    visitor.workspace.replace_upload(Upload("a.csv", content.encode()))
    walk(visitor, ["your_file", *reversed(PAGES)], "file", saves)

"""Random changes to every control of every page. TEXTLAB_WALK_STEPS makes the walk longer."""

import os
import random
import re

import pandas as pd
import pytest

from tests.pages.pictures import buttons, pick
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
STEPS = int(os.environ.get("TEXTLAB_WALK_STEPS", "4"))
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
    "Use 25,000|Download|Comparison|Representations|Classifiers|Train$"
    "|Remove the file|Explore on the|Preset"
)
"""What takes long, downloads, or leaves the corpus."""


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


def step(visitor, chance):
    """Change a control, or press a button in a picture, with every section and popover open."""
    panels = [key for key in visitor.app.session_state.keys() if key.startswith(PANELS)]  # noqa: SIM118
    if not set(panels) <= set(visitor.opened):
        visitor.opened = {*visitor.opened, *panels}
        visitor.run()
    controls = [
        part
        for part in visitor.app.main
        if hasattr(part, "set_value")
        and part.type in KINDS
        and not LEFT_ALONE.match(part.label)
        and not part.disabled
    ]
    if (pickable := buttons(visitor)) and chance.random() < 0.3:
        picture, value = chance.choice(pickable)
        pick(visitor, value, picture)
    elif controls:
        change(chance.choice(controls), chance)
        visitor.run()


def walk(visitor, pages, seed):
    chance = random.Random(f"{seed} {STEPS}")
    for page in pages:
        visitor.go(page)
        for _step in range(STEPS):
            step(visitor, chance)
            assert "<b>z</b>" not in visitor.html
            assert "tl-header" in visitor.html


@pytest.mark.parametrize("corpus", ["demo", "demo-pt", "lesson-a", "rotten-tomatoes", *CORPORA])
def test_no_control_raises(visit, corpus):
    chosen = {"own": CORPORA[corpus]()} if corpus in CORPORA else {"corpus": corpus}
    walk(visit(rows="tfidf", **chosen), PAGES, corpus)


def test_no_control_raises_on_a_file_with_the_sentence_model(visit, sentence_model):
    opinions = ["great service", "late and broken", "where is my order?", HOSTILE, "não gostei"]
    rows = [
        (f"{opinions[i % 5]}, item {i % 17}", i % 5 + 1, TEXTS[i % 7], f"2024-{i % 12 + 1:02}-09")
        for i in range(90)
    ]
    content = pd.DataFrame(rows, columns=["comment", "stars", HOSTILE, "date"]).to_csv(index=False)
    visitor = visit(rows="tfidf")
    visitor.workspace.replace_upload(Upload("a.csv", content.encode()))
    walk(visitor, ["your_file", *reversed(PAGES)], "file")

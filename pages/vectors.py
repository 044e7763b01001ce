"""Vectors: two arrows and their cosine, two texts as arrows, and all cosines as one product."""

from collections import Counter
from collections.abc import Iterator
from functools import partial

import numpy as np
import pandas as pd
import streamlit as st

from textlab.charts import algebra, arrows
from textlab.charts.blocks import beside, note, picture
from textlab.charts.markup import tag
from textlab.i18n import N_, _
from textlab.runtime.arrays import Floats
from textlab.similarity.cosine import cosine, unit_rows
from textlab.teaching import vectors as teaching
from textlab.teaching.algebra import OPERATIONS, SPECIAL_MATRICES
from textlab.teaching.exercise import Exercise
from textlab.text.tokenizing import tokenize
from textlab.ui.corpus import chosen_name
from textlab.ui.exercises import try_this
from textlab.ui.export import savable
from textlab.ui.page import page, section, wait_with
from textlab.ui.settings import Choice, Number, Switch, Text, translated
from textlab.ui.widgets import show, show_drawing, show_pickable, toolbar
from textlab.ui.workspace import workspace

PARTS = {"arrows": N_("Two arrows"), "texts": N_("Two texts"), "matrices": N_("Matrices")}
PRESETS = {
    N_("Close together"): (2, 2, 2, 2.5),
    N_("Half as long"): (1, 1, 2, 2.5),
    N_("Right angle"): (-5, 4, 2, 2.5),
    N_("Far apart"): (-6, 1, 2, -2.5),
}
COORDINATES = [
    Number(vector + axis, f"{vector}: {axis}", default, -100.0, 100.0)
    for vector, axis, default in zip("aabb", "xyxy", (5.0, 1.0, 2.0, 4.5), strict=True)
]
UNIT = Switch("unit", N_("Unit length"), False)
TEXTS = {"text_a": N_("Text a"), "text_b": N_("Text b")}
EXAMPLES = ["good plot, good cast, good music, bad ending", "bad plot, bad cast, good music"]
MATRICES = {"A": [[1, 2, 2], [3, 0, 4]], "B": [[2, 4, 4], [0, 1, 0]]}


def body() -> None:
    part = Choice("part", N_("Part"), "arrows", translated(PARTS))
    draw = {"arrows": two_arrows, "texts": two_texts, "matrices": matrices}
    exercises = draw[part.buttons(label_visibility="collapsed")]()
    try_this(lambda: exercises)


def two_arrows() -> Iterator[Exercise]:
    with toolbar():
        with st.container(horizontal=True, width="content", gap="xsmall"):
            for label, values in PRESETS.items():
                st.button(_(label), on_click=move, args=(COORDINATES, values))
        with st.container(horizontal=True, width="content", gap="xsmall", wrap=False):
            typed = [setting.field(step=0.5, format="%g", width=66) for setting in COORDINATES]
        unit = UNIT.toggle()
    a, b = vectors = unit_rows(np.reshape(typed, (2, 2))) if unit else np.reshape(typed, (2, 2))
    plane = arrows.plane(a, b, 1.3 if unit else 7)
    hint = tag("span.tl-unsaved", _("Drag a tip, or type the numbers"))
    drawn = picture(_("Two vectors"), hint, beside(plane, arrows.arithmetic(a, b)))
    with savable("vectors", partial(pd.DataFrame, vectors, ["a", "b"], ["x", "y"])):
        show_pickable("arrows", dragged, drawn)
    return teaching.on_vectors(a, b, unit)


def dragged(place: str) -> None:
    name, x, y = place.split()
    move(COORDINATES[:2] if name == "a" else COORDINATES[2:], (float(x), float(y)))


def move(settings: list[Number[float]], values: tuple[float, ...]) -> None:
    for setting, value in zip(settings, values, strict=True):
        setting.set(float(value))


def two_texts() -> Iterator[Exercise]:
    own = workspace().corpora.get(chosen_name())
    examples = [own.opening(row, 150) for row in own.sample(2)] if own else []
    texts = map(Text, TEXTS, TEXTS.values(), examples + EXAMPLES)
    # Words of the visitor's corpus stay out of links.
    word_choice = partial(Choice, private=own is not None)
    with toolbar():
        counts = [Counter(tokenize(text.line(max_chars=300))) for text in texts]
        by_use = [word for word, _n in (counts[0] + counts[1]).most_common()]
        words = {word: word for word in sorted(by_use, key=lambda w: not all(c[w] for c in counts))}
        if len(words) < 2:
            raise wait_with(_("The two texts need at least two different words between them."))
        x = word_choice("x", N_("Word on x"), next(iter(words)), words).menu(width=140)
        others = {word: word for word in words if word != x}
        # A text with neither word would be a zero vector.
        usual = max(others, key=lambda word: all(count[x] or count[word] for count in counts))
        y = word_choice("y", N_("Word on y"), usual, others).menu(width=140)
    a, b = vectors = np.array([[count[x], count[y]] for count in counts], float)
    whole = cosine(*([count[word] for word in words] for count in counts))
    beyond = _(
        "With an axis for each of the {n} words, the same arithmetic gives {cosine}.",
        n=len(words),
        cosine=_("no cosine") if np.isnan(whole) else arrows.short(whole),
    )
    parts = beside(arrows.quadrant(a, b, (x, y)), [arrows.arithmetic(a, b), note(beyond)])
    with savable("vectors", partial(pd.DataFrame, vectors, ["a", "b"], [x, y])):
        show_drawing("texts", picture(_("How often each word occurs"), _("Your two texts"), parts))
    return teaching.on_vectors(a, b)


def matrices() -> Iterator[Exercise]:
    titles = {name: _(operation.title) for name, operation in OPERATIONS.items()}
    with toolbar():
        a, b = (matrix_input(name, cells) for name, cells in MATRICES.items())
    choice = Choice("operation", N_("Operation"), "sum", titles)
    operation = OPERATIONS[choice.buttons(label_visibility="collapsed")]
    result = operation.apply(a, b)
    cell = Number("place", "", 0, 0, result.size - 1)
    row, column = divmod(cell.value, result.shape[1])
    given = [algebra.bracketed("Â", unit_rows(a)), algebra.bracketed("B̂", unit_rows(b))]
    drawn = picture(
        _(operation.title),
        tag("span.tl-unsaved", _("Choose a cell to see its arithmetic")),
        tag(
            "div.tl-matrices",
            given if choice.value == "cosines" else None,
            algebra.bracketed(operation.formula, result, cell.value),
        ),
        algebra.worked_cell(operation.cell(a, b, row, column), result[row, column], row, column),
        tag("p", _(operation.meaning)),
    )
    with savable("matrix", partial(pd.DataFrame, result, columns=range(1, result.shape[1] + 1))):
        show_pickable("algebra", lambda picked: cell.set(int(picked)), drawn)
    if part := section("special", _("Special matrices"), folded=True):
        with part:
            show(
                tag("p", tag("b", _(name), ". "), _(text))
                for name, text in SPECIAL_MATRICES.items()
            )
    return teaching.on_matrices(a, b)


def matrix_input(name: str, defaults: list[list[int]]) -> Floats:
    values = np.array(defaults, float)
    with st.container(width=310, key=f"matrix-{name}"):
        for i, row in enumerate(values):
            with st.container(horizontal=True, gap="xsmall", wrap=False):
                for j, default in enumerate(row.tolist()):
                    cell = f"{name}{i + 1}{j + 1}"
                    row[j] = Number(cell, cell, default, -100.0, 100.0).field(
                        step=1.0, format="%g", width=66, label_visibility="collapsed"
                    )
    return values


page(_("Vectors"), _("The cosine measures how much two arrows point the same way."), body)

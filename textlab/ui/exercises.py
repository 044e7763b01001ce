"""The folded sections at the foot of a page: exercises, and the code behind the numbers."""

from collections.abc import Callable, Iterable

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from textlab.charts.blocks import note, notice
from textlab.charts.markup import join, tag
from textlab.i18n import N_, _
from textlab.teaching.exercise import Exercise
from textlab.ui.page import Folds, folds
from textlab.ui.widgets import show

STUDY = {"exercises": N_("Try this"), "code": N_("Show the code")}
"""For a page that draws these sections itself, and then passes on the `opened` ones."""


def try_this(exercises: Callable[[], Iterable[Exercise]], opened: Folds | None = None) -> None:
    """Predict, then check. The exercises are only worked out once the section is open."""
    if section := _section("exercises", opened):
        with section:
            listed = list(exercises())
            for place, exercise in enumerate(listed, start=1):
                _ask(place, exercise)
            if not listed:
                show(note(_("There is nothing to ask about this view. Try another text.")))


def show_code(script: Callable[[], str], opened: Folds | None = None) -> None:
    """A script that prints the numbers on the screen."""
    if section := _section("code", opened):
        section.code(script(), "python", wrap_lines=True)


def _section(name: str, opened: Folds | None) -> DeltaGenerator | None:
    return (folds({name: STUDY[name]}) if opened is None else opened).get(name)


def _ask(place: int, exercise: Exercise) -> None:
    show(tag("p.tl-question", tag("b", str(place)), exercise.question))
    label, key = _("Answer {n}", n=place), f"answer-{place}-{hash(exercise):x}"
    if exercise.options:
        picked = st.segmented_control(
            label, exercise.options, key=key, label_visibility="collapsed"
        )
        if picked is None:
            return
        is_right: bool | None = exercise.options.index(picked) == exercise.answer
    else:
        hint = _("A number, then Enter")
        typed = st.text_input(
            label, key=key, placeholder=hint, label_visibility="collapsed", width=240
        )
        if not typed.strip():
            return
        is_right = exercise.is_right(typed)
    if is_right is None:
        show(notice(_("Type just a number, such as 3 or 0.25.")))
    else:
        verdict = tag("b", _("Right.") if is_right else _("Not quite."))
        show(notice(join(verdict, " ", exercise.steps), "right" if is_right else "problem"))

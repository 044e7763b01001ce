"""Choosing a weighting: one of the usual few, or "Your formula", part by part."""

import math
from contextlib import suppress
from dataclasses import replace

from textlab.charts.formula import summary
from textlab.errors import TextlabError
from textlab.i18n import N_, _
from textlab.ui.settings import Choice, Number, Setting
from textlab.ui.widgets import show, toolbar
from textlab.vectors.weighting import IDF, NORM, TF, WEIGHTINGS, Weighting, weighting_of

YOURS = "yours"
USUAL = ("binary", "count", "tfidf", "tfidf-sklearn")
STARTS = WEIGHTINGS | {"lnc": replace(weighting_of("lnc", log_base=10), title="SMART lnc")}
"""What "Your formula" can start from."""

_BASES = {"e": math.e, "2": 2, "10": 10}
_PARTS = ("tf", "idf", "norm", "base", "k1", "b")


def weighting_buttons(with_labels: bool = False) -> str:
    """The usual weightings and `YOURS`, for a toolbar. Give the answer to `chosen_weighting`."""
    titles = {name: _(WEIGHTINGS[name].title) for name in USUAL} | {YOURS: _("Your formula")}
    choice = Choice("weighting", N_("Weighting"), "tfidf", titles)
    # A link may name any preset or SMART code, which then opens as "Your formula".
    if (linked := _setting("weighting").value) and linked not in titles:
        with suppress(TextlabError):
            if with_labels or linked != "nb":
                _start_from(linked)
                choice.set(YOURS)
    return choice.buttons(label_visibility="collapsed")


def chosen_weighting(name: str, with_labels: bool = False) -> Weighting:
    """The weighting of that name. For `YOURS`, this draws its controls."""
    return your_formula(with_labels=with_labels) if name == YOURS else WEIGHTINGS[name]


def your_formula(start: str = "manning", with_labels: bool = False) -> Weighting:
    """A row of menus for tf, idf, norm and the logarithm, above the formula that they make.

    It opens on the preset `start`. The naive Bayes ratio is offered only `with_labels`.
    """
    presets = {n: _(w.title) for n, w in STARTS.items() if with_labels or w.idf != "nb"}
    with toolbar():
        menu = Choice("formula", N_("Start from"), start, presets)
        preset = STARTS[menu.menu(width=200, on_change=_reset_parts)]
        tf = Choice("tf", "tf", preset.tf, {n: _(p.title) for n, p in TF.items()})
        idfs = {n: _(p.title) for n, p in IDF.items() if with_labels or n != "nb"}
        norms = {n: _(p.title) for n, p in NORM.items()}
        weighting = Weighting(
            tf.menu(width=190),
            Choice("idf", "idf", preset.idf, idfs).menu(width=150),
            Choice("norm", N_("Normalization"), preset.norm, norms).menu(width=160),
        )
        if weighting.has_logarithm:
            default = next(name for name, base in _BASES.items() if base == preset.log_base)
            base = Choice("base", N_("Log base"), default, {name: name for name in _BASES})
            weighting = replace(weighting, log_base=_BASES[base.menu(width=90)])
        if weighting.tf == "bm25":
            k1 = Number("k1", "k1", preset.k1, 0.0, 100.0).field(step=0.1, width=70)
            b = Number("b", "b", preset.b, 0.0, 1.0).field(step=0.05, width=70)
            weighting = replace(weighting, k1=k1, b=b)
    show(summary(weighting))
    return WEIGHTINGS[weighting.name] if weighting.name else weighting


def reset_formula() -> None:
    """Go back to the preset that `your_formula` opens on."""
    _setting("formula").reset()
    _reset_parts()


def _reset_parts() -> None:
    for name in _PARTS:
        _setting(name).reset()


def _start_from(name: str) -> None:
    if name in STARTS:
        _setting("formula").set(name)
        return
    weighting = weighting_of(name)
    for part in ("tf", "idf", "norm"):
        _setting(part).set(getattr(weighting, part))


def _setting(name: str) -> Setting[str]:
    """What is kept under a control's name, whatever options the control has."""
    return Setting(name, "", "")

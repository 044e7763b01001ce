"""How k1 and b bend BM25's tf."""

from collections.abc import Sequence

import numpy as np

from textlab.charts import palette
from textlab.charts.blocks import beside, equation, note, number, picture, table
from textlab.charts.lines import Axis, Line, line_chart
from textlab.charts.markup import Html
from textlab.charts.search import Hit
from textlab.i18n import N_, _
from textlab.runtime.arrays import Floats
from textlab.vectors.weighting import saturation

MAX_COUNT = 10
LENGTHS = {N_("¼ of the average length"): 0.25, N_("average length"): 1, N_("4 × the average"): 4}
_DASHES = ("8 5", "none", "2 5")


def curves(k1: float, b: float, n_points: int = 100) -> tuple[Floats, dict[str, Floats]]:
    """Counts above 0, and the tf of each in texts of three lengths."""
    counts = np.arange(1, n_points + 1) * MAX_COUNT / n_points
    return counts, {_(name): saturation(counts, length, k1, b) for name, length in LENGTHS.items()}


def bending(k1: float, b: float, hits: Sequence[Hit]) -> Html:
    """The curves, beside BM25's first `hits` and the tf of the term that adds most to the best."""
    counts, tfs = curves(k1, b)
    lines = [
        Line(name, np.append(0, counts) / MAX_COUNT, np.append(0, tf), palette.WEIGHT, dashes)
        for (name, tf), dashes in zip(tfs.items(), _DASHES, strict=True)
    ]
    title = _("tf in BM25, with k1 = {k1:g} and b = {b:g}", k1=k1, b=b)
    x = Axis(_("count"), {str(count): count / MAX_COUNT for count in range(MAX_COUNT + 1)})
    y = Axis(title, {number(tf, 1): tf for tf in (0, 0.5, 1)})
    hint = _(
        "Each repeat of a word adds less than the last. k1 is the count at which tf reaches ½; b "
        "is how much later a long text gets there."
    )
    rows = [
        (
            f"{rank}. {hit.name}",
            f"× {number(hit.explanation.relative_length, 2)}",
            number(hit.score, 3),
        )
        for rank, hit in enumerate(hits, start=1)
    ]
    ranked = table([_("BM25's first results"), _("length"), _("score")], rows) if rows else None
    return picture(
        title,
        "",
        beside(line_chart(lines, x, y), [note(hint), ranked]),
        _filled_in(hits[0], k1, b) if hits else None,
    )


def _filled_in(hit: Hit, k1: float, b: float) -> Html:
    term = max(hit.explanation.terms, key=lambda term: term.score)
    count, weight = (number(term.count), _("count")), (number(b, 2), "b")
    length = number(hit.explanation.relative_length, 3), _("length ÷ average")
    return equation(
        _("“{word}” in the first:", word=term.token),
        *(count, "÷ (", count, "+", (number(k1, 2), "k1")),
        *("× (1 −", weight, "+", weight, "×", length, ")) ="),
        (number(term.tf, 3), "tf"),
    )

"""A weighting's formulas written out, with names or with one term's numbers."""

import math
from collections.abc import Mapping
from string import Formatter

from textlab.i18n import N_, _, figure
from textlab.vectors.weighting import Weighting

NAMES = {
    "count": N_("count"),
    "tokens": N_("tokens"),
    "terms": N_("terms"),
    "largest": N_("largest count"),
    "mean": N_("mean count"),
    "average_tokens": N_("average tokens"),
    "average_terms": N_("average terms"),
}
"""What a formula's placeholders are called. The others, such as N and df, are their own names."""

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def pieces(formula: str, weighting: Weighting) -> list[tuple[str, str | None]]:
    """A `Part.formula` as its runs of signs, each with the placeholder that follows it."""
    base = weighting.log_base
    log = "ln" if base == math.e else "log" + f"{base:g}".translate(_SUBSCRIPTS)
    if figure(0.5) == "0,5":
        formula = formula.replace(",", ";").replace(".", ",")
    parsed = Formatter().parse(formula.replace("{log}", log))
    return [(signs, name) for signs, name, _spec, _conversion in parsed]


def written(formula: str, weighting: Weighting, values: Mapping[str, float] | None = None) -> str:
    """`ln(N ÷ df)` or, given the `values`, `ln(16 ÷ 2)`."""

    def filled(name: str) -> str:
        if values is None:
            return _(NAMES.get(name, name))
        return figure(round(values[name], 4), ",.10g")

    parts = pieces(formula, weighting)
    return "".join(signs + (filled(name) if name else "") for signs, name in parts)

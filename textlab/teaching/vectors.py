"""The exercises of the Vectors page."""

import math
from collections.abc import Iterator

from textlab.i18n import _, figure
from textlab.runtime.arrays import Floats
from textlab.similarity.cosine import cosine, dot, norm
from textlab.teaching.exercise import Exercise, up_or_down


def on_vectors(a: Floats, b: Floats, unit: bool = False) -> Iterator[Exercise]:
    """About changes to the two vectors on the screen, which the page may keep at `unit` length."""
    if unit and a.any() and b.any():
        yield Exercise(
            _("Make the first vector twice as long. What is the dot product now?"),
            round(dot(a, b), 9),
            _(
                "Unit length scales it back to length 1, so the dot product stays the cosine, "
                "{cosine:.4f}.",
                cosine=dot(a, b),
            ),
        )
    else:
        yield from _on_doubling(a, b)
    if math.isnan(before := cosine(a, b)):
        return
    yield Exercise(
        _("Now point the first vector the opposite way. What is the cosine?"),
        round(cosine(-a, b), 9),
        _(
            "Every product changes its sign and the norms stay, so {before:.4f} becomes "
            "{after:.4f}.",
            before=before,
            after=cosine(-a, b),
        ),
    )


def _on_doubling(a: Floats, b: Floats) -> Iterator[Exercise]:
    products = " + ".join(
        f"({figure(2 * x, '.4g')} × {figure(y, '.4g')})" for x, y in zip(a, b, strict=True)
    )
    doubled = round(dot(2 * a, b), 9)
    yield Exercise(
        _("Make the first vector twice as long. What is the dot product now?"),
        doubled,
        f"{products} = {figure(doubled, '.5g')}",
    )
    if math.isnan(before := cosine(a, b)):
        return
    yield up_or_down(
        _("And where does the cosine go?"),
        before,
        cosine(2 * a, b),
        _(
            "The norm doubles too: {dot:.5g} ÷ ({a:.4f} × {b:.4f}) = {cosine:.4f}, as before.",
            dot=doubled,
            a=norm(2 * a),
            b=norm(b),
            cosine=cosine(2 * a, b),
        ),
    )


def on_matrices(a: Floats, b: Floats) -> Iterator[Exercise]:
    """About the first cell of the product, and of the cosines."""
    doubled = round(dot(2 * a[0], b[0]), 9)
    yield Exercise(
        _("Double the first row of A. What is the first cell of the product A Bᵀ now?"),
        doubled,
        f"2 × {figure(dot(a[0], b[0]), '.5g')} = {figure(doubled, '.5g')}",
    )
    if not math.isnan(before := cosine(a[0], b[0])):
        yield up_or_down(
            _("And where does the first of all the cosines go?"),
            before,
            cosine(2 * a[0], b[0]),
            _("The row is divided by its norm first, so it stays {cosine:.4f}.", cosine=before),
        )

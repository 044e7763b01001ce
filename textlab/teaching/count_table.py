"""The textbooks' tables of counts, and the exercises and script for a typed table."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from textlab.i18n import N_, _
from textlab.similarity.cosine import cosine
from textlab.teaching.exercise import Exercise, up_or_down
from textlab.teaching.weights import on_idf, on_tf
from textlab.vectors.count_table import CountTable
from textlab.vectors.weighting import Weighting


class Published(NamedTuple):
    """A worked example, and the preset of "Your formula" that gives its printed figures."""

    title: str
    credit: str
    formula: str
    typed: str


PUBLISHED = {
    "novels": Published(
        N_("Three novels"),
        N_("Counts from Manning, Raghavan and Schütze"),
        "lnc",
        "term, SaS, PaP, WH\n"
        "affection, 115, 58, 20\n"
        "jealous, 10, 7, 11\n"
        "gossip, 2, 0, 6\n"
        "wuthering, 0, 0, 38",
    ),
    "plays": Published(
        N_("Four plays"),
        N_("Counts from Jurafsky and Martin"),
        "jurafsky",
        "term, As You Like It, Twelfth Night, Julius Caesar, Henry V, df\n"
        "battle, 1, 0, 7, 13, 21\n"
        "good, 114, 80, 62, 89, 37\n"
        "fool, 36, 58, 1, 4, 36\n"
        "wit, 20, 15, 2, 3, 34\n"
        "N = 37",
    ),
}


def exercises(
    table: CountTable, weighting: Weighting, chosen: tuple[int, int]
) -> Iterator[Exercise]:
    """About a cell in another row than the `chosen` one, whose arithmetic is on the screen."""
    cells = np.argwhere(table.counts).tolist()
    if not cells:
        return
    row, column = max(
        cells, key=lambda at: (at[0] != chosen[0], table.counts[*at] > 1, -table.df[at[0]])
    )
    text = table.weigh(column, weighting)
    term = next(term for term in text.terms if term.token == table.terms[row])
    yield on_tf(term, text)
    if weighting.idf != "none":
        yield on_idf(term, text)
    if len(table.documents) < 2:
        return
    doubled = table.counts.copy()
    doubled[:, 0] *= 2
    before, after = (
        cosine(*counted.weights(weighting).T[:2])
        for counted in (table, replace(table, counts=doubled))
    )
    if not np.isnan(before):
        yield up_or_down(
            _(
                "Double every count of {first}. Where does its cosine with {second} go?",
                first=table.documents[0],
                second=table.documents[1],
            ),
            before,
            after,
            _(
                "From {before:.4f} to {after:.4f}. A cosine ignores length, so it moves only if tf "
                "changes the proportions between the terms.",
                before=before,
                after=after,
            ),
        )


def code(typed: str, weighting: Weighting) -> str:
    """The weights of the table, and the cosines of its documents."""
    return "\n".join(
        [
            "from textlab.similarity.cosine import cosine_matrix",
            "from textlab.vectors.count_table import CountTable",
            "from textlab.vectors.weighting import Weighting",
            "",
            "lines = [",
            *(f"    {line!r}," for line in typed.splitlines()),
            "]",
            'table = CountTable.parse("\\n".join(lines))',
            f"result = table.weights({weighting!r})",
            "cosines = cosine_matrix(result.T, result.T)",
            'print(result.round(3), cosines.round(3), sep="\\n")',
            "",
        ]
    )

"""Precision, recall and nDCG of rankings, worked out."""

from collections.abc import Mapping

from textlab.charts.blocks import beside, equation, note, number, picture
from textlab.charts.markup import Content, Html, tag
from textlab.i18n import _
from textlab.similarity.relevance import JudgedRanking, discount


def measures(rankings: Mapping[str, JudgedRanking], source: str) -> Html:
    """Each ranking under its title."""
    return picture(
        _("Precision, recall and nDCG"),
        source,
        beside(*(_worked(title, judged) for title, judged in rankings.items())),
        note(
            _(
                "A relevant result at rank r gains 1 ÷ log₂(r + 1). DCG adds the gains, and the "
                "ideal ranking has every relevant text first. A text that you have not marked "
                "counts as not relevant."
            )
        ),
    )


def _worked(title: str, judged: JudgedRanking) -> Content:
    found, k = (number(len(judged.relevant_ranks)), _("relevant results")), judged.k
    marked = number(len(judged.ideal_gains)), _("marked texts")
    gains: list[str | tuple[Content, Content]] = []
    for rank in judged.relevant_ranks:
        gains += ["+", (number(discount(rank), 3), _("rank {n}", n=rank))]
    dcg, ideal = (number(judged.dcg, 3), "DCG"), (number(judged.ideal_dcg, 3), _("ideal DCG"))
    precision = number(judged.precision, 3), _("precision")
    return [
        tag("b", title),
        equation(found, "÷", (number(k), _("ranks")), "=", precision),
        equation(found, "÷", marked, "=", (number(judged.recall, 3), _("recall"))),
        equation(*gains[1:], "=", dcg) if gains else None,
        equation(dcg, "÷", ideal, "=", (number(judged.ndcg, 3), f"nDCG@{k}")),
    ]

"""Two rankings side by side, whose scores open into their arithmetic."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np

from textlab.charts.blocks import chip, equation, note, number, picture, table
from textlab.charts.markup import Content, Html, join, tag
from textlab.i18n import _
from textlab.runtime.arrays import Floats
from textlab.similarity.concordance import Stretch, plain
from textlab.similarity.relevance import judge
from textlab.similarity.results import Cosine, Explanation, StandardScore, TermScore, why_no_result
from textlab.text.excerpts import excerpt

MAX_TERMS = 12
OPEN, RELEVANT, MORE = "open", "relevant", "more"
"""The first word of what each kind of button picks."""


@dataclass(frozen=True)
class Hit:
    """One result, with an `excerpt` to list and the wider `context` that it opens to."""

    row: int
    place: int
    """Among the texts that were searched, which may be a sample."""
    name: str
    score: float
    explanation: Explanation
    excerpt: list[Stretch]
    context: list[Stretch]


@dataclass(frozen=True)
class Ranking:
    """The score of every searched text, which is NaN for no result, and the best few as `hits`."""

    scores: Floats
    hits: list[Hit]
    terms: Sequence[TermScore]
    """The query's, if it is scored by words."""
    unknown: list[str]
    """The words of the query, as typed, whose terms are in no text."""

    @property
    def rows(self) -> list[int]:
        """The row of each hit."""
        return [hit.row for hit in self.hits]

    @property
    def n_results(self) -> int:
        """How many there are, listed or not."""
        return len(self.scores) - int(np.count_nonzero(np.isnan(self.scores)))

    def rank_of(self, place: int) -> int | None:
        """From 1, or `None` if the text is no result. Of equals, the earlier comes first."""
        if np.isnan(score := self.scores[place]):
            return None
        ahead = self.scores[: place + 1] >= score, self.scores[place + 1 :] > score
        return int(sum(map(np.count_nonzero, ahead)))


@dataclass(frozen=True)
class Side:
    """One of the two columns. It has no `ranking` while it waits for the sentence model."""

    scoring: str
    title: str
    ranking: Ranking | None


def results(
    query: str,
    source: str,
    sides: Sequence[Side],
    opened: str,
    relevant: Collection[int],
    k: int,
    can_grow: bool,
) -> Html:
    """The first `k` of each side. `opened` is the scoring and rank of the score that is open."""
    columns = [
        _column(side, other, opened, relevant, k)
        for side, other in zip(sides, reversed(sides), strict=True)
    ]
    is_cut = any(side.ranking and side.ranking.n_results > k for side in sides)
    more: Content = tag("button.tl-more", _("More results"), data_pick=MORE)
    if not can_grow:
        more = _("For longer lists, use textlab search or Show the code.")
    hint = _("Choose a score to see its arithmetic, and ✓ to mark a text as relevant.")
    has_hits = any(side.ranking and side.ranking.hits for side in sides)
    unknown = max((side.ranking.unknown for side in sides if side.ranking), key=len, default=[])
    title = tag("span.tl-query", _("Results for “{query}”", query=excerpt(query.strip(), 200)))
    return picture(
        [
            title,
            chip(_("In no text: {terms}", terms=_listed(unknown)), "unknown") if unknown else None,
        ],
        source,
        tag("div.tl-columns.tl-sides", columns),
        tag("div.tl-unsaved.tl-foot", note(hint), more if is_cut else None) if has_hits else None,
    )


def _column(side: Side, other: Side, opened: str, relevant: Collection[int], k: int) -> Html:
    if side.ranking is None:
        return tag("div", tag("h3", side.title), note(_("This waits for the sentence model.")))
    rows, hits = side.ranking.rows, side.ranking.hits
    if not hits:
        return tag("div", tag("h3", side.title), note(why_no_result(side.ranking.terms)))
    summary = _("{n:,} of {total:,} results", n=len(hits), total=side.ranking.n_results)
    if relevant:
        summary += f" · nDCG@{k} {number(judge(rows, relevant, k).ndcg, 2)}"
    entries = []
    for rank, hit in enumerate(hits, start=1):
        name, is_relevant = f"{side.scoring}-{rank}", hit.row in relevant
        score = tag(
            "button.score",
            _bar(hit, hits[0].score),
            tag("b", number(hit.score, 3)),
            data_pick=f"{OPEN} {name}",
            aria_expanded=str(name == opened).lower(),
        )
        mark = tag(
            "button.judge",
            "✓",
            data_pick=f"{RELEVANT} {hit.row} {side.scoring}",
            aria_pressed=str(is_relevant).lower(),
            aria_label=_("Relevant"),
            title=_("Relevant"),
        )
        about = [tag("b", str(rank)), tag("span.name", hit.name), _elsewhere(hit, side, other)]
        arithmetic = _arithmetic(hit.explanation) if name == opened else None
        entries.append(tag("div.tl-hit", tag("div", about, score, mark), _text(hit), arithmetic))
    return tag("div", tag("h3", side.title, tag("span", summary)), entries)


def _elsewhere(hit: Hit, side: Side, other: Side) -> Html | None:
    """Where the other scoring ranks this text."""
    if other.ranking is None or other.scoring == side.scoring:
        return None
    if (rank := other.ranking.rank_of(hit.place)) is None:
        return tag("small", _("{scoring}: not found", scoring=other.title))
    return tag("small", _("{scoring}: no. {n:,}", scoring=other.title, n=rank))


def _bar(hit: Hit, longest: float) -> Html:
    """A segment for each part of the score."""
    parts = [part.score for part in hit.explanation.parts if part.score > 0]
    scale = hit.score / sum(parts) / longest if hit.score > 0 and parts else 0
    return tag("span.parts", [tag("i", style=f"width:{part * scale:.1%}") for part in parts])


def _text(hit: Hit) -> Html:
    telling = hit.explanation.telling_matches
    short, wide = (
        [
            tag("mark" if term in telling else "mark.faint", text) if term else text
            for text, term in stretches
        ]
        for stretches in (hit.excerpt, hit.context)
    )
    if plain(hit.excerpt) == plain(hit.context):
        return tag("div.tl-document", short, dir="auto")
    return tag("details.tl-document", tag("summary", short), tag("p", wide), dir="auto")


def _arithmetic(explanation: Explanation) -> Html:
    halves, cosines, terms = explanation.halves, explanation.cosines, explanation.terms
    return tag(
        "div.tl-arithmetic",
        _terms(terms) if terms else None,
        _cosines(cosines) if cosines else None,
        _halves(halves) if halves else None,
    )


def _terms(terms: Sequence[TermScore]) -> Html:
    """A line for each term that the text has. Factors that are all 1 are left out."""
    found = sorted((term for term in terms if term.count), key=lambda term: -term.score)
    if not found:
        return note(_("It has none of the query's words."))
    factors = {
        "tf": [term.tf for term in found],
        "× idf": [term.idf for term in found],
        "÷ " + _("norm"): [term.norm for term in found],
        "× " + _("query"): [term.query_weight for term in found],
    }
    factors = {name: row for name, row in factors.items() if name == "tf" or set(row) != {1}}
    rows = [
        [term.token, number(term.count), *(number(value, 3) for value in (*values, term.score))]
        for term, *values in zip(found, *factors.values(), strict=True)
    ]
    total = [_("sum"), *[""] * (len(factors) + 1), number(sum(term.score for term in found), 3)]
    lacking = [term.token for term in terms if not term.count]
    return join(
        table([_("term"), _("count"), *factors, "= " + _("score")], [*rows, total], "total"),
        note(_("Not in this text: {terms}", terms=_listed(lacking))) if lacking else None,
    )


def _listed(terms: Sequence[str]) -> str:
    return ", ".join(terms[:MAX_TERMS]) + "…" * (len(terms) > MAX_TERMS)


def _cosines(cosines: Sequence[Cosine]) -> Html:
    whole, *nearest = (number(part.cosine, 3) for part in cosines)
    score = number(sum(part.score for part in cosines), 3), _("by meaning")
    if not nearest:
        return join(
            equation(_("cos(query, text) ="), score),
            note(_("Each is one vector from the sentence model, so no word has to be shared.")),
        )
    text, passage = (whole, _("cosine, whole text")), (nearest[0], _("cosine, nearest passage"))
    return equation("(", text, "+", passage, ") ÷ 2 =", score)


def _halves(halves: Sequence[StandardScore]) -> Html:
    rows = [
        [name, *(number(x, 3) for x in (half.value, half.mean, half.deviation, half.score))]
        for name, half in zip(("BM25", _("Meaning")), halves, strict=True)
    ]
    total = [_("sum"), "", "", "", number(sum(half.score for half in halves), 3)]
    return join(
        table(
            ["", _("score"), "− " + _("mean"), "÷ " + _("deviation"), "= z"],
            [*rows, total],
            "total",
        ),
        note(_("The mean and the standard deviation are over all texts, for this query.")),
    )

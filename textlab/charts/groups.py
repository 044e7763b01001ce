"""Sentiment by group and over time, and the words that set two groups apart.

All are plain HTML, so that the Groups page and the report show the same pictures.
"""

from collections.abc import Iterator, Sequence

import pandas as pd

from textlab.charts.blocks import equation, note, number, percent, table
from textlab.charts.markup import Content, Html, join, tag
from textlab.charts.palette import SENTIMENTS
from textlab.charts.verdict_names import VERDICT_NAMES, verdict_name
from textlab.i18n import N_, _, figure
from textlab.models.groups.log_odds import PRIOR, Contrast, Side, Term
from textlab.models.groups.shares import Group, Standing, trend
from textlab.tables.analysis.dates import Dates, Period

_STANDINGS = {
    Standing.MORE: N_("▲ more negative"),
    Standing.FEWER: N_("▼ less negative"),
    Standing.NOISE: N_("within noise"),
}
_PERIODS = {
    Period.DAY: N_("By day"),
    Period.WEEK: N_("By week"),
    Period.MONTH: N_("By month"),
    Period.QUARTER: N_("By quarter"),
    Period.YEAR: N_("By year"),
}
_AXIS_LABELS = 6


def by_group(name: str, groups: Sequence[Group], whole: Group | None) -> Html:
    """A bar of verdicts for each group, with the interval of its negative share."""
    shown = [v for v in VERDICT_NAMES if v != "neutral" or any(g.counts[v] for g in groups)]
    has_unjudged = any(group.judged < group.rows for group in groups)

    def row(group: Group) -> list[Content]:
        counts = [(group.counts[verdict], SENTIMENTS[verdict]) for verdict in shown]
        counts += [(group.rows - group.judged, "var(--tl-wash)")] * has_unjudged
        standing = tag(f"span.tl-standing.{group.standing.value}", _(_STANDINGS[group.standing]))
        return [
            tag("span", group.name, title=group.name, dir="auto"),
            verdict_bar(group, whole),
            negative_share(group),
            *(tag("span.tl-count", number(n), style=f"--colour:{colour}") for n, colour in counts),
            standing if group is not whole and group.judged else None,
        ]

    keys = [tag("span.tl-key", verdict_name(v), style=f"--colour:{SENTIMENTS[v]}") for v in shown]
    keys += [tag("span.tl-key", _("no verdict"), style="--colour:var(--tl-wash)")] * has_unjudged
    head = [name, None, _("% negative (95% interval)"), *keys, _("against the rest")]
    rows = map(row, [*groups, whole] if whole else groups)
    return table(head, rows, "groups.total" if whole else "groups")


def verdict_bar(group: Group, whole: Group | None = None) -> Html:
    """The three shares, a whisker for the negative one's interval, and a line for `whole`'s."""
    if not group.judged:
        return tag("span.tl-verdicts")
    low, high = group.interval
    parts = [
        tag("i", style=f"flex:{count};background:{SENTIMENTS[verdict]}")
        for verdict, count in group.counts.items()
        if count
    ]
    whisker = tag("b", style=f"left:{low:.1%};width:{high - low:.1%}")
    line = tag("u", style=f"left:{whole.share:.1%}") if whole else None
    return tag("span.tl-verdicts", parts, line, whisker)


def negative_share(group: Group) -> Html:
    """Such as 31% (24–39%)."""
    low, high = (percent(end, 0) for end in group.interval)
    interval = tag("small", f" ({low[:-1]}–{high})") if group.judged else None
    return join(tag("b", percent(group.share, 0)), interval)


def standing_out(groups: Sequence[Group], whole: Group) -> str:
    """Which groups differ from the rest by more than noise, in words."""
    if not whole.judged:
        return _("No text has a verdict, so there is no sentiment to compare.")

    def listed(standing: Standing) -> str:
        found = [group for group in groups if group.standing is standing]
        found.sort(key=lambda group: -abs(group.share - whole.share))
        return named_shares([(group.name, group.share) for group in found], 4)

    sentences = []
    if more := listed(Standing.MORE):
        sentences.append(_("More negative than the rest: {groups}.", groups=more))
    if fewer := listed(Standing.FEWER):
        sentences.append(_("Less negative than the rest: {groups}.", groups=fewer))
    if not (more or fewer) and len(groups) > 1:
        sentences.append(_("The differences in sentiment are all within noise."))
    return " ".join(sentences)


def named_shares(shares: Sequence[tuple[str, float]], most: int) -> str:
    """Such as “Leeds” (31%), “Bath” (28%) and 3 more. A topic's name has commas of its own."""
    listed = ", ".join(f"“{name[:60]}” ({percent(share, 0)})" for name, share in shares[:most])
    more = len(shares) - most
    return _("{groups} and {n:,} more", groups=listed, n=more) if more > 0 else listed


def change(periods: Sequence[Group], whole: Group) -> str:
    """Whether there is a trend, and which periods stand out, in words."""
    if (direction := trend(periods)) is Standing.NOISE:
        return standing_out(periods, whole)
    rises = _("The negative share rises over time, by more than noise.")
    falls = _("The negative share falls over time, by more than noise.")
    stands_out = any(period.standing is not Standing.NOISE for period in periods)
    told = rises if direction is Standing.MORE else falls
    return f"{told} {standing_out(periods, whole)}" if stands_out else told


def method() -> str:
    """How `by_group` and `over_time` are worked out."""
    return _(
        "Shares are of the texts that got a verdict, with Wilson's 95% interval. Each group is "
        "tested against all the others by Fisher's exact test, with Holm's correction for the "
        "number of groups. That allows for chance, but not for the model's own mistakes."
    )


def as_frame(groups: Sequence[Group]) -> pd.DataFrame:
    """The numbers behind `by_group` and `over_time`."""
    return pd.DataFrame(
        {"group": group.name, "rows": group.rows, **group.counts, "share_negative": group.share}
        | dict(zip(("low", "high"), group.interval, strict=True))
        | {"against_the_rest": group.standing.value}
        for group in groups
    )


def over_time(periods: Sequence[Group], whole: Group) -> Html:
    """The negative share of each period with its interval, above the number of texts."""
    most, step = max(period.rows for period in periods), -(-len(periods) // _AXIS_LABELS)

    def column(place: int, period: Group) -> Html:
        low, high = period.interval
        told = _(
            "{period}: {k:,} negative of {n:,}",
            period=period.name,
            k=period.negative,
            n=period.judged,
        )
        mark = {Standing.MORE: "▲", Standing.FEWER: "▼"}.get(period.standing)
        point = [
            tag("b", style=f"bottom:{low:.1%};height:{high - low:.1%}"),
            tag("i.marked" if mark else "i", mark, style=f"bottom:{period.share:.1%}"),
        ]
        count = number(period.rows) if len(periods) <= 4 * _AXIS_LABELS else None
        return tag(
            "div",
            tag("span.plot", point if period.judged else None),
            tag("span.volume", count, style=f"--share:{period.rows / most:.0%}"),
            tag("small", None if place % step else period.name),
            title=told,
        )

    axis = tag("div.axis", tag("span.plot", [tag("small", percent(y, 0)) for y in (1, 0.5, 0)]))
    columns = [column(place, period) for place, period in enumerate(periods)]
    legend = _(
        "Dots: the share of negative verdicts, with its 95% interval. Dashes: the overall share. "
        "▲ and ▼ are beyond noise. Below: the number of texts."
    )
    return join(
        tag("div.tl-trend", axis, columns, style=f"--whole:{whole.share:.1%}"), note(legend)
    )


def period_name(period: Period) -> str:
    """Such as `By month`."""
    return _(_PERIODS[period])


def date_remarks(dates: Dates) -> Iterator[str]:
    """What a reader of `over_time` should know of the dates."""
    if dates.is_ambiguous and dates.day_first:
        yield _("A date such as 03/04 could be read two ways, and was read as 3 April.")
    elif dates.is_ambiguous:
        yield _("A date such as 03/04 could be read two ways, and was read as March 4.")
    if undated := int(dates.days.isna().sum()):
        yield _("Rows without a date are left out: {n:,}.", n=undated)


def telling_terms(name: str, side: Side, found: Contrast, chosen: str | None = None) -> Html:
    """One group's terms, with a line where noise ends. If one is `chosen`, each is a button."""
    other = found.other_than(side)
    reach = 1.05 * max(found.noise, *(t.z for t in [*side.terms, *other.terms]), 1.0)

    def row(term: Term) -> list[Content]:
        pressed = str(term.text == chosen).lower()
        word = tag("button.tl-chip", term.text, data_pick=term.text, aria_pressed=pressed)
        style = f"--share:{term.z / reach:.1%};--noise:{found.noise / reach:.1%}"
        return [
            term.text if chosen is None else word,
            tag("span.tl-z.noise" if term.is_noise else "span.tl-z", style=style),
            [tag("small", _("noise")) if term.is_noise else None, figure(term.z, ".1f")],
            [number(term.inside), tag("small", f" ({percent(term.inside / side.n_texts, 0)})")],
            [number(term.outside), tag("small", f" ({percent(term.outside / other.n_texts, 0)})")],
        ]

    title = _("More in {group} ({n:,} texts)", group=name[:60], n=side.n_texts)
    head = [None, None, "z", _("texts here"), _("in the other")]
    rows = table(head, map(row, side.terms), "terms") if side.terms else note(_("No word."))
    return join(tag("p", tag("b", title)), rows)


def terms_frame(found: Contrast, first: str, second: str) -> pd.DataFrame:
    """The numbers behind `telling_terms`."""
    return pd.DataFrame(
        {"group": name, "term": term.text, "texts": term.inside, "in_the_other": term.outside}
        | {"log_odds": term.log_odds, "z": term.z, "is_noise": term.is_noise}
        for name, side in ((first, found.first), (second, found.second))
        for term in side.terms
    )


def noise_level(found: Contrast) -> str:
    """What the line across the bars means, or that nothing passes it."""
    if all(term.is_noise for term in [*found.first.terms, *found.second.terms]):
        return _(
            "No word sets these groups apart by more than noise. Dealing the texts to them at "
            "random gives scores up to z = {z:.1f}.",
            z=found.noise,
        )
    return _(
        "Words short of the line, z = {z:.1f}, are noise: dealing the texts to the groups at "
        "random gives such scores too.",
        z=found.noise,
    )


def arithmetic(term: Term, side: Side, found: Contrast) -> Html:
    """How a term's z follows from its counts."""
    other = found.other_than(side)
    prior = PRIOR * (term.inside + term.outside)
    all_priors = PRIOR * (side.n_counted + other.n_counted)

    def odds(count: int, of: Side) -> str:
        rest = of.n_counted + all_priors - count - prior
        return f"ln({number(count + prior, 1)} ÷ {number(rest, 1)})"

    here, there = (number(count + prior, 1) for count in (term.inside, term.outside))
    delta = number(term.log_odds, 2), _("log-odds ratio")
    how = _(
        "Its counts, {inside:,} and {outside:,}, each get a prior of {prior:.1f}: a tenth of their "
        "sum. The odds are against the counts of all other words and phrases in that group.",
        inside=term.inside,
        outside=term.outside,
        prior=prior,
    )
    return join(
        equation(
            (odds(term.inside, side), _("log-odds here")),
            "−",
            (odds(term.outside, other), _("in the other")),
            "=",
            delta,
        ),
        equation(
            delta,
            "÷",
            (f"√(1/{here} + 1/{there})", _("standard error")),
            "=",
            (number(term.z, 2), "z"),
        ),
        note(how),
    )

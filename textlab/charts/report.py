"""The report: one HTML file that needs no network, runs no script and prints well."""

import datetime
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from textlab.charts import groups as pictures
from textlab.charts.blocks import (
    MAX_SHOWN_CHARACTERS,
    beside,
    chip,
    heading,
    listing,
    note,
    number,
    percent,
    picture,
    tiles,
)
from textlab.charts.markup import Content, Html, tag
from textlab.charts.verdict_names import verdict_name
from textlab.errors import TextlabError
from textlab.i18n import _, language
from textlab.models.groups.log_odds import contrast
from textlab.models.groups.shares import Group, overall, sentiment_by_group
from textlab.runtime.locations import ASSETS
from textlab.runtime.threads import Progress, silent
from textlab.tables.analysis.dates import read_dates
from textlab.tables.analysis.groupings import by_column, by_values
from textlab.tables.analysis.results import Analysis
from textlab.tables.table import Role
from textlab.text.excerpts import excerpt, find_word, readable
from textlab.text.stop_words import language_of

N_COLUMNS, N_GROUPS, N_QUOTES, N_REPEATED = 6, 30, 2, 5
_QUOTE_CHARACTERS = 240
_STYLE_SHEETS = ("app.css", "pictures/groups.css", "report.css")
_NOTHING_FROM_OUTSIDE = "default-src 'none'; style-src 'unsafe-inline'"


@dataclass(frozen=True)
class _Section:
    title: str
    body: Content
    finding: str = ""
    """What the summary at the top says of it."""


def report_html(analysis: Analysis, progress: Progress = silent) -> str:
    """The whole file. Sections for which there is nothing to say are left out."""
    verdicts = (
        analysis.sentiment.names if analysis.sentiment else pd.Series("", analysis.texts.index)
    )
    whole = overall(_("All texts"), verdicts)
    sections = list(_subjects(analysis, verdicts, whole))
    if whole.judged:
        sections += [*_columns(analysis, verdicts, whole), *_time(analysis, verdicts, whole)]
        progress(0.3)
        sections += _words(analysis, verdicts)
    progress(0.8)
    sections += [*_repeats(analysis), _method(analysis)]

    today = datetime.date.today().isoformat()
    found = [
        tag("li", tag("b", part.title), ": ", part.finding) for part in sections if part.finding
    ]
    body = tag(
        "main.tl-view",
        tag(
            "header.tl-header", tag("h1", analysis.title), tag("p", _("Report of {day}", day=today))
        ),
        _headline(whole),
        tag("ul", found),
        [tag("section", heading(part.title), part.body) for part in sections],
    )
    style = "".join((ASSETS / "web" / name).read_text(encoding="utf-8") for name in _STYLE_SHEETS)
    head = tag(
        "head",
        Html('<meta charset="utf-8"><meta name="viewport" content="width=device-width">'),
        Html(f'<meta http-equiv="Content-Security-Policy" content="{_NOTHING_FROM_OUTSIDE}">'),
        tag("title", analysis.title),
        tag("style", Html(style)),
    )
    page = tag("html", head, tag("body", body), lang=language.get().replace("_", "-"))
    return f"<!doctype html>{page}"


def _headline(whole: Group) -> Content:
    figures = [(number(whole.rows), _("texts"))] + [
        (percent(count / whole.judged, 0), f"{verdict_name(name)} ({number(count)})")
        for name, count in whole.counts.items()
        if count
    ]
    if not whole.judged:
        return tiles(*figures)
    if unjudged := whole.rows - whole.judged:
        figures.append((number(unjudged), _("no verdict")))
    return [tiles(*figures), pictures.verdict_bar(whole)]


def _subjects(analysis: Analysis, verdicts: pd.Series, whole: Group) -> Iterator[_Section]:
    """The topics and the tags: what people talk about."""
    if topics := analysis.topics:
        groups = sentiment_by_group(by_values("", topics.names).groups, verdicts)
        described = [
            tag(
                "div.tl-subject",
                tag("p", tag("b", group.name), " ", _("({n:,} texts)", n=group.rows)),
                tag("div.tl-chips", [chip(phrase) for phrase in topics.phrases[group.name]]),
                [_quote(analysis, row) for row in topics.examples[group.name][:N_QUOTES]],
            )
            for group in groups[:N_GROUPS]
            if group.name in topics.phrases
        ]
        yield _subject(_("Topics"), groups, whole, described)
    if tags := analysis.tags:
        groups = sentiment_by_group(by_values("", tags.names).groups, verdicts)
        yield _subject(_("Tags"), groups, whole, note(tags.method))


def _subject(title: str, groups: list[Group], whole: Group, more: Content) -> _Section:
    sizes = [(group.name, group.rows / whole.rows) for group in groups[:3]]
    largest = _("The largest: {groups}.", groups=pictures.named_shares(sizes, 3))
    if not whole.judged:
        return _Section(title, more, largest)
    finding = f"{largest} {pictures.standing_out(groups, whole)}"
    return _Section(title, [_shares("", groups, whole), more], finding)


def _columns(analysis: Analysis, verdicts: pd.Series, whole: Group) -> Iterator[_Section]:
    if not (table := analysis.table):
        return
    names = [name for role in (Role.GROUP, Role.RATING, Role.LABEL) for name in table.columns(role)]
    for name in names[:N_COLUMNS]:
        grouping = by_column(table.frame[name], table.roles[name])
        groups = sentiment_by_group(grouping.groups, verdicts)
        yield _Section(
            _("By {column}", column=grouping.name),
            _shares(grouping.name, groups, whole),
            # That low ratings are more negative is no news.
            "" if table.roles[name] is Role.RATING else pictures.standing_out(groups, whole),
        )


def _shares(name: str, groups: Sequence[Group], whole: Group) -> Content:
    cut = note(_("The first {shown} of {n:,} groups.", shown=N_GROUPS, n=len(groups)))
    return [pictures.by_group(name, groups[:N_GROUPS], whole), cut if groups[N_GROUPS:] else None]


def _time(analysis: Analysis, verdicts: pd.Series, whole: Group) -> Iterator[_Section]:
    if not (table := analysis.table):
        return
    for name in table.columns(Role.DATE)[:1]:
        dates = read_dates(table.frame[name], language_of(analysis.texts) != "english")
        periods = sentiment_by_group(dates.by(dates.fitting_period), verdicts)
        if len(periods) > 1:
            chart = picture(
                name,
                pictures.period_name(dates.fitting_period),
                pictures.over_time(periods, whole),
                map(note, pictures.date_remarks(dates)),
            )
            yield _Section(_("Over time"), chart, pictures.change(periods, whole))


def _words(analysis: Analysis, verdicts: pd.Series) -> Iterator[_Section]:
    negative, positive = ((verdicts == name).to_numpy() for name in ("negative", "positive"))
    try:
        found = contrast(analysis.texts.array, negative, positive)
    except TextlabError:  # Too few texts of one kind.
        return
    sides = [
        [
            pictures.telling_terms(verdict_name(name), side, found),
            [_quote(analysis, row, word) for row, word in list(quoted.items())[: N_QUOTES + 1]],
        ]
        for name, side in (("negative", found.first), ("positive", found.second))
        for quoted in [{t.rows[0]: t.text for t in side.terms if not t.is_noise}]
    ]
    body = tag("div.tl-subject", note(pictures.noise_level(found)), beside(*sides))
    yield _Section(_("The words of complaints and of praise"), body)


def _repeats(analysis: Analysis) -> Iterator[_Section]:
    if not (n := int(np.sum(analysis.duplicates.is_copy))):
        return
    finding = _("Texts that repeat an earlier one, exactly or nearly: {n:,}. All are counted.", n=n)
    commonest = [
        [chip(f"{number(len(rows))} ×"), _quote(analysis, int(rows[0]))]
        for rows in analysis.duplicates.groups()[:N_REPEATED]
    ]
    yield _Section(_("Duplicates"), listing(*commonest), finding)


def _method(analysis: Analysis) -> _Section:
    lines = []
    if table := analysis.table:
        source = _("The texts are the column “{column}” of {file}.", column=table.text_column,
                   file=table.name)  # fmt: skip
        lines.append(" ".join([source, *table.notes]))
    if analysis.sentiment and (model := analysis.sentiment.sentiment):
        lines += [
            f"{model.description} "
            + _("A model makes mistakes, so read some rows before you act on a figure."),
            pictures.method(),
            _(
                "Words are ranked by log-odds with an informative prior (Monroe, Colaresi and "
                "Quinn 2008), and a text counts each word once."
            ),
        ]
    if analysis.topics and analysis.topics.by_meaning:
        lines.append(_("Topics are clusters of texts that are alike in meaning and in words."))
    elif analysis.topics:
        lines.append(_("Topics are clusters of texts that share words, by TF-IDF alone."))
    lines.append(_("Made with textlab. Quotes are the writers' own words, and may name people."))
    return _Section(_("Method"), tag("ul", [tag("li", line) for line in lines]))


def _quote(analysis: Analysis, row: int, word: str = "") -> Html:
    text = readable(analysis.texts.iloc[row][:MAX_SHOWN_CHARACTERS])
    found = find_word(word, text) if word else None
    short = excerpt(text, _QUOTE_CHARACTERS, found.start() if found else 0)
    place = tag("small", _("row {n}", n=str(analysis.as_table().row_numbers[row])))
    return tag("blockquote", short, " ", place, dir="auto")

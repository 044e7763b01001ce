"""Groups: sentiment by group and over time, and the words that set two groups apart."""

from functools import partial

import pandas as pd

from textlab.charts import groups as pictures
from textlab.charts.blocks import beside, heading, listing, note, picture
from textlab.charts.markup import tag
from textlab.i18n import N_, _
from textlab.models.groups.shares import Group, Standing, overall, sentiment_by_group
from textlab.tables.analysis.classifying import Predictions
from textlab.tables.analysis.dates import Period
from textlab.tables.analysis.groupings import Grouping
from textlab.tables.table import Role
from textlab.teaching import groups as teaching
from textlab.ui.cached.groups import GroupBy, contrast_task, dates_of, ways_to_group
from textlab.ui.cached.verdicts import describe_or_offer_better, verdicts_of
from textlab.ui.corpus import Corpus
from textlab.ui.corpus_input import current_corpus
from textlab.ui.exercises import show_code, try_this
from textlab.ui.export import savable
from textlab.ui.page import guarded, page, section, wait_with
from textlab.ui.paging import page_slice
from textlab.ui.report import offer_report
from textlab.ui.settings import Choice, Switch, Text
from textlab.ui.tasks import required
from textlab.ui.widgets import show, show_pickable, toolbar
from textlab.ui.your_file.sample import offer_sample

N_QUOTES = 5
FEW_SEEN = 0.05
"""Any file has a few short texts that the model was trained on, which sway no share."""
WORD = Text("word", "", "")


def body() -> None:
    corpus = current_corpus()
    offer_sample(corpus)
    day_first = Switch(
        f"day-first-{corpus.key}", N_("Days come first"), corpus.language != "english", private=True
    )
    ways = ways_to_group(corpus, day_first.value)
    titles = {key: way.title for key, way in ways.items()}
    way = ways[choice(corpus, "by", N_("Group by"), next(iter(ways)), titles).menu(width=320)]
    found = required("verdicts", verdicts_of(corpus), _("Classifying"))
    grouping, whole = way.make(), overall(_("All texts"), found.names)
    groups = sentiment_by_group(grouping.groups, found.names)

    shares(corpus, way, groups, whole, found)
    columns = corpus.table.columns(Role.DATE) if corpus.table else []
    if columns and whole.judged and (part := section("time", _("Over time"))):
        with part, guarded():
            trend(corpus, columns, grouping, found.names, day_first)
    pair = None
    if part := section("words", _("What sets two groups apart")):
        with part, guarded():
            pair = words(corpus, grouping, groups)
    offer_report(corpus)
    try_this(lambda: teaching.exercises(groups))
    if way.code and found.sentiment:
        show_code(partial(teaching.code, corpus.source, way.code, found.sentiment, pair))


def choice(corpus: Corpus, name: str, label: str, default: str, options: dict[str, str]) -> Choice:
    """The names of a visitor's columns and groups stay out of links."""
    name = f"{name}-{corpus.key}" if corpus.private else name
    return Choice(name, label, default, options, private=corpus.private)


def shares(
    corpus: Corpus, way: GroupBy, groups: list[Group], whole: Group, found: Predictions
) -> None:
    bars = tag("div.tl-tall.taller", pictures.by_group(way.title, groups, whole), tabindex=0)
    finding = [tag("p", pictures.standing_out(groups, whole))]
    if (seen := int(found.verdicts.seen.sum())) > FEW_SEEN * len(corpus):
        flattered = _(
            "The model was trained on {n:,} of these texts, so it agrees with their labels more "
            "than it would on new ones.",
            n=seen,
        )
        finding.append(note(flattered))
    with savable("groups", partial(pictures.as_frame, groups)):
        show(picture(_("Sentiment by group"), corpus.caption, finding, bars))
    show(note(pictures.method()))
    if found.sentiment and (corpus.private or corpus.language != "english"):
        describe_or_offer_better(found.sentiment)
    elif found.sentiment:
        show(note(found.sentiment.description))


def trend(
    corpus: Corpus, columns: list[str], grouping: Grouping, verdicts: pd.Series, day_first: Switch
) -> None:
    with toolbar():
        menu = choice(corpus, "date", N_("Date"), columns[0], {name: name for name in columns})
        column = menu.menu(width=200) if columns[1:] else columns[0]
        dates = dates_of(corpus, column, day_first.value)
        periods = {period.name: pictures.period_name(period) for period in dates.periods}
        per = choice(corpus, "period", N_("Period"), dates.fitting_period.name, periods)
        period = Period[per.menu(width=160)]
        dated = grouping.groups[dates.days.notna().to_numpy()].remove_unused_categories()
        names = {"": _("All texts")} | {name: name for name in dated.categories}
        only = choice(corpus, "only", N_("Texts"), "", names).menu(width=240)
        if dates.is_ambiguous:
            day_first.toggle()
    if not dates.days.count():
        raise wait_with(_("No date in this column could be read."))
    rows = (grouping.groups == only) if only else slice(None)
    steps = sentiment_by_group(dates.by(period)[rows], verdicts[rows])
    whole = overall("", verdicts[rows][dates.days[rows].notna()])
    chart = pictures.over_time(steps, whole), map(note, pictures.date_remarks(dates))
    with savable("over-time", partial(pictures.as_frame, steps)):
        title = _("Negative verdicts: {group}", group=names[only])
        source = _("Dates from the column {column}", column=column)
        show(picture(title, source, tag("p", pictures.change(steps, whole)), chart))


def words(corpus: Corpus, grouping: Grouping, groups: list[Group]) -> tuple[str, str]:
    """Draws the contrast of two groups, and gives their names."""
    names = {group.name: group.name for group in groups if group.rows}
    if len(names) < 2:
        raise wait_with(_("All texts are in one group. Group them by something else, above."))
    worst = max(groups, key=lambda group: group.negative * (group.standing is Standing.MORE))
    with toolbar():
        first = choice(corpus, "first", N_("Compare"), worst.name, names).menu(width=240)
        del names[first]
        others = ({"": _("all the others")} if len(names) > 1 else {}) | names
        second = choice(corpus, "second", N_("With"), next(iter(others)), others).menu(width=240)
    task = contrast_task(corpus, grouping, first, second)
    found = required("contrast", task, _("Comparing words"))
    terms = [(term, side) for side in (found.first, found.second) for term in side.terms]
    if not terms:
        raise wait_with(_("These groups use their words alike. Choose others."))
    term, side = next((pair for pair in terms if pair[0].text == WORD.value), terms[0])

    lists = beside(
        pictures.telling_terms(first, found.first, found, term.text),
        pictures.telling_terms(others[second], found.second, found, term.text),
    )
    with savable("words", partial(pictures.terms_frame, found, first, others[second])):
        title = _("Words and phrases, by log-odds")
        legend = note(pictures.noise_level(found))
        show_pickable("terms", WORD.set, picture(title, corpus.caption, legend, lists))
    show(
        heading(_("The score of “{word}”", word=term.text)), pictures.arithmetic(term, side, found)
    )
    quotes(corpus, term.text, term.rows)
    return first, second


def quotes(corpus: Corpus, word: str, rows: list[int]) -> None:
    shown = rows[page_slice(f"quotes-{corpus.key}", len(rows), N_QUOTES)]
    show(listing(*(corpus.document(row, word) for row in shown)))


page(_("Groups"), _("See which groups are unhappy, and what they say that others do not."), body)

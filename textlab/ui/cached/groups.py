"""The ways in which a corpus can be grouped, and what is worked out for each."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import partial

from textlab.i18n import _, language
from textlab.models.groups.log_odds import Contrast, contrast
from textlab.tables.analysis import groupings
from textlab.tables.analysis.dates import Dates, read_dates
from textlab.tables.analysis.groupings import Grouping
from textlab.tables.table import Role
from textlab.ui.cached.tags import tag_results
from textlab.ui.cached.topics import topic_results, topics_of
from textlab.ui.corpus import Corpus, derived
from textlab.ui.tasks import Task

_QUICK_CHARACTERS = 1_500_000


@dataclass(frozen=True)
class GroupBy:
    """An entry of the Group by menu."""

    title: str
    make: Callable[[], Grouping]
    code: str = ""
    """Python for the same grouping, if a script can make it."""


def ways_to_group(corpus: Corpus, day_first: bool) -> dict[str, GroupBy]:
    """The most promising first: a file's groups or a corpus's labels, and its ids last."""
    ways = _columns(corpus, day_first, Role.GROUP, Role.LABEL, Role.RATING, Role.DATE)
    if corpus.colours and not corpus.table:
        by_label = partial(groupings.by_values, _("Label"), corpus.frame["label"])
        ways["label"] = GroupBy(_("Label"), by_label, 'by_values("label", corpus.label)')
    ways["topic"] = GroupBy(_("Topic"), partial(_by_topic, corpus))
    if tags := tag_results(corpus):
        ways["tag"] = GroupBy(_("Tag"), partial(groupings.by_values, _("Tag"), tags.names))
    by_length = partial(groupings.by_length, corpus.frame["text"])
    ways["length"] = GroupBy(_("Length in characters"), by_length, "by_length(corpus.text)")
    return ways | _columns(corpus, day_first, Role.OTHER, Role.TEXT)


@derived
def dates_of(corpus: Corpus, column: str, day_first: bool) -> Dates:
    """The dates in a column of the visitor's file."""
    assert corpus.table
    return read_dates(corpus.table.frame[column], day_first)


def contrast_task(corpus: Corpus, grouping: Grouping, first: str, second: str) -> Task[Contrast]:
    """The words of two groups. With "" for the `second`, it is all the others."""
    in_first = grouping.groups == first
    in_second = grouping.groups == second if second else ~in_first
    key: Hashable = corpus.key, "contrast", hash(in_first.tobytes()), hash(in_second.tobytes())
    call = partial(contrast, corpus.texts, in_first, in_second)
    return Task(corpus.memo, key, lambda: call, _size(corpus) < _QUICK_CHARACTERS)


def _columns(corpus: Corpus, day_first: bool, *roles: Role) -> dict[str, GroupBy]:
    if not (table := corpus.table):
        return {}
    return {
        f"column {name}": GroupBy(
            _("{column}, by month", column=name) if role is Role.DATE else name,
            partial(_by_column, corpus, name, day_first, language.get()),
            f"by_column(table[{name!r}], Role.{role.name}, day_first={day_first})",
        )
        for role in roles
        for name in table.columns(role)
        if name != table.text_column
    }


def _by_topic(corpus: Corpus) -> Grouping:
    topics_of(corpus)  # The page stops here until they are found.
    found = topic_results(corpus)
    return groupings.by_values(_("Topic"), found.names if found else [""] * len(corpus))


@derived
def _by_column(corpus: Corpus, name: str, day_first: bool, _language: str) -> Grouping:
    assert corpus.table
    return groupings.by_column(corpus.table.frame[name], corpus.table.roles[name], day_first)


@derived
def _size(corpus: Corpus) -> int:
    return int(corpus.frame["text"].str.len().sum())

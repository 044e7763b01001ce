"""The postings of a query's terms."""

from collections.abc import Mapping
from itertools import islice

from textlab.charts.blocks import chip, note, number, picture, table
from textlab.charts.markup import Content, Html, tag
from textlab.i18n import _
from textlab.runtime.arrays import Ints
from textlab.similarity.inverted_index import Postings

MAX_TERMS = 12
MAX_POSTINGS = 10


def postings(terms: Mapping[str, Postings], numbers: Ints, source: str) -> Html:
    """The start of each term's list. `numbers` has the number that each row is known by."""
    rows = [
        (term, number(len(found.rows)), _entries(found, numbers))
        for term, found in islice(terms.items(), MAX_TERMS)
    ]
    cut = _("These are the first {n} of {total:,} terms.", n=MAX_TERMS, total=len(terms))
    return picture(
        _("Postings of the query's terms"),
        source,
        table([_("term"), "df", _("text × count")], rows, "prose"),
        note(
            _(
                "For each term, the index lists the texts that have it. A search by words reads "
                "only these {n:,} entries, and never the texts.",
                n=sum(len(found.rows) for found in terms.values()),
            ),
            tag("span.tl-unsaved", " ", _("The saved CSV has them all.")),
            f" {cut}" if len(terms) > MAX_TERMS else None,
        ),
    )


def _entries(found: Postings, numbers: Ints) -> Content:
    if not len(found.rows):
        return chip(_("in no text"), "unknown")
    chips = [
        chip([str(text), tag("small", f" ×{count}")])
        for text, count in zip(numbers[found.rows[:MAX_POSTINGS]], found.counts, strict=False)
    ]
    rest = len(found.rows) - len(chips)
    return tag("span.tl-chips", chips, f"+{number(rest)}" if rest else None)

"""What stemming merges."""

from collections.abc import Callable, Sequence

from textlab.charts.blocks import chip, note, number, table
from textlab.charts.markup import Html, join, tag
from textlab.i18n import _
from textlab.text.stemming import Merge

MAX_MERGES = 100
MAX_WORDS = 8


def merged(merges: Sequence[Merge], masked: Callable[[str], str] = str) -> Html:
    """Each stem beside the words that it stands for."""
    if not merges:
        return note(_("No two words of this corpus share a stem."))
    shown = merges[:MAX_MERGES]
    rows = [(masked(merge.stem), words(merge, masked)) for merge in shown]
    summary = _(
        "Stemming merges {words:,} different words into {stems:,} terms.",
        words=sum(len(merge.counts) for merge in merges),
        stems=len(merges),
    )
    rest = _("These are the first {n} of {total:,} terms.", n=len(shown), total=len(merges))
    return join(
        tag(
            "div.tl-tall",
            table([_("stem"), _("words, with their counts")], rows, "prose"),
            tabindex=0,
        ),
        note(summary, " ", rest if len(merges) > len(shown) else None),
    )


def words(merge: Merge, masked: Callable[[str], str] = str) -> Html:
    """The commonest words of one stem, with their counts."""
    counts = list(merge.counts.items())
    chips = [chip([masked(word), " ", tag("small", number(n))]) for word, n in counts[:MAX_WORDS]]
    more = f"+{len(counts) - MAX_WORDS}" if len(counts) > MAX_WORDS else None
    return tag("span.tl-chips", chips, more)

"""A user's table, and what a model made of it."""

from textlab.charts import palette
from textlab.charts.blocks import (
    chip,
    document,
    listing,
    meter,
    note,
    number,
    percent,
    table,
)
from textlab.charts.markup import Content, Html, join, tag
from textlab.charts.scores import sureness
from textlab.charts.verdict_names import verdict_name
from textlab.classifier.verdicts import SEEN, Abstention
from textlab.i18n import _
from textlab.runtime.arrays import Ints
from textlab.tables.analysis.classifying import Predictions
from textlab.tables.limits import Limits
from textlab.tables.table import Table


def welcome(limits: Limits) -> Html:
    """What the page does, for whom, and up to what size."""
    uses = {
        _("Classify"): _("Get every row back with a prediction, its confidence and its evidence."),
        _("Train"): _("Learn your own labels, in any language, and find those that look wrong."),
        _("Explore"): _("See its topics, compare its groups, tag its rows, and get a report."),
    }
    size = _(
        "CSV, TSV, plain lines, Excel, JSON Lines or Parquet, up to {megabytes:,} MB, {rows:,} "
        "rows and {characters:,} characters in a cell. For more, use textlab classify on the "
        "command line.",
        megabytes=limits.megabytes,
        rows=limits.rows,
        characters=limits.characters,
    )
    privacy = _(
        "Only you can see your file. It stays in memory until you remove it, or for two hours "
        "after your last visit."
    )
    saved = _("A model that you saved can be dropped here too.")
    cards = [tag("div", tag("b", name), tag("p", text)) for name, text in uses.items()]
    return join(tag("div.tl-cards", cards), note(size, " ", saved), note(privacy))


def _shown_name(found: Predictions, name: str) -> str:
    """The user's own classes stay as they wrote them."""
    return verdict_name(name) if found.sentiment else name


def shares(found: Predictions) -> Html:
    """How many rows each class got, most first."""
    counts, abstentions = found.counts, found.abstentions
    colours, total = palette.class_colours(list(counts)), sum(counts.values()) + abstentions
    ranked = sorted(counts.items(), key=lambda count: -count[1])
    parts = [(_shown_name(found, name), n, colours[name]) for name, n in ranked]
    parts += [(_("no prediction"), abstentions, palette.NEUTRAL)] * bool(abstentions)
    rows = [
        (name, meter(n / total, colour), number(n), percent(n / total)) for name, n, colour in parts
    ]
    return tag("div.tl-tall", table([], rows, "meters"), tabindex=0)


def predictions(read: Table, found: Predictions, rows: Ints, chosen: int) -> Html:
    """Some rows with their predictions. Each row's number is a button."""
    colours, texts = palette.class_colours(found.classes), read.frame[read.text_column]
    # The texts line up, whatever stands before them.
    digits = len(str(read.row_numbers[rows].max()))
    room = min(max(len(_shown_name(found, name)) for name in found.classes), 16) + 8

    def entry(row: int) -> Content:
        prediction, confidence = found.names.iloc[row], found.verdicts.confidence[row]
        why_not = Abstention(found.verdicts.abstentions[row]).message
        remark = " ".join(filter(None, [why_not, found.verdicts.seen[row] and _(SEEN)]))
        verdict = prediction and [
            chip(_shown_name(found, prediction), "label", colours[prediction]),
            sureness(confidence),
        ]
        return (
            tag(
                "button.tl-chip",
                str(read.row_numbers[row]),
                data_pick=row,
                style=f"min-width:{digits + 2}ch",
                aria_pressed=str(row == chosen).lower(),
            ),
            tag("span.tl-predicted", verdict, style=f"min-width:{room}ch"),
            tag(
                "div.tl-document",
                document(texts.iloc[row], False, length=90),
                tag("div.tl-document", note(remark))
                if remark and texts.iloc[row].strip()
                else None,
            ),
        )

    return tag("div.tl-tall.taller", listing(*map(entry, rows.tolist())), tabindex=0)

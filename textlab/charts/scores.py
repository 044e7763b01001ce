"""How well a classifier did."""

from textlab.charts.blocks import note, number, percent, scrolling, table, tiles
from textlab.charts.markup import Html, join, tag
from textlab.i18n import _
from textlab.models.evaluation import Evaluation

MAX_CONFUSION_CLASSES = 20
MAX_MISTAKES = 15


def headline(scores: Evaluation, name: str) -> Html:
    """The accuracy, called `name`, with its interval and the baseline to beat."""
    low, high = scores.interval
    abstained = int(scores.abstentions.sum())
    return tiles(
        (percent(scores.accuracy), name),
        (f"{percent(low)} – {percent(high)}", _("95% interval, from {n:,} texts", n=scores.n)),
        (percent(scores.baseline), _("majority baseline")),
        *([(number(abstained), _("abstentions, counted as errors"))] if abstained else []),
    )


def sureness(confidence: float) -> Html:
    """A confidence beside a row, which is never shown as certain."""
    return tag(
        "span.tl-rank.wide",
        percent(min(confidence, 0.99), 0) + ("+" if confidence >= 0.995 else ""),
    )


def confusion(scores: Evaluation, chosen: int | None = None) -> Html:
    """True classes on the rows. Where a cell is `chosen`, counting row by row, each is a button."""
    n, counts = len(scores.classes), scores.confusion

    def cell(i: int, j: int) -> Html:
        count = number(counts[i, j])
        if chosen is None or not counts[i, j]:
            return tag("span", count)
        pressed = str(i * n + j == chosen).lower()
        return tag("button", count, data_pick=i * n + j, aria_pressed=pressed)

    if n > MAX_CONFUSION_CLASSES:
        mistakes = [divmod(at, n) for at in commonest_mistakes(scores)[:MAX_MISTAKES]]
        rows = [(scores.classes[i], scores.classes[j], cell(i, j)) for i, j in mistakes]
        return join(
            note(_("With {n} classes, these are the commonest mistakes.", n=n)),
            table([_("True class"), _("Predicted class"), _("texts")], rows, "mistakes"),
        )
    head = [
        tag("tr", tag("td"), tag("th", _("Predicted class"), colspan=n)),
        tag("tr", tag("th", _("True class")), [tag("th", tag("span", c)) for c in scores.classes]),
    ]
    body = (
        [
            tag(
                "tr",
                tag("th", name, scope="row"),
                [
                    tag("td", cell(i, j), style=f"--share:{0.7 * counts[i, j] / counts.max():.0%}")
                    for j in range(n)
                ],
            )
            for i, name in enumerate(scores.classes)
        ]
        if counts.any()
        else []
    )
    kind = "table.tl-confusion.many" if n > 4 else "table.tl-confusion"
    return scrolling(tag(kind, tag("thead", head), tag("tbody", body)))


def commonest_mistakes(scores: Evaluation) -> list[int]:
    """The cells off the diagonal that are not empty, fullest first, counting row by row."""
    counts, n = scores.confusion.ravel(), len(scores.classes)
    return [at for at in (-counts).argsort(kind="stable").tolist() if counts[at] and at % (n + 1)]

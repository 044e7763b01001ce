"""The confusion matrix of a final test, whose cells open to their texts."""

import pandas as pd

from textlab.charts import scores
from textlab.charts.blocks import beside, heading, listing
from textlab.charts.markup import Content, tag
from textlab.i18n import _
from textlab.models.evaluation import evaluate
from textlab.runtime.arrays import Array, Ints
from textlab.ui.corpus import Corpus
from textlab.ui.export import savable
from textlab.ui.settings import Number
from textlab.ui.widgets import show, show_pickable

N_LISTED = 50
_PAGE_TURNS = {"previous": -N_LISTED, "next": N_LISTED}


def show_mistakes(corpus: Corpus, predicted: Array, name: str) -> None:
    """`predicted` has a class for each test row, and `name` says whose accuracy that gives."""
    result = evaluate(corpus.labels[corpus.split.test], predicted)
    commonest, last = [*scores.commonest_mistakes(result), 0][0], result.confusion.size - 1
    cell = Number("cell", "", commonest, 0, last, private=True)
    start = Number("cell_from", "", 0, 0, len(predicted), private=True)
    true, guess = (result.classes[i] for i in divmod(cell.value, len(result.classes)))
    rows = corpus.split.test
    rows = rows[(corpus.labels[rows] == true) & (predicted == guess)]
    first = start.value if start.value < len(rows) else 0

    def pick(picked: str) -> None:
        if picked in _PAGE_TURNS:
            start.set(first + _PAGE_TURNS[picked])
        else:
            cell.set(int(picked))
            start.reset()

    def numbers() -> pd.DataFrame:
        return pd.DataFrame(result.confusion, result.classes, result.classes)

    hint = tag("p.tl-note.tl-unsaved", _("Choose a cell to read its texts."))
    matrix = scores.confusion(result, cell.value), hint
    caption = _("True {true}, predicted {guess}: {n:,} texts", true=true, guess=guess, n=len(rows))
    texts = _page_of(corpus, rows, first, caption)
    with savable("confusion", numbers):
        show(heading(_("The final test")))
        show_pickable("confusion", pick, scores.headline(result, name), beside(matrix, texts))


def _page_of(corpus: Corpus, rows: Ints, start: int, caption: str) -> Content:
    end = min(start + N_LISTED, len(rows))
    pager = [
        _("{first:,} to {last:,}", first=start + 1, last=end),
        tag("button", _("Previous"), data_pick="previous") if start else None,
        tag("button", _("Next"), data_pick="next") if end < len(rows) else None,
    ]
    return (
        tag("p.tl-pager", tag("b", caption), pager if len(rows) > N_LISTED else None),
        tag("div.tl-tall", listing(*map(corpus.document, rows[start:end])), tabindex=0),
    )

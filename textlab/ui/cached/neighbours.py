"""The training texts nearest to one query, as three pages show them."""

from dataclasses import dataclass

import pandas as pd

from textlab.charts import neighbours as pictures
from textlab.charts.blocks import listing, note, notice
from textlab.charts.markup import Content, Html, tag
from textlab.i18n import _, figure
from textlab.models.nearest import why_zero
from textlab.runtime.arrays import Array, Floats, Ints
from textlab.similarity import votes
from textlab.ui.cached import representations
from textlab.ui.corpus import Corpus
from textlab.ui.row_numbers import numbers_of
from textlab.vectors.representations import Representation


@dataclass(frozen=True, eq=False)
class NearestTexts:
    """Rows of a corpus that have something in common with the query, nearest first."""

    corpus: Corpus
    rows: Ints
    similarities: Floats
    why_fewer: str = ""
    """What is missing, if there are fewer than were asked for or one is left out."""

    @property
    def labels(self) -> Array:
        """The label of each neighbour."""
        return self.corpus.labels[self.rows]

    def vote(self, weights: str = "uniform", with_ballots: bool = True) -> Content:
        """How the neighbours vote, or why they cannot."""
        if not len(self.rows):
            return notice(self.why_fewer)
        fewer = note(self.why_fewer) if self.why_fewer else None
        if not self.corpus.colours:
            return note(_("This corpus has no labels, so its texts cannot vote.")), fewer
        found = self.similarities[None], self.rows[None]
        result = votes.vote(found, self.corpus.labels, len(self.rows), weights)
        return pictures.vote(result, self.corpus.colours, self.labels, with_ballots), fewer

    def listing(self, n: int, length: int = 110) -> Html:
        """The first `n`, each with its rank, cosine and label."""
        return listing(
            *(
                (
                    tag("span.tl-rank", str(rank)),
                    tag("b", figure(similarity, ".3f"), title=_("cosine")),
                    self.corpus.label_chip(row),
                    self.corpus.document(row, length=length),
                )
                for rank, row, similarity in zip(
                    range(1, n + 1), self.rows.tolist(), self.similarities.tolist(), strict=False
                )
            )
        )

    def frame(self) -> pd.DataFrame:
        """All of them, for a download."""
        titles = self.corpus.titles
        return pd.DataFrame(
            {
                "rank": range(1, len(self.rows) + 1),
                "row": numbers_of(self.corpus)[self.rows],
                "similarity": self.similarities,
                "label": self.labels,
                **({"title": [titles[row] for row in self.rows]} if titles else {}),
                "text": self.corpus.texts[self.rows],
            }
        )


def find(
    corpus: Corpus, representation: Representation, text: str, k: int, own_row: int = -1
) -> NearestTexts:
    """The `k` nearest to `text`, other than the row that it comes from, such as `own_row`."""
    train, example_row = corpus.split.train, corpus.row_behind(text)
    own_row = own_row if own_row >= 0 else example_row
    place = int(train.searchsorted(own_row))
    left_out = [place] if place < len(train) and train[place] == own_row else None
    encoder = representations.encoder(corpus, representation)
    query = encoder.transform([text])
    found = representations.knn(corpus, representation).neighbors(query, k, left_out)
    similarities, indices = (part[0] for part in votes.voters(found))
    n = int((indices >= 0).sum())
    if not abs(query).sum():
        why = _("{reason} So there is no cosine, and no neighbour.", reason=why_zero(encoder, text))
    elif n == 0:
        why = _("No other training text has anything in common with it, so none votes.")
    elif n < len(indices):
        why = _(
            "Training texts that have anything in common with it: {n:,}. The rest have a cosine "
            "of 0, and do not vote.",
            n=n,
        )
    else:
        why = _("k is capped at {n:,}: there are no more training texts.", n=n) if n < k else ""
    if left_out and own_row == example_row:
        why = " ".join([_("The text that this sentence comes from is left out."), why]).strip()
    return NearestTexts(corpus, train[indices[:n]], similarities[:n], why)

"""The training texts nearest to one query, as three pages show them."""

from dataclasses import dataclass

import pandas as pd

from textlab.charts import neighbours as pictures
from textlab.charts.blocks import listing, note, notice
from textlab.charts.markup import Content, Html, tag
from textlab.i18n import _, figure
from textlab.models.nearest import Space
from textlab.runtime.arrays import Array, Floats, Ints
from textlab.similarity import votes
from textlab.ui.cached import representations
from textlab.ui.corpus import Corpus


@dataclass(frozen=True, eq=False)
class NearestTexts:
    """Rows of a corpus, nearest first. There are none for a query without known words."""

    corpus: Corpus
    rows: Ints
    similarities: Floats

    @property
    def labels(self) -> Array:
        """The label of each neighbour."""
        return self.corpus.labels[self.rows]

    def vote(self, weights: str = "uniform", with_ballots: bool = True) -> Content:
        """How the neighbours vote, or why they cannot."""
        if not len(self.rows):
            return notice(_("No known words with a weight: no cosine, no neighbours, no label."))
        if not self.corpus.colours:
            return note(_("This corpus has no labels, so its texts cannot vote."))
        found = self.similarities[None], self.rows[None]
        result = votes.vote(found, self.corpus.labels, len(self.rows), weights)
        return pictures.vote(result, self.corpus.colours, list(self.labels) if with_ballots else ())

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
        """All of them, for a download. Rows count from 1."""
        return pd.DataFrame(
            {
                "rank": range(1, len(self.rows) + 1),
                "row": self.rows + 1,
                "similarity": self.similarities,
                "label": self.labels,
                "text": self.corpus.texts[self.rows],
            }
        )


def find(corpus: Corpus, space: Space, text: str, k: int, own_row: int = -1) -> NearestTexts:
    """The `k` nearest to `text`. If that is row `own_row` of the corpus, the row is left out."""
    train = corpus.split.train
    place = int(train.searchsorted(own_row))
    left_out = [place] if place < len(train) and train[place] == own_row else None
    query = representations.encoder(corpus, space).transform([text])
    similarities, indices = representations.knn(corpus, space).neighbors(query, k, left_out)
    found = indices[0] >= 0
    return NearestTexts(corpus, train[indices[0][found]], similarities[0][found])

"""The exercises and the scripts of the Matrix page."""

from collections.abc import Iterator

import numpy as np

from textlab.i18n import _
from textlab.teaching.exercise import Exercise, yes_or_no
from textlab.teaching.recipe import Recipe
from textlab.teaching.scripts import Source, script
from textlab.text.tokenizing import tokenize_corpus
from textlab.vectors.vectorizer import Vectorizer
from textlab.vectors.weighting import Weighting


def exercises(recipe: Recipe, vectorizer: Vectorizer, sentence: str) -> Iterator[Exercise]:
    """About the matrix on the screen, whose last column is `[UNK]`."""
    words = recipe.tokenize(sentence)
    both_ways = tokenize_corpus([" ".join(words), " ".join(reversed(words))], cleaner=())
    rows, n_terms = vectorizer.transform(both_ways), len(vectorizer.terms_)
    yield Exercise(
        _(
            "This corpus has {n:,} terms, and [UNK] has a column too. How many columns would a "
            "one-word text's row have?",
            n=n_terms,
        ),
        rows.shape[1],
        _(
            "Every row has all {n:,} columns. That is what lets it be compared with the other "
            "{rows:,} rows; a short text just has more zeros.",
            n=rows.shape[1],
            rows=vectorizer.n_documents_,
        ),
    )
    yield Exercise(
        _("How many numbers does CSR store in data for your sentence?"),
        rows[0].nnz,
        _(
            "One for each column whose weight is not 0. There are {n}: {terms}",
            n=rows[0].nnz,
            terms=" | ".join(vectorizer.names(rows[0].indices[:40])),
        ),
    )
    n_different = int(np.sum(np.abs((rows[0] - rows[1]).data) > 1e-12))
    yield yes_or_no(
        _("With these settings, does your sentence backwards get the same row?"),
        n_different == 0,
        _(
            "The two rows differ in {n} columns. Single words are counted wherever they stand; "
            "only bigrams notice order.",
            n=n_different,
        ),
    )


def code(
    source: Source, recipe: Recipe, weighting: Weighting, rows: list[int], sentence: str
) -> str:
    """The heatmap, with all of its columns."""
    return script(
        source,
        *recipe.fitting_code(weighting, unknown_column=True),
        f"texts = [*corpus.text[{rows}], {sentence!r}]",
        "result = vectorizer.transform(texts)",
        "terms = vectorizer.get_feature_names_out()",
        "for row in result:",
        "    print(dict(zip(terms[row.indices], row.data.round(4).tolist())))",
    )

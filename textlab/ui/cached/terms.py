"""What the first pages compute from a corpus and a recipe, each once."""

from dataclasses import replace

import numpy as np
import pandas as pd
from scipy.sparse import csc_matrix, csr_matrix

from textlab.charts.matrix import Storage
from textlab.data.splits import shuffled
from textlab.errors import TextlabError
from textlab.i18n import _
from textlab.runtime.arrays import Floats, Ints
from textlab.teaching.recipe import Recipe
from textlab.text.stemming import Merge, merges
from textlab.text.tokenizing import Tokens, tokenize_corpus
from textlab.text.vocabulary import Vocabulary
from textlab.ui.corpus import Corpus, derived
from textlab.ui.recipe import KEEP
from textlab.vectors.counting import count_terms
from textlab.vectors.term_weights import WeighedText
from textlab.vectors.vectorizer import Vectorizer
from textlab.vectors.weighting import Weighting


def tokens_of(corpus: Corpus, recipe: Recipe) -> Tokens:
    """The tokenized corpus, shared by all recipes that clean alike."""
    return _tokens(corpus, recipe.cleaning)


@derived
def _tokens(corpus: Corpus, recipe: Recipe) -> Tokens:
    return recipe.tokenize_corpus(corpus.texts)


def merges_of(corpus: Corpus, recipe: Recipe) -> list[Merge]:
    """The words that the recipe's stemming merges or, while it is off, would merge."""
    return _merges(corpus, recipe.cleaning)


@derived
def _merges(corpus: Corpus, recipe: Recipe) -> list[Merge]:
    tokens = tokens_of(corpus, replace(recipe, stem=None))
    counts = dict(zip(tokens.words, tokens.counts.tolist(), strict=True))
    return merges(counts, recipe.stem or corpus.language or "english")


def merge_of(corpus: Corpus, recipe: Recipe, term: str) -> Merge | None:
    """The words that stemming has made this one term, if there are several."""
    found = merges_of(corpus, recipe) if recipe.stem else []
    return next((merge for merge in found if merge.stem == term), None)


@derived
def vocabulary_of(corpus: Corpus, recipe: Recipe) -> Vocabulary:
    """The ids of the corpus's words."""
    return recipe.vocabulary().fit(tokens_of(corpus, recipe))


@derived
def vectorizer_of(
    corpus: Corpus, recipe: Recipe, weighting: Weighting, unknown: bool
) -> Vectorizer:
    """A vectorizer fitted on the whole corpus, with or without the `unknown` column."""
    if weighting.idf != "nb":
        return _counter(corpus, recipe).reweighted(weighting, unknown)
    if len(corpus.colours) < 2:
        raise TextlabError(_("The naive Bayes ratio needs a corpus with at least two classes."))
    labelled = corpus.labels != ""
    vectorizer = recipe.vectorizer(weighting).set_params(unknown_column=unknown)
    return vectorizer.fit(corpus.texts[labelled], corpus.labels[labelled])


@derived
def _counter(corpus: Corpus, recipe: Recipe) -> Vectorizer:
    return recipe.vectorizer("count").fit(tokens_of(corpus, recipe))


def weighed(corpus: Corpus, recipe: Recipe, weighting: Weighting, text: str | int) -> WeighedText:
    """The arithmetic of a typed text, or of the corpus's row with that number."""
    if isinstance(text, str):
        return vectorizer_of(corpus, recipe, weighting, False).weigh_text(text)
    return _weighed_row(corpus, recipe, weighting, text)


@derived
def _weighed_row(corpus: Corpus, recipe: Recipe, weighting: Weighting, row: int) -> WeighedText:
    return weighed(corpus, recipe, weighting, corpus.texts[row])


@derived
def matrix_of(
    corpus: Corpus, recipe: Recipe, weighting: Weighting, rows: tuple[int, ...]
) -> csr_matrix:
    """Some rows of the corpus's matrix, with the `[UNK]` column."""
    return vectorizer_of(corpus, recipe, weighting, True).transform(corpus.texts[list(rows)])


@derived
def document_names(corpus: Corpus) -> dict[str, str]:
    """For a menu: each row's number, from 1, and that number with the row's name."""
    return {str(row + 1): f"{row + 1}. {corpus.name_of(row, 90)}" for row in range(len(corpus))}


@derived
def _postings(corpus: Corpus, recipe: Recipe) -> csc_matrix:
    terms = _counter(corpus, recipe).terms_
    return count_terms(tokens_of(corpus, recipe), terms).astype(bool).tocsc()


def rows_with(corpus: Corpus, recipe: Recipe, term: str, n: int) -> Ints:
    """Up to `n` rows that contain a known term, spread over the corpus."""
    located = _counter(corpus, recipe).terms_.locate(tokenize_corpus([term], ()))
    column, postings = located[0, term.count(" ")], _postings(corpus, recipe)
    rows: Ints = postings.indices[postings.indptr[column] : postings.indptr[column + 1]]
    return rows[:: -(-len(rows) // n)]


def unknown_rates_of(corpus: Corpus, recipe: Recipe) -> dict[str, Floats]:
    """For each order of words, what a vocabulary from 4/5 of the texts misses in the rest."""
    return _unknown_rates(corpus, recipe.cleaning)


@derived
def _unknown_rates(corpus: Corpus, recipe: Recipe) -> dict[str, Floats]:
    tokens, order = tokens_of(corpus, recipe), shuffled(len(corpus), seed=42)
    held_out, seen = (_part(tokens, rows) for rows in np.split(order, [max(1, len(order) // 5)]))
    return {keep: Vocabulary(keep=keep).fit(seen).unknown_rate(held_out) for keep in KEEP}


def _part(tokens: Tokens, rows: Ints) -> Tokens:
    """What tokenizing these texts alone would give."""
    texts = np.split(tokens.ids, tokens.offsets[1:-1])
    ids, used = pd.factorize(np.concatenate([texts[row] for row in rows]))
    offsets = np.append(0, tokens.lengths[rows].cumsum())
    return Tokens([tokens.words[i] for i in used], ids, offsets)


@derived
def storage_of(corpus: Corpus, recipe: Recipe, weighting: Weighting) -> Storage:
    """The size of the whole corpus's matrix."""
    matrix = vectorizer_of(corpus, recipe, weighting, False).transform(tokens_of(corpus, recipe))
    n_bytes = matrix.data.nbytes + matrix.indices.nbytes + matrix.indptr.nbytes
    n_rows, n_columns = matrix.shape
    return Storage(n_rows, n_columns, matrix.nnz, n_bytes)

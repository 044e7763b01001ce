"""Exercises for the pages that turn words into numbers."""

from collections.abc import Iterator, Sequence

import numpy as np

from textlab.i18n import _
from textlab.teaching.exercise import Exercise, up_or_down, yes_or_no
from textlab.teaching.recipe import Recipe
from textlab.vectors.vectorizer import Vectorizer
from textlab.vectors.weighting import TermWeight, textbook_idf


def on_weights(textbook: Vectorizer, sentence: str, chosen: str) -> Iterator[Exercise]:
    """About a known word other than the `chosen` one, whose arithmetic is on the screen."""
    known = [term for term in textbook.term_weights(sentence) if term.known]
    if not known:
        return
    term = max(known, key=lambda term: (term.token != chosen, term.df > 1, term.idf))
    n = textbook.n_documents_
    yield Exercise(
        _(
            "“{word}” is in {df:,} of {n:,} documents. What is its textbook idf?",
            word=term.token,
            df=term.df,
            n=n,
        ),
        term.idf,
        _("idf = ln(N ÷ df) = ln({n:,} ÷ {df:,}) = {idf:.4f}.", n=n, df=term.df, idf=term.idf),
    )
    twice = next(
        t for t in textbook.term_weights(f"{sentence} {sentence}") if t.token == term.token
    )
    yield up_or_down(
        _(
            "Type the whole sentence twice. Where does the textbook weight of “{word}” go?",
            word=term.token,
        ),
        term.weight,
        twice.weight,
        _(
            "The count goes from {once} to {twice}, but the number of tokens doubles too. So tf "
            "goes from {before:.4f} to {after:.4f}, and idf does not depend on the sentence.",
            once=term.count,
            twice=twice.count,
            before=term.tf,
            after=twice.tf,
        ),
    )
    later = float(textbook_idf(np.array([term.df]), n + 100)[0])
    yield up_or_down(
        _("Add 100 documents without “{word}”. Where does its idf go?", word=term.token),
        term.idf,
        later,
        _(
            "N grows while df stays: ln({n:,} ÷ {df:,}) = {later:.4f}, against {idf:.4f} before.",
            n=n + 100,
            df=term.df,
            later=later,
            idf=term.idf,
        ),
    )


def on_matrix(recipe: Recipe, vectorizer: Vectorizer, sentence: str) -> Iterator[Exercise]:
    """About the matrix on the screen."""
    n_rows, n_terms = vectorizer.n_documents_, len(vectorizer.terms_)
    yield Exercise(
        _(
            "This corpus has {n:,} terms. How many columns would a one-word text's row have?",
            n=n_terms,
        ),
        n_terms,
        _(
            "Every row has a column for each of the {n:,} terms. That is what lets it be compared "
            "with the other {rows:,} rows; a short text just has more zeros.",
            n=n_terms,
            rows=n_rows,
        ),
    )
    stored: Sequence[TermWeight] = [t for t in vectorizer.term_weights(sentence) if t.weight]
    yield Exercise(
        _("Leaving [UNK] aside, how many numbers does CSR store in data for your sentence?"),
        len(stored),
        _(
            "One for each different known term whose weight is not 0. There are {n}: {terms}",
            n=len(stored),
            terms=" | ".join(term.token for term in stored[:40]),
        ),
    )
    backwards = " ".join(reversed(recipe.tokenize(sentence)))
    rows = vectorizer.transform([sentence, backwards]).toarray()
    n_different = int((~np.isclose(rows[0], rows[1])).sum())
    yield yes_or_no(
        _("With these settings, does your sentence backwards get the same row?"),
        n_different == 0,
        _(
            "The two rows differ in {n} columns. Single words are counted wherever they stand; "
            "only bigrams notice order.",
            n=n_different,
        ),
    )

"""The settings of the Search page, its exercises and its script."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from textlab.i18n import _
from textlab.similarity.relevance import judge
from textlab.similarity.results import Explanation
from textlab.similarity.search import SearchIndex
from textlab.teaching.exercise import Exercise, up_or_down
from textlab.teaching.scripts import Source, script
from textlab.vectors.weighting import saturation


@dataclass(frozen=True)
class SearchSettings:
    """Hashable, so that what is computed from them can be cached under them."""

    stem: str | None = None
    stop_words: str | None = None
    sample: int = 0
    """How many texts are searched, if the sentence model has read only a sample."""
    k1: float = 1.5
    b: float = 0.75


def exercises(
    best: Explanation | None, n_texts: int, settings: SearchSettings
) -> Iterator[Exercise]:
    """About BM25's `best` result, if there is one, and about nDCG."""
    if best:
        yield from _on_bm25(best, n_texts, settings.k1, settings.b)
    judged = judge([0, 1, 2], [2], k=5)
    yield Exercise(
        _("A query has one relevant text, and a search puts it third. What is the nDCG?"),
        judged.ndcg,
        _(
            "At rank 3 it gains 1 ÷ log₂(3 + 1) = {dcg:.1f}. At rank 1 it would gain 1, so nDCG = "
            "{dcg:.1f} ÷ 1.",
            dcg=judged.dcg,
        ),
    )


def _on_bm25(best: Explanation, n_texts: int, k1: float, b: float) -> Iterator[Exercise]:
    term = max(best.terms, key=lambda term: term.score)
    yield Exercise(
        _(
            "“{word}” is in {df:,} of {n:,} texts. What is its idf in BM25?",
            word=term.token,
            df=term.df,
            n=n_texts,
        ),
        term.idf,
        _(
            "idf = ln(1 + (N − df + 0.5) ÷ (df + 0.5)) = ln(1 + {without:,.1f} ÷ {with_it:,.1f}) = "
            "{idf:.4f}.",
            without=n_texts - term.df + 0.5,
            with_it=term.df + 0.5,
            idf=term.idf,
        ),
    )
    other_b = 0.0 if b else 1.0
    tf = float(saturation(np.array([term.count], float), best.relative_length, k1, other_b)[0])
    yield up_or_down(
        _(
            "BM25's first result has {length:.2f} times the average length. Set b to {b:g}. Where "
            "does that text's tf for “{word}” go?",
            length=best.relative_length,
            b=other_b,
            word=term.token,
        ),
        term.tf,
        tf,
        _(
            "From {before:.4f} to {after:.4f}. With b = 0 length does not count. A greater b "
            "lowers the tf of a long text, and raises that of a short one.",
            before=term.tf,
            after=tf,
        ),
    )


def code(
    source: Source, settings: SearchSettings, scorings: Sequence[str], query: str, k: int
) -> str:
    """The results of each scoring, and the arithmetic of its first."""
    sampling = [
        "from textlab.data.splits import shuffled",
        f"corpus = corpus.iloc[sorted(shuffled(len(corpus), seed=42)[:{settings.sample}])]",
    ]
    indexes = (
        SearchIndex(name, settings.stem, settings.stop_words, k1=settings.k1, b=settings.b)
        for name in dict.fromkeys(scorings)
    )
    return script(
        source,
        *(sampling if settings.sample else []),
        f"query = {query!r}",
        "result = {}",
        "for index in (",
        *(f"    textlab.{index!r}," for index in indexes),
        "):",
        f"    (scores,), (rows,) = index.fit(corpus.text).search([query], k={k})",
        "    found = corpus.iloc[rows[rows >= 0]].assign(score=scores[rows >= 0])",
        "    result[index.scoring] = found",
        '    print(index, found, sep="\\n")',
        "    if len(found):",
        "        print(index.explain(query, rows[0]))",
    )

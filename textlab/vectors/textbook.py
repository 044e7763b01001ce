"""TF-IDF as plain loops: the file to read first.

`Vectorizer()` gives the same numbers, and a test holds it to that. It is only faster.
"""

import math
from collections import Counter

from textlab.text.tokenizing import tokenize


def inverse_document_frequencies(corpus: list[str]) -> dict[str, float]:
    """idf = ln(N / df) for each term of the corpus, in alphabetical order.

    N is the number of documents, and df the number that have the term.
    """
    df: Counter[str] = Counter()
    for document in corpus:
        for term in set(tokenize(document)):
            df[term] += 1
    return {term: math.log(len(corpus) / df[term]) for term in sorted(df)}


def tf_idf(text: str, idf: dict[str, float]) -> list[float]:
    """The row of one text: tf × idf for each term of the corpus.

    tf is the share of the text's tokens that are this term.
    """
    tokens = tokenize(text)
    counts = Counter(tokens)
    row = []
    for term in idf:
        tf = counts[term] / len(tokens) if tokens else 0.0
        row.append(tf * idf[term])
    return row


def document_term_matrix(corpus: list[str]) -> list[list[float]]:
    """A row for each document, and a column for each term."""
    idf = inverse_document_frequencies(corpus)
    return [tf_idf(document, idf) for document in corpus]

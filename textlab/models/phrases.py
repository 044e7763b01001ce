"""Which texts have which phrases, for naming topics and for telling groups apart.

A phrase is up to three words of one clause. In a script without spaces each token is a character,
and the texts themselves have to show where words begin and end: `理位置` nearly always follows
`地`, so it is only a fragment of `地理位置`.
"""

from collections.abc import Callable, Sequence

import numpy as np
import regex
from scipy.sparse import csr_matrix

from textlab.classifier.clauses import ANY_LANGUAGE, MARKS
from textlab.errors import TextlabError
from textlab.text.cleaning import UNSPACED
from textlab.text.function_words import PARTICLES
from textlab.vectors.vectorizer import Vectorizer

MOST_WORDS, MOST_CHARACTERS = 3, 4
FRAGMENT_SHARE = 0.6
"""A run of characters is a fragment if it has the same neighbour in this share of its texts."""

_is_character = regex.compile(UNSPACED).match
_UNSPACED_RUN = regex.compile(rf"{UNSPACED}{{3}}")


def find_phrases(
    texts: Sequence[str], stands_alone: Callable[[list[str]], bool], min_df: int, max_terms: int
) -> tuple[csr_matrix, list[str]]:
    """A matrix with a 1 where a text (row) has a phrase (column), and the phrases' tokens.

    Only phrases whose words pass `stands_alone` are kept. There may be none.
    """
    is_unspaced = 10 * sum(bool(_UNSPACED_RUN.search(text[:200])) for text in texts) > len(texts)
    lengths = (1, MOST_CHARACTERS + 1 if is_unspaced else MOST_WORDS)
    vectorizer = Vectorizer("binary", ANY_LANGUAGE, lengths, max_terms, min_df, dtype=np.float32)
    try:
        presence = vectorizer.fit_transform(texts)
    except TextlabError:  # No term is in `min_df` texts.
        return csr_matrix((len(texts), 0)), []
    terms = vectorizer.get_feature_names_out()
    df = dict(zip(terms.tolist(), vectorizer.document_frequency_.tolist(), strict=True))
    fragments = _fragments(df) if is_unspaced else set()

    def is_phrase(term: str) -> bool:
        tokens = term.split()
        is_whole = not is_unspaced or (term not in fragments and _could_be_words(tokens))
        return is_whole and MARKS.isdisjoint(tokens) and stands_alone(tokens)

    kept = np.flatnonzero(list(map(is_phrase, terms)))
    return presence[:, kept], terms[kept].tolist()


def _fragments(df: dict[str, int]) -> set[str]:
    """The terms that mostly come with the same character before them, or after them.

    A pair of characters needs both, since one that begins or ends a set phrase is usually a word.
    """

    def is_bound(shorter: str, added: str, count: int) -> bool:
        is_usual = count >= max(2, FRAGMENT_SHARE * df.get(shorter, np.inf))
        return is_usual and added not in PARTICLES and bool(_is_character(added))

    bound_before, bound_after = set(), set()
    for term, count in df.items():
        first, _space, tail = term.partition(" ")
        head, _space, last = term.rpartition(" ")
        if is_bound(tail, first, count):
            bound_before.add(tail)
        if is_bound(head, last, count):
            bound_after.add(head)
    longer = {term for term in bound_before | bound_after if term.count(" ") > 1}
    return longer | (bound_before & bound_after)


def _could_be_words(tokens: list[str]) -> bool:
    """Whether these are a few words, or a few characters with no particle at either end."""
    characters = [bool(_is_character(token)) for token in tokens]
    if not any(characters):
        return len(tokens) <= MOST_WORDS
    return (
        all(characters)
        and 2 <= len(tokens) <= MOST_CHARACTERS
        and PARTICLES.isdisjoint((tokens[0], tokens[-1]))
    )

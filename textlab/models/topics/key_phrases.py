"""The phrases that mark out each topic: TF-IDF in which the topics are the documents.

    tf = the topic's texts with the phrase ÷ the topic's texts
    idf = ln(N ÷ df), with N topics, of which df use the phrase

In a large file, every topic uses nearly every common word once or twice. So a topic counts towards
df in proportion: fully if it uses the phrase as often as this topic, and a tenth if a tenth as
often. Copies of a text count once, or a review that was posted five times would name its topic.
"""

import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import regex
from scipy import sparse

from textlab.models.phrases import find_phrases
from textlab.runtime.arrays import Floats, Ints
from textlab.text.cleaning import join_unspaced
from textlab.text.function_words import GRAMMARS
from textlab.text.informal import drop_addresses
from textlab.text.stemming import stems
from textlab.text.stop_words import language_of
from textlab.vectors.weighting import textbook_idf

N_PHRASES = 8
CANDIDATES = 300
MAX_TERMS = 200_000
LONGER_SHARE = 0.45
"""A longer phrase takes the place of a word if it is in this share of the word's texts."""
NAME_PHRASES, NAME_LENGTH = 3, 40
MINOR_SHARE = 0.3
"""A phrase with less than this share of its topic's heaviest weight says little about it."""

_ACCENT = regex.compile(r"[\u0300-\u036f]")


@dataclass(frozen=True)
class KeyPhrase:
    """A phrase of one topic, with its arithmetic."""

    text: str
    count: int
    """How many of the topic's texts have it."""
    n_texts: int
    tf: float
    df: float
    idf: float
    weight: float
    stems: frozenset[str]
    """Of its content words. Two phrases that share one are too alike to be listed together."""
    opening: str
    """A first word that changes their sense, such as `not`; or ""."""


class Phrases:
    """The phrases of some texts, ready to be weighed for any topics."""

    def __init__(self, texts: Sequence[str]) -> None:
        language = language_of(texts)
        self._language, self._grammar = language, GRAMMARS[language]
        presence, self._terms = find_phrases(
            list(map(drop_addresses, texts)),
            self._grammar.is_phrase,
            min_df=1 if len(texts) < 200 else 2,
            max_terms=MAX_TERMS,
        )
        self._presence = sparse.csr_array(presence)

    def of(self, labels: Ints) -> list[list[KeyPhrase]]:
        """The key phrases of each topic, heaviest first, given the topic of each text."""
        membership = np.ones(len(labels), np.float32), (labels, np.arange(len(labels)))
        sizes = np.bincount(labels)
        counts = sparse.csr_array(membership, (len(sizes), len(labels))) @ self._presence
        counts.sort_indices()
        tf = (sparse.diags_array(1 / sizes) @ counts).tocsc()
        return [self._of_topic(counts[[topic]], int(size), tf) for topic, size in enumerate(sizes)]

    def _of_topic(
        self, counts: sparse.csr_array, size: int, all_tf: sparse.csc_array
    ) -> list[KeyPhrase]:
        commonest = np.argsort(-counts.data, kind="stable")[: 10 * CANDIDATES]
        columns, found = counts.indices[commonest], counts.data[commonest].astype(int)
        tf = found / size
        df = np.minimum(all_tf[:, columns].toarray() / tf, 1).sum(axis=0)
        idf = textbook_idf(df, all_tf.shape[0]).clip(0)
        weights: Floats = tf * idf
        best = np.argsort(-weights.round(9), kind="stable")[:CANDIDATES]
        terms = [self._terms[column] for column in columns[best]]

        chosen: list[KeyPhrase] = []
        for place in _completed(terms, found[best].tolist(), self._grammar.opening):
            i, roots = best[place], self._stems(terms[place])
            is_new = all(roots.isdisjoint(phrase.stems) for phrase in chosen)
            if is_new and (found[i] > 1 or size < 20):
                numbers = float(tf[i]), float(df[i]), float(idf[i]), float(weights[i])
                text = join_unspaced(terms[place])
                opening = first if (first := text.split()[0]) in self._grammar.opening else ""
                chosen.append(KeyPhrase(text, int(found[i]), size, *numbers, roots, opening))
            if len(chosen) == N_PHRASES:
                break
        return sorted(chosen, key=lambda phrase: -phrase.weight)

    def _stems(self, term: str) -> frozenset[str]:
        content = " ".join(filter(self._grammar.is_content, term.split()))
        words = _ACCENT.sub("", unicodedata.normalize("NFD", content)).split()
        roots = stems(words, self._language) if self._language else words
        return frozenset(root.removesuffix("s") for root in roots)  # Snowball spares short words.


def name_topics(phrases: Sequence[Sequence[KeyPhrase]]) -> list[str]:
    """A name for each topic from its first phrases, or "" if it has none of its own.

    A phrase is in one name only. The topics choose in turns, the one that it weighs most in first.
    One that many topics use, such as `product`, comes after the topic's own.
    """
    names: list[list[str]] = [[] for _topic in phrases]
    widespread, offers = max(2, len(phrases) / 4), []
    for own, name in zip(phrases, names, strict=True):
        for phrase in own:
            is_minor = phrase.weight < MINOR_SHARE * own[0].weight
            is_vague = not is_minor and phrase.df > widespread
            offers.append(((is_minor, is_vague, -phrase.weight), phrase, name))
    offers.sort(key=lambda offer: offer[0])

    taken: set[tuple[str, frozenset[str]]] = set()
    for turn in range(NAME_PHRASES):
        for (is_minor, *_rank), phrase, name in offers:
            fits = not is_minor and len(", ".join([*name, phrase.text])) <= NAME_LENGTH
            if (
                len(name) == turn
                and (fits or turn < 2)
                and (phrase.opening, phrase.stems) not in taken
            ):
                name.append(phrase.text)
                taken.add((phrase.opening, phrase.stems))
    return [", ".join(name) for name in names]


def _completed(terms: list[str], counts: list[int], opening: frozenset[str]) -> Iterator[int]:
    """For each term, the place of the longer one that it usually stands in, or else its own.

    So `benefício` becomes `custo benefício`. A negation is restored sooner, since `recebi` for
    `não recebi` would mislead.
    """
    padded = [f" {term} " for term in terms]
    for place, count in enumerate(counts):

        def rank(other: int, count: int = count) -> tuple[bool, int]:
            return terms[other].split()[0] in opening and counts[other] > 1, counts[other]

        longer = [
            other
            for other, term in enumerate(padded)
            if other != place
            and padded[place] in term
            and counts[other] >= max(2, LONGER_SHARE * count / (1 + rank(other)[0] / 2))
        ]
        yield max(longer, key=rank, default=place)

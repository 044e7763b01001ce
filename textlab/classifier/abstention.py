"""Whether a model knows enough of a text's words to judge it, and whether it has seen the text."""

import zlib
from collections.abc import Collection

import numpy as np

from textlab.classifier import _loops
from textlab.classifier.clauses import MARKS, is_emoji
from textlab.classifier.features import Reading
from textlab.classifier.verdicts import Abstention
from textlab.runtime.arrays import Array, Bools, Floats, Ints
from textlab.text.tokenizing import Tokens


def are_words(tokens: Tokens) -> Bools:
    """For each of `tokens.words`, whether it is more than punctuation."""
    return np.array([word not in MARKS for word in tokens.words], bool)


def usual_coverage(tokens: Tokens, min_df: int) -> float:
    """The share of a new text's words that the model can expect to know.

    That is about the share of training words which would be known without that one occurrence.
    """
    counts = np.bincount(tokens.ids, minlength=len(tokens.words))[are_words(tokens)]
    return float(counts[counts > min_df].sum() / max(1, counts.sum()))


def word_votes(reading: Reading, foreign: Collection[str], legacy: bool) -> Array:
    """For each distinct word: whether it is known, and its votes for and against answering.

    A foreign word has three votes, as its neighbours may look English: "das war super". A model
    that lists `foreign` words also takes an unknown word with letters beyond a to z for one.
    """

    def votes(word: str, is_known: bool, is_ignored: bool) -> tuple[bool, int, int]:
        if word in MARKS:
            return False, 0, 0
        if word.isdigit() or is_ignored or (is_emoji(word) and not legacy):  # Of no language.
            return is_known, 0, 0
        if word in foreign or (foreign and not is_known and word.isalpha() and not word.isascii()):
            return is_known, 0, 3
        return is_known, is_known, not is_known

    listed = map(votes, reading.tokens.words, reading.known.tolist(), reading.ignored.tolist())
    return np.array(list(listed), float).reshape(-1, 3)


def abstentions(votes: Floats, coverage: float) -> Ints:
    """For each text's summed `word_votes`, its `Abstention`.

    A text is mostly unknown if it has under half of the usual `coverage`.
    """
    known, familiar, strange = votes.T
    too_few = familiar < coverage / 2 * (familiar + strange)
    return np.select(
        [known + strange == 0, known == 0, too_few],
        [Abstention.NO_WORDS, Abstention.NO_KNOWN_WORD, Abstention.MOSTLY_UNKNOWN],
    )


def fingerprints(tokens: Tokens) -> Array:
    """A 64-bit hash of each text's words, without its punctuation; 0 if it has none."""
    codes = [0 if word in MARKS else zlib.crc32(word.encode()) + 1 for word in tokens.words]
    hashes = np.zeros(len(tokens), np.uint64)
    _loops.hash_rows(tokens.ids, tokens.offsets, np.array(codes, np.uint64), hashes)
    return hashes

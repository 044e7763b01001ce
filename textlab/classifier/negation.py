"""English negation and emphasis, as a factor on each token's weight.

A negator ("not", "never", "isn't") multiplies the weight of the words after it by `NEGATED`, up to
the end of its clause. So "never dull" needs no example of its own: it is "dull", reversed.
"""

from typing import NamedTuple

import numpy as np

from textlab.classifier import _scopes
from textlab.classifier.clauses import is_emoji
from textlab.runtime.arrays import Floats, Ints
from textlab.text.tokenizing import Tokens

NEGATED = -0.8
"""The factor in a negator's scope. "Not bad" says a little less than "good"."""
NEGATED_IN_LONG_TEXT = -0.4
"""In winding prose the scope is more often guessed wrong, so the reversal is more careful."""

_WORDS = {
    # A second negator undoes the first: "not without charm", "it never fails to amuse".
    _scopes.NEGATOR: "not no never nothing nobody none cannot without hardly barely scarcely "
    "rarely seldom",
    _scopes.CONTINUER: "neither nor",
    # "Not only good" and "no doubt good" negate nothing, and "can't wait" is no complaint.
    _scopes.CLAUSE: ", and because since although though while until unless except despite instead "
    "which who when if only just how doubt wait stop help",
    # "Not so good" and "no better" are negations; "never been so bored", "can't be better" are not.
    _scopes.LATE_CLAUSE: "so such more better worse happier",
    _scopes.CONTRAST: "but however",
    _scopes.SENTENCE: ". ! ?",
}
_ROLES = {word: role for role, words in _WORDS.items() for word in words.split()}
# Negators of two words. The second one opens the scope.
_PAIRS = {"from": "far", "but": "anything", "than": "less", "to": "fail fails failed failing"}
_SECONDS = {second: i for i, second in enumerate(_PAIRS, 1)}
_FIRSTS = {first: _SECONDS[second] for second, words in _PAIRS.items() for first in words.split()}
# "I can't praise it enough" is praise.
_IDIOMS = {"enough": _scopes.ENOUGH} | dict.fromkeys(
    ["can't", "cannot", "couldn't"], _scopes.CANNOT
)
_SPECIAL = {*_ROLES, *_FIRSTS, *_SECONDS}


class Scopes(NamedTuple):
    """For each token: its factor, and how many tokens back its negator is (0 for none)."""

    factors: Floats
    distances: Ints

    @classmethod
    def plain(cls, tokens: Tokens) -> "Scopes":
        """Every token counts as it stands."""
        return cls(np.ones(len(tokens.ids)), np.zeros(len(tokens.ids), np.int32))


def roles_of(words: list[str], legacy: bool = False) -> Ints:
    """A row for each word: its role, the pair that it can start, and the pair that it can end."""
    roles = np.zeros((len(words), 3), np.int8)
    for i, word in enumerate(words):
        if word in _IDIOMS and not legacy:
            roles[i, 0] = _IDIOMS[word]
        elif is_emoji(word) and not legacy:  # It comments on the whole clause, negator and all.
            roles[i, 0] = _scopes.CLAUSE
        elif word.endswith("n't"):
            roles[i, 0] = _scopes.NEGATOR
        elif word in _SPECIAL:
            roles[i] = _ROLES.get(word, _scopes.PLAIN), _FIRSTS.get(word, 0), _SECONDS.get(word, 0)
    return roles


def find_scopes(tokens: Tokens, roles: Ints, shortness: Floats) -> Scopes:
    """The factor of each token, given the `roles_of(tokens.words)` and each text's shortness."""
    scopes = Scopes.plain(tokens)
    negated = NEGATED * shortness + NEGATED_IN_LONG_TEXT * (1 - shortness)
    _scopes.mark_scopes(roles.take(tokens.ids, axis=0), tokens.offsets, negated, *scopes)
    return scopes

"""English negation and emphasis, as a factor on each token's weight.

A negator ("not", "never", "isn't") multiplies the weight of the words after it by `NEGATED`, up to
the end of its clause. So "never dull" needs no example of its own: it is "dull", reversed.
"""

from typing import NamedTuple

import numpy as np

from textlab.runtime.arrays import Array, Floats, Ints
from textlab.runtime.threads import kernel
from textlab.text.tokenizing import Tokens

NEGATED = -0.8
"""The factor in a negator's scope. "Not bad" says a little less than "good"."""
NEGATED_IN_LONG_TEXT = -0.4
"""In winding prose the scope is more often guessed wrong, so the reversal is more careful."""
CONCEDED = 0.5
"""The factor before "but" in a sentence: in "slow but beautiful", the second word wins."""
REACH = 8
"""The most tokens that a scope covers."""
ENDING = 150
"""Over so many last tokens of a longer text, the factor rises to 2: reviews end on a verdict."""

_PLAIN, _NEGATOR, _CONTINUER, _CLAUSE, _LATE_CLAUSE, _CONTRAST, _SENTENCE = range(7)
_WORDS = {
    # A second negator undoes the first: "not without charm", "it never fails to amuse".
    _NEGATOR: "not no never nothing nobody none cannot without hardly barely scarcely "
    "rarely seldom",
    _CONTINUER: "neither nor",
    # "Not only good" and "no doubt good" negate nothing, and "can't wait" is no complaint.
    _CLAUSE: ", and because since although though while until unless except despite instead "
    "which who when if only just how doubt wait stop help",
    # "Not so good" and "no better" are negations; "never been so bored", "can't be better" are not.
    _LATE_CLAUSE: "so such more better worse happier",
    _CONTRAST: "but however",
    _SENTENCE: ". ! ?",
}
_ROLES = {word: role for role, words in _WORDS.items() for word in words.split()}
# Negators of two words. The second one opens the scope.
_PAIRS = {"from": "far", "but": "anything", "than": "less", "to": "fail fails failed failing"}
_SECONDS = {second: i for i, second in enumerate(_PAIRS, 1)}
_FIRSTS = {first: _SECONDS[second] for second, words in _PAIRS.items() for first in words.split()}
_SPECIAL = {*_ROLES, *_FIRSTS, *_SECONDS}


class Scopes(NamedTuple):
    """For each token: its factor, and how many tokens back its negator is (0 for none)."""

    factors: Floats
    distances: Ints

    @classmethod
    def plain(cls, tokens: Tokens) -> "Scopes":
        """Every token counts as it stands."""
        return cls(np.ones(len(tokens.ids)), np.zeros(len(tokens.ids), np.int32))


def roles_of(words: list[str]) -> Ints:
    """A row for each word: its role, the pair that it can start, and the pair that it can end."""
    roles = np.zeros((len(words), 3), np.int8)
    for i, word in enumerate(words):
        if word.endswith("n't"):
            roles[i, 0] = _NEGATOR
        elif word in _SPECIAL:
            roles[i] = _ROLES.get(word, _PLAIN), _FIRSTS.get(word, 0), _SECONDS.get(word, 0)
    return roles


def find_scopes(tokens: Tokens, roles: Ints, shortness: Floats) -> Scopes:
    """The factor of each token, given the `roles_of(tokens.words)` and each text's shortness."""
    scopes = Scopes.plain(tokens)
    negated = NEGATED * shortness + NEGATED_IN_LONG_TEXT * (1 - shortness)
    _mark(roles.take(tokens.ids, axis=0), tokens.offsets, negated, *scopes)
    return scopes


@kernel()
def _mark(roles: Array, offsets: Array, negated: Array, factors: Array, distances: Array) -> None:
    for row in range(len(offsets) - 1):
        negator, claim = -1, offsets[row]
        for i in range(offsets[row], offsets[row + 1]):
            role = roles[i, 0]
            if i > offsets[row] and 0 < roles[i, 2] == roles[i - 1, 1]:
                role = _NEGATOR
            if i - negator > REACH:
                negator = -1
            if role == _NEGATOR and negator >= 0:
                factors[i], distances[i], negator = negated[row], i - negator, -1
            elif role in (_NEGATOR, _CONTINUER):
                negator = i
            elif role == _PLAIN or (role == _LATE_CLAUSE and i == negator + 1):
                if negator >= 0:
                    factors[i], distances[i] = negated[row], i - negator
            else:
                negator = -1
            if role == _CONTRAST:
                for j in range(claim, i):
                    factors[j] *= CONCEDED
            if role in (_CONTRAST, _SENTENCE):
                claim = i + 1
        if offsets[row + 1] - offsets[row] > ENDING:
            for i in range(ENDING):
                factors[offsets[row + 1] - 1 - i] *= 2 - i / ENDING

"""The compiled loop beneath `negation`, and the constants that are compiled into it."""

from textlab.runtime.arrays import Array
from textlab.runtime.kernels import kernel

CONCEDED = 0.5
"""The factor before "but" in a sentence: in "slow but beautiful", the second word wins."""
REACH = 8
"""The most tokens that a scope covers."""
ENDING = 150
"""Over so many last tokens of a longer text, the factor rises to 2: reviews end on a verdict."""

PLAIN, NEGATOR, CANNOT, CONTINUER, CLAUSE, LATE_CLAUSE, CONTRAST, SENTENCE, ENOUGH = range(9)
"""The roles that a word can have. `negation` lists the words of each."""


@kernel(steps=lambda roles, *rest: len(roles))
def mark_scopes(
    roles: Array, offsets: Array, negated: Array, factors: Array, distances: Array
) -> None:
    """Fill in each token's factor, and its distance from its negator."""
    for row in range(len(offsets) - 1):
        negator, claim = -1, offsets[row]
        for i in range(offsets[row], offsets[row + 1]):
            role = roles[i, 0]
            if i > offsets[row] and 0 < roles[i, 2] == roles[i - 1, 1]:
                role = NEGATOR
            if i - negator > REACH:
                negator = -1
            if role == ENOUGH:
                role = PLAIN
                if negator >= 0 and roles[negator, 0] == CANNOT:
                    for j in range(negator, i):
                        factors[j], distances[j] = 1.0, 0
                    negator = -1
            if role in (NEGATOR, CANNOT) and negator >= 0:
                factors[i], distances[i], negator = negated[row], i - negator, -1
            elif role in (NEGATOR, CANNOT, CONTINUER):
                negator = i
            elif role == PLAIN or (role == LATE_CLAUSE and i == negator + 1):
                if negator >= 0:
                    factors[i], distances[i] = negated[row], i - negator
            else:
                negator = -1
            if role == CONTRAST:
                for j in range(claim, i):
                    factors[j] *= CONCEDED
            if role in (CONTRAST, SENTENCE):
                claim = i + 1
        if offsets[row + 1] - offsets[row] > ENDING:
            for i in range(ENDING):
                factors[offsets[row + 1] - 1 - i] *= 2 - i / ENDING

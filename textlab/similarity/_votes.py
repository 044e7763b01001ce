"""The compiled loop of `votes`."""

from textlab.runtime.arrays import Floats, Ints
from textlab.runtime.kernels import kernel


@kernel()
def count_votes(
    similarities: Floats, votes: Ints, weighted: bool, tally: Floats, leaders: Ints
) -> None:
    """Write who leads after each vote into `leaders`. A vote of -1 is an abstention.

    A class's tally is its weight, count, summed similarity and minus its first rank.
    """
    for query in range(len(votes)):
        for label in range(len(tally)):
            tally[label, 0] = tally[label, 1] = tally[label, 2] = tally[label, 3] = 0
        leader = leaders[query, 0]
        for rank in range(votes.shape[1]):
            label, similarity = votes[query, rank], similarities[query, rank]
            if label >= 0:
                if tally[label, 1] == 0:
                    tally[label, 3] = -rank
                tally[label, 0] += max(similarity, 0) if weighted else 1
                tally[label, 1] += 1
                tally[label, 2] += similarity
                # Only the class that just gained can overtake the leader.
                for rule in range(4):
                    if tally[label, rule] != tally[leader, rule]:
                        leader = label if tally[label, rule] > tally[leader, rule] else leader
                        break
            leaders[query, rank + 1] = leader

"""How right `Tagger` and `TopicModel` are on the test rows of a labelled file.

    python -m benchmarks.few_labels banking77.parquet

The file has the columns `text`, `label` and `split`, and the labels are the categories' names.
Accuracy is on the rows whose labels were not given. The targets are those for banking77.
"""

import argparse
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.metrics import adjusted_mutual_info_score

from benchmarks.measuring import Report
from textlab import Tagger, TopicModel
from textlab.models.pool import TextPool
from textlab.models.tagging.labelling import ActiveLearner, Answer, Labelling

SEEDS, LABELS, BATCH = 5, 300, 10


class Trial:
    """A file whose labels are known, and are given to a tagger a few at a time."""

    def __init__(self, rows: pd.DataFrame, sentences: bool) -> None:
        self.truth = rows["label"].to_numpy(object)
        self.pool = TextPool.of(rows["text"], sentences=sentences)
        self.tagger = Tagger(sorted(set(self.truth))).fit(self.pool)

    def taught(self, rows: Sequence[int]) -> Tagger:
        """A tagger that has the labels of these rows."""
        labels = np.full(len(self.truth), "", object)
        labels[list(rows)] = self.truth[list(rows)]
        return self.tagger.with_labels(labels)

    def accuracy(self, rows: Sequence[int]) -> float:
        """On the other rows."""
        return float(np.delete(self.taught(rows).predict(self.pool) == self.truth, rows).mean())

    def mean(self, choose: Callable[[int], list[int]]) -> float:
        """The accuracy over the seeds, with the rows that `choose(seed)` gives."""
        return float(np.mean([self.accuracy(choose(seed)) for seed in range(SEEDS)]))

    def five_each(self, seed: int) -> list[int]:
        """Five random rows of each category."""
        mixed = pd.Series(self.truth).sample(frac=1, random_state=seed)
        return list(mixed.groupby(mixed).head(5).index)

    def at_random(self, seed: int) -> list[int]:
        """Any rows."""
        return list(np.random.default_rng(seed).permutation(len(self.truth))[:LABELS])

    def chosen(self, seed: int) -> list[int]:
        """One random batch, and then those that the tagger asks for."""
        rows = self.at_random(seed)[:BATCH]
        while len(rows) < LABELS:
            rows += self.taught(rows).next_to_label(BATCH).tolist()
        return rows

    def learner(self) -> ActiveLearner:
        """Labelling as on the page, one row at a time, with its share of random rows."""
        rows, labelling = np.arange(len(self.truth)), Labelling(dict.fromkeys(self.truth, ""))
        learner = ActiveLearner(self.pool, rows, labelling)
        while len(labelling.answers) < LABELS and (asked := learner.question):
            answer = Answer(asked.row, (self.truth[asked.row],), asked.at_random)
            labelling = labelling.answered(answer)
            learner = ActiveLearner(self.pool, rows, labelling, learner)
        return learner


def main() -> None:
    """With the sentence model, and then on TF-IDF alone."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    rows, report = pd.read_parquet(parser.parse_args().file).query("split == 'test'"), Report()
    for sentences in (True, False):
        print("With the sentence model" if sentences else "On TF-IDF alone")

        def say(name: str, value: float, least: float = 0, is_held: bool = sentences) -> None:
            target = f"at least {least}" if least and is_held else ""
            report.figure(f"  {name}", f"{value:.3f}", target, not target or value >= least)

        trial = Trial(rows, sentences)
        say("tags from the names alone", trial.accuracy([]), 0.62)
        say("five labels for each", trial.mean(trial.five_each), 0.79)
        say(f"{LABELS} random labels", at_random := trial.mean(trial.at_random))
        say(f"{LABELS} labels that it chose", chosen := trial.mean(trial.chosen))
        say("the gain from choosing", chosen - at_random, 0.03)
        learner = trial.learner()
        say(f"{LABELS} labels as the page asks", trial.accuracy(list(learner.labelling.latest)))
        print(f"    The page says: {learner.quality().sentence}")
        k = len(set(trial.truth))
        agreement = adjusted_mutual_info_score(trial.truth, TopicModel(k).fit(trial.pool).labels_)
        say(f"{k} topics, adjusted mutual information", agreement, 0.73)
    report.finish()


if __name__ == "__main__":
    main()

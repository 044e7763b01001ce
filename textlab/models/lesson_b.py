"""Lesson B from start to end: clean, split, train PV-DM, infer, choose k, test."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from textlab.data.splits import Split, split_rows
from textlab.errors import TextlabError
from textlab.i18n import _
from textlab.models.evaluation import Evaluation, evaluate
from textlab.runtime.arrays import Floats
from textlab.runtime.threads import Progress, silent, stage
from textlab.similarity.knn import CosineKNN
from textlab.text.tokenizing import as_texts
from textlab.vectors.doc2vec.embedder import Embedder

LARGEST_K = 50
TESTED_K = 30


@dataclass(frozen=True, eq=False)
class LessonB:
    """The figures that the lesson arrives at."""

    split: Split
    validation_accuracy: Floats
    """For each k up to `LARGEST_K`; item 0 is for k = 1."""
    test: Evaluation
    """The accuracy and confusion matrix at `TESTED_K`."""

    @property
    def best_k(self) -> int:
        """The smallest k with the highest validation accuracy."""
        return int(self.validation_accuracy.argmax()) + 1


def run_lesson_b(
    texts: Iterable[str], labels: Iterable[Any], progress: Progress = silent
) -> LessonB:
    """The lesson's recipe, with a model of its own that reads only the training part."""
    corpus, classes = np.array(as_texts(texts), object), np.array(list(labels), object)
    split = split_rows(corpus, classes, (0.8, 0.1, 0.1), seed=42)
    if not (len(split.validation) and len(split.test)):
        raise TextlabError(_("There are too few labelled rows to set some aside for testing."))

    embedder = Embedder("dm", epochs=10, cleaner="reviews")
    train = embedder.fit_transform(corpus[split.train], progress=stage(progress, 0, 0.96))
    validation = embedder.transform(corpus[split.validation], stage(progress, 0.96, 0.98))
    test = embedder.transform(corpus[split.test], stage(progress, 0.98, 1))

    knn = CosineKNN(TESTED_K).fit(train, classes[split.train])
    return LessonB(
        split,
        knn.accuracy_by_k(validation, classes[split.validation], LARGEST_K),
        evaluate(classes[split.test], knn.predict(test)),
    )

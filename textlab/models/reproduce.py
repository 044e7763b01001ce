"""Both lessons' experiments, each beside the figure that it should come near."""

from collections.abc import Iterator
from dataclasses import dataclass

from textlab.data.corpora import is_available, load_corpus
from textlab.i18n import _
from textlab.models.comparison import PRESETS, Preset
from textlab.models.lesson_b import TESTED_K, run_lesson_b
from textlab.runtime.threads import Progress, silent, stage
from textlab.similarity.cosine import cosine
from textlab.vectors.doc2vec.network import why_no_training
from textlab.vectors.representations import representation_named

ARROWS = (
    ((2, 2), (2, 2.5), 0.9939),
    ((1, 1), (2, 2.5), 0.9939),
    ((-5, 4), (2, 2.5), 0.0),
    ((-6, 1), (2, -2.5), -0.7446),
)
"""Lesson B's pairs of vectors, and their cosines."""
KNN_RERUN = {3: 0.743, TESTED_K: 0.798}
"""The accuracy of lesson B's recipe for each k, run again with gensim 4.4."""


@dataclass(frozen=True)
class Row:
    """One experiment."""

    lesson: str
    experiment: str
    reference: float | None
    """None where the lesson has no figure."""
    is_rerun: bool
    """Whether the reference comes from running the lesson's code again, not from its text."""
    measured: float | None
    skipped: str = ""
    """Why nothing was measured."""


def reproduce(progress: Progress = silent) -> Iterator[Row]:
    """Each experiment as it finishes. One that cannot run here is skipped, with the reason."""
    for i, preset in enumerate(PRESETS.values()):
        yield from _forests(
            preset, stage(progress, 0.6 * i / len(PRESETS), 0.6 * (i + 1) / len(PRESETS))
        )
    for first, second, reference in ARROWS:
        name = _("Cosine of {first} and {second}", first=first, second=second)
        yield Row("B", name, reference, False, cosine(first, second))
    yield from _neighbors(stage(progress, 0.6, 1))
    progress(1.0)


def _forests(preset: Preset, progress: Progress) -> Iterator[Row]:
    skipped, n = _missing(preset.corpus), len(preset.representations)
    for i, name in enumerate(preset.representations):
        watch = stage(progress, i / n, (i + 1) / n)
        yield Row(
            "A",
            f"{_(preset.title)}: {_(representation_named(name).title)}",
            preset.references.get(name),
            name in preset.rerun and name not in preset.lesson,
            None if skipped else preset.run(name, watch).evaluation.accuracy,
            skipped,
        )


def _neighbors(progress: Progress) -> Iterator[Row]:
    measured = {}
    if not (skipped := _missing("imdb") or why_no_training()):
        reviews = load_corpus("imdb")
        result = run_lesson_b(reviews["text"], reviews["label"], progress)
        measured = {3: float(result.validation_accuracy[3 - 1]), TESTED_K: result.test.accuracy}
    for k, reference in KNN_RERUN.items():
        name = _("IMDB, 40,000 / 5,000: Doc2Vec and KNN, k = {k}", k=k)
        yield Row("B", name, reference, True, measured.get(k), skipped)


def _missing(corpus: str) -> str:
    return "" if is_available(corpus) else _("Run first: textlab fetch {name}", name=corpus)

"""The Doc2Vec models that a visitor trains. They are kept in the workspace, and never evicted."""

import secrets
from dataclasses import dataclass, field
from functools import partial
from typing import cast

from textlab.i18n import _
from textlab.runtime.memo import Memo
from textlab.ui.corpus import Corpus
from textlab.ui.tasks import Task, give_up, required
from textlab.ui.workspace import workspace
from textlab.vectors.doc2vec.embedder import Embedder


@dataclass(eq=False)
class Training:
    """A model that a visitor asked for, whether it is finished or not."""

    settings: Embedder
    """The model as it was before training."""
    task: Task[Embedder]
    slot: str
    earlier: "Training | None" = field(repr=False)
    """The model to go back to, if this one is cancelled or fails."""

    @property
    def is_finished(self) -> bool:
        """Whether there is a model."""
        return self.task.ready() is not None


def start(corpus: Corpus, settings: Embedder) -> None:
    """Ask for a model that reads the training part of the corpus. `await_training` runs it."""
    earlier = current(corpus, settings.method)
    if earlier and not earlier.is_finished:
        earlier = earlier.earlier
    texts, rows = corpus.texts, corpus.split.train
    # A memo always keeps its latest value, and this one gets no other.
    task = Task(Memo(0), secrets.token_hex(8), lambda: partial(settings.fit, texts[rows]))
    slot = f"train-{settings.method}-{corpus.key}"
    _trainings(corpus)[settings.method] = Training(settings, task, slot, earlier)


def current(corpus: Corpus, method: str) -> Training | None:
    """The visitor's latest training of that method that they have not cancelled."""
    if (training := _trainings(corpus).get(method)) is None:
        return None
    waiting = workspace().tasks.get(training.slot)
    if training.is_finished:
        training.earlier = None
    elif waiting and waiting.key == training.task.key and waiting.claim is None:
        return _replace(corpus, training, training.earlier)
    return training


def discard(corpus: Corpus, method: str) -> None:
    """Go back to the shipped model."""
    if training := _trainings(corpus).get(method):
        _replace(corpus, training, None)


def await_training(corpus: Corpus, training: Training, title: str) -> None:
    """Stop the page, with progress, until there is a model. A failure is told once."""
    waiting = workspace().tasks.get(training.slot)
    if waiting and waiting.key == training.task.key and waiting.claim and waiting.claim.job.error:
        _replace(corpus, training, training.earlier)
        raise waiting.claim.job.error
    required(training.slot, training.task, _("Training {method}", method=title))


def _replace(corpus: Corpus, training: Training, other: Training | None) -> Training | None:
    give_up(lambda slot: slot != training.slot)
    _trainings(corpus).pop(training.settings.method, None)
    if other:
        _trainings(corpus)[other.settings.method] = other
    return other


def _trainings(corpus: Corpus) -> dict[str, Training]:
    return cast(dict[str, Training], corpus.made.setdefault("trainings", {}))

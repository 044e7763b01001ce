"""Compare: representations and classifiers on one split, and whether they really differ."""

from functools import partial

import pandas as pd
import streamlit as st

from textlab.charts import comparison as pictures
from textlab.charts.blocks import note, picture
from textlab.i18n import N_, _
from textlab.models.comparison import DEFAULT_PAIR, PRESETS, Outcome
from textlab.models.evaluation import Difference, paired_test
from textlab.models.methods import CLASSIFIERS, unsuitable
from textlab.teaching import compare as teaching
from textlab.ui.cached import representations, sentence_sample
from textlab.ui.cached.comparison import (
    OPENING_LEARNERS,
    OPENING_ROWS,
    Holdout,
    lesson_holdout,
    validation_holdout,
)
from textlab.ui.corpus import BUILT_IN, chosen_name
from textlab.ui.corpus_input import current_corpus, downloaded, require_scorable
from textlab.ui.exercises import show_code, try_this
from textlab.ui.export import savable
from textlab.ui.page import guarded, page, wait_with
from textlab.ui.representation_input import SHOW_ALL, narrowed
from textlab.ui.settings import Choice, Choices, translated
from textlab.ui.tasks import give_up, outcome
from textlab.ui.widgets import show, toolbar
from textlab.vectors.representations import REPRESENTATIONS, representation_named

FIRST_OFFERED = [*OPENING_ROWS, "sentences"]


def body() -> None:
    titles = {name: _("Lesson: {title}", title=_(p.title)) for name, p in PRESETS.items()}
    choice = Choice("preset", N_("Comparison"), "own", {"own": _("Your choice"), **titles})
    if choice.value != "own" or chosen_name() in BUILT_IN:  # The lessons have their own corpora.
        choice.buttons(label_visibility="collapsed")
    if (name := choice.value) == "own":
        holdout, pairs = own_choice()
    else:
        preset = PRESETS[name]
        holdout = lesson_holdout(downloaded(preset.corpus), name)
        pairs = [(representation, preset.classifier) for representation in preset.representations]
        lesson = _(
            "Random forests on the first {n:,} words seen; scikit-learn's vectorizer keeps the "
            "most frequent. A reference is the lesson's figure, or a re-run of its recipe.",
            n=preset.columns.size,
        )
        show(note(lesson))

    above = st.container()
    outcomes = sorted(finished(holdout, pairs), key=lambda done: -done.evaluation.accuracy)
    if not outcomes:
        return
    gaps = [paired_test(holdout.truth, outcomes[0].predictions, o.predictions) for o in outcomes]
    with above, savable("comparison", partial(numbers, outcomes, gaps)):
        ranking = pictures.ranking(outcomes, gaps, holdout.references)
        show(picture(_("Accuracy on unseen texts"), holdout.caption, ranking))
    sentence_sample.say_why(holdout.corpus)
    try_this(lambda: teaching.exercises(outcomes[0].evaluation))
    done = [(o.representation, o.classifier) for o in outcomes]
    source, sample = holdout.corpus.source, sentence_sample.rows_as_code(holdout.corpus)
    show_code(lambda: teaching.code(source, sample, holdout.preset, done))


def own_choice() -> tuple[Holdout, list[tuple[str, str]]]:
    corpus = current_corpus()
    require_scorable(corpus)
    titles = {entry.alias or entry.name: _(entry.title) for entry in REPRESENTATIONS.values()}
    rows = narrowed(
        partial(Choices, "rows", N_("Representations"), OPENING_ROWS), titles, FIRST_OFFERED
    )
    learners = translated({name: learner.title for name, learner in CLASSIFIERS.items()})
    with toolbar():
        wanted = rows.pills()
        used = Choices("learners", N_("Classifiers"), OPENING_LEARNERS, learners).pills()
        SHOW_ALL.toggle()
    reasons = {
        (name, classifier): unsuitable(representation_named(name), classifier)
        for name in wanted
        for classifier in used
    }
    if any(reasons.values()):
        show(map(note, filter(None, dict.fromkeys(reasons.values()))))
    pairs = [pair for pair, reason in reasons.items() if not reason]
    if not pairs:
        give_up(lambda slot: slot != "compare")
        raise wait_with(_("Pick at least one representation and one classifier."))
    # The quick ones go first, so that there is something to look at.
    pairs.sort(
        key=lambda pair: (
            pair != DEFAULT_PAIR,
            pair[0] == sentence_sample.SENTENCES,
            is_slow(*pair),
        )
    )
    corpus = sentence_sample.shared_by(corpus, [name for name, _classifier in pairs])
    return validation_holdout(corpus), pairs


def is_slow(name: str, classifier: str) -> bool:
    return classifier == "forest" or representation_named(name).dense


def numbers(outcomes: list[Outcome], gaps: list[Difference]) -> pd.DataFrame:
    return pd.DataFrame(
        {
            "method": pictures.name(done.representation, done.classifier),
            "accuracy": done.evaluation.accuracy,
            "low": done.evaluation.interval[0],
            "high": done.evaluation.interval[1],
            "macro-F1": done.evaluation.macro_f1,
            "seconds": done.seconds,
            "p against the best": gap.p_value,
        }
        for done, gap in zip(outcomes, gaps, strict=True)
    )


def finished(holdout: Holdout, pairs: list[tuple[str, str]]) -> list[Outcome]:
    """The results so far. One pair runs at a time, so that their times can be compared."""
    tasks = {pair: holdout.task(*pair) for pair in pairs}
    with guarded():
        for place, (pair, task) in enumerate(tasks.items(), start=1):
            label = f"{pictures.name(*pair)} ({place}/{len(tasks)})"
            if task.ready() is not None:
                continue
            if pair[0] == sentence_sample.SENTENCES:
                representations.await_vectors(holdout.corpus, REPRESENTATIONS[pair[0]])
            if outcome("compare", task, label) is None:
                break
        else:
            give_up(lambda slot: slot != "compare")
    return [result for task in tasks.values() if (result := task.ready())]


page(_("Compare"), _("Which method is better, and is the gap more than noise?"), body)

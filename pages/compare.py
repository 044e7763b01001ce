"""Compare: representations and classifiers on one split, and whether they really differ."""

import streamlit as st

from textlab.charts import comparison as pictures
from textlab.charts.blocks import note, picture
from textlab.i18n import N_, _
from textlab.models.comparison import DEFAULT_PAIR, PRESETS, Outcome
from textlab.models.evaluation import paired_test
from textlab.models.methods import CLASSIFIERS, REPRESENTATIONS, unsuitable
from textlab.teaching import classifying, scripts
from textlab.ui.cached.comparison import (
    OPENING_LEARNERS,
    OPENING_ROWS,
    Contest,
    lesson_contest,
    open_contest,
)
from textlab.ui.corpus_input import current_corpus, downloaded, require_scorable
from textlab.ui.exercises import show_code, try_this
from textlab.ui.page import PRESENTER, guarded, page, wait_with
from textlab.ui.settings import Choice, Choices, translated
from textlab.ui.tasks import give_up, outcome
from textlab.ui.widgets import show, toolbar


def body() -> None:
    titles = {name: _("Lesson: {title}", title=_(p.title)) for name, p in PRESETS.items()}
    choice = Choice("preset", N_("Comparison"), "own", {"own": _("Your choice"), **titles})
    if (name := choice.buttons(label_visibility="collapsed")) == "own":
        contest, pairs = own_choice()
    else:
        preset = PRESETS[name]
        contest = lesson_contest(downloaded(preset.corpus), name)
        pairs = [(representation, preset.classifier) for representation in preset.representations]
        lesson = _(
            "Random forests on the first {n:,} words seen; scikit-learn's vectorizer keeps the "
            "most frequent. A reference is the lesson's figure, or a re-run of its recipe.",
            n=preset.columns.size,
        )
        show(note(lesson))

    above = st.container()
    outcomes = sorted(finished(contest, pairs), key=lambda done: -done.evaluation.accuracy)
    if not outcomes:
        return
    gaps = [paired_test(contest.truth, outcomes[0].predictions, o.predictions) for o in outcomes]
    with above:
        ranking = pictures.ranking(outcomes, gaps, contest.references)
        show(picture(_("Accuracy on unseen texts"), contest.caption, ranking))
    if not PRESENTER.value:
        try_this(lambda: classifying.on_scores(outcomes[0].evaluation))
        done = [(o.representation, o.classifier) for o in outcomes]
        show_code(lambda: scripts.for_comparison(contest.corpus.source, contest.preset, done))


def own_choice() -> tuple[Contest, list[tuple[str, str]]]:
    corpus = current_corpus()
    require_scorable(corpus)
    rows, learners = (
        translated({name: method.title for name, method in methods.items()})
        for methods in (REPRESENTATIONS, CLASSIFIERS)
    )
    with toolbar():
        wanted = Choices("rows", N_("Representations"), OPENING_ROWS, rows).pills()
        used = Choices("learners", N_("Classifiers"), OPENING_LEARNERS, learners).pills()
    pairs = [(representation, classifier) for representation in wanted for classifier in used]
    if reasons := [reason for pair in pairs if (reason := unsuitable(*pair))]:
        show(map(note, reasons))
    if not pairs:
        give_up(lambda slot: slot != "compare")
        raise wait_with(_("Pick at least one representation and one classifier."))
    # The quick ones go first, so that there is something to look at.
    pairs.sort(key=lambda pair: (pair != DEFAULT_PAIR, "forest" in pair or "doc2vec" in pair))
    return open_contest(corpus), [pair for pair in pairs if not unsuitable(*pair)]


def finished(contest: Contest, pairs: list[tuple[str, str]]) -> list[Outcome]:
    """The results so far. One pair runs at a time, so that their times can be compared."""
    tasks = {pair: contest.task(*pair) for pair in pairs}
    with guarded():
        for place, (pair, task) in enumerate(tasks.items(), start=1):
            label = f"{pictures.name(*pair)} ({place}/{len(tasks)})"
            if task.ready() is None and outcome("compare", task, label) is None:
                break
        else:
            give_up(lambda slot: slot != "compare")
    return [result for task in tasks.values() if (result := task.ready())]


page(_("Compare"), _("Which method is better, and is the gap more than noise?"), body)

"""The exercises and the script of the Tag page."""

from collections.abc import Iterator

from textlab.i18n import _
from textlab.models.evaluation import wilson_interval
from textlab.models.tagging.labelling import ENOUGH_CHECKS, ActiveLearner
from textlab.teaching.exercise import Exercise, up_or_down, yes_or_no
from textlab.teaching.scripts import Source, script, texts_of


def exercises(learner: ActiveLearner) -> Iterator[Exercise]:
    """Questions on which row the tagger asks for, and on measuring it."""
    sureness = learner.chances.max(axis=1)
    for place in learner.tagger.next_to_label(1):
        mean = float(sureness[learner.pool.members >= 0].mean())
        yield yes_or_no(
            _("Is the tagger surer than usual about the row that it most wants labelled?"),
            sureness[place] > mean,
            _(
                "Its confidence is {own:.0%} there, and {mean:.0%} on average. A label teaches "
                "most where the tagger is torn, which is why such rows cannot measure it.",
                own=float(sureness[place]),
                mean=mean,
            ),
        )
    few, many = (wilson_interval(n * 4 // 5, n) for n in (ENOUGH_CHECKS, 4 * ENOUGH_CHECKS))
    yield up_or_down(
        _("With four times the random rows and 80% right, the width of the interval goes…"),
        few[1] - few[0],
        many[1] - many[0],
        _(
            "From {n} rows it is {few:.0%} wide, and from {more} rows {many:.0%}: about half.",
            n=ENOUGH_CHECKS,
            few=few[1] - few[0],
            more=4 * ENOUGH_CHECKS,
            many=many[1] - many[0],
        ),
    )


def code(source: Source, learner: ActiveLearner, n_rows: int) -> str:
    """The guesses, from the categories and the labels given so far."""
    given = {place: label for place, label in enumerate(learner.labels()) if label}
    tagger = learner.tagger
    settings = f"multiple={tagger.multiple}, sentences={tagger.uses_sentences_}"
    return script(
        source,
        texts_of(learner.rows, n_rows),
        f"categories = {tagger.categories!r}",
        f"given = {given!r}",
        'labels = [given.get(place, "") for place in range(len(texts))]',
        f"tagger = textlab.Tagger(categories, {settings}).fit(texts, labels)",
        "result = tagger.classify(texts)",
        'print(result["prediction"].value_counts())',
        'print("Label next:", tagger.next_to_label(3))',
    )

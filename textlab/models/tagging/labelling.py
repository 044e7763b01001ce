"""A person's labels, and the active learner that asks for them one row at a time."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

import numpy as np

from textlab.data.splits import shuffled
from textlab.i18n import _
from textlab.models.evaluation import wilson_interval
from textlab.models.pool import TextPool
from textlab.models.tagging.categories import NO_CATEGORY, join_label, list_classes, split_label
from textlab.models.tagging.kernel_ridge import REMEMBERED_CELLS
from textlab.models.tagging.tagger import Tagger
from textlab.runtime.arrays import Array, Floats, Ints

ENOUGH_CHECKS = 20
"""With fewer random rows, the interval of an accuracy spans most of the scale."""
FOLDS = 3
WORTH_SHOWING = 0.35
"""The rows that teach most are the doubtful ones, and a guess below this would only distract."""


@dataclass(frozen=True)
class Answer:
    """What the person said of one row. With no `categories` it is a skip, or a question yet."""

    row: int
    categories: tuple[str, ...] = ()
    at_random: bool = False
    """Whether the row was drawn at random, so that it can measure the tagger."""


@dataclass(frozen=True)
class Labelling:
    """The categories with their descriptions, and every answer in the order given."""

    categories: Mapping[str, str] = field(default_factory=dict)
    multiple: bool = False
    answers: tuple[Answer, ...] = ()
    asked: Answer | None = None
    """The row that the person wants to see next, in place of the tagger's choice."""

    @cached_property
    def latest(self) -> dict[int, Answer]:
        """The last answer for each row. A skip erases no label."""
        in_order = sorted(self.answers, key=lambda answer: bool(answer.categories))
        return {answer.row: answer for answer in in_order}

    @cached_property
    def labelled(self) -> list[Answer]:
        """The rows that have a label."""
        return [answer for answer in self.latest.values() if answer.categories]

    @property
    def checks(self) -> list[Answer]:
        """Those of them that were drawn at random."""
        return [answer for answer in self.labelled if answer.at_random]

    @property
    def used(self) -> set[str]:
        """The categories that some answer names."""
        return {name for answer in self.answers for name in answer.categories} - {NO_CATEGORY}

    def answered(self, answer: Answer) -> "Labelling":
        """With one more answer. A random row stays one when its label is corrected."""
        # Another tab may have dropped a category, and the answer must not be lost for that.
        lacking = set(answer.categories) - {*self.categories, NO_CATEGORY}
        categories = {**self.categories, **dict.fromkeys(sorted(lacking), "")}
        if earlier := self.latest.get(answer.row):
            answer = replace(answer, at_random=earlier.at_random)
        multiple = self.multiple or len(answer.categories) > 1
        return Labelling(categories, multiple, (*self.answers, answer))

    def undone(self) -> "Labelling":
        """Without the last answer, whose row is asked again."""
        if not self.answers:
            return self
        asked = replace(self.answers[-1], categories=())
        return replace(self, answers=self.answers[:-1], asked=asked)

    def with_categories(self, categories: Mapping[str, str]) -> "Labelling":
        """With other categories, and those of the old ones that have labels."""
        kept = {name: about for name, about in self.categories.items() if name in self.used}
        every = {**kept, **categories}
        names = [name for name in dict.fromkeys([*categories, *kept]) if name != NO_CATEGORY]
        list_classes(set(names))
        return replace(self, categories={name: every[name] for name in names})

    def renamed(self, old: str, new: str) -> "Labelling":
        """With the labels `old` turned into `new`, which may be another category already."""

        def relabelled(names: Iterable[str]) -> tuple[str, ...]:
            changed = {new if name == old else name for name in names}
            return tuple(sorted(changed - {NO_CATEGORY} or changed))

        categories = {
            new if name == old else name: about
            for name, about in self.categories.items()
            if name != old or new not in (*self.categories.keys() - {old}, NO_CATEGORY)
        }
        list_classes(set(categories))
        answers = tuple(replace(a, categories=relabelled(a.categories)) for a in self.answers)
        return replace(self, categories=categories, answers=answers)


@dataclass(frozen=True)
class Quality:
    """How many of the rows drawn at random the tagger guesses right without their labels."""

    right: int
    checked: int

    @property
    def sentence(self) -> str:
        """The accuracy with its interval, or that it is too early to say."""
        if self.checked < ENOUGH_CHECKS:
            return _(
                "Too few to say how good the guesses are: that takes {needed} rows offered at "
                "random. So far: {n}.",
                needed=ENOUGH_CHECKS,
                n=self.checked,
            )
        low, high = wilson_interval(self.right, self.checked)
        return _(
            "About {share:.0%} of the guesses are right (95% interval {low:.0%} to {high:.0%}): "
            "{right:,} of {n:,} rows offered at random, each guessed without its own label.",
            share=self.right / self.checked,
            low=low,
            high=high,
            right=self.right,
            n=self.checked,
        )


class ActiveLearner:
    """What a tagger makes of a `Labelling`. `rows` has the file's row for each text of `pool`."""

    def __init__(
        self, pool: TextPool, rows: Ints, labelling: Labelling, before: Self | None = None
    ) -> None:
        """Given the learner from `before` the last answer, most of the work is already done."""
        self.pool, self.rows, self.labelling = pool, rows, labelling
        before = before if before and before.pool is pool and before.rows is rows else None
        self._places: dict[int, int] = (
            before._places if before else {row: place for place, row in enumerate(rows.tolist())}
        )
        self._qualities: dict[tuple[Answer, ...], Quality] = {}
        # The tagger that chooses rows never sees the random ones. If it did, it would ask for
        # nothing near them, and they would look harder than other rows when they are held out.
        self._chosen_labels: Array = self._without(self._checks)
        self._settings: tuple[dict[str, str], bool] = dict(labelling.categories), labelling.multiple
        if not before or before._settings != self._settings:
            self._chooser: Tagger = Tagger(*self._settings).fit(pool, self._chosen_labels)
            return
        self._chooser, self._qualities = before._chooser, before._qualities
        if (before._chosen_labels != self._chosen_labels).any():
            self._chooser = self._chooser.with_labels(self._chosen_labels)

    @property
    def nbytes(self) -> int:
        """Roughly what it adds to a cache that has the pool: scores, and likenesses to labels."""
        likenesses = min(len(self.rows) * len(self.labelling.answers), REMEMBERED_CELLS)
        return 4 * (len(self.rows) * (5 * len(self.labelling.categories) + 10) + likenesses)

    @cached_property
    def tagger(self) -> Tagger:
        """It has learned from every label."""
        return self._chooser.with_labels(self.labels()) if self._checks else self._chooser

    @cached_property
    def guesses(self) -> Array:
        """For each text; "" where the tagger has nothing to go by."""
        return np.where(self.tagger.can_guess(self.pool), self.tagger.predict(self.pool), "")

    @cached_property
    def chances(self) -> Floats:
        """For each text, the probability of each of the tagger's classes."""
        return self.tagger.predict_proba(self.pool)

    @cached_property
    def tags(self) -> Array:
        """For each text, the person's label, which its copies share, or else the guess."""
        tags, members = self.guesses.astype(object), self.pool.members
        labels = self.labels()
        given = np.flatnonzero(labels != "")
        of_member = dict(zip(members[given], labels[given], strict=True))
        for place in np.flatnonzero(np.isin(members, members[given]) & (members >= 0)):
            tags[place] = of_member[members[place]]
        tags[given] = labels[given]
        return tags

    @cached_property
    def question(self) -> Answer | None:
        """The row to label next, or None if all are done.

        Rows that teach most are the hard ones, and would make the tagger look worse than it is. So
        every third row is drawn at random, and every fifth once there are enough to say.
        """
        labelling = self.labelling
        if labelling.asked and labelling.asked.row in self._places:
            return labelling.asked
        done = [self._places[row] for row in labelling.latest if row in self._places]
        period = 3 if len(labelling.checks) < 2 * ENOUGH_CHECKS else 5
        if at_random := len(labelling.answers) % period == period - 1:
            order, members = shuffled(len(self.rows), seed=0), self.pool.members
            places = order[~np.isin(members[order], [-1, *members[done]])]
        else:
            places = self._chooser.next_to_label(1, skip=done)
        return Answer(int(self.rows[places[0]]), (), at_random) if len(places) else None

    def labels(self) -> Array:
        """For each text, the person's label, or ""."""
        labels = np.full(len(self.rows), "", object)
        for answer in self.labelling.labelled:
            if answer.row in self._places:
                labels[self._places[answer.row]] = join_label(answer.categories)
        return labels

    def suggestion(self, row: int) -> tuple[tuple[str, ...], list[str]]:
        """A row's label, or a guess that is worth showing; and the categories, likeliest first."""
        text = [self.pool.texts[self._places[row]]]
        chances = self._chooser.predict_proba(text)[0]
        likeliest = self._chooser.classes_[np.argsort(-chances, kind="stable")].tolist()
        guess = self.labelling.latest.get(row, Answer(row)).categories
        if not guess and chances.max() >= WORTH_SHOWING and self._chooser.can_guess(text)[0]:
            guess = split_label(self._chooser.predict(text)[0])
        return guess, [name for name in likeliest if name != NO_CATEGORY]

    def quality(self) -> Quality:
        """Each third of the random rows is guessed by a tagger that has all the other labels."""
        checks = self._checks
        if len(checks) < ENOUGH_CHECKS:
            return Quality(0, len(checks))
        if checks not in self._qualities:
            right = sum(self._right_without(checks[fold::FOLDS]) for fold in range(FOLDS))
            self._qualities = {checks: Quality(right, len(checks))}
        return self._qualities[checks]

    @property
    def _checks(self) -> tuple[Answer, ...]:
        return tuple(check for check in self.labelling.checks if check.row in self._places)

    def _without(self, answers: tuple[Answer, ...]) -> Array:
        """The labels, but for those of these rows and their copies."""
        labels, members = self.labels(), self.pool.members
        labels[np.isin(members, members[[self._places[answer.row] for answer in answers]])] = ""
        return labels

    def _right_without(self, checks: tuple[Answer, ...]) -> int:
        texts = [self.pool.texts[self._places[check.row]] for check in checks]
        guesses = self._chooser.with_labels(self._without(checks)).predict(texts)
        return int((guesses == [join_label(check.categories) for check in checks]).sum())

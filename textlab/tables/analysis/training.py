"""Training on a user's labels: which model to make, how good it is, and which labels are wrong.

The labelled rows are dealt into folds, and each fold is predicted by a model that was trained on
the others. Those predictions choose the kind of model and give its scores. They also expose wrong
labels, which a model that had seen them would have learned by heart.
"""

from collections.abc import Collection
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from textlab.classifier.fitting import number_classes
from textlab.classifier.text_classifier import TextClassifier
from textlab.data.duplicates import find_duplicates
from textlab.data.labels import count_combined, find_merges
from textlab.data.splits import Split, folds
from textlab.errors import TextlabError
from textlab.i18n import _
from textlab.models.cross_validation import Examples, HeldOut, ModelKind, cross_validate
from textlab.models.evaluation import Evaluation
from textlab.runtime.arrays import Floats, Ints
from textlab.runtime.threads import Progress, silent, stage
from textlab.tables.analysis.classifying import Predictions, classify_texts, labels_of
from textlab.tables.analysis.training_report import Remarks, Trained
from textlab.tables.columns.roles import with_columns
from textlab.tables.table import Table
from textlab.text.stop_words import STOP_WORDS, language_of
from textlab.vectors.sentences import download

if TYPE_CHECKING:
    from textlab.models.tagging.tagger import Tagger

TELLING_WORDS = 8
NEAR_COPY = 0.6
"""Looser than for duplicates: a missed copy flatters a score, a false one hardly matters."""
SENTENCE_ROWS, SENTENCE_CHARACTERS = 5_000, 1_500_000
"""The most labelled rows, and characters in the file, on which the sentence model is tried."""
SENTENCE_LEAD = 0.01
"""How far it must be ahead to be chosen, since its models are slower and need its download."""
_FEWER_FOLDS_FROM = 5_000_000
"""Characters of text from which there are 3 folds instead of 5, to halve the wait."""


def train_on_table(
    table: Table,
    progress: Progress = silent,
    keep_apart: Collection[str] = (),
    kind: ModelKind | None = None,
    vectors: Floats | None = None,
) -> Trained:
    """Learn the label column from the text column, and predict the rows that have no label.

    Args:
        table: The file.
        progress: Is told how much is done.
        keep_apart: Labels whose spellings are different classes, and are not to be merged.
        kind: The kind of model; by default, the better of those that can be tried.
        vectors: The sentence encoder's vector of each row, if they are at hand.
    """
    texts, labels = table.frame[table.text_column], labels_of(table, keep_apart)
    known = labelled_rows(table, labels)
    examples, splits, all_alike = _make_folds(texts.iloc[known], labels.iloc[known])

    would_try = kind is None and suits_sentence_model(table)
    kinds = list(ModelKind) if would_try and download.is_available() else [kind or ModelKind.WORDS]
    start = 0.5 if ModelKind.SENTENCES in kinds and vectors is None else 0
    if ModelKind.SENTENCES in kinds:
        encoded = _vectors_of(texts, known, vectors, stage(progress, 0, start))
        examples = replace(examples, vectors=encoded)
    steps = np.linspace(start, 0.85, len(kinds) + 1).tolist()
    trials = {
        tried: cross_validate(tried, examples, splits, stage(progress, *steps[i : i + 2]))
        for i, tried in enumerate(kinds)
    }
    kind = max(kinds, key=lambda k: trials[k].evaluation.merit - SENTENCE_LEAD * kinds.index(k))
    held_out, model = trials[kind], examples.fit(kind, stage(progress, 0.85, 0.95))

    suspects = _suspects(held_out, table, known)
    results = _given_labels(labels, suspects)
    if len(missing := np.flatnonzero(labels == "")):
        predicted = _predict(model, texts, missing, vectors, stage(progress, 0.95, 1)).results
        predicted.index = texts.index[missing]
        results = pd.concat([results[labels != ""], predicted]).sort_index()
    progress(1.0)
    return Trained(
        model,
        kind,
        {tried: trial.evaluation for tried, trial in trials.items()},
        held_out.beats_guessing,
        len(splits),
        _per_class(model, held_out.evaluation, examples),
        suspects,
        results,
        unlabelled=len(missing),
        merges=find_merges(table.frame[table.label_column], keep_apart),
        remarks=Remarks(
            untested=splits[0].too_small,
            without_text=len(labels) - len(missing) - len(known),
            near_copies=len(known) - len(np.unique(examples.groups)),
            all_alike=all_alike,
            combined=count_combined(labels),
            lacks_sentence_model=would_try and not download.is_available(),
        ),
    )


def with_training_column(table: Table) -> Table:
    """`table`, with its likeliest group or rating as the labels if it has none."""
    if table.label_column or not table.training_column:
        return table
    return with_columns(table, table.text_column, table.training_column)


def labelled_rows(table: Table, labels: pd.Series) -> Ints:
    """The positions of the rows with a text and a label. Refuses labels that cannot be learned."""
    if not (column := table.label_column):
        raise TextlabError(_("No column of labels was found. Choose one, or add one to the file."))
    rows = np.flatnonzero((table.frame[table.text_column].str.strip() != "") & (labels != ""))
    if (n := labels.iloc[rows].nunique()) < 2:
        raise TextlabError(
            _(
                "Training needs texts with at least two different labels, but {name!r} has {n}.",
                name=column,
                n=n,
            )
        )
    number_classes(labels.iloc[rows])  # Refuses too many.
    return rows


def suits_sentence_model(table: Table) -> bool:
    """With many labels, words do as well as the sentence model, in a small part of the time."""
    n_labelled = (table.frame[table.label_column] != "").sum()
    n_characters = table.frame[table.text_column].str.len().sum()
    return bool(n_labelled <= SENTENCE_ROWS and n_characters <= SENTENCE_CHARACTERS)


def _make_folds(texts: pd.Series, labels: pd.Series) -> tuple[Examples, list[Split], bool]:
    """The folds, and whether they had to part near-copies because there is little else."""
    copies = find_duplicates(texts, NEAR_COPY)
    near, exact = (
        (pd.Series(groups).groupby(labels.to_numpy()).nunique() > 1).sum()
        for groups in (copies.near, copies.exact)
    )
    all_alike = bool(near < min(2, exact))
    groups = copies.exact if all_alike else copies.near
    k = 5 if texts.str.len().sum() < _FEWER_FOLDS_FROM else 3
    splits = [split for split in folds(texts, labels, k, groups=groups) if len(split.validation)]
    if not splits:
        raise TextlabError(
            _("No label has two different texts, so a model cannot be tested. Label more rows.")
        )
    return Examples(texts.to_numpy(object), labels.to_numpy(object), groups), splits, all_alike


def _vectors_of(texts: pd.Series, rows: Ints, ready: Floats | None, progress: Progress) -> Floats:
    """The vectors that a tagger makes of those `rows`. For shouted texts, `ready` has others."""
    from textlab.models.pool import sentence_vectors, unshouted

    chosen = texts.iloc[rows].tolist()
    if ready is None:
        return sentence_vectors(chosen, None, True, progress)
    vectors: Floats = ready[rows]
    if shouted := [i for i, text in enumerate(chosen) if unshouted(text) != text]:
        vectors[shouted] = sentence_vectors([chosen[i] for i in shouted], None, True)
    return vectors


def _predict(
    model: "TextClassifier | Tagger",
    texts: pd.Series,
    rows: Ints,
    ready: Floats | None,
    progress: Progress,
) -> Predictions:
    if isinstance(model, TextClassifier):
        return classify_texts(texts.iloc[rows], model, progress)
    verdicts = model.verdicts(texts.iloc[rows], vectors=_vectors_of(texts, rows, ready, progress))
    return Predictions(verdicts, model.classes_.tolist(), None)


def _suspects(held_out: HeldOut, table: Table, known: Ints) -> pd.DataFrame:
    places = held_out.suspects()
    rows = known[held_out.rows[places]]
    return pd.DataFrame(
        {
            "row": table.row_numbers[rows],
            "text": held_out.examples.texts[places],
            "label": held_out.examples.labels[places],
            "suggestion": held_out.verdicts.likeliest[places],
            "confidence": held_out.verdicts.confidence[places],
        },
        index=table.frame.index[rows],
    )


def _per_class(
    model: "TextClassifier | Tagger", evaluation: Evaluation, examples: Examples
) -> pd.DataFrame:
    telling, tested = _telling_words(model, examples), evaluation.support > 0
    return pd.DataFrame(
        {
            "class": evaluation.classes,
            "rows": pd.Series(examples.labels).value_counts()[evaluation.classes].to_numpy(),
            "precision": np.where(tested, evaluation.precision, np.nan),
            "recall": np.where(tested, evaluation.recall, np.nan),
            "telling_words": [telling[name] for name in evaluation.classes],
        }
    )


def _telling_words(model: "TextClassifier | Tagger", examples: Examples) -> dict[str, str]:
    """Each class's words and phrases, less those that add only grammar to the ones before."""
    if not isinstance(model, TextClassifier):  # A tagger's weights belong to whole texts.
        model = TextClassifier().fit(examples.texts, examples.labels)
    grammar = STOP_WORDS.get(language_of(examples.texts) or "", frozenset())
    telling = {}
    for name, terms in model.telling_words(8 * TELLING_WORDS).items():
        worded, said = [], set(grammar)
        for term, _weight in terms:
            if not said.issuperset(term.split()):
                worded.append(term)
                said.update(term.split())
        telling[name] = ", ".join(worded[:TELLING_WORDS])
    return telling


def _given_labels(labels: pd.Series, suspects: pd.DataFrame) -> pd.DataFrame:
    """The file's labels in the columns of `classify`, with a note on each suspect."""
    given = pd.DataFrame({"prediction": labels, "confidence": np.nan, "evidence": ""})
    given["note"] = _("Labelled in the file.")
    given.loc[suspects.index, "note"] = [
        _("Labelled in the file, but it reads as {name} ({share:.0%}).", name=name, share=share)
        for name, share in zip(suspects["suggestion"], suspects["confidence"], strict=True)
    ]
    return given

"""The exercises and the script of the Topics page."""

from collections.abc import Iterator

from textlab.i18n import _
from textlab.models.topics.topic_model import Topic
from textlab.runtime.arrays import Ints
from textlab.teaching.exercise import Exercise, up_or_down
from textlab.teaching.scripts import Source, script, texts_of


def exercises(topic: Topic, n_topics: int) -> Iterator[Exercise]:
    """Questions on the arithmetic of a topic's first key phrase."""
    if not topic.phrases:
        return
    phrase = topic.phrases[0]
    yield Exercise(
        _(
            "“{phrase}” is in {count:,} of this topic's {n:,} different texts. What is its tf?",
            phrase=phrase.text,
            count=phrase.count,
            n=phrase.n_texts,
        ),
        phrase.tf,
        _("{count:,} ÷ {n:,} = {tf:.4f}.", count=phrase.count, n=phrase.n_texts, tf=phrase.tf),
    )
    yield up_or_down(
        _(
            "Suppose that every topic used “{phrase}” as often as this one. Its weight would go…",
            phrase=phrase.text,
        ),
        phrase.weight,
        0,
        _(
            "df would be {n}, and ln({n} ÷ {n}) = 0. What every topic says marks out none of them.",
            n=n_topics,
        ),
    )


def code(source: Source, rows: Ints, n_rows: int, n_topics: int, sentences: bool) -> str:
    """The topics by size, before any renames and merges."""
    return script(
        source,
        texts_of(rows, n_rows),
        f"model = textlab.TopicModel({n_topics}, sentences={sentences}).fit(texts)",
        "result = model.summary()",
        'print(result[["name", "size"]].to_string())',
    )

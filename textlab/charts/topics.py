"""The topics by size, the map of their texts, and the arithmetic of a key phrase."""

from collections.abc import Callable, Sequence

import numpy as np

from textlab.charts.blocks import equation, meter, note, number, percent, picture
from textlab.charts.markup import Html, join, tag
from textlab.charts.palette import CATEGORIES, NEGATIVE
from textlab.i18n import _
from textlab.models.groups.shares import Group
from textlab.models.topics.key_phrases import KeyPhrase
from textlab.models.topics.text_map import MAP_TEXTS, TextMap
from textlab.models.topics.topic_model import Topic
from textlab.runtime.arrays import Floats, Ints

WIDTH, HEIGHT, MARGIN = 440, 470, 22
PICK_TOPIC, PICK_PHRASE = "topic", "phrase"
_IN_SIGHT = 5


def anchors(text_map: TextMap, labels: Ints, n_topics: int) -> Floats:
    """For each topic, its point that is most in the midst of its others; NaN if it has none."""
    found = np.full((n_topics, 2), np.nan)
    for topic in np.unique(labels[text_map.rows]):
        own = text_map.points[labels[text_map.rows] == topic][:200]
        found[topic] = own[np.sqrt(np.linalg.norm(own[:, None] - own, axis=2)).sum(axis=1).argmin()]
    return found


def colours(places: Floats) -> list[str]:
    """There are fewer colours than topics, so each takes the one that was used farthest away."""
    chosen: list[int] = []
    for place in np.nan_to_num(places):
        nearest = np.full(len(CATEGORIES), np.inf)
        distances = np.linalg.norm(np.nan_to_num(places[: len(chosen)]) - place, axis=1)
        np.minimum.at(nearest, np.array(chosen, int), distances)
        chosen.append(int(nearest.argmax()))
    return [CATEGORIES[i] for i in chosen]


def by_size(
    topics: Sequence[Topic],
    groups: Sequence[Group] | None,
    hues: Sequence[str],
    chosen: int,
    quote: Callable[[int], str],
    source: str,
) -> Html:
    """A button for each topic. `groups` has the topics' verdicts, and `quote` a row's words."""
    total = sum(topic.size for topic in topics)

    def entry(place: int, topic: Topic) -> Html:
        return tag(
            "button.tl-topic",
            tag("span.tl-badge", str(place + 1)),
            tag("b", topic.name, dir="auto"),
            tag(
                "span.share",
                f"{number(topic.size)} · {percent(topic.size / total, 0)}",
                meter(topic.size / topics[0].size, hues[place]),
            ),
            tag("span.share", _negative(groups[place]) if groups else None),
            tag("span.phrases", " · ".join(phrase.text for phrase in topic.phrases), dir="auto"),
            tag("q", quote(topic.examples[0]), dir="auto"),
            data_pick=_pick(place),
            aria_pressed=str(place == chosen).lower(),
            style=f"--colour:{hues[place]}",
        )

    hint = _("Choose a topic to read it, rename it or merge it.")
    if len(topics) > _IN_SIGHT:
        hint += " " + _("The list scrolls.")
    entries = tag("div.tl-topics", map(entry, range(len(topics)), topics))
    return picture(_("Topics by size: {n}", n=len(topics)), source, entries, note(hint))


def _negative(group: Group) -> Html | None:
    if not group.judged:
        return None
    if group.is_mostly_unjudged:
        return join(_("{n:,} of {judged:,} negative", n=group.negative, judged=group.judged))
    return join(_("{share:.0%} negative", share=group.share), meter(group.share, NEGATIVE))


def scatter(
    text_map: TextMap,
    labels: Ints,
    places: Floats,
    hues: Sequence[str],
    chosen: int,
    openings: Sequence[str],
) -> Html:
    """A dot for each text, with its first words as a tooltip, and each topic's number."""

    def on_page(points: Floats) -> list[list[int]]:
        spots = MARGIN + np.nan_to_num(points) * (WIDTH - 2 * MARGIN, HEIGHT - 2 * MARGIN)
        rounded: list[list[int]] = spots.round().astype(int).tolist()
        return rounded

    is_sparse = len(openings) <= 300
    radius = 5 if is_sparse else 2.4
    dots: list[list[Html]] = [[] for _hue in hues]
    spots = zip(labels[text_map.rows], on_page(text_map.points), openings, strict=True)
    for topic, (x, y), words in spots:
        dots[topic].append(tag("circle", tag("title", words), cx=x, cy=y, r=radius))
    layers = [
        tag("g.chosen" if topic == chosen else "g", dots[topic], fill=hue, data_pick=_pick(topic))
        for topic, hue in enumerate(hues)
    ]
    numbers = [
        tag(
            "text.chosen" if topic == chosen else "text",
            str(topic + 1),
            x=x,
            y=y - (10 if is_sparse else 0),
            data_pick=_pick(topic),
        )
        for topic, (x, y) in enumerate(on_page(places))
        if dots[topic]
    ]
    title = _("Map of the texts")
    sample = _("A random sample of {n:,} texts", n=len(openings))
    box = f"0 0 {WIDTH} {HEIGHT}"
    return picture(
        title,
        _("{n:,} different texts", n=len(openings)) if len(openings) < MAP_TEXTS else sample,
        tag("svg.tl-text-map", layers, numbers, viewBox=box, role="img", aria_label=title),
        note(_("Near dots say similar things. The axes mean nothing.")),
    )


def _pick(topic: int) -> str:
    return f"{PICK_TOPIC} {topic}"


def phrase_bars(phrases: Sequence[KeyPhrase], chosen: KeyPhrase) -> Html:
    """A bar for each key phrase. Each is a button."""
    return tag(
        "div.tl-phrases",
        [
            tag(
                "button",
                tag("span", phrase.text, dir="auto"),
                meter(phrase.weight / (phrases[0].weight or 1)),
                tag("span", number(phrase.weight, 3)),
                data_pick=f"{PICK_PHRASE} {place}",
                aria_pressed=str(phrase is chosen).lower(),
            )
            for place, phrase in enumerate(phrases)
        ],
    )


def arithmetic(phrase: KeyPhrase, n_topics: int) -> Html:
    """The formula of one key phrase's weight, with its numbers filled in."""
    tf, idf = (number(phrase.tf), "tf"), (number(phrase.idf), "idf")
    having = number(phrase.count), _("texts with it")
    total, df = (number(n_topics), _("N, topics")), (number(phrase.df), _("df, topics using it"))
    return join(
        equation(having, "÷", (number(phrase.n_texts), _("different texts in the topic")), "=", tf),
        equation("ln(", total, "÷", df, ") =", idf),
        equation(tf, "×", idf, "=", (number(phrase.weight), _("weight"))),
        note(
            _(
                "This is TF-IDF with the topics as the documents. A topic adds 1 to df if it uses "
                "the phrase at least as often as this one, and ½ if half as often."
            )
        ),
    )

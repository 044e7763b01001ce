"""One meaning for each colour. All are mid-tones, which read on light and dark alike.

assets/web/app.css names the same colours for the pictures drawn in HTML.
"""

from collections.abc import Iterable, Sequence
from itertools import cycle

from textlab.data.labels import match_labels

WEIGHT = "#14998b"
"""Weights and similarities."""
YOURS = "#c9539b"
"""The user's own sentence or choice."""
POSITIVE = "#2f80d8"
NEGATIVE = "#e0761b"
NEUTRAL = "#87929a"
SENTIMENTS = {"negative": NEGATIVE, "neutral": NEUTRAL, "positive": POSITIVE}

CATEGORIES = ("#8a6fdf", "#c59a12", "#3fa9c9", "#a8603f", "#6f9a35", "#d9596b", "#5d6fa8")
"""For classes that are no sentiment, and for methods. They repeat, so a name always goes along."""


def class_colours(classes: Sequence[str]) -> dict[str, str]:
    """Each sentiment's own colour, in any spelling; for other classes, a colour by position."""
    sentiment = match_labels(classes, list(SENTIMENTS)).certain
    return {
        name: SENTIMENTS.get(sentiment.get(name, "")) or CATEGORIES[i % len(CATEGORIES)]
        for i, name in enumerate(classes)
    }


def symbols(classes: Iterable[str]) -> dict[str, str]:
    """A shape for each class, so that colour is never the only difference."""
    return dict(zip(classes, cycle("◆●■▲▼✚")))

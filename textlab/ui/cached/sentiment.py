"""The pretrained sentiment models, which all visitors share."""

from textlab.models.sentiment import SentimentExplanation, SentimentModel
from textlab.vectors.sentences.download import is_available


def explain(text: str) -> SentimentExplanation | None:
    """The three-class verdict, or `None` without the sentence model. It starts no download."""
    if not is_available():
        return None
    return SentimentModel().explain(text)

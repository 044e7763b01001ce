"""The pretrained sentiment model, loaded once for everyone."""

from textlab.classifier.text_classifier import TextClassifier
from textlab.ui.corpus import RESIDENT


def sentiment_model() -> TextClassifier:
    """Shared and read-only."""
    return RESIDENT.get("sentiment model", TextClassifier.pretrained)

"""Opening a saved model without knowing which kind it is."""

from typing import TYPE_CHECKING

from textlab.classifier.text_classifier import TextClassifier
from textlab.storage import File, kind_of

if TYPE_CHECKING:
    from textlab.models.tagging.tagger import Tagger


def load_classifier(file: File) -> "TextClassifier | Tagger":
    """What `textlab train`, the Train view or the Tag page saved."""
    if kind_of(file) != "tagger":
        return TextClassifier.load(file)
    from textlab.models.tagging.tagger import Tagger

    return Tagger.load(file)

"""Opening a saved model without knowing which kind it is."""

from contextlib import suppress
from typing import TYPE_CHECKING

from textlab.classifier.text_classifier import TextClassifier
from textlab.errors import TextlabError
from textlab.storage import File, load_model

if TYPE_CHECKING:
    from textlab.models.tagger import Tagger


def load_classifier(file: File) -> "TextClassifier | Tagger":
    """What `textlab train`, the Train view or the Tag page saved."""
    is_tagger = False
    with suppress(TextlabError):  # Whatever else is wrong, loading it will say.
        is_tagger = load_model(file, "tagger", lambda _settings, _arrays: True)
    if not is_tagger:
        return TextClassifier.load(file)
    from textlab.models.tagger import Tagger

    return Tagger.load(file)

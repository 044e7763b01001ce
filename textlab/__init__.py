"""See how text becomes numbers. Names load on first use, so importing costs nothing."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from textlab.classifier.text_classifier import TextClassifier as TextClassifier
    from textlab.data.corpora import load_corpus as load_corpus
    from textlab.errors import TextlabError as TextlabError
    from textlab.models.loading import load_classifier as load_classifier
    from textlab.models.sentiment import SentimentModel as SentimentModel
    from textlab.models.tagging.tagger import Tagger as Tagger
    from textlab.models.topics.topic_model import TopicModel as TopicModel
    from textlab.similarity.knn import CosineKNN as CosineKNN
    from textlab.similarity.search import SearchIndex as SearchIndex
    from textlab.tables.documents import read_documents as read_documents
    from textlab.tables.reading import read_table as read_table
    from textlab.text.subwords import BytePairEncoder as BytePairEncoder
    from textlab.text.tokenizing import tokenize as tokenize
    from textlab.text.vocabulary import Vocabulary as Vocabulary
    from textlab.vectors.doc2vec.embedder import Embedder as Embedder
    from textlab.vectors.sentences.encoder import SentenceEncoder as SentenceEncoder
    from textlab.vectors.vectorizer import Vectorizer as Vectorizer

_MODULES = {
    "BytePairEncoder": "text.subwords",
    "CosineKNN": "similarity.knn",
    "Embedder": "vectors.doc2vec.embedder",
    "SearchIndex": "similarity.search",
    "SentenceEncoder": "vectors.sentences.encoder",
    "SentimentModel": "models.sentiment",
    "Tagger": "models.tagging.tagger",
    "TextClassifier": "classifier.text_classifier",
    "TextlabError": "errors",
    "TopicModel": "models.topics.topic_model",
    "Vectorizer": "vectors.vectorizer",
    "Vocabulary": "text.vocabulary",
    "load_classifier": "models.loading",
    "load_corpus": "data.corpora",
    "read_documents": "tables.documents",
    "read_table": "tables.reading",
    "tokenize": "text.tokenizing",
}
__all__ = list(_MODULES)


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'textlab' has no attribute {name!r}")
    return getattr(import_module(f"textlab.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return __all__

"""Rebuild the shipped Doc2Vec models: `python scripts/build_doc2vec.py [dm] [dbow]`."""

import sys

from textlab import CosineKNN, Embedder, load_corpus
from textlab.data.splits import corpus_split
from textlab.vectors.doc2vec.embedder import METHODS, pretrained_path


def build(method: str) -> None:
    """Train on the training part of `imdb-train`, save, and report on its validation part."""
    path = pretrained_path(method)
    frame = load_corpus("imdb-train")
    split = corpus_split("imdb-train", frame)
    train, validation = frame.iloc[split.train], frame.iloc[split.validation]

    embedder = Embedder(method).fit(train["text"])
    path.parent.mkdir(exist_ok=True)
    embedder.save(path)

    knn = CosineKNN(30).fit(embedder.transform(train["text"]), train["label"])
    accuracy = knn.score(embedder.transform(validation["text"]), validation["label"])
    print(
        f"{path.name}: {len(embedder.network_.words):,} words, {path.stat().st_size / 1e6:.1f} MB, "
        f"validation accuracy {accuracy:.3f} at k = 30"
    )


if __name__ == "__main__":
    for name in sys.argv[1:] or METHODS:
        build(name)

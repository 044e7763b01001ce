"""BERTopic with its defaults, for `benchmarks.topics` to run in another interpreter.

Reads the model's name and the texts as JSON, and prints each run's seconds and the last's topics.
"""

import json
import sys
import time


def main() -> None:
    """The clock starts with the libraries imported and the model loaded."""
    from bertopic import BERTopic
    from sentence_transformers import SentenceTransformer

    name, texts = json.load(sys.stdin)
    model, times = SentenceTransformer(name, device="cpu"), []
    for _run in range(2):
        start = time.perf_counter()
        topics, _chances = BERTopic(embedding_model=model).fit_transform(texts)
        times.append(time.perf_counter() - start)
    print(json.dumps([times, list(map(int, topics))]))


if __name__ == "__main__":
    main()

"""The sentence encoder beside sentence-transformers, and the sentiment model's speed and memory.

    python -m benchmarks.sentences [PYTHON]

Needs `textlab fetch imdb` and `textlab fetch sentence-model`. PYTHON is an interpreter that has
sentence-transformers, if this one has not. Every side gets all cores.
"""

import json
import statistics
import subprocess
import sys
from collections.abc import Callable
from functools import partial

import numpy as np

from benchmarks.measuring import Report, peak_megabytes, seconds
from textlab import SentenceEncoder, SentimentModel, load_corpus
from textlab.models.sentiment import word_model
from textlab.vectors.sentences.download import locate

PEER = """
import json, sys, time
from sentence_transformers import SentenceTransformer
from sentence_transformers.sentence_transformer.modules import Pooling, Transformer
from transformers import BertConfig, BertModel, PreTrainedTokenizerFast
from tempfile import TemporaryDirectory

folder, texts = json.load(sys.stdin)
config = BertConfig(vocab_size=250037, hidden_size=384, intermediate_size=1536)
tokenizer = PreTrainedTokenizerFast(tokenizer_file=f"{folder}/tokenizer.json", pad_token="<pad>")
with TemporaryDirectory() as copy:
    BertModel.from_pretrained(folder, config=config).save_pretrained(copy)
    tokenizer.save_pretrained(copy)
    model = SentenceTransformer(modules=[Transformer(copy), Pooling(384)], device="cpu")
    times = []
    for _ in range(2):
        start = time.perf_counter()
        vectors = model.encode(texts, normalize_embeddings=True)
        times.append(time.perf_counter() - start)
json.dump([min(times), vectors.tolist()], sys.stdout)
"""


def against_sentence_transformers(report: Report, texts: list[str], python: str) -> None:
    """The peer runs in a process of its own, on the same two files."""
    given = json.dumps([str(locate()), texts])
    time, expected = json.loads(
        subprocess.check_output([python, "-c", PEER], input=given, text=True)
    )
    encode = SentenceEncoder().transform
    vectors = encode(texts)
    name = f"{len(texts):,} sentences, sentence-transformers"
    report.speedup(name, seconds(partial(encode, texts), 2), time, 4)
    least = (vectors * expected).sum(axis=1).min()
    report.figure("  least cosine with its vectors", f"{least:.4f}", "over 0.99", least > 0.99)
    gap = np.abs(np.vstack([encode([text]) for text in texts[:100]]) - vectors[:100]).max()
    report.figure("  alone against in a batch", f"{gap:.1e}", "under 1e-6", gap < 1e-6)


def both_models(texts: list[str]) -> Callable[[], object]:
    """What the sentence model adds to a server, which has the word model already."""
    word_model().classify(texts)
    return lambda: (SentenceEncoder().transform(texts), SentimentModel().classify(texts))


def main(python: str = sys.executable) -> None:
    report, model = Report(), SentimentModel()
    sentences = load_corpus("rotten-tomatoes")["text"].sample(frac=1, random_state=0).tolist()
    against_sentence_transformers(report, sentences[:1000], python)

    memory = peak_megabytes(both_models, sentences[:200])
    report.figure("peak memory, both models", f"{memory:.0f} MB", "at most 400 MB", memory <= 400)
    model.explain("Loads the model")
    one = statistics.median(seconds(partial(model.explain, text), 1) for text in sentences[:100])
    report.figure("one sentence, explained", f"{1000 * one:.1f} ms")

    reviews = load_corpus("imdb")["text"].tolist()
    comments = [*sentences, *(text[:100] for text in reviews)][:10_000]
    for name, texts, limit in (("short comments", comments, 60), ("IMDB reviews", reviews, 120)):
        time = seconds(partial(model.classify, texts), 1)
        report.figure(
            f"{len(texts):,} {name}", f"{time:.0f} s", f"at most {limit} s", time <= limit
        )
    report.finish()


if __name__ == "__main__":
    main(*sys.argv[1:])

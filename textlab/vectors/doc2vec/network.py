"""What Doc2Vec learns, and how gensim is asked to learn it."""

from dataclasses import dataclass
from importlib.util import find_spec
from typing import Any

import numpy as np

from textlab.errors import TextlabError
from textlab.i18n import _
from textlab.runtime.arrays import Floats, Ints
from textlab.runtime.threads import THREADS, Progress
from textlab.text.tokenizing import Tokens, cut

MIN_TOKENS = 1_000
MIN_WORDS = 10
"""The least that a corpus needs, counting only words that occur `min_count` times."""
LONGEST_PIECE = 10_000
"""gensim ignores the rest of a longer text, so such a text is read in pieces."""
ROUND_TOKENS = 400_000
"""How many tokens are trained on between two reports of progress."""


@dataclass(frozen=True, eq=False)
class Network:
    """The frozen weights: a row for each word, in half precision, as they are saved."""

    words: list[str]
    counts: Ints
    """How often each word occurred in training."""
    output_vectors: Floats
    """A word is predicted where its output vector has a large dot product with the context."""
    word_vectors: Floats
    """What a word adds to a context. PV-DBOW has no context words, and so no rows here."""
    window: int
    sample: float
    """Words that make up more than about this share of the corpus are skipped at random."""
    negative: int
    """How many noise words each true word is told apart from."""
    noise_exponent: float
    first_rate: float
    last_rate: float

    def is_sound(self) -> bool:
        """Whether the parts fit together, which the compiled loop takes on trust."""
        n, size = self.output_vectors.shape
        vectors = self.output_vectors, self.word_vectors
        return bool(
            len(self.words) == n > 0
            and all(isinstance(word, str) for word in self.words)
            and self.counts.shape == (n,)
            and self.counts.dtype == np.int64
            and 0 < self.counts.min() <= self.counts.max() < 2**40
            and self.word_vectors.shape in ((n, size), (0, size))
            and all(part.dtype == np.float16 and np.isfinite(part).all() for part in vectors)
            and all(type(count) is int for count in (self.window, self.negative))
            and 1 <= self.window <= LONGEST_PIECE
            and 1 <= self.negative <= 100
            and self.sample >= 0
            and abs(self.noise_exponent) <= 10
            and all(0 <= rate <= 10 for rate in (self.first_rate, self.last_rate))
        )


def from_gensim(model: Any) -> Network:
    """The weights of a trained `gensim.models.Doc2Vec`."""
    if not hasattr(model, "dv") or not model.train_count:
        raise TextlabError(_("Expected a trained gensim Doc2Vec model."))
    other_context = model.dm and (
        model.dm_concat or not model.cbow_mean or not model.shrink_windows
    )
    if model.hs or not model.negative or other_context:
        raise TextlabError(
            _("Train the gensim model with hs=0, dm_concat=0, dm_mean=1 and shrink_windows=True.")
        )
    counts = model.wv.expandos["count"].astype(np.int64)
    return Network(
        words=[str(word) for word in model.wv.index_to_key],
        counts=counts,
        output_vectors=model.syn1neg.astype(np.float16),
        word_vectors=model.wv.vectors[: len(counts) if model.dm else 0].astype(np.float16),
        window=int(model.window),
        # gensim reads a sample of 1 or more as a number of occurrences.
        sample=model.sample if model.sample < 1 else model.sample * (3 + 5**0.5) / 2 / counts.sum(),
        negative=int(model.negative),
        noise_exponent=model.ns_exponent,
        first_rate=model.alpha,
        last_rate=model.min_alpha,
    )


def why_no_training() -> str:
    """Why this Python cannot train Doc2Vec, or "" if it can."""
    if find_spec("gensim"):
        return ""
    return _(
        "Training Doc2Vec needs gensim, which is not installed and has no build for Python 3.14 or "
        "later. The shipped models still work. To train, install textlab on Python 3.11 to 3.13."
    )


def train(tokens: Tokens, progress: Progress, **settings: Any) -> Any:
    """A gensim model with these `settings`, trained on `tokens`.

    Threads update the weights in no fixed order, so only a corpus that is small enough for one
    thread (`ROUND_TOKENS`) gives the same model every time.
    """
    if reason := why_no_training():
        raise TextlabError(reason)
    _require_enough(tokens, settings["min_count"])
    from gensim.models.doc2vec import Doc2Vec, TaggedDocument

    words, documents = np.array(tokens.words, object), []
    # Corpora often come grouped by label, and the last rows would then weigh the most.
    for row in np.random.default_rng(settings["seed"]).permutation(len(tokens)).tolist():
        ids = tokens.ids[tokens.offsets[row] : tokens.offsets[row + 1]]
        for start in range(0, len(ids), LONGEST_PIECE):
            piece = words[ids[start : start + LONGEST_PIECE]].tolist()
            documents.append(TaggedDocument(piece, [row]))
    model = Doc2Vec(workers=THREADS if len(tokens.ids) > ROUND_TOKENS else 1, **settings)
    model.build_vocab(documents)

    # Short rounds let progress be reported, or the work be cancelled, from the caller's thread.
    ends = np.cumsum([0, *(len(document.words) for document in documents)])
    epochs, first_rate, last_rate = model.epochs, model.alpha, model.min_alpha
    for epoch in range(epochs):
        for start, end in cut(ends, ROUND_TOKENS):
            done = (epoch + ends[[start, end]] / ends[-1]) / epochs
            rates = first_rate + done * (last_rate - first_rate)
            model.train(
                documents[start:end],
                total_words=ends[end] - ends[start],
                epochs=1,
                start_alpha=rates[0],
                end_alpha=rates[1],
            )
            progress(float(done[1]))
    model.epochs, model.alpha, model.min_alpha = epochs, first_rate, last_rate
    return model


def _require_enough(tokens: Tokens, min_count: int) -> None:
    counts = np.bincount(tokens.ids)
    counts = counts[counts >= min_count]
    if counts.sum() < MIN_TOKENS or len(counts) < MIN_WORDS:
        raise TextlabError(
            _(
                "This corpus is too small for Doc2Vec: {words:,} words occur {min_count} times or "
                "more, {tokens:,} times in all, and it needs at least {least_words} words and "
                "{least_tokens:,} occurrences. Add texts, or use TF-IDF.",
                words=len(counts),
                min_count=min_count,
                tokens=counts.sum(),
                least_words=MIN_WORDS,
                least_tokens=MIN_TOKENS,
            )
        )

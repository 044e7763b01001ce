"""Texts to short dense vectors with Doc2Vec (Le and Mikolov 2014)."""

from collections.abc import Sequence
from numbers import Integral
from pathlib import Path
from typing import Any, Self, cast

import numpy as np

from textlab.errors import TextlabError, choose
from textlab.i18n import _
from textlab.runtime.arrays import Array, Bools, Floats, Ints
from textlab.runtime.estimator import Estimator
from textlab.runtime.locations import ASSETS
from textlab.runtime.threads import Progress, silent, stage
from textlab.storage import File, expect, load_model, save_model
from textlab.text.cleaning import NORMALIZE, UNIFY, steps_of
from textlab.text.tokenizing import Texts, Tokens, as_tokens
from textlab.vectors.doc2vec import network
from textlab.vectors.doc2vec._inference import Inference
from textlab.vectors.doc2vec.network import Network

METHODS: dict[str, dict[str, Any]] = {
    "dbow": {"dm": 0, "vector_size": 100, "epochs": 20, "sample": 1e-4},
    "dm": {"dm": 1, "dm_mean": 1, "vector_size": 60, "epochs": 10, "sample": 1e-3},
}
"""Each method's settings, under gensim's names."""
TOKENS_TO_READ = {"dbow": 13_000_000, "dm": 3_200_000}
"""A small corpus is read until about this many tokens have gone by. With far fewer, the network
learns only which words are common, and every text gets much the same vector."""
MOST_EPOCHS = {"dbow": 200, "dm": 100}
NEVER_SKIPPED = {"dbow": 25, "dm": 0}
"""`sample` rises in a small corpus, so that it leaves words alone that occur this often."""
LIMITS = {"size": 2_000, "window": 10_000, "epochs": 10_000, "min_count": 10**9, "steps": 1_000}


class Embedder(Estimator):
    """A unit vector for each text, or zeros for a text with no known word.

    Args:
        method: `"dbow"` predicts each word of a text from the text's vector alone. `"dm"` predicts
            it from the mean of that vector and the words around it, and so learns word vectors too.
        size: Dimensions; by default 100 for `dbow` and 60 for `dm`.
        window: How many words on each side `dm` may look at.
        epochs: Passes over the corpus in training; by default, `usual_epochs` for its size.
        min_count: A word that occurs less often stays unknown.
        steps: Passes over a text to infer its vector.
        cleaner: A name in `cleaning.CLEANERS`.
        seed: Seeds training. Inference is seeded by each text.
    """

    def __init__(
        self,
        method: str = "dbow",
        *,
        size: int | None = None,
        window: int = 10,
        epochs: int | None = None,
        min_count: int = 5,
        steps: int = 20,
        cleaner: str = "standard",
        seed: int = 42,
    ) -> None:
        self.method = method
        self.size = size
        self.window = window
        self.epochs = epochs
        self.min_count = min_count
        self.steps = steps
        self.cleaner = cleaner
        self.seed = seed

    def fit(self, texts: Texts, y: object = None, progress: Progress = silent) -> Self:
        """Train on `texts`. Labels are never used."""
        self.gensim_settings()  # Refuses a bad setting before the texts are read.
        tokens = as_tokens(texts, self.cleaner)
        model = network.train(tokens, progress, **self.gensim_settings(len(tokens.ids)))
        return self._adopt(network.from_gensim(model))

    def transform(self, texts: Texts, progress: Progress = silent) -> Floats:
        """The vectors of `texts`. A row depends on its own text alone."""
        tokens = self._tokens(texts)
        ids = self._ids(tokens.words)[tokens.ids]
        unknown = np.flatnonzero(ids < 0)
        offsets = tokens.offsets - np.searchsorted(unknown, tokens.offsets)
        return _unit(self._inference.vectors(ids[ids >= 0], offsets, self.steps, progress))

    def fit_transform(self, texts: Texts, y: object = None, progress: Progress = silent) -> Floats:
        """`fit`, then `transform`: training texts are inferred like any other."""
        tokens = as_tokens(texts, self.cleaner)
        self.fit(tokens, progress=stage(progress, 0, 0.85))
        return self.transform(tokens, stage(progress, 0.85, 1))

    def get_feature_names_out(self, input_features: object = None) -> Array:
        """A name for each column."""
        self._require_fitted()
        size = self.network_.output_vectors.shape[1]
        return np.array([f"embedder{column}" for column in range(size)], object)

    def known(self, tokens: Sequence[str]) -> Bools:
        """Whether the model has learned each token."""
        return self._ids(tokens) >= 0

    def known_share(self, texts: Texts) -> float:
        """The share of all the tokens in `texts` that the model knows; 0 if there are none."""
        tokens = self._tokens(texts)
        return float(self.known(tokens.words)[tokens.ids].sum() / max(len(tokens.ids), 1))

    def similar_words(self, word: str, n: int = 5) -> list[tuple[str, float]]:
        """The `n` other words whose vectors have the greatest cosine with this word's."""
        return self._nearest_words([word], [1], n)

    def analogy(self, a: str, b: str, c: str, n: int = 5) -> list[tuple[str, float]]:
        """The `n` other words nearest to a − b + c, as in king − man + woman, with cosines."""
        return self._nearest_words([a, b, c], [1, -1, 1], n)

    def gensim_settings(self, n_tokens: int | None = None) -> dict[str, Any]:
        """The arguments of the `gensim.models.Doc2Vec` that `fit` trains, on a corpus of that size.

        Without a size, they are those for a large corpus.
        """
        for name, most in LIMITS.items():
            value = getattr(self, name)
            by_method = value is None and name in ("size", "epochs")
            if not (by_method or (isinstance(value, Integral) and 1 <= int(value) <= most)):
                message = _(
                    "{name} must be a whole number from 1 to {most:,}.", name=name, most=most
                )
                raise TextlabError(message)
        usual = choose("method", self.method, METHODS)
        return usual | {
            "vector_size": self.size or usual["vector_size"],
            "epochs": self.epochs or usual_epochs(self.method, n_tokens),
            "sample": max(usual["sample"], NEVER_SKIPPED[self.method] / (n_tokens or np.inf)),
            "window": self.window,
            "min_count": self.min_count,
            "seed": self.seed,
        }

    def save(self, file: File) -> None:
        """Write the model. Loading it gives exactly the same vectors."""
        self._require_fitted()
        parts = vars(self.network_)
        arrays = {name: part for name, part in parts.items() if isinstance(part, np.ndarray)}
        rest = {name: part for name, part in parts.items() if name not in arrays}
        settings = self._fitted_settings | {"steps": self.steps}
        header = {"embedder": settings, "network": rest, "unifies": UNIFY in self._cleaning}
        save_model(file, "doc2vec", header, arrays)

    @classmethod
    def load(cls, file: File) -> Self:
        """Read a model that `save` wrote."""

        def build(settings: dict[str, Any], arrays: dict[str, Any]) -> Any:
            embedder = cls(**settings["embedder"])
            embedder.gensim_settings()
            loaded = Network(**settings["network"], **arrays)
            expect(loaded.is_sound())
            embedder._adopt(loaded)
            if not settings.get("unifies"):  # It learned its words under release 1.0.0's cleaner.
                steps = embedder._cleaning
                embedder._cleaning = tuple(NORMALIZE if s == UNIFY else s for s in steps)
            return embedder

        return cast(Self, load_model(file, "doc2vec", build))

    @classmethod
    def pretrained(cls, method: str = "dbow") -> Self:
        """The shipped model, trained on the training part of `imdb-train`."""
        return cls.load(pretrained_path(method))

    @classmethod
    def from_gensim(cls, model: Any, cleaner: str = "standard") -> Self:
        """Use a trained gensim model. `cleaner` should give the tokens that it was trained on."""
        weights = network.from_gensim(model)
        return cls(
            "dm" if model.dm else "dbow",
            size=model.vector_size,
            window=model.window,
            epochs=model.epochs,
            min_count=max(model.min_count, 1),
            cleaner=cleaner,
            seed=model.seed,
        )._adopt(weights)

    def _adopt(self, weights: Network) -> Self:
        self._inference = Inference(weights)
        self._places = {word: place for place, word in enumerate(weights.words)}
        self._unit_words = _unit(weights.word_vectors)
        self._fitted_settings, self._cleaning = self.get_params(), steps_of(self.cleaner)
        self.network_ = weights
        return self

    def _tokens(self, texts: Texts) -> Tokens:
        self._require_fitted()
        return as_tokens(texts, self._cleaning)

    def _ids(self, words: Sequence[str]) -> Ints:
        self._require_fitted()
        return np.array([self._places.get(word, -1) for word in words], np.int32)

    def _nearest_words(self, words: list[str], signs: list[int], n: int) -> list[tuple[str, float]]:
        ids = self._ids([" ".join(self._tokens([word])[0]) for word in words])
        if not len(self._unit_words):
            raise TextlabError(_("PV-DBOW learns no word vectors. Use PV-DM."))
        if ids.min() < 0:
            raise TextlabError(
                _("The model does not know the word “{word}”.", word=words[ids.argmin()])
            )
        target = _unit(np.array([signs]) @ self._unit_words[ids])[0]
        cosines = np.clip(np.einsum("ij,j->i", self._unit_words, target), -1, 1)
        best = np.argsort(-cosines)[: n + len(ids)]
        best = best[~np.isin(best, ids)][: max(n, 0)]
        return [(self.network_.words[i], float(cosines[i])) for i in best]


def usual_epochs(method: str, n_tokens: int | None) -> int:
    """20 for `dbow` and 10 for `dm` on a large corpus, and more the smaller it is."""
    least = int(choose("method", method, METHODS)["epochs"])
    wanted = round(TOKENS_TO_READ[method] / n_tokens) if n_tokens else least
    return min(max(wanted, least), MOST_EPOCHS[method])


def pretrained_path(method: str) -> Path:
    """The file of a shipped model."""
    choose("method", method, METHODS)
    return ASSETS / "models" / f"doc2vec-{method}.npz"


def _unit(vectors: Floats) -> Floats:
    vectors = np.array(vectors, np.float32, order="C")
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
    np.divide(vectors, lengths, out=vectors, where=lengths > 0)
    return vectors

"""The last steps, on the network as it will run: calibration, and the evidence head."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
import torch
from scipy.optimize import minimize
from scipy.special import log_softmax, logit, softmax

from textlab.models.sentiment_network import CLASSES, SentimentNetwork, evidence_features
from textlab.models.sentiment_words import read_words, token_ids
from textlab.runtime.arrays import Array, Floats, Ints

MAX_TOKENS, HIDDEN, EPOCHS = 26, 64, 8


def calibrate(network: SentimentNetwork, held_out: pd.DataFrame) -> float:
    """The factor for the logits that makes the held-out labels likeliest (Guo et al. 2017)."""
    texts = read_words(list(held_out["text"]), network.transformer.checkpoint.tokenizer)
    parts: list[list[Floats]] = network.transformer.read(
        list(map(token_ids, texts)), network.logits
    )
    logits = np.array([own[0] if own else np.zeros(len(CLASSES)) for own in parts], float)
    is_true = held_out["label"].to_numpy()[:, None] == np.array(CLASSES)
    return float(minimize(lambda k: -log_softmax(k * logits, axis=1)[is_true].mean(), 1.0).x[0])


@dataclass(frozen=True, eq=False)
class Deletions:
    """One text, and how far each class's log-odds fall when each of its words is deleted."""

    features: Floats
    word_of_token: Ints
    verdict: int
    falls: Floats


def delete_each_word(network: SentimentNetwork, texts: Sequence[str]) -> list[Deletions]:
    """For those of `texts` that are short and have several words."""
    transformer, found = network.transformer, []
    read = read_words(texts, transformer.checkpoint.tokenizer)
    for words in (w for w in read if len(w) > 1 and len(token_ids(w)) <= MAX_TOKENS):
        variants = [words, *(words[:i] + words[i + 1 :] for i in range(len(words)))]
        parts: list[list[Array]] = transformer.read(
            list(map(token_ids, variants)),
            lambda *states: list(
                zip(network.logits(*states), evidence_features(states), strict=True)
            ),
        )
        odds = logit(softmax(np.array([own[0][0] for own in parts], float), axis=1))
        word_of_token = np.arange(len(words)).repeat([len(word.ids) for word in words])
        features = parts[0][0][1].astype(np.float16)
        found.append(Deletions(features, word_of_token, int(odds[0].argmax()), odds[0] - odds[1:]))
    return found


def fit_evidence(texts: Sequence[Deletions]) -> dict[str, Array]:
    """A small network that gives each token a push. A word's tokens should add up to its fall."""
    torch.manual_seed(0)
    hidden = torch.nn.Linear(texts[0].features.shape[1], HIDDEN)
    out = torch.nn.Linear(HIDDEN, len(CLASSES), bias=False)
    model = torch.nn.Sequential(torch.nn.Dropout(0.1), hidden, torch.nn.ReLU(), out)
    optimizer = torch.optim.AdamW(model.parameters(), weight_decay=0.3)
    rng = np.random.default_rng(0)
    orders = [rng.permutation(len(texts)) for _ in range(EPOCHS)]
    batches = np.array_split(np.concatenate(orders), EPOCHS * len(texts) // 16)
    for done, rows in enumerate(batches):
        optimizer.param_groups[0]["lr"] = 2e-3 * (1 - done / len(batches))
        batch = [texts[row] for row in rows]
        features = torch.from_numpy(np.concatenate([text.features for text in batch])).float()
        pushes = model(features).split([len(text.features) for text in batch])
        optimizer.zero_grad()
        torch.stack(list(map(_loss, batch, pushes))).mean().backward()
        optimizer.step()
    arrays = {"hidden": hidden.weight.T, "bias": hidden.bias, "out": out.weight.T}
    return {f"evidence.{name}": value.detach().half().numpy() for name, value in arrays.items()}


def _loss(text: Deletions, pushes: "torch.Tensor") -> "torch.Tensor":
    """The error in size, and in which words rank first for the verdict."""
    falls = torch.from_numpy(text.falls).float()
    foreseen = torch.zeros_like(falls).index_add(0, torch.from_numpy(text.word_of_token), pushes)
    ranking = torch.nn.functional.cross_entropy(
        2 * foreseen[:, text.verdict], (2 * falls[:, text.verdict]).softmax(0)
    )
    return torch.nn.functional.smooth_l1_loss(foreseen, falls) + 0.3 * ranking

"""Low-rank updates (LoRA, Hu et al. 2021) to every layer of the sentence model, in PyTorch."""

import random
from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
import torch
from torch.nn import functional

from textlab.models.sentiment_network import CLASSES
from textlab.models.sentiment_words import read_words, token_ids
from textlab.runtime.arrays import Array
from textlab.vectors.sentences.checkpoint import Checkpoint
from textlab.vectors.sentences.graph import HEADS, LAYERS, WIDTH
from textlab.vectors.sentences.transformer import WINDOW
from textlab.vectors.sentences.unigram import END, START

RANK, BATCH_ROWS, LEARNING_RATE, WARM_UP = 32, 32, 8e-4, 0.04
OWN_HABITS = ["goemotions", "vader-products", "vader-posts", "vader-editorials", "films"]
"""These sources draw the line around `neutral` elsewhere. A bias for each absorbs that."""
MATRICES = (
    "attention.self.query",
    "attention.self.key",
    "attention.self.value",
    "attention.output.dense",
    "intermediate.dense",
    "output.dense",
)
Tensor = Any


class Tuner:
    """Each matrix W becomes W + up × down, and a linear head reads the mean of the last states."""

    def __init__(self, checkpoint: Checkpoint) -> None:
        torch.manual_seed(0)
        self.checkpoint = checkpoint
        self._frozen: dict[str, Tensor] = {}
        self.learned = {"head": torch.zeros(3, WIDTH), "bias": torch.zeros(3)}
        self.habits = torch.zeros(1 + len(OWN_HABITS), 3, requires_grad=True)
        for name in (f"encoder.layer.{i}.{matrix}" for i in range(LAYERS) for matrix in MATRICES):
            n_out, n_in = self.frozen(f"{name}.weight").shape
            self.learned[f"{name}.down"] = torch.randn(RANK, n_in) / (3 * n_in) ** 0.5
            self.learned[f"{name}.up"] = torch.zeros(n_out, RANK)
        self._parameters = [self.habits, *(p.requires_grad_() for p in self.learned.values())]
        self._optimizer = torch.optim.AdamW(self._parameters, weight_decay=0.05, fused=True)

    def train(self, rows: pd.DataFrame, start: float, end: float) -> Iterator[float]:
        """One pass, which covers `start` to `end` of the schedule. Yields each batch's loss."""
        rows = rows.assign(ids=self._encode(rows)).sample(frac=1, random_state=0)
        rows = rows.sort_values("ids", key=lambda ids: ids.map(len), kind="stable")
        batches = [rows.iloc[i : i + BATCH_ROWS] for i in range(0, len(rows), BATCH_ROWS)]
        random.Random(start).shuffle(batches)
        for done, batch in zip(np.linspace(start, end, len(batches)), batches, strict=True):
            rate = LEARNING_RATE * min(done / WARM_UP, (1 - done) / (1 - WARM_UP))
            self._optimizer.param_groups[0]["lr"] = float(rate)
            habit = torch.tensor(pd.Index(OWN_HABITS).get_indexer(batch["source"]) + 1)
            logits = self.logits(list(batch["ids"])) + 5 * self.habits[habit] * (habit > 0)[:, None]
            labels = torch.tensor([CLASSES.index(label) for label in batch["label"]])
            loss = functional.cross_entropy(logits, labels, label_smoothing=0.04)
            self._optimizer.zero_grad()
            loss.backward()
            torch.nn.utils.clip_grad_norm_(self._parameters, 1.0, foreach=True)
            self._optimizer.step()
            yield loss.item()

    def arrays(self) -> dict[str, Array]:
        """What has been learned, in half precision."""
        return {name: value.detach().half().numpy() for name, value in self.learned.items()}

    def logits(self, texts: list[list[int]]) -> Tensor:
        """A score for each class, for each text's ids."""
        lengths = torch.tensor([len(ids) for ids in texts])
        ids = np.array([own + [END] * (int(lengths.max()) - len(own)) for own in texts])
        real = torch.arange(ids.shape[1]) < lengths[:, None]
        x = torch.from_numpy(self.checkpoint.embed(ids)).bfloat16()
        x = functional.dropout(self._normalize(x, "embeddings"), 0.1)
        for layer in range(LAYERS):
            x = self._layer(x, real, f"encoder.layer.{layer}")
        mean = (x.float() * real[..., None]).sum(1) / lengths[:, None]
        return functional.linear(mean, self.learned["head"], self.learned["bias"])

    def frozen(self, name: str) -> Tensor:
        """A pretrained tensor."""
        if name not in self._frozen:
            self._frozen[name] = torch.tensor(self.checkpoint.tensor(name)).bfloat16()
        return self._frozen[name]

    def _encode(self, rows: pd.DataFrame) -> pd.Series:
        """Sentences about people are read unmasked: they stand for the words that no list has."""
        ids = {}
        for masked, part in rows.groupby(rows["source"] != "people"):
            texts = read_words(list(part["text"]), self.checkpoint.tokenizer, masked)
            for row, words in zip(part.index, texts, strict=True):
                ids[row] = [START, *token_ids(words)[-WINDOW:], END]
        return pd.Series(ids)

    def _layer(self, x: Tensor, real: Tensor, name: str) -> Tensor:
        query, key, value = (
            self._linear(x, f"{name}.{matrix}").unflatten(2, (HEADS, -1)).transpose(1, 2).float()
            for matrix in MATRICES[:3]
        )
        attended = functional.scaled_dot_product_attention(query, key, value, real[:, None, None])
        attended = attended.bfloat16().transpose(1, 2).flatten(2)
        x = x + self._linear(attended, f"{name}.attention.output.dense")
        x = self._normalize(x, f"{name}.attention.output")
        wide = functional.gelu(self._linear(x, f"{name}.intermediate.dense"))
        return self._normalize(x + self._linear(wide, f"{name}.output.dense"), f"{name}.output")

    def _linear(self, x: Tensor, name: str) -> Tensor:
        down, up = (self.learned[f"{name}.{part}"].bfloat16() for part in ("down", "up"))
        rows = x.flatten(0, 1)
        y = functional.linear(rows, self.frozen(f"{name}.weight"), self.frozen(f"{name}.bias"))
        return y.addmm_(rows @ down.T, up.T).unflatten(0, x.shape[:2])

    def _normalize(self, x: Tensor, name: str) -> Tensor:
        gain, bias = (self.frozen(f"{name}.LayerNorm.{part}") for part in ("weight", "bias"))
        return functional.layer_norm(x, (WIDTH,), gain, bias, 1e-12)

"""The linear model: score = intercept + Σ value × weight, and each token's part in that sum."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from textlab.classifier.feature_rows import Bag, multiply
from textlab.classifier.features import Features, Reading, row_lengths, scaling, shortness
from textlab.classifier.negation import Scopes
from textlab.classifier.opinion import OpinionDetector
from textlab.runtime.arrays import Array, Floats, Ints
from textlab.storage import expect

_NUMBERS = ("scales", "weights", "corrections", "intercepts")


@dataclass(frozen=True)
class Part:
    """The features of one kind in some texts."""

    bag: Bag
    units: Floats
    """For each cell, the value of one occurrence whose factor is 1."""
    weights: Floats
    corrections: Floats
    shortness: Floats

    @property
    def values(self) -> Floats:
        """Each cell's value."""
        return self.units * self.bag.factors

    def scores(self) -> Floats:
        """Σ value × weight, for each text and each column of `weights`."""
        rows = (self.bag.indptr, self.bag.columns, self.values)
        scores = multiply(*rows, self.weights)
        if self.shortness.any():
            scores += self.shortness[:, None] * multiply(*rows, self.corrections)
        return scores

    def cell_weights(self, machines: Ints) -> Floats:
        """Each cell's weight, given a column of `weights` for each text."""
        sizes, places = np.diff(self.bag.indptr), self.bag.columns
        if self.weights.shape[1] > 1:
            places = places * np.int64(self.weights.shape[1]) + machines.repeat(sizes)
        weights = self.weights.take(places)
        if self.shortness.any():
            weights = weights + self.shortness.repeat(sizes) * self.corrections.take(places)
        return weights


@dataclass(frozen=True)
class Scored:
    """The scores of some texts, with the working."""

    scores: Floats
    """A row for each text; a column for each class, or with two classes just for the second."""
    scopes: Scopes
    parts: list[Part]

    def pushes(self, machines: Ints) -> Floats:
        """What each token adds to its text's score in the column `machines[text]`."""
        credits = [
            part.bag.credit(part.units * part.cell_weights(machines), self.scopes.factors, not kind)
            for kind, part in enumerate(self.parts)
        ]
        return sum(credits[1:], credits[0])


@dataclass(frozen=True)
class LinearModel:
    """A scale for each feature, and a weight for each feature and score."""

    features: Features
    scales: Floats
    weights: Floats
    corrections: Floats
    """Added to the weights in a text, times its `shortness`; a model may have none (no rows)."""
    intercepts: Floats
    detector: OpinionDetector | None = None

    def score(self, reading: Reading) -> Scored:
        """The scores of some texts. A row depends on its own text alone."""
        scopes, parts = reading.scopes(), []
        scores = np.zeros((len(reading.tokens), 1)) + self.intercepts
        short = shortness(reading.tokens.lengths) * bool(len(self.corrections))
        bags = self.features.bags(reading, scopes.factors)
        for bag, kind, lengths in zip(bags, self.features.kinds, row_lengths(short), strict=False):
            shares, scales = self.features.tf_shares(bag), self.scales[kind].take(bag.columns)
            units = shares * scaling(bag.indptr, shares * bag.factors, scales, lengths)
            parts.append(Part(bag, units, self.weights[kind], self.corrections[kind], short))
            scores += parts[-1].scores()
        return Scored(scores, scopes, parts)

    def to_parts(self) -> tuple[dict[str, Any], dict[str, Array]]:
        """Settings and arrays for `storage.save_model`."""
        settings, arrays = self.features.to_parts()
        numbers = {name: getattr(self, name).astype(np.float16) for name in _NUMBERS}
        if self.detector:
            numbers["opinions"] = self.detector.weights.astype(np.float16)
        return settings, arrays | numbers

    @classmethod
    def from_parts(cls, settings: Mapping[str, Any], arrays: Mapping[str, Array]) -> "LinearModel":
        """The reverse of `to_parts`, inside `storage.load_model`."""
        features = Features.from_parts(settings, arrays)
        scales, weights, corrections, intercepts = numbers = [
            rounded(arrays[name]) for name in _NUMBERS
        ]
        expect(scales.shape == (len(features),) and intercepts.ndim == 1)
        expect(weights.shape == (len(features), len(intercepts)))
        expect(corrections.shape in (weights.shape, weights[:0].shape))
        expect(all(np.isfinite(array).all() for array in numbers))
        if "opinions" not in arrays:
            return cls(features, scales, weights, corrections, intercepts)
        opinions = rounded(arrays["opinions"])
        expect(opinions.shape == (len(features.ngrams) + 1, 1) and np.isfinite(opinions).all())
        return cls(features, scales, weights, corrections, intercepts, OpinionDetector(opinions))


def rounded(numbers: Floats) -> Floats:
    """With the precision of a model's file, so that saving it changes no prediction."""
    return numbers.astype(np.float16, copy=False).astype(np.float32, order="C")

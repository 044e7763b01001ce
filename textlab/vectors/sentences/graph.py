"""BERT's layers, written as an ONNX graph with 8-bit matrix products.

Each token has a scale of its own, so a text's numbers do not depend on the rest of its batch.
"""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from onnx import TensorProto, helper, numpy_helper

from textlab.runtime.arrays import Floats

LAYERS, WIDTH, HEADS = 12, 384, 12
LARGEST_WEIGHT = 63
"""Seven bits. x86 without VNNI adds pairs of products in 16 bits, and 2 × 255 × 63 just fits."""
_MICROSOFT = "com.microsoft"

Weights = Callable[[str], Floats]
"""Gives a tensor by its name in the checkpoint."""


def write_graph(weights: Weights, depths: Sequence[int]) -> bytes:
    """A model from `embeddings` (text, token, 384) to the tokens' states after each of `depths`."""
    graph = _Graph(weights)
    states = [graph.normalize("embeddings", "embeddings.LayerNorm")]
    for layer in range(max(depths)):
        states.append(graph.layer(states[-1], f"encoder.layer.{layer}"))

    def tensor(name: str) -> Any:
        return helper.make_tensor_value_info(name, TensorProto.FLOAT, ["text", "token", WIDTH])

    outputs = [tensor(states[depth]) for depth in depths]
    model = helper.make_model(
        helper.make_graph(graph.nodes, "bert", [tensor("embeddings")], outputs, graph.constants),
        opset_imports=[helper.make_opsetid("", 18), helper.make_opsetid(_MICROSOFT, 1)],
        ir_version=10,
    )
    written: bytes = model.SerializeToString()
    return written


class _Graph:
    """Each method adds nodes, and returns the name of their result."""

    def __init__(self, weights: Weights) -> None:
        self.weights = weights
        self.nodes: list[Any] = []
        self.constants: list[Any] = []

    def layer(self, x: str, name: str) -> str:
        """Self-attention, then a feed-forward network."""
        x = self.residual(x, self.attend(x, f"{name}.attention.self"), f"{name}.attention.output")
        wide = self.product(self.quantize(x), f"{name}.intermediate.dense")
        bias = self.weights(f"{name}.intermediate.dense.bias")
        wide = self.node("BiasGelu", wide, bias, domain=_MICROSOFT)
        return self.residual(x, wide, f"{name}.output")

    def attend(self, x: str, name: str) -> str:
        """softmax(Q Kᵀ / √d) V, for each head."""
        roles, quantized = ("query", "key", "value"), self.quantize(x)
        projections = [self.product(quantized, f"{name}.{role}") for role in roles]
        biases = np.concatenate([self.weights(f"{name}.{role}.bias") for role in roles])
        return self.node(
            "MultiHeadAttention", *projections, biases, num_heads=HEADS, domain=_MICROSOFT
        )

    def residual(self, x: str, update: str, name: str) -> str:
        """LayerNorm(x + update W + b)."""
        update = self.product(self.quantize(update), f"{name}.dense")
        update = self.node("Add", update, self.weights(f"{name}.dense.bias"))
        return self.normalize(self.node("Add", update, x), f"{name}.LayerNorm")

    def normalize(self, x: str, name: str) -> str:
        gain, bias = self.weights(f"{name}.weight"), self.weights(f"{name}.bias")
        return self.node("LayerNormalization", x, gain, bias, epsilon=1e-12)

    def quantize(self, x: str) -> tuple[str, str]:
        """Each token's numbers as bytes, and the largest of them, which the byte 255 stands for."""
        largest = self.node("ReduceMax", self.node("Abs", x), np.array([-1]))
        unit = self.node("Div", x, largest)
        return self.node("QuantizeLinear", unit, np.float32(1 / 127), np.uint8(128)), largest

    def product(self, quantized: tuple[str, str], name: str) -> str:
        """x W, without the bias. Each column of W has its own scale."""
        x, largest = quantized
        matrix = self.weights(f"{name}.weight").T
        steps = np.abs(matrix).max(axis=0) / LARGEST_WEIGHT
        rounded = np.rint(matrix / steps).astype(np.int8)
        operands = (x, rounded, np.float32(1 / 127), steps, np.uint8(128))
        unscaled = self.node("MatMulIntegerToFloat", *operands, domain=_MICROSOFT)
        return self.node("Mul", unscaled, largest)

    def node(self, operator: str, *inputs: Any, **attributes: Any) -> str:
        """`inputs` are the names of earlier results, or constants."""
        names = [value if isinstance(value, str) else self.constant(value) for value in inputs]
        result = f"{operator}_{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, names, [result], **attributes))
        return result

    def constant(self, value: Any) -> str:
        name = f"constant_{len(self.constants)}"
        self.constants.append(numpy_helper.from_array(np.asarray(value), name))
        return name

"""Names for the kinds of array that textlab passes around, and small tools for them."""

import math
from collections.abc import Iterable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]
Ints: TypeAlias = NDArray[np.integer[Any]]
Floats: TypeAlias = NDArray[np.floating[Any]]
Bools: TypeAlias = NDArray[np.bool_]


def compact(numbers: Ints) -> Ints:
    """A copy of natural `numbers`, in the smallest type that holds them."""
    return numbers.astype(np.min_scalar_type(numbers.max(initial=0)))


def listed(values: Iterable[Any]) -> list[Any]:
    """`values` as a list. Those of an array or a column become Python's own numbers and strings."""
    return list(values.tolist() if hasattr(values, "tolist") else values)


def find(wanted: Array, ascending: Array) -> Ints:
    """The place of each of `wanted` in `ascending`, or −1, by bisection."""
    if not len(ascending):
        return np.full(len(wanted), -1)
    places = np.minimum(ascending.searchsorted(wanted), len(ascending) - 1)
    return np.where(ascending[places] == wanted, places, -1)


def aligned_zeros(*shape: int) -> Floats:
    """Zeros that start on a 64-byte cache line, so that no wide load straddles two."""
    memory = np.zeros(math.prod(shape) + 16, np.float32)
    return memory[-memory.ctypes.data % 64 // 4 :][: math.prod(shape)].reshape(shape)

"""Loops that numba compiles, unless there is so little to do that Python finishes first.

Importing numba and loading its first kernel takes a third of a second, or several seconds before
its cache on disk is filled. A command that reads a small file need not wait for that.
"""

import sys
from collections.abc import Callable
from functools import cached_property, update_wrapper
from typing import Any, TypeVar, cast

import numpy as np

F = TypeVar("F", bound=Callable[..., Any])

LARGEST_SMALL_WORK = 150_000
"""In steps of a loop. Larger work is a sign of more to come."""
_steps_left = 1_200_000
"""What Python gets through in about the time that numba takes to start."""


def is_left_to_python(steps: int) -> bool:
    """Whether to do work of this size without numba. Once numba is loaded, the answer is no."""
    global _steps_left
    if "numba" in sys.modules or steps > min(LARGEST_SMALL_WORK, _steps_left):
        return False
    _steps_left -= steps
    return True


def kernel(steps: Callable[..., int] | None = None, **options: Any) -> Callable[[F], F]:
    """Compile a loop with numba when it is first needed, to run without the GIL.

    Kernels are spread with `map_blocks`, because numba's own `parallel` may not be entered from
    two threads, and a server has a thread for each visitor.

    Args:
        steps: Given the arguments, about how many steps the loop takes. It allows small work to
            run as plain Python, on a `memoryview` of each array. Such a loop reads and writes one
            number at a time, and gets the same results if its floats are in double precision.
        options: For `numba.njit`.
    """
    return lambda loop: cast(F, update_wrapper(_Kernel(loop, steps, options), loop))


class _Kernel:
    def __init__(
        self, loop: Callable[..., Any], steps: Callable[..., int] | None, options: dict[str, Any]
    ) -> None:
        self._loop, self._steps, self._options = loop, steps, options

    def __call__(self, *arguments: Any) -> Any:
        if self._steps and is_left_to_python(self._steps(*arguments)):
            # A memoryview gives Python's own numbers, which are several times as fast as NumPy's.
            return self._loop(*(a.data if isinstance(a, np.ndarray) else a for a in arguments))
        return self.compiled(*arguments)

    @cached_property
    def compiled(self) -> Any:
        import numba

        # numba looks up the kernels that this one calls by their names, and needs them compiled.
        names = self._loop.__globals__
        for name in self._loop.__code__.co_names:
            if isinstance(called := names.get(name), _Kernel):
                names[name] = called.compiled
        try:
            return numba.njit(nogil=True, cache=True, **self._options)(self._loop)
        except RuntimeError:  # No folder is writable, so each process compiles for itself.
            return numba.njit(nogil=True, **self._options)(self._loop)

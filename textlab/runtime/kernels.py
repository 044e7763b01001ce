"""Loops that numba compiles, unless there is so little to do that Python finishes first.

Importing numba and loading its first kernel takes a third of a second, or several seconds before
its cache on disk is filled. A command that reads a small file need not wait for that.
"""

import sys
from collections.abc import Callable
from functools import cached_property, update_wrapper
from types import FunctionType
from typing import Any, TypeVar, cast

import numpy as np

F = TypeVar("F", bound=Callable[..., Any])

LARGEST_SMALL_WORK = 200_000
"""In steps of a loop. Larger work is a sign of more to come."""
_steps_left = 1_500_000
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
            run as plain Python, on a `memoryview` of each array. Such a loop reads and writes its
            arguments one number at a time, and a test must hold both forms to the same results.
        options: For `numba.njit`.
    """

    def decorate(loop: F) -> F:
        return cast(F, update_wrapper(_Kernel(loop, steps, options), loop))

    return decorate


class _Kernel:
    def __init__(
        self, loop: Callable[..., Any], steps: Callable[..., int] | None, options: dict[str, Any]
    ) -> None:
        self._loop, self._steps, self._options = loop, steps, options

    def __call__(self, *arguments: Any) -> Any:
        if self._steps and is_left_to_python(self._steps(*arguments)):
            # A memoryview gives Python's own numbers, which are several times as fast as NumPy's.
            return self.plain(*(a.data if isinstance(a, np.ndarray) else a for a in arguments))
        return self.compiled(*arguments)

    @cached_property
    def plain(self) -> Any:
        return self._calling(lambda other: other.plain)

    @cached_property
    def compiled(self) -> Any:
        import numba

        loop = self._calling(lambda other: other.compiled)
        try:
            return numba.njit(nogil=True, cache=True, **self._options)(loop)
        except RuntimeError:  # No folder is writable, so each process compiles for itself.
            return numba.njit(nogil=True, **self._options)(loop)

    def _calling(self, form: Callable[["_Kernel"], Any]) -> Callable[..., Any]:
        """A copy of the loop that calls this `form` of other kernels."""
        code, names = self._loop.__code__, self._loop.__globals__
        called = [name for name in code.co_names if isinstance(names.get(name), _Kernel)]
        return FunctionType(code, names | {name: form(names[name]) for name in called})

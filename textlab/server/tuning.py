"""Settings of the process that let many visitors share it."""

import ctypes
import gc
import platform
import sys
from contextlib import suppress

import pyarrow as pa
from threadpoolctl import threadpool_limits

from textlab.server.streamlit_private import keep_uploads_in_memory, speed_up_runs

_GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8
_OPEN_FILES = 10_240


def tune() -> None:
    """Call once, before the first visitor."""
    speed_up_runs()
    keep_uploads_in_memory()
    gc.freeze()  # The libraries stay for good, so no collection need walk them.
    gc.set_threshold(20_000)  # An edit's objects are gone by then, without being looked at.
    threadpool_limits(1, "blas")  # Its idle threads spin, on the cores that visitors need.
    pa.set_memory_pool(pa.system_memory_pool())  # Arrow's own keeps what is freed.
    if _GLIBC:
        _GLIBC.mallopt(_M_ARENA_MAX, 2)  # Each edit's thread would hoard a heap of its own.
        _GLIBC.mallopt(_M_MMAP_THRESHOLD, 10**6)  # A freed upload goes straight back to the system.
        _GLIBC.mallopt(_M_TRIM_THRESHOLD, 8 * 10**6)
    if sys.platform != "win32":  # A visitor takes about ten files, and macOS allows 256 in all.
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(_OPEN_FILES, hard)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


def release_memory() -> None:
    """Collect all garbage, give its memory back, and spare later collections what is left."""
    gc.unfreeze()
    gc.collect()
    gc.freeze()
    if _GLIBC:
        _GLIBC.malloc_trim(0)

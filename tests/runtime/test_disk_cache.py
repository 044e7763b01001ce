from unittest.mock import Mock

import numpy as np
import pytest

from textlab.runtime.disk_cache import cached_arrays, is_cached


@pytest.fixture
def compute(tmp_path, monkeypatch):
    monkeypatch.setenv("TEXTLAB_CACHE", str(tmp_path / "cache"))
    return Mock(return_value={"numbers": np.arange(1000)})


def test_each_key_is_computed_once(compute):
    assert not is_cached("a/b")
    for key in ("a/b", "a/b", "other"):
        assert cached_arrays(key, compute)["numbers"].tolist() == list(range(1000))
    assert is_cached("a/b")
    assert compute.call_count == 2


@pytest.mark.parametrize(
    "damage", [lambda b: b"", lambda b: b[:4000], lambda b: b[:4000] + b"\xff" + b[4001:]]
)
def test_a_damaged_file_is_rebuilt(compute, tmp_path, damage):
    cached_arrays("key", compute)
    [path] = tmp_path.rglob("*.npz")
    path.write_bytes(damage(path.read_bytes()))
    for _ in range(2):
        assert cached_arrays("key", compute)["numbers"].tolist() == list(range(1000))
    assert compute.call_count == 2


def test_a_folder_that_cannot_be_written_to_only_costs_time(compute, tmp_path):
    (tmp_path / "cache").write_text("A file is in the way.")
    assert len(cached_arrays("key", compute)["numbers"]) == 1000
    assert not is_cached("key")

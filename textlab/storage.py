"""The one model file format, and writing a file whole or not at all.

A model file is a NumPy `.npz` archive: named arrays, and one called `header` that holds JSON with
the format's version, the kind of model and its settings. Nothing in it is ever unpickled.
"""

import errno
import json
import os
import secrets
import zipfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any, TypeVar

import numpy as np

from textlab.errors import TextlabError
from textlab.i18n import _
from textlab.runtime.arrays import Array

FORMAT_VERSION = 2
"""Format 2 added to the classifier its ignored words, opinion detector and informal reading."""
MAX_MODEL_BYTES = 1_000_000_000
"""The most that a model file may unpack to."""

File = str | os.PathLike[str] | IO[bytes]
Model = TypeVar("Model")


@contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[Path]:
    """A scratch path that takes the place of `path` only if the block finishes."""
    target = Path(path).resolve()
    if not target.parent.is_dir():  # Or the error would name the scratch file.
        raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), str(target.parent))
    scratch = target.with_name(f".{secrets.token_hex(4)}.{target.name}")
    try:
        if target.exists():  # A private file stays private.
            scratch.touch(mode=target.stat().st_mode & 0o777)
        yield scratch
        scratch.replace(target)
    finally:
        scratch.unlink(missing_ok=True)


def save_model(
    file: File, kind: str, settings: Mapping[str, Any], arrays: Mapping[str, Array]
) -> None:
    """Write a model: `settings` is anything that JSON holds, such as a list of words."""
    if isinstance(file, str | os.PathLike):
        with replacing(file) as scratch, scratch.open("wb") as stream:
            save_model(stream, kind, settings, arrays)
        return
    header = {"version": FORMAT_VERSION, "kind": kind, "settings": settings}
    text = json.dumps(header, default=_plain_value)
    members = {"header": np.frombuffer(text.encode(), np.uint8), **arrays}
    _refuse_oversized(sum(array.nbytes for array in members.values()))
    np.savez_compressed(file, allow_pickle=False, **members)


def load_model(
    file: File, kind: str, build: Callable[[dict[str, Any], dict[str, Array]], Model]
) -> Model:
    """Read a model and return `build(settings, arrays)`.

    `build` checks with `expect` that the parts fit together, since compiled loops trust them.
    Whatever goes wrong in it is reported as damage to the file.
    """
    with _opened(file) as (archive, header):
        _check_header(header, kind)
        names = [name for name in archive.namelist() if name != "header.npy"]
        arrays = {name.removesuffix(".npy"): _read_array(archive, name) for name in names}
        return build(header["settings"], arrays)


def kind_of(file: File) -> str:
    """Which kind of model a file holds, from its header alone."""
    with _opened(file) as (_archive, header):
        return str(header["kind"])


@contextmanager
def _opened(file: File) -> Iterator[tuple[zipfile.ZipFile, dict[str, Any]]]:
    """The archive and its header. Whatever goes wrong in the block is damage to the file."""
    try:
        with zipfile.ZipFile(file) as archive:
            _refuse_oversized(sum(member.file_size for member in archive.infolist()))
            yield archive, json.loads(_read_array(archive, "header.npy").tobytes())
    except (TextlabError, FileNotFoundError, PermissionError, IsADirectoryError):
        raise
    except Exception as error:
        raise TextlabError(_("This file is damaged, or is not a textlab model.")) from error


def expect(condition: object) -> None:
    """Stop `load_model` unless `condition` holds."""
    if not condition:
        raise ValueError("the parts of the model do not fit together")


def _plain_value(value: object) -> object:
    """What JSON is given in place of a value that it does not know."""
    if isinstance(value, np.generic):
        return value.item()
    raise TextlabError(
        _("{value!r} cannot be saved in a model. Use text or numbers as labels.", value=value)
    )


def _read_array(archive: zipfile.ZipFile, name: str) -> Array:
    with archive.open(name) as member:
        return np.lib.format.read_array(member, allow_pickle=False)


def _refuse_oversized(size: int) -> None:
    if size > MAX_MODEL_BYTES:
        raise TextlabError(
            _(
                "This model is too large: it unpacks to {size:,} MB. The limit is {limit:,} MB.",
                size=size // 10**6,
                limit=MAX_MODEL_BYTES // 10**6,
            )
        )


def _check_header(header: Mapping[str, Any], kind: str) -> None:
    if header["version"] > FORMAT_VERSION:
        raise TextlabError(
            _(
                "This model was saved by a newer textlab (format {version}). Upgrade to open it.",
                version=header["version"],
            )
        )
    if header["kind"] != kind:
        raise TextlabError(
            _(
                "This file holds a model of kind {found}, not {wanted}.",
                found=header["kind"],
                wanted=kind,
            )
        )

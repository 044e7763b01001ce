"""A visitor's file, from which all that is derived from it hangs.

Every control for it is private, so nothing of it enters a link.
"""

import secrets
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from textlab.runtime.locations import ASSETS
from textlab.runtime.memo import Memo
from textlab.tables.formats.archives import COMPRESSED
from textlab.tables.table import ReadOptions, Table
from textlab.ui.settings import Choice
from textlab.ui.tasks import Task
from textlab.ui.workspace import MEMORY, workspace

T = TypeVar("T")

QUICK_BYTES = 500_000
_PACKED = (b"PK", b"PAR1", b"\xd0\xcf", *COMPRESSED)


@dataclass(eq=False)
class Upload:
    """A file's bytes. Each upload has a new `key`, so a corrected file never meets old results."""

    name: str
    content: bytes
    key: str = field(default_factory=lambda: secrets.token_hex(8))
    memo: Memo = field(default_factory=lambda: Memo(800, MEMORY))
    sheets: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        self.hold = MEMORY.hold(2 * len(self.content))
        """The room for its bytes and its table."""

    @property
    def made(self) -> dict[Hashable, Any]:
        """What the visitor has made of this file. It is never evicted, and goes with the file."""
        return workspace().made.setdefault(self.key, {})

    @property
    def is_small(self) -> bool:
        """Whether work on it is over in a blink. A packed file may hold anything."""
        return len(self.content) < QUICK_BYTES and not self.content.startswith(_PACKED)

    def task(self, key: Hashable, call: Callable[..., T], quick: bool = True) -> Task[T]:
        """Work on this file, which is done on the spot if it is `quick` and the file small."""
        return Task(self.memo, (self.key, key), lambda: call, quick and self.is_small)

    def choice(self, name: str, label: str, default: str, options: dict[str, str]) -> Choice:
        """A private control that starts afresh for each file."""
        return Choice(f"{name}-{self.key}", label, default, options, private=True)


@dataclass(frozen=True, eq=False)
class Reading:
    """A file as it was read, with its text and label columns chosen."""

    upload: Upload
    table: Table
    options: ReadOptions

    @property
    def key(self) -> str:
        """The same for each reading of this file with these options."""
        return f"{self.upload.key}-{hash(self.options):x}"

    @property
    def texts_key(self) -> str:
        """The same whatever the label column is."""
        return f"{self.upload.key}-{hash(replace(self.options, label_column=None)):x}"


def sample_upload() -> Upload:
    """The file for visitors who have none."""
    return Upload("sample.csv", (ASSETS / "sample.csv").read_bytes())

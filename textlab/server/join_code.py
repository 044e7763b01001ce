"""Who may come in: the join code of a class, and the key that tells its teacher apart."""

import hashlib
import json
import os
import re
import secrets
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Literal
from urllib.parse import urlencode

from textlab.errors import TextlabError
from textlab.i18n import _
from textlab.runtime.locations import state_folder
from textlab.server.network import is_loopback
from textlab.storage import replacing

PARAMETER = "join"
COOKIE = "textlab_join"
VARIABLE = "TEXTLAB_JOIN_CODE"

Role = Literal["teacher", "student"]

_ALPHABET = "abcdefghjkmnpqrstuvwxyz23456789"  # Nothing that looks like something else.


class Classroom:
    """Open to all until it has a code, from TEXTLAB_JOIN_CODE or from `keep_code_in`."""

    def __init__(self, code: str = "") -> None:
        self.code = code.strip()
        self.teacher_key = ""
        """Only a code of textlab's own making has one, since only that can be reset."""
        self.on_reset: Callable[[], object] = lambda: None
        self._path = Path()

    def keep_code_in(self, path: Path) -> None:
        """Use the code in that file, or make one. If it cannot be saved, it lasts for this run."""
        self._path = path
        try:
            kept = json.loads(path.read_bytes())
            self.code, self.teacher_key = kept["code"].strip(), kept["teacher"].strip()
        except (OSError, ValueError, LookupError, TypeError, AttributeError):
            self.code = ""
        if not (self.code and self.teacher_key):
            self.code, self.teacher_key = _random_code(), secrets.token_hex(12)
            with suppress(OSError):
                self._save()

    def reset(self) -> None:
        """Make a new code, and shut out everyone who came with the old one."""
        self.code = _random_code()
        self.on_reset()
        try:
            self._save()
        except OSError as error:
            message = _(
                "The new code lasts only until textlab stops, because {path} cannot be written.",
                path=self._path,
            )
            raise TextlabError(message) from error

    def role(self, ticket: str, address: str) -> Role | None:
        """What a cookie entitles its holder to.

        The teacher's key counts only on the teacher's computer, as their terminal may be projected.
        """
        if _matches(ticket, self.teacher_key) and is_loopback(address):
            return "teacher"
        return "student" if _matches(ticket, self.code) else None

    def _save(self) -> None:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(self._path) as scratch:
            scratch.touch(mode=0o600)
            kept = {"code": self.code, "teacher": self.teacher_key}
            scratch.write_text(json.dumps(kept), encoding="utf-8")


def ticket_for(code: str) -> str:
    """The cookie for a code, however it was typed: case, spaces and dashes do not count."""
    return hashlib.sha256(re.sub(r"[\s\-–—]", "", code).casefold().encode()).hexdigest()


def join_link(origin: str, code: str) -> str:
    """The link that lets a browser in."""
    return f"{origin}/?{urlencode({PARAMETER: code})}" if code else origin


def code_file() -> Path:
    """Where the code lasts between lessons."""
    return state_folder() / "join-code.json"


def _matches(ticket: str, code: str) -> bool:
    return bool(code) and secrets.compare_digest(ticket.encode(), ticket_for(code).encode())


def _random_code() -> str:
    """Short enough to type; its 40 bits take years to guess over HTTP."""
    return "-".join("".join(secrets.choice(_ALPHABET) for _i in range(4)) for _half in range(2))


CLASSROOM = Classroom(os.environ.get(VARIABLE, ""))

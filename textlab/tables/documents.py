"""Documents as a corpus: a row for each file, or for each of its paragraphs."""

import io
import os
import unicodedata
import warnings
import zipfile
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO

import pandas as pd

from textlab.errors import TextlabError, choose
from textlab.i18n import _
from textlab.runtime.threads import Progress, silent, stage
from textlab.tables.columns.names import unique_names
from textlab.tables.formats import archives
from textlab.tables.formats.prefixed import find_prefix
from textlab.tables.formats.prose import READERS, paragraphs
from textlab.tables.limits import NO_LIMITS, Limits

Place = str | os.PathLike[str]
Sources = Place | Iterable[Place | tuple[str, bytes]]
"""Files, folders and zip files; or, for those in memory, pairs of a name and its bytes."""

SPLITS: dict[str, Callable[[str], list[str]]] = {
    "file": lambda text: [text],
    "paragraph": paragraphs,
}


@dataclass(frozen=True, eq=False)
class Documents:
    """What was read, and what could not be."""

    frame: pd.DataFrame
    """`title` and `text`. The paragraphs of a file share its title."""
    skipped: dict[str, str]
    """The reason for each file that was left out, by its name."""

    @property
    def notes(self) -> list[str]:
        """A line for each skipped file."""
        return [
            _("Skipped {name}: {why}", name=name, why=why) for name, why in self.skipped.items()
        ]


@dataclass(frozen=True)
class _File:
    name: str
    """With the folders that it is in, below the one that the user gave."""
    size: int
    open: Callable[[], IO[bytes]]

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.name).suffix.lower()


def read_documents(
    paths: Sources, split: str = "file", progress: Progress = silent
) -> pd.DataFrame:
    """The `title` and `text` of each .txt, .md, .html, .pdf and .docx file in `paths`.

    Folders and zip files are searched. With `split="paragraph"`, each paragraph is a row. A file
    that cannot be read is skipped with a warning, and `attrs["skipped"]` holds each reason.
    """
    documents = load_documents(paths, split, progress=progress)
    if documents.skipped:
        warnings.warn("\n".join(documents.notes), stacklevel=2)
    documents.frame.attrs = {"skipped": documents.skipped}
    return documents.frame


def load_documents(
    sources: Sources, split: str = "file", limits: Limits = NO_LIMITS, progress: Progress = silent
) -> Documents:
    """As `read_documents`, within `limits` and with no warning."""
    divide = choose(_("split"), split, SPLITS)
    skipped: dict[str, str] = {}
    files = [file for given in _given(sources) for file in _unzipped(given, limits, skipped)]
    readable = [file for file in files if file.suffix in READERS]
    limits.check(files=len(readable), all_megabytes=sum(file.size for file in readable) / 1e6)

    texts: dict[str, list[str]] = {}
    total, done, characters, rows = sum(file.size for file in readable) + 1, 0, 0, 0
    for name, file in zip(unique_names([file.name for file in files]), files, strict=True):
        share = file.size * (file.suffix in READERS)
        try:
            text = _text(file, limits, stage(progress, done / total, (done + share) / total))
        except TextlabError as error:
            skipped[name] = str(error)
        else:
            limits.check(all_characters=(characters := characters + len(text)))
            texts[name] = divide(text)
            limits.check(paragraphs=(rows := rows + len(texts[name])))
        progress((done := done + share) / total)
    progress(1.0)

    titled = zip(_titles(list(texts)), texts.values(), strict=True)
    cells = [(title, part) for title, parts in titled for part in parts]
    documents = Documents(pd.DataFrame(cells, columns=["title", "text"], dtype="str"), skipped)
    if not texts:
        problem = _("No document could be read. textlab reads .txt, .md, .html, .pdf and .docx.")
        raise TextlabError(" ".join([problem, *documents.notes[:5]]))
    return documents


def holds_documents(name: str, stream: IO[bytes]) -> bool:
    """Whether a file is a document or a zip of them. A lone .txt file is a table of lines."""
    suffix = PurePosixPath(name).suffix.lower()
    if suffix == ".zip":
        return is_of_documents(archives.open_zip(stream))
    return suffix in READERS and suffix != ".txt"


def is_of_documents(archive: zipfile.ZipFile) -> bool:
    """Whether a zip holds documents, and not a table with a few documents about it."""
    files = [(PurePosixPath(n).suffix.lower(), m) for n, m in archives.members(archive).items()]
    prose = [ending for ending, _member in files if ending in READERS]
    tables = [ending for ending, _member in files if ending in (*archives.TABLES, ".js")]
    if prose == [".txt"] or len(prose) <= 3 * len(tables):
        return False
    if not (plain := [member for ending, member in files if ending == ".txt"]):
        return True
    largest = max(plain, key=lambda member: member.file_size)
    start = archives.peek(archive, largest).decode(errors="ignore").strip()
    return not ("\t" in start.partition("\n")[0] or find_prefix(start))


def _text(file: _File, limits: Limits, progress: Progress) -> str:
    if file.suffix not in READERS:
        raise TextlabError(_("It is not a .txt, .md, .html, .pdf or .docx file."))
    with _opened(file) as stream:
        text = READERS[file.suffix](stream, limits, progress).strip() if file.size else ""
    if not text:
        raise TextlabError(_("It holds no text."))
    return text


def _opened(file: _File) -> IO[bytes]:
    try:
        return file.open()
    except OSError as error:
        raise TextlabError(f"{error.strerror}.") from None


def _open_binary(path: Path) -> IO[bytes]:
    return path.open("rb")


def _given(sources: Sources) -> Iterator[_File]:
    for source in [sources] if isinstance(sources, str | os.PathLike) else sources:
        if isinstance(source, tuple):
            yield _File(source[0], len(source[1]), partial(io.BytesIO, source[1]))
            continue
        place = Path(source).expanduser()
        if not place.exists():
            raise TextlabError(_("There is no file or folder {path}.", path=place))
        folder = place if place.is_dir() else place.parent
        for path in sorted(place.rglob("*")) if place.is_dir() else [place]:
            name = path.relative_to(folder)
            if path.is_file() and (path == place or not archives.is_hidden(name.parts)):
                printable = name.as_posix().encode(errors="replace").decode()
                yield _File(printable, path.stat().st_size, partial(_open_binary, path))


def _unzipped(file: _File, limits: Limits, skipped: dict[str, str]) -> list[_File]:
    """The files in a zip, or else the file itself. A damaged zip joins the `skipped`."""
    if file.suffix != ".zip":
        return [file]
    try:
        with _opened(file) as stream:
            archive = archives.open_zip(io.BytesIO(stream.read()))
    except TextlabError as error:
        skipped[file.name] = str(error)
        return []
    return [
        _File(name, member.file_size, partial(archives.unpack, archive, member, limits))
        for name, member in sorted(archives.members(archive).items())
    ]


def _titles(names: list[str]) -> list[str]:
    """Each file's name without its ending; or all of it, with its folder, where two would agree."""
    stems = [PurePosixPath(name).stem for name in names]
    counts = Counter(stems)
    titles = (stem if counts[stem] == 1 else name for stem, name in zip(stems, names, strict=True))
    return [unicodedata.normalize("NFC", title) for title in titles]

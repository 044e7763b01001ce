"""The text of a document, with a blank line between its paragraphs."""

import re
import threading
import zipfile
from collections import Counter
from collections.abc import Callable
from contextlib import closing
from typing import IO

from textlab.errors import TextlabError
from textlab.i18n import _
from textlab.runtime.threads import Progress
from textlab.tables.formats import archives
from textlab.tables.formats.encoding import decoded
from textlab.tables.limits import Limits

_BLOCKS = (
    "p div li tr dt dd h1 h2 h3 h4 h5 h6 blockquote pre section article caption hr ul ol table"
)
_BREAKS = dict.fromkeys(_BLOCKS.split(), "\n\n") | {"br": "\n", "td": " ", "th": " "}
_UNSEEN = {"title", "script", "style", "nav", "noscript", "template", "svg", "select"}
_WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_WORD_MARKS = {"p": "\n\n", "br": "\n", "cr": "\n", "tab": " ", "noBreakHyphen": "-"}
_SENTENCE_ENDS = (".", "!", "?", ":", "…", '"', "”", "’", "»", "。", "！", "？")
_pdfium = threading.Lock()
"""PDFium may not be entered from two threads."""


def paragraphs(text: str) -> list[str]:
    """The paragraphs of `text`, each on one line."""
    lines = [line.strip() for line in text.strip().split("\n")]
    marked = "\n".join(lines) if "" in lines else _mark_paragraphs(lines)
    return [" ".join(part.split()) for part in marked.split("\n\n") if part.strip()]


def _mark_paragraphs(lines: list[str]) -> str:
    """Where no blank line divides them, a paragraph ends with a line that stops short."""
    lengths = sorted(map(len, lines))
    margin = lengths[len(lengths) * 9 // 10] if lines else 0
    wrapped = margin < 200 and sum(line.endswith(_SENTENCE_ENDS) for line in lines) < 0.7 * len(
        lines
    )
    parts = []
    for line, following in zip(lines, [*lines[1:], ""], strict=False):
        short = len(line) < margin * (0.85 if line.endswith(_SENTENCE_ENDS) else 0.5)
        parts += [line, "\n\n" if (short or not wrapped) and not following[:1].islower() else "\n"]
    return "".join(parts)


def _plain(stream: IO[bytes], limits: Limits, progress: Progress) -> str:
    with decoded(stream) as text:
        content = text.read()
    if "\0" in content:
        raise _damaged()
    return content.replace("\r\n", "\n").replace("\r", "\n")


def _markdown(stream: IO[bytes], limits: Limits, progress: Progress) -> str:
    from markdown_it import MarkdownIt

    source = _plain(stream, limits, progress)
    limits.check(markup_megabytes=len(source) / 1e6)
    source = re.sub(r"\A---\n\w+:(?s:.{0,5000}?)\n---\n", "", source)  # Front matter.
    return _visible_text(MarkdownIt().enable("table").render(source))


def _html(stream: IO[bytes], limits: Limits, progress: Progress) -> str:
    source = _plain(stream, limits, progress)
    limits.check(markup_megabytes=len(source) / 1e6)
    return _visible_text(source)


class _VisibleText:
    """Collects what a browser would show, as lxml's parser goes through a page."""

    def __init__(self) -> None:
        self.parts: list[str] = []
        self.unseen = 0

    def start(self, tag: str, attributes: object) -> None:
        self.unseen += tag in _UNSEEN
        self.parts.append(_BREAKS.get(tag, ""))

    def end(self, tag: str) -> None:
        self.unseen -= tag in _UNSEEN
        self.parts.append("" if tag == "br" else _BREAKS.get(tag, ""))

    def data(self, text: str) -> None:
        if not self.unseen:
            self.parts.append(text.replace("\n", " "))

    def close(self) -> str:
        return _tidy("".join(self.parts))


def _visible_text(html: str) -> str:
    from lxml import etree

    parser = etree.HTMLParser(target=_VisibleText(), encoding="utf-8", huge_tree=True)
    return str(etree.fromstring(html.encode(), parser)) if html.strip() else ""


def _docx(stream: IO[bytes], limits: Limits, progress: Progress) -> str:
    """The body with its tables and text boxes, as if all tracked changes were accepted."""
    import docx
    from lxml import etree

    if stream.read(4) == b"\xd0\xcf\x11\xe0":
        raise TextlabError(_("It has a password, or is in Word's old format."))
    archive = archives.open_zip(stream)
    markup = [part for part in archive.infolist() if part.filename.endswith((".xml", ".rels"))]
    limits.check(markup_megabytes=sum(part.file_size for part in markup) / 1e6)
    limits.check(unpacked_megabytes=sum(part.file_size for part in archive.infolist()) / 1e6)
    for part in archive.infolist():
        archives.unpack(archive, part, limits)  # Fails if it is larger than it claims.
    try:
        body = docx.Document(stream).element.body
    except (KeyError, ValueError, AttributeError, etree.LxmlError, zipfile.BadZipFile):
        raise _damaged() from None
    etree.strip_elements(body, "{*}Fallback", f"{_WORD}moveFrom")  # Copies of other text.
    elements = body.iter(*(_WORD + name for name in ("t", *_WORD_MARKS)))
    return _tidy("".join(_WORD_MARKS.get(e.tag[len(_WORD) :], e.text or "") for e in elements))


def _pdf(stream: IO[bytes], limits: Limits, progress: Progress) -> str:
    import pypdfium2 as pdfium

    pages, characters = [], 0
    try:
        with _pdfium, closing(pdfium.PdfDocument(stream.read())) as pdf:
            limits.check(pages=len(pdf))
            for number in range(len(pdf)):
                with closing(pdf[number]) as page, closing(page.get_textpage()) as layer:
                    text = layer.get_text_range()
                # PDFium marks the hyphen of a word that it joined across two lines.
                lines = text.replace("\ufffe", "").replace("\x02", "").splitlines()
                pages.append([line for line in map(str.strip, lines) if line])
                limits.check(all_characters=(characters := characters + len(text)))
                progress((number + 1) / len(pdf))
    except pdfium.PdfiumError as error:
        if error.err_code == pdfium.raw.FPDF_ERR_PASSWORD:
            raise TextlabError(_("It has a password.")) from None
        raise _damaged() from None
    if 2 * sum(map(bool, pages)) < len(pages) and characters < 100 * len(pages):
        raise TextlabError(_("Its pages are pictures, as in a scan. Run it through OCR first."))
    return _mark_paragraphs(_without_page_furniture(pages)).strip()


def _without_page_furniture(pages: list[list[str]]) -> list[str]:
    """The lines of all pages, less page numbers and running heads, which would be key words."""

    def pattern(line: str) -> str:
        return re.sub(r"\d+", "0", line)

    edges = Counter(
        pattern(line) for page in pages if len(page) > 4 for line in {page[0], page[-1]}
    )
    running = {key for key, n in edges.items() if n >= max(3, len(pages) / 3) and len(key) < 100}
    running -= {pattern(page[len(page) // 2]) for page in pages if len(page) > 4}
    kept = []
    for page in pages:
        first, last = (len(page) > 4 and pattern(page[i]) in running for i in (0, -1))
        kept += page[first : len(page) - last]
    return kept


def _tidy(text: str) -> str:
    lines = (" ".join(line.split()) for line in text.split("\n"))
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()


def _damaged() -> TextlabError:
    return TextlabError(_("It is damaged, or is not what its ending says."))


READERS: dict[str, Callable[[IO[bytes], Limits, Progress], str]] = {
    ".txt": _plain,
    ".md": _markdown,
    ".markdown": _markdown,
    ".html": _html,
    ".htm": _html,
    ".pdf": _pdf,
    ".docx": _docx,
}
"""The reader for each file ending."""

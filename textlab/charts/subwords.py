"""Byte-pair merges one at a time, and one sentence as words and as pieces."""

from collections.abc import Callable, Iterable, Sequence

from textlab.charts.blocks import beside, note, number, picture
from textlab.charts.markup import Content, Html, tag
from textlab.i18n import _
from textlab.text.subwords import BYTES, BytePairEncoder
from textlab.text.vocabulary import UNKNOWN, Vocabulary

MAX_WORDS = 40
MAX_PIECES = 40
BACK, NEXT = "back", "next"
N_LISTED = 7
_NO_CHARACTERS = frozenset(BYTES[128:])


def spelled(piece: str) -> str:
    """With the space that starts a word made visible, as the sentence model writes it."""
    return piece.replace(" ", "▁")


def merging(
    encoder: BytePairEncoder, n: int, word: str, source: str, masked: Callable[[str], str]
) -> Html:
    """The merges around the `n`th, and what each does to `word`. Every line is a button."""
    total = len(encoder.merges_)
    first = max(0, min(n - N_LISTED // 2 - 1, total - N_LISTED))
    merges = []
    for step, (left, right) in enumerate(encoder.merges_[first:][:N_LISTED], start=first + 1):
        if masked(left + right) != left + right:
            left, right = masked(left + right)[: len(left)], masked(left + right)[len(left) :]
        joined = [_pieces([left]), "+", _pieces([right]), "→", _pieces([left + right])]
        count = tag("small", f"× {number(encoder.counts_[step - 1])}")
        merges.append(_line(step, step == n, step > n, joined, count))

    steps = list(encoder.steps(f" {word[:MAX_PIECES]}"))
    reached = max(step for step, _pieces_then in steps if step <= n)
    ladder = [_line(step, step == reached, step > n, _pieces(pieces)) for step, pieces in steps]
    # These two pick the same value at every step, so that they keep the keyboard's focus.
    turn = [
        tag("button.tl-more", label, data_pick=pick, disabled="" if n == end else None)
        for label, pick, end in (("‹ " + _("Back"), BACK, 0), (_("Next merge") + " ›", NEXT, total))
    ]
    return picture(
        _("Byte-pair encoding after {n:,} merges", n=n),
        source,
        beside(
            [
                note(_("Each merge joins the corpus's commonest pair of neighbours.")),
                tag("div.tl-merge-steps", merges),
                tag("div.tl-unsaved.tl-chips", turn),
            ],
            [
                note(
                    _("The same merges, in the same order, spell “{word}”.", word=word[:MAX_PIECES])
                ),
                tag("div.tl-merge-steps", ladder),
            ],
        ),
    )


def _line(step: int, is_current: bool, is_later: bool, *content: Content) -> Html:
    return tag(
        "button.later" if is_later else "button",
        tag("b", number(step)),
        *content,
        data_pick=step,
        aria_pressed=str(is_current).lower(),
    )


def three_ways(
    words: Sequence[str],
    known: Vocabulary,
    pieces: Sequence[Sequence[str]],
    model_pieces: Sequence[str] | None,
    chosen: str,
    source: str,
) -> Html:
    """The `words`, the `pieces` of each as a button, and the sentence model's if it is there."""
    whole = [
        tag("span.tl-pieces", tag("span", word) if word in known else tag("span.unknown", UNKNOWN))
        for word in words[:MAX_WORDS]
    ]
    split = [
        tag("button", _pieces(own), data_pick=word, aria_pressed=str(word == chosen).lower())
        for word, own in zip(words[:MAX_WORDS], pieces, strict=False)
    ]
    rows = [(_("Words"), len(words), whole), (_("Byte pairs"), sum(map(len, pieces)), split)]
    hints = [_("▁ marks the start of a word.")]
    if model_pieces is not None:
        grouped = [_pieces(own) for own in _by_word(model_pieces)[:MAX_WORDS]]
        rows.append((_("Sentence model"), len(model_pieces), grouped))
        hints.append(_("The sentence model brings its own pieces, and reads the text uncleaned."))
    if any(piece in _NO_CHARACTERS for own in pieces for piece in own):
        hints.append(_("A character that the corpus lacks is spelled in bytes, such as <0xF0>."))
    if len(words) > MAX_WORDS:
        hints.append(
            _("These are the first {n} of {total:,} tokens.", n=MAX_WORDS, total=len(words))
        )
    lines = [
        tag("div", tag("span", name, tag("small", _("tokens: {n:,}", n=n))), tag("div", chips))
        for name, n, chips in rows
    ]
    choose = tag("span.tl-unsaved", " ", _("Choose a word's pieces to follow its merges."))
    title = _("One sentence, as words and as pieces")
    return picture(title, source, tag("div.tl-ways", lines), note(" ".join(hints), choose))


def _pieces(pieces: Sequence[str]) -> Html:
    boxes = [
        tag("span.byte" if piece in _NO_CHARACTERS else "span", spelled(piece))
        for piece in pieces[: MAX_PIECES + 1]
    ]
    return tag("span.tl-pieces", boxes, "…" if len(pieces) > len(boxes) else None, dir="auto")


def _by_word(pieces: Iterable[str]) -> list[list[str]]:
    words: list[list[str]] = []
    for piece in pieces:
        if piece.startswith("▁") or not words:
            words.append([])
        words[-1].append(piece)
    return words

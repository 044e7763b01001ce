"""A text's word weights, and one word under the two formulas called TF-IDF."""

from collections.abc import Callable, Sequence
from heapq import nlargest

from textlab.charts import formula
from textlab.charts.blocks import note, number, picture, table
from textlab.charts.markup import Content, Html, join, tag
from textlab.i18n import _
from textlab.text.vocabulary import UNKNOWN
from textlab.vectors.term_weights import TermWeight, WeighedText

MAX_BARS = 48
N_KEY_WORDS = 10


def key_words(document: WeighedText) -> list[TermWeight]:
    """A document's heaviest terms, the heaviest first."""
    return nlargest(N_KEY_WORDS, document.terms, key=lambda term: term.weight)


def bars(
    text: WeighedText,
    shown: Sequence[TermWeight],
    chosen: str,
    source: str,
    document: str | None = None,
    masked: Callable[[str], str] = str,
    low: bool = False,
) -> Html:
    """A button with a bar for each term `shown`, of a sentence or of the `document` so named.

    `low` bars leave room for the arithmetic below them.
    """
    tallest = max(term.weight for term in shown) or 1
    columns = [
        tag(
            "button.tl-bar" if term.known else "button.tl-bar.unknown",
            tag("span.value", number(term.weight, 3) if term.known else UNKNOWN),
            tag("span.fill", style=f"--share:{term.weight / tallest:.3f}"),
            tag(
                "span.word",
                masked(term.token),
                tag("small", f"×{term.count}") if term.count > 1 else None,
            ),
            data_pick=term.token,
            aria_pressed=str(term.token == chosen).lower(),
        )
        for term in shown
    ]
    weighting = formula.title(text.weighting)
    title = _("Weight of each word: {weighting}", weighting=weighting)
    if document is not None:
        title = _("Key words of “{document}”: {weighting}", document=document, weighting=weighting)
    caveat = _caveat(text, len(shown), document is not None)
    hint = tag("p.tl-note.tl-unsaved", _("Choose a word to see its arithmetic."))
    return picture(
        title,
        source,
        tag("div.tl-bars" + (".many" if len(shown) > 12 else ".low" if low else ""), columns),
        note(caveat) if caveat else None if low else hint,
    )


def _caveat(text: WeighedText, n_shown: int, is_document: bool) -> Content:
    """Why there is nothing to see, or what is left out."""
    total = len(text.terms)
    if not any(term.known for term in text.terms) and n_shown == total:
        return _("No known words: this corpus has none of them, so none has a weight.")
    if any(term.known for term in text.terms) and not any(term.weight for term in text.terms):
        if text.weighting.idf == "probabilistic":
            return _(
                "Every known word here is in half of the documents or more, so every weight is 0."
            )
        if text.n_documents == 1:
            return _(
                "With one document every idf is 0. Add more, or split this one into paragraphs."
            )
        return _("Every known word here is in every document, so every weight is 0.")
    if n_shown == total:
        return None
    if is_document:
        cut = _("These are the {n} heaviest of {total:,} terms.", n=n_shown, total=total)
        return cut, tag("span.tl-unsaved", " ", _("The saved CSV has them all."))
    return _("These are the first {n} of {total:,} terms.", n=n_shown, total=total)


def two_formulas(textbook: TermWeight, sklearn: TermWeight) -> Html:
    """One word under both formulas, and why they differ."""
    rows = [
        ("tf", _("count ÷ tokens"), textbook.tf, _("count"), sklearn.tf),
        ("idf", "ln(N ÷ df)", textbook.idf, "ln((1+N) ÷ (1+df)) + 1", sklearn.idf),
        (_("divided by"), _("nothing"), textbook.norm, _("vector length"), sklearn.norm),
        (_("weight"), "", textbook.weight, "", sklearn.weight),
    ]
    return join(
        table(
            ["", _("Textbook"), "scikit-learn"],
            [
                (name, [tag("small", how), number(ours)], [tag("small", their_how), number(theirs)])
                for name, how, ours, their_how, theirs in rows
            ],
            "total",
        ),
        note(
            _(
                "They differ in three places. scikit-learn uses the raw count, adds ones so that "
                "no idf is 0, and scales the whole sentence to length 1. So a word that is in "
                "every document weighs 0 in the textbook, but not in scikit-learn."
            )
        ),
    )

"""A sentence's word weights, and the arithmetic of one of them."""

from collections.abc import Sequence

from textlab.charts.blocks import equation, note, number, picture, table
from textlab.charts.markup import Html, join, tag
from textlab.i18n import _
from textlab.text.vocabulary import UNKNOWN
from textlab.vectors.weighting import WEIGHTINGS, TermWeight

MAX_BARS = 48


def bars(terms: Sequence[TermWeight], chosen: str, weighting: str, source: str) -> Html:
    """A bar for each term, in the order of the sentence. Each is a button."""
    shown = terms[:MAX_BARS]
    tallest = max(term.weight for term in shown) or 1
    columns = [
        tag(
            "button.tl-bar" if term.known else "button.tl-bar.unknown",
            tag("span.value", number(term.weight, 3) if term.known else UNKNOWN),
            tag("span.fill", style=f"--share:{term.weight / tallest:.3f}"),
            tag(
                "span.word", term.token, tag("small", f"×{term.count}") if term.count > 1 else None
            ),
            data_pick=term.token,
            aria_pressed=str(term.token == chosen).lower(),
        )
        for term in shown
    ]
    hint = _("Choose a word to see its arithmetic.")
    if len(terms) > len(shown):
        hint = _("These are the first {n} of {total:,} terms.", n=len(shown), total=len(terms))
    elif not any(term.known for term in terms):
        hint = _("No known words: this corpus has none of them, so none has a weight.")
    elif not any(term.weight for term in terms):
        hint = _("Every known word here is in every document, so every weight is 0.")
    return picture(
        _("Weight of each word: {weighting}", weighting=_(WEIGHTINGS[weighting].title)),
        source,
        tag("div.tl-bars.many" if len(shown) > 12 else "div.tl-bars", columns),
        note(hint),
    )


def arithmetic(term: TermWeight, weighting: str, n_tokens: int, n_documents: int) -> Html:
    """The formula of one weight, with its numbers filled in."""
    if not term.known:
        return note(
            _(
                "This word is not in the vocabulary, so it becomes [UNK]. It has no df, no idf and "
                "no weight, though it still counts among the sentence's {n} tokens.",
                n=n_tokens,
            )
        )
    count, weight = (number(term.count), _("count")), (number(term.weight), _("weight"))
    if weighting == "binary":
        return join(equation(count, "> 0 →", weight), note(_("Present is 1, however often.")))
    if weighting == "count":
        return join(equation(count, "=", weight), note(_("Common words get the most weight.")))
    tf, idf = (number(term.tf), "tf"), (number(term.idf), "idf")
    total, df = (number(n_documents), _("N, documents")), (number(term.df), _("df, with the word"))
    if weighting == "tfidf-sklearn":
        return join(
            equation(count, "=", tf),
            equation("ln((1 +", total, ") ÷ (1 +", df, ")) + 1 =", idf),
            equation(tf, "×", idf, "÷", (number(term.norm), _("vector length")), "=", weight),
        )
    return join(
        equation(count, "÷", (number(n_tokens), _("tokens")), "=", tf),
        equation("ln(", total, "÷", df, ") =", idf),
        equation(tf, "×", idf, "=", weight),
        None if term.idf else note(_("It is in every document, and ln(1) = 0.")),
    )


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

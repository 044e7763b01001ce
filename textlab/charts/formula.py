"""A weighting's formula, and its arithmetic for one term."""

from textlab.charts.blocks import equation, note, number
from textlab.charts.markup import Content, Html, join, tag
from textlab.i18n import N_, _, figure
from textlab.vectors.notation import NAMES, pieces, written
from textlab.vectors.term_weights import TermWeight, WeighedText
from textlab.vectors.weighting import IDF, NORM, TF, Weighting

_LABELS = NAMES | {"N": N_("N, documents"), "df": N_("df, with the word")}


def title(weighting: Weighting) -> str:
    """A preset's name, or else "Your formula" with its SMART code."""
    return _(weighting.title) + (
        f" ({weighting.code})" if weighting.code and not weighting.name else ""
    )


def summary(weighting: Weighting) -> Html:
    """The three parts in one line, each with its SMART letter, and the code that they make."""
    parts = {
        "tf": TF[weighting.tf].formula,
        "idf": IDF[weighting.idf].formula,
        _("norm"): NORM[weighting.norm].formula,
    }
    lines = [tag("span", f"{name} = {written(part, weighting)}") for name, part in parts.items()]
    code = ["SMART ", tag("b", weighting.code)] if weighting.code else _("No SMART code")
    return tag(
        "div.tl-formula",
        tag("span", _("weight = tf × idf ÷ norm")),
        lines,
        tag("span.code", code),
    )


def arithmetic(term: TermWeight, text: WeighedText) -> Html:
    """The formula of one weight, with its numbers filled in."""
    weighting = text.weighting
    if not term.known:
        return note(
            _(
                "This word is not in the vocabulary, so it becomes [UNK]. It has no df, no idf and "
                "no weight, though it still counts among the sentence's {n} tokens.",
                n=text.n_tokens,
            )
        )
    count, weight = (number(term.count), _("count")), (number(term.weight), _("weight"))
    if weighting.code == "bnn":
        return join(equation(count, "> 0 →", weight), note(_("Present is 1, however often.")))
    if weighting.code == "nnn":
        return join(equation(count, "=", weight), note(_("Common words get the most weight.")))

    values = text.values(term)

    def line(formula: str, result: tuple[Content, Content]) -> Html:
        parts: list[str | tuple[Content, Content]] = []
        for signs, name in pieces(f"{formula} =", weighting):
            parts += [signs.strip()] if signs else []
            if name:
                shown = figure(values[name], "g") if name in ("k1", "b") else number(values[name])
                parts.append((shown, _(_LABELS.get(name, name))))
        return equation(*parts, result)

    tf, idf = (number(term.tf), "tf"), (number(term.idf), "idf")
    norm = number(term.norm), _("vector length") if weighting.norm == "cosine" else _("norm")
    has_idf, has_norm = weighting.idf != "none", weighting.norm != "none"
    return join(
        line(TF[weighting.tf].formula, tf) if weighting.tf != "presence" else None,
        line(IDF[weighting.idf].formula, idf) if has_idf else None,
        line(NORM[weighting.norm].formula, norm) if weighting.norm == "pivoted" else None,
        equation(tf, *("×", idf) * has_idf, *("÷", norm) * has_norm, "=", weight),
        None if term.idf else note(_why_zero(weighting)),
    )


def _why_zero(weighting: Weighting) -> str:
    """What an idf of 0 means."""
    if weighting.idf == "probabilistic":
        return _("It is in half of the documents or more, so this idf is 0.")
    return _("It is in every document, and {log} = 0.", log=written("{log}(1)", weighting))

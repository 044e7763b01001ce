"""The exercises and the script of the Word weights page."""

from collections.abc import Iterator, Sequence

import numpy as np

from textlab.i18n import _
from textlab.teaching.exercise import Exercise, up_or_down
from textlab.teaching.recipe import Recipe
from textlab.teaching.scripts import Source, script
from textlab.vectors.notation import written
from textlab.vectors.term_weights import TermWeight, WeighedText
from textlab.vectors.vectorizer import Vectorizer
from textlab.vectors.weighting import IDF, TF, Weighting


def exercises(
    vectorizer: Vectorizer, text: str, shown: Sequence[TermWeight], chosen: str
) -> Iterator[Exercise]:
    """About a known word among those `shown`, other than the one whose arithmetic is open."""
    known = [term for term in shown if term.known]
    if not known:
        return
    term = max(known, key=lambda term: (term.token != chosen, term.df > 1, term.idf, term.count))
    weighed = vectorizer.weigh_text(text)
    yield on_tf(term, weighed) if weighed.weighting.idf == "none" else on_idf(term, weighed)

    twice = next(t for t in vectorizer.term_weights(f"{text} {text}") if t.token == term.token)
    yield up_or_down(
        _("Type the whole text twice. Where does the weight of “{word}” go?", word=term.token),
        term.weight,
        twice.weight,
        _(
            "The count goes from {once} to {twice}, tf from {tf:.4f} to {new_tf:.4f}, and the norm "
            "from {norm:.4f} to {new_norm:.4f}. The idf, {idf:.4f}, does not depend on the text.",
            once=term.count,
            twice=twice.count,
            tf=term.tf,
            new_tf=twice.tf,
            norm=term.norm,
            new_norm=twice.norm,
            idf=term.idf,
        ),
    )
    weighting, n = weighed.weighting, weighed.n_documents + 100
    later = float(weighting.idf_of(np.array([term.df]), n)[0])
    steps = _(
        "N grows while df stays: {formula} = {later:.4f}, against {idf:.4f} before.",
        formula=written(IDF[weighting.idf].formula, weighting, {"N": n, "df": term.df}),
        later=later,
        idf=term.idf,
    )
    yield up_or_down(
        _("Add 100 documents without “{word}”. Where does its idf go?", word=term.token),
        term.idf,
        later,
        _("This weighting has no idf: it is 1 for every term.")
        if weighting.idf == "none"
        else steps,
    )


def on_idf(term: TermWeight, text: WeighedText) -> Exercise:
    """Work out one term's idf."""
    question = _(
        "“{word}” is in {df:,} of {n:,} documents. What is its idf under this weighting?",
        word=term.token,
        df=term.df,
        n=text.n_documents,
    )
    return Exercise(question, term.idf, _worked("idf", IDF[text.weighting.idf].formula, term, text))


def on_tf(term: TermWeight, text: WeighedText) -> Exercise:
    """Work out one term's tf."""
    question = _(
        "“{word}” has a count of {count:,} among {n:,} tokens. What is its tf here?",
        word=term.token,
        count=term.count,
        n=text.n_tokens,
    )
    return Exercise(question, term.tf, _worked("tf", TF[text.weighting.tf].formula, term, text))


def code(source: Source, recipe: Recipe, weighting: Weighting, text: str | int) -> str:
    """The bars of a sentence, or of the corpus's row with that number."""
    explained = f"vectorizer.explain({text!r})"
    if isinstance(text, int):
        explained = f'vectorizer.explain(corpus.text[{text}]).nlargest(50, "weight")'
    return script(
        source,
        *recipe.fitting_code(weighting),
        f"result = {explained}",
        "print(result.to_string())",
    )


def _worked(factor: str, formula: str, term: TermWeight, text: WeighedText) -> str:
    """`idf = ln(N ÷ df) = ln(16 ÷ 2) = 2.0794.`, without a step that repeats the last."""
    forms = [written(formula, text.weighting, values) for values in (None, text.values(term))]
    result = written("{result}", text.weighting, {"result": getattr(term, factor)})
    return " = ".join(dict.fromkeys([factor, *forms, result])) + "."

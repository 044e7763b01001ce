"""Short Python scripts that print the numbers on a page.

`loading` is the code that defines `corpus`. Whatever a user typed goes in through `repr`, so it
stays a string.
"""

from textlab.teaching.recipe import Recipe


def for_weights(loading: str, recipe: Recipe, weighting: str, sentence: str) -> str:
    """The bars of the Word weights page."""
    return _script(
        loading,
        *_fitting(recipe, weighting),
        f"result = vectorizer.explain({sentence!r})",
        "print(result.to_string())",
    )


def for_matrix(loading: str, recipe: Recipe, weighting: str, rows: list[int], sentence: str) -> str:
    """The heatmap of the Matrix page, with all of its columns."""
    return _script(
        loading,
        *_fitting(recipe, weighting, unknown_column=True),
        f"texts = [*corpus.text[{rows}], {sentence!r}]",
        "result = vectorizer.transform(texts)",
        "terms = vectorizer.get_feature_names_out()",
        "for row in result:",
        "    print(dict(zip(terms[row.indices], row.data.round(4).tolist())))",
    )


def _fitting(recipe: Recipe, weighting: str, unknown_column: bool = False) -> list[str]:
    vectorizer = recipe.vectorizer(weighting).set_params(unknown_column=unknown_column)
    lines = []
    if recipe.skipped:
        lines += [
            "from textlab.text.cleaning import CLEANERS",
            f"steps = [s for s in CLEANERS[{recipe.cleaner!r}] if s.name not in {recipe.skipped}]",
        ]
    lines.append(f"vectorizer = textlab.{vectorizer.set_params(cleaner=recipe.cleaner)!r}")
    if recipe.skipped:
        lines.append("vectorizer.set_params(cleaner=steps)")
    if weighting == "nb":
        return [
            *lines,
            'known = corpus[corpus.label != ""]',
            "vectorizer.fit(known.text, known.label)",
        ]
    return [*lines, "vectorizer.fit(corpus.text)"]


def _script(loading: str, *lines: str) -> str:
    return "\n".join(["import textlab", "", loading, *lines, ""])

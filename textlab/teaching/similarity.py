"""The exercises and the script of the Similarity page."""

import math
from collections.abc import Iterator, Sequence

from textlab.i18n import _
from textlab.similarity.cosine import cosine_matrix
from textlab.teaching.encoder_code import define_train, fitted_encoder, imports_for
from textlab.teaching.exercise import Exercise, up_or_down
from textlab.teaching.scripts import Source, script
from textlab.text.tokenizing import tokenize
from textlab.vectors.representations import Representation
from textlab.vectors.vectorizer import Vectorizer


def exercises(tfidf: Vectorizer, a: str, b: str) -> Iterator[Exercise]:
    """About the two texts of the chosen cell. Cosines are compared as the page rounds them."""
    if not (tokenize(a) and tokenize(b)):
        return
    counts = Vectorizer("count").fit([a, b])
    plain, weighted, repeated = (
        round(float(cosine_matrix(encoder.transform([first]), encoder.transform([b]))[0, 0]), 4)
        for encoder, first in ((counts, a), (tfidf, a), (counts, f"{a} {a}"))
    )
    if not math.isnan(weighted):
        yield up_or_down(
            _("For the chosen pair, go from counts to TF-IDF. Where does the cosine go?"),
            plain,
            weighted,
            _(
                "It is {plain:.4f} under counts and {weighted:.4f} under TF-IDF. idf turns common "
                "words down, and leaves out those that the corpus lacks. The cosine falls if those "
                "are what the texts share, and rises if they are where the texts differ.",
                plain=plain,
                weighted=weighted,
            ),
        )
    yield up_or_down(
        _("Under counts, write the first text twice in a row. Where does the cosine go?"),
        plain,
        repeated,
        _(
            "Every count doubles, so the arrow gets longer but does not turn: {before:.4f} before, "
            "{after:.4f} after.",
            before=plain,
            after=repeated,
        ),
    )


def code(source: Source, used: Sequence[Representation], rows: str, columns: str) -> str:
    """The heatmaps of the Similarity page; `rows` and `columns` are Python for their texts."""
    return script(
        source,
        "from textlab.similarity.cosine import cosine_matrix",
        *(line for representation in used for line in imports_for(representation)),
        *define_train(source, ""),
        f"rows = {rows}",
        f"columns = {columns}",
        "result = []",
        "for encoder in (",
        *(f"    {fitted_encoder(source, one, compared='[*rows, *columns]')}," for one in used),
        "):",
        "    result.append(cosine_matrix(encoder.transform(rows), encoder.transform(columns)))",
        '    print(encoder, result[-1].round(3), sep="\\n")',
    )

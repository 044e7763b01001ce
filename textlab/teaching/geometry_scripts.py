"""Show the code on Similarity, Neighbours and Compare.

Where an argument is said to be Python, whatever a user typed has gone into it through `repr`.
"""

from collections.abc import Sequence

from textlab.models.nearest import unfitted
from textlab.teaching.scripts import Source, script
from textlab.vectors.representations import Representation
from textlab.vectors.weighting import Weighting


def for_similarity(source: Source, used: Sequence[Representation], rows: str, columns: str) -> str:
    """The heatmaps of the Similarity page; `rows` and `columns` are Python for their texts."""
    return script(
        source,
        "from textlab.similarity.cosine import cosine_matrix",
        *(line for representation in used for line in _imports(representation)),
        *_parts(source, ""),
        f"rows = {rows}",
        f"columns = {columns}",
        "result = []",
        "for encoder in (",
        *(f"    {_encoder(source, one, compared='[*rows, *columns]')}," for one in used),
        "):",
        "    result.append(cosine_matrix(encoder.transform(rows), encoder.transform(columns)))",
        '    print(encoder, result[-1].round(3), sep="\\n")',
    )


def for_neighbours(
    source: Source,
    sample: str,
    representation: Representation,
    knn: tuple[int, str],
    query: str,
    own_row: int,
) -> str:
    """The nearest texts, their vote and the validation accuracy on the Neighbours page.

    `sample` is Python for the rows in use, or "" for all. `knn` is k and the vote's weights, and
    `query` is Python for the text.
    """
    left_out = f", leave_out=train.index.get_indexer([{own_row}])" if own_row >= 0 else ""
    vote = [f'print("vote:", knn.vote(query{left_out}).winner)'] * source.has_labels
    scoring = [
        f"validation = {_part('validation', sample)}",
        "accuracy = knn.score(encoder.transform(validation.text), validation.label)",
        'print(f"validation accuracy: {accuracy:.1%}")',
    ]
    return script(
        source,
        *_imports(representation),
        *_parts(source, sample),
        f"encoder = {_encoder(source, representation)}",
        f"knn = textlab.CosineKNN{knn!r}",
        "knn.fit(encoder.transform(train.text), train.label)",
        f"query = encoder.transform([{query}])",
        f"similarities, indices = knn.neighbors(query{left_out})",
        "result = train.iloc[indices[0]].assign(similarity=similarities[0])",
        "result = result[result.similarity.abs() > 0]  # The rest have nothing in common.",
        "print(result)",
        *vote,
        *(scoring if source.is_split else []),
    )


def for_comparison(
    source: Source, sample: str, preset: str, pairs: Sequence[tuple[str, str]]
) -> str:
    """The table of the Compare page, under one of the lesson's presets or none."""
    columns = ", preset.columns" if preset else ""
    if preset:
        rows = [
            "from textlab.models.comparison import PRESETS",
            f"preset = PRESETS[{preset!r}]",
            "train, judged = (corpus.iloc[rows] for rows in preset.rows(corpus))",
        ]
    else:
        rows = [*_parts(source, sample), f"judged = {_part('validation', sample)}"]
    return script(
        source,
        "from textlab.models.comparison import run_pair",
        *rows,
        f"data = train.text, train.label, judged.text, judged.label{columns}",
        "result = {}",
        f"for pair in {list(pairs)}:",
        "    scores = result[pair] = run_pair(*pair, *data).evaluation",
        '    print(pair, f"accuracy {scores.accuracy:.1%}, macro-F1 {scores.macro_f1:.3f}")',
    )


def _parts(source: Source, sample: str) -> list[str]:
    if not source.is_split:
        return ['train = corpus[corpus.label != ""]' if source.has_labels else "train = corpus"]
    sampling = ["import numpy", "from textlab.data.splits import shuffled", f"sample = {sample}"]
    return [
        "from textlab.data.splits import corpus_split",
        f"split = corpus_split({source.name!r}, corpus)",
        *(sampling if sample else []),
        f"train = {_part('train', sample)}",
    ]


def _part(name: str, sample: str) -> str:
    rows = f"numpy.intersect1d(split.{name}, sample)" if sample else f"split.{name}"
    return f"corpus.iloc[{rows}]"


def _imports(representation: Representation) -> list[str]:
    """What `_encoder` needs beside textlab itself."""
    if representation.parts:
        return ["from textlab.models.nearest import Joined"]
    if representation.pretrained:
        return []
    encoder = unfitted(representation, 1)
    named = [value for value in encoder.get_params().values() if isinstance(value, Weighting)]
    classes = map(type, named if _is_public(encoder) else [encoder])
    return [f"from {kind.__module__} import {kind.__name__}" for kind in classes]


def _encoder(source: Source, representation: Representation, compared: str = "") -> str:
    """Python for the fitted encoder. `compared` is Python for texts that are compared in pairs."""
    if representation.parts:
        lines = (f"    {_encoder(source, part)},\n" for part in representation.parts)
        return f"Joined(\n{''.join(lines)})"
    if representation.pretrained:
        return representation.pretrained.code
    encoder = unfitted(representation, source.n_training)
    texts = compared if compared and not representation.needs_corpus else "train.text, train.label"
    return f"{'textlab.' * _is_public(encoder)}{encoder!r}.fit({texts})"


def _is_public(encoder: object) -> bool:
    return type(encoder).__module__.startswith("textlab.")

"""Short Python scripts that print the numbers on a page.

Whatever a user typed goes in through `repr`, so it stays a string. Each script leaves its numbers
in `result`.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from textlab.models.nearest import JOINED, Space
from textlab.tables.table import ReadOptions


@dataclass(frozen=True)
class Source:
    """A corpus, as a script needs to know it."""

    loading: str
    """Python that defines the DataFrame `corpus`."""
    name: str
    n_training: int
    is_split: bool
    has_labels: bool


def for_similarity(source: Source, used: Sequence[Space], rows: str, columns: str) -> str:
    """The heatmaps of the Similarity page; `rows` and `columns` are Python for their texts."""
    return script(
        source,
        "from textlab.similarity.cosine import cosine_matrix",
        *_parts(source),
        f"rows = {rows}",
        f"columns = {columns}",
        "result = []",
        "for encoder in (",
        *(f"    {_encoder(source, space)}," for space in used),
        "):",
        "    result.append(cosine_matrix(encoder.transform(rows), encoder.transform(columns)))",
        '    print(encoder, result[-1].round(3), sep="\\n")',
    )


def for_neighbours(
    source: Source, space: Space, k: int, weights: str, text: str, own_row: int
) -> str:
    """The nearest texts, their vote and the validation accuracy on the Neighbours page."""
    left_out = f", leave_out=train.index.get_indexer([{own_row}])" if own_row >= 0 else ""
    query = f"corpus.text[{own_row}]" if own_row >= 0 else repr(text)
    vote = [f'print("vote:", knn.vote(query{left_out}).winner)'] * source.has_labels
    scoring = [
        "validation = corpus.iloc[split.validation]",
        "accuracy = knn.score(encoder.transform(validation.text), validation.label)",
        'print(f"validation accuracy: {accuracy:.1%}")',
    ]
    return script(
        source,
        *_parts(source),
        *(["from textlab.models.nearest import Joined"] if space.name == "joined" else []),
        f"encoder = {_encoder(source, space)}",
        f"knn = textlab.CosineKNN({k}, {weights!r})",
        "knn.fit(encoder.transform(train.text), train.label)",
        f"query = encoder.transform([{query}])",
        f"similarities, indices = knn.neighbors(query{left_out})",
        "result = train.iloc[indices[0]].assign(similarity=similarities[0]).dropna()",
        "print(result)",
        *vote,
        *(scoring if source.is_split else []),
    )


def for_comparison(source: Source, preset: str, pairs: Sequence[tuple[str, str]]) -> str:
    """The table of the Compare page, under one of the lesson's presets or none."""
    columns = ", preset.columns" if preset else ""
    if preset:
        rows = [
            "from textlab.models.comparison import PRESETS",
            f"preset = PRESETS[{preset!r}]",
            "train, judged = (corpus.iloc[rows] for rows in preset.rows(corpus))",
        ]
    else:
        rows = [*_parts(source), "judged = corpus.iloc[split.validation]"]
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


def reading(name: str, options: ReadOptions) -> str:
    """Python that reads a user's file into `corpus`, as the page read it."""
    given = [f"{key}={value!r}" for key, value in vars(options).items() if value is not None]
    labels = f"merge_spellings(table[{options.label_column!r}])" if options.label_column else '""'
    return "\n".join(
        [
            "import pandas",
            "from textlab.data.labels import merge_spellings",
            f"table = textlab.read_table({', '.join([repr(name), *given])})",
            f"texts = table[{options.text_column!r}]",
            f'corpus = pandas.DataFrame({{"text": texts, "label": {labels}}})',
        ]
    )


def _parts(source: Source) -> list[str]:
    if not source.is_split:
        return ['train = corpus[corpus.label != ""]' if source.has_labels else "train = corpus"]
    return [
        "from textlab.data.splits import corpus_split",
        f"split = corpus_split({source.name!r}, corpus)",
        "train = corpus.iloc[split.train]",
    ]


def _encoder(source: Source, space: Space) -> str:
    if space.name == "joined":
        return "Joined(\n" + "".join(f"    {_encoder(source, part)},\n" for part in JOINED) + ")"
    if space.is_doc2vec and not space.training:
        return f"textlab.Embedder.pretrained({space.name!r})"
    return f"textlab.{space.unfitted(source.n_training)!r}.fit(train.text, train.label)"


def script(source: Source, *lines: str) -> str:
    every = [*source.loading.split("\n"), *lines]
    imports = [line for line in every if line.startswith(("import ", "from "))]
    return "\n".join(["import textlab", *imports, "", *(x for x in every if x not in imports), ""])

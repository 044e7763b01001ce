"""Short Python scripts that print the numbers on a page.

Whatever a user typed goes in through `repr`, so it stays a string. Each script leaves its numbers
in `result`.
"""

from dataclasses import dataclass

from textlab.runtime.arrays import Ints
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


def texts_of(rows: Ints, n_rows: int) -> str:
    """Python that defines `texts`: these of the corpus's `n_rows`."""
    return "texts = corpus.text" + (f".iloc[{rows.tolist()}]" if len(rows) < n_rows else "")


def script(source: Source, *lines: str) -> str:
    """The corpus's loading and then `lines`, with all their imports moved to the top."""
    every = [*source.loading.split("\n"), *lines]
    imports = [line for line in every if line.startswith(("import ", "from "))]
    return "\n".join(["import textlab", *imports, "", *(x for x in every if x not in imports), ""])

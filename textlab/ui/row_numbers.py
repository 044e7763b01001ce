"""The number by which a visitor knows a text: its row in their file, or else its place from 1."""

import numpy as np

from textlab.errors import TextlabError
from textlab.i18n import _
from textlab.runtime.arrays import Ints
from textlab.ui.corpus import Corpus


def numbers_of(corpus: Corpus) -> Ints:
    """The number of each text."""
    return corpus.table.row_numbers if corpus.table else np.arange(1, len(corpus) + 1)


def row_with(corpus: Corpus, number: int) -> int:
    """The place, from 0, of the text with this number."""
    if not len(found := np.flatnonzero(numbers_of(corpus) == number)):
        raise TextlabError(_("Row {n} of the file is not one of its texts.", n=number))
    return int(found[0])

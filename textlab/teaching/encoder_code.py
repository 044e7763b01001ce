"""Python that splits a corpus and fits an encoder, for the scripts of three pages.

Where an argument is said to be Python, whatever a user typed has gone into it through `repr`.
"""

from textlab.models.nearest import unfitted
from textlab.teaching.scripts import Source
from textlab.vectors.representations import Representation
from textlab.vectors.weighting import Weighting


def define_train(source: Source, sample: str) -> list[str]:
    """Lines that define `train`, and `split` if the corpus has one. `sample` may be "" for all."""
    if not source.is_split:
        return ['train = corpus[corpus.label != ""]' if source.has_labels else "train = corpus"]
    sampling = ["import numpy", "from textlab.data.splits import shuffled", f"sample = {sample}"]
    return [
        "from textlab.data.splits import corpus_split",
        f"split = corpus_split({source.name!r}, corpus)",
        *(sampling if sample else []),
        f"train = {rows_of('train', sample)}",
    ]


def rows_of(name: str, sample: str) -> str:
    """Python for one part of the split."""
    rows = f"numpy.intersect1d(split.{name}, sample)" if sample else f"split.{name}"
    return f"corpus.iloc[{rows}]"


def imports_for(representation: Representation) -> list[str]:
    """What `fitted_encoder` needs beside textlab itself."""
    if representation.parts:
        return ["from textlab.models.nearest import Joined"]
    if representation.pretrained:
        return []
    encoder = unfitted(representation, 1)
    named = [value for value in encoder.get_params().values() if isinstance(value, Weighting)]
    classes = map(type, named if _is_public(encoder) else [encoder])
    return [f"from {kind.__module__} import {kind.__name__}" for kind in classes]


def fitted_encoder(source: Source, representation: Representation, compared: str = "") -> str:
    """Python for the fitted encoder. `compared` is Python for texts that are compared in pairs."""
    if representation.parts:
        lines = (f"    {fitted_encoder(source, part)},\n" for part in representation.parts)
        return f"Joined(\n{''.join(lines)})"
    if representation.pretrained:
        return representation.pretrained.code
    encoder = unfitted(representation, source.n_training)
    if compared and not representation.needs_corpus:
        texts = compared
    elif source.is_split or representation.needs_labels:
        texts = "train.text, train.label"
    else:
        texts = "corpus.text"
    return f"{'textlab.' * _is_public(encoder)}{encoder!r}.fit({texts})"


def _is_public(encoder: object) -> bool:
    return type(encoder).__module__.startswith("textlab.")

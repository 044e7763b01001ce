"""Running the transformer over texts of any number and length."""

import os
import threading
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import Any, TypeVar

import numpy as np

from textlab.runtime.arrays import Floats
from textlab.runtime.threads import Progress, map_blocks, silent, stage
from textlab.text.tokenizing import cut
from textlab.vectors.sentences.checkpoint import Checkpoint
from textlab.vectors.sentences.unigram import END, START

WINDOW = 126
"""The most tokens that the model reads at once, between `START` and `END`."""
BATCH_TOKENS = 256
"""A batch of this size keeps its numbers in the processor's cache."""
CHUNK_CHARACTERS = 500_000
"""How much text is tokenized at a time, which bounds the memory that reading takes."""

Summary = TypeVar("Summary")


def chunks(texts: Sequence[str], progress: Progress) -> Iterator[tuple[slice, Progress]]:
    """Runs of texts to read at a time, each with its share of the progress."""
    ends = np.cumsum([0, *(len(text) + 10 for text in texts)])
    for start, end in cut(ends, CHUNK_CHARACTERS):
        yield slice(start, end), stage(progress, *(ends[[start, end]] / max(1, ends[-1])).tolist())


def split_evenly(ids: Sequence[int]) -> list[Sequence[int]]:
    """The fewest parts that fit the window, of about equal length; none if there are no ids."""
    n_parts = -(-len(ids) // WINDOW)
    cuts = [len(ids) * part // max(1, n_parts) for part in range(n_parts + 1)]
    return [ids[start:end] for start, end in pairwise(cuts)]


class Transformer:
    """BERT on ONNX Runtime. Threads may share one.

    Args:
        checkpoint: The pretrained model.
        depths: After how many layers the tokens' states are wanted.
        adjust: Given a tensor's name and its pretrained value, returns the value to use.
    """

    def __init__(
        self,
        checkpoint: Checkpoint,
        depths: Sequence[int] = (12,),
        adjust: Callable[[str, Floats], Floats] = lambda name, value: value,
    ) -> None:
        self.checkpoint, self._depths, self._adjust = checkpoint, depths, adjust
        self._session: Any = None
        self._starting = threading.Lock()

    def read(
        self,
        texts: Sequence[Sequence[int]],
        summarize: Callable[..., Sequence[Summary] | Floats],
        progress: Progress = silent,
    ) -> list[list[Summary]]:
        """For each text's ids, a summary of each of its parts.

        Parts of equal length run together, so nothing is padded. `summarize` gets a batch's states,
        as an array (part, token, 384) for each depth, and returns something for each part.
        """
        parts = [split_evenly(ids) for ids in texts]
        by_length = defaultdict(list)
        for row, own in enumerate(parts):
            for place, part in enumerate(own):
                by_length[len(part)].append((row, place))
        batches = []
        for length, places in by_length.items():
            size = BATCH_TOKENS // (length + 2)
            batches += [places[start : start + size] for start in range(0, len(places), size)]
        summaries: list[list[Any]] = [[None] * len(own) for own in parts]

        def run(batch: list[tuple[int, int]]) -> None:
            ids = np.array([[START, *parts[row][place], END] for row, place in batch])
            states = self._started().run(None, {"embeddings": self.checkpoint.embed(ids)})
            for (row, place), summary in zip(batch, summarize(*states), strict=True):
                summaries[row][place] = summary

        map_blocks(run, batches, progress)
        return summaries

    def _started(self) -> Any:
        with self._starting:
            if self._session is None:
                self._session = self._start()
        return self._session

    def _start(self) -> Any:
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # Or ONNX Runtime reports its use to Microsoft.
        import onnxruntime

        from textlab.vectors.sentences.graph import write_graph

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # Batches are spread over the cores instead.
        # The optimizer's fused layer normalization is ten times slower than the plain one.
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        options.enable_cpu_mem_arena = False  # An arena keeps the memory of the busiest moment.
        options.enable_mem_pattern = False
        graph = write_graph(
            lambda name: self._adjust(name, self.checkpoint.tensor(name)), self._depths
        )
        return onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])

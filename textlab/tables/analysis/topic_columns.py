"""A fitted topic model, as the download and the report need it."""

import numpy as np

from textlab.models.topics.topic_model import TopicModel
from textlab.runtime.arrays import Ints
from textlab.tables.analysis.results import TopicResults


def results_of(model: TopicModel, rows: Ints, n_rows: int) -> TopicResults:
    """The model was fitted on these `rows` of a file of `n_rows`."""
    names = np.full(n_rows, "", object)
    names[rows] = model.row_topics().to_numpy(object, na_value="")
    return TopicResults(
        names.tolist(),
        {topic.name: [phrase.text for phrase in topic.phrases] for topic in model.topics_},
        {topic.name: rows[topic.examples].tolist() for topic in model.topics_},
        model.uses_sentences_,
    )

"""What the Search page computes from a corpus, each once, and the results of a query."""

import zlib
from dataclasses import replace
from functools import partial
from itertools import compress

import numpy as np

from textlab.charts.search import Hit, Ranking
from textlab.i18n import _
from textlab.runtime.arrays import Floats, Ints
from textlab.similarity.concordance import Concordance, Stretch
from textlab.similarity.inverted_index import InvertedIndex
from textlab.similarity.passages import Passages
from textlab.similarity.scorings import ByMeaning, ByWords, Hybrid, Scoring, weightings_of
from textlab.similarity.top_k import best_of
from textlab.teaching.search import SearchSettings
from textlab.text.cleaning import clean, steps_of
from textlab.text.tokenizing import tokenize
from textlab.ui import row_numbers
from textlab.ui.cached import sentences
from textlab.ui.corpus import Corpus, derived
from textlab.ui.tasks import Task, outcome
from textlab.vectors.sentences.encoder import DIMENSIONS

EXCERPT_LENGTH = 125
CONTEXT_LENGTH = 2_500
_EXAMPLE = "a scary film about ghosts"
_EXAMPLES = {
    "demo": "the great music",
    "demo-pt": "a música ótima",
    "lesson-a": "erase the line",
    "newsgroups": "the launch of a space shuttle",
}


def rows_of(corpus: Corpus, settings: SearchSettings) -> Ints:
    """The rows that are searched. An index counts its own rows, which are places among these."""
    return sentences.rows(corpus) if settings.sample else np.arange(len(corpus))


def numbers_of(corpus: Corpus, settings: SearchSettings) -> Ints:
    """The number that each searched text is known by."""
    return row_numbers.numbers_of(corpus)[rows_of(corpus, settings)]


def index_of(corpus: Corpus, settings: SearchSettings) -> InvertedIndex:
    """Shared by all settings that clean alike."""
    return _index(corpus, SearchSettings(settings.stem, settings.stop_words, settings.sample))


@derived
def _index(corpus: Corpus, settings: SearchSettings) -> InvertedIndex:
    texts = corpus.texts[rows_of(corpus, settings)]
    return InvertedIndex(texts, settings.stop_words, settings.stem)


def by_words(corpus: Corpus, settings: SearchSettings, scoring: str = "bm25") -> ByWords:
    """BM25, or a SMART pair, which k1 and b do not touch."""
    if scoring != "bm25":
        settings = replace(settings, k1=SearchSettings.k1, b=SearchSettings.b)
    return _by_words(corpus, settings, scoring)


@derived
def _by_words(corpus: Corpus, settings: SearchSettings, scoring: str) -> ByWords:
    weightings = weightings_of(scoring, k1=settings.k1, b=settings.b)
    return ByWords(index_of(corpus, settings), *weightings)


def by_meaning(corpus: Corpus) -> ByMeaning | None:
    """Or `None`, after drawing the offer of the sentence model or the progress of its reading."""
    if not sentences.offer_download(_("Searching by meaning needs the sentence model.")):
        return None
    key = corpus.key, "search by meaning"
    found: ByMeaning | None = corpus.memo.peek(key)
    if found is None and (vectors := _passage_vectors(corpus)) is not None:
        found = corpus.memo.keep(key, ByMeaning(_passages(corpus), vectors, sentences.encoder()))
    return found


@derived
def _passages(corpus: Corpus) -> Passages:
    return Passages(corpus.texts[sentences.rows(corpus)])


def _passage_vectors(corpus: Corpus) -> Floats | None:
    """Where most passages are whole texts, those take the vectors that every page shares."""
    passages, shared = _passages(corpus), sentences.vectors_task(corpus)
    is_whole = passages.is_short
    is_shared = is_whole[passages.rows] & (2 * is_whole.sum() > len(passages.texts))
    label = _("Reading the corpus with the sentence model")
    vectors = np.empty((len(passages.texts), DIMENSIONS), np.float32)
    if is_shared.any():
        if (found := outcome("sentence-vectors", shared, label)) is None:
            return None
        vectors[is_shared] = found[is_whole]
    if texts := list(compress(passages.texts, ~is_shared)):
        own = Task(
            corpus.memo,
            (corpus.key, "passage vectors"),
            lambda: partial(sentences.encoder().transform, texts),
            sum(map(len, texts)) <= sentences.QUICK_CHARACTERS,
            shared.disk_key and f"{shared.disk_key} {zlib.crc32(repr(texts).encode())}",
        )
        if (found := outcome("passage-vectors", own, label)) is None:
            return None
        vectors[~is_shared] = found
    return vectors


def scoring_of(
    corpus: Corpus, settings: SearchSettings, name: str, meaning: ByMeaning | None
) -> Scoring | None:
    """The scoring that `SearchIndex` knows by this name, or `None` if it lacks its `meaning`."""
    if name == "sentences":
        return meaning
    if name == "hybrid":
        return None if meaning is None else Hybrid(by_words(corpus, settings), meaning)
    return by_words(corpus, settings, name)


def ranking(
    corpus: Corpus, settings: SearchSettings, scoring: Scoring, query: str, k: int
) -> Ranking:
    """Every row's score, and the first `k` results in full."""
    searched, numbers, hits = rows_of(corpus, settings), row_numbers.numbers_of(corpus), []
    found = scoring.result_scores([query]).astype(np.float32, copy=False)
    (places,) = best_of(found, k).indices
    places = places[places >= 0].tolist()
    steps = steps_of("standard", settings.stop_words, settings.stem)
    for place, explanation in zip(places, scoring.explain(query, places), strict=True):
        row, matches = int(searched[place]), explanation.matches
        whole = _concordance(corpus, settings.stop_words, settings.stem, row)
        part = Concordance(explanation.passage, steps) if explanation.passage else whole
        is_long = len(whole.text) > CONTEXT_LENGTH
        context = (part if is_long else whole).excerpt(explanation.telling_matches, CONTEXT_LENGTH)
        excerpt = [
            Stretch(corpus.masked(text), term)
            for text, term in part.excerpt(matches, EXCERPT_LENGTH)
        ]
        name = _name(corpus, row, int(numbers[row]))
        hits.append(Hit(row, place, name, float(found[0, place]), explanation, excerpt, context))
    first = hits[0].explanation if hits else scoring.explain(query, [0])[0]
    absent = {term.token: 1.0 for term in first.terms if not term.df}
    marked = Concordance(query, steps).excerpt(absent, len(query)) if absent else []
    typed = {term: word for word, term in marked}
    return Ranking(found[0], hits, first.terms, [typed.get(term, term) for term in absent])


def _name(corpus: Corpus, row: int, number: int) -> str:
    if corpus.titles:
        return f"{corpus.name_of(row)} ({number})"
    return _("Row {n}", n=number) if corpus.table else _("Text {n}", n=number)


@derived
def _concordance(corpus: Corpus, stop_words: str | None, stem: str | None, row: int) -> Concordance:
    return Concordance(corpus.texts[row], steps_of("standard", stop_words, stem))


@derived
def example_query(corpus: Corpus) -> str:
    """Of a built-in corpus, a query written for it; else the telling words of its example."""
    if not corpus.private:
        return _EXAMPLES.get(corpus.name, _EXAMPLE)
    index = index_of(corpus, SearchSettings(corpus.language))
    words = list(dict.fromkeys(tokenize(corpus.example, stop_words=corpus.language)))
    df = {word: len(index.postings(clean(word, index.steps).strip()).rows) for word in words}
    # A long, rare word says the most, but one that only this text has finds nothing else.
    chosen = sorted(words, key=lambda word: (df[word] < 3, -min(len(word), 6), df[word]))[:3]
    return " ".join(word for word in words if word in chosen)

"""Word weights: a bar for each word of the sentence, and the arithmetic of the chosen one."""

from textlab.charts import weights
from textlab.charts.blocks import beside, heading, listing
from textlab.charts.markup import Content
from textlab.i18n import _
from textlab.teaching import scripts, words
from textlab.teaching.recipe import Recipe
from textlab.ui.cached import terms
from textlab.ui.corpus import Corpus
from textlab.ui.corpus_input import corpus_button, current_corpus
from textlab.ui.exercises import show_code, try_this
from textlab.ui.page import PRESENTER, page, require_words, sentence_input
from textlab.ui.settings import Text
from textlab.ui.widgets import show_pickable, toolbar
from textlab.vectors.weighting import TermWeight

WORD = Text("word", "", "")


def body() -> None:
    corpus = current_corpus()
    sentence = sentence_input(corpus)
    with toolbar():
        choice = terms.weighting_choice("binary", "count", "tfidf", "tfidf-sklearn")
        weighting = choice.buttons(label_visibility="collapsed")
        recipe = terms.recipe_settings()
        if corpus.name != "imdb-train":
            corpus_button("imdb-train", _("Use 25,000 IMDB reviews"))

    found = terms.vectorizer_of(corpus, recipe, weighting, False).term_weights(sentence)
    require_words(found, sentence)
    word = WORD.value
    chosen = max(found, key=lambda term: (term.token == word, term.weight))
    show_pickable(
        "bars",
        WORD.set,
        weights.bars(found, chosen.token, weighting, terms.caption(corpus, recipe)),
        details(corpus, recipe, weighting, sentence, chosen),
    )
    if not PRESENTER.value:
        textbook = terms.vectorizer_of(corpus, recipe, "tfidf", False)
        try_this(lambda: words.on_weights(textbook, sentence, chosen.token))
        show_code(lambda: scripts.for_weights(corpus.source, recipe, weighting, sentence))


def details(corpus: Corpus, recipe: Recipe, weighting: str, text: str, term: TermWeight) -> Content:
    n_tokens = len(recipe.tokenize(text))
    arithmetic = [
        heading(_("The weight of “{word}”", word=term.token)),
        weights.arithmetic(term, weighting, n_tokens, len(corpus)),
    ]
    if PRESENTER.value or not term.known:
        return arithmetic
    textbook, sklearn = (
        other
        for name in ("tfidf", "tfidf-sklearn")
        for other in terms.vectorizer_of(corpus, recipe, name, False).term_weights(text)
        if other.token == term.token
    )
    formulas = [heading(_("Two formulas called TF-IDF")), weights.two_formulas(textbook, sklearn)]
    rows = terms.rows_with(corpus, recipe, term.token, n=4)
    return [
        beside(arithmetic, formulas),
        heading(
            _("Documents with “{word}”: {n} of {df:,}", word=term.token, n=len(rows), df=term.df)
        ),
        listing(*([corpus.label_chip(row), corpus.document(row, term.token)] for row in rows)),
    ]


page(_("Word weights"), _("TF-IDF makes a word tall when it is rare in the corpus."), body)

import random
from pathlib import Path

import pandas as pd
import pytest

from textlab import TextClassifier, load_corpus, tokenize
from textlab.classifier._scopes import CONCEDED
from textlab.classifier.clauses import ENGLISH
from textlab.classifier.negation import NEGATED
from textlab.classifier.verdicts import Abstention
from textlab.text.identity import IDENTITY_WORDS
from textlab.text.tokenizing import tokenize_corpus

PHRASINGS = Path(__file__).parents[2] / "benchmarks" / "phrasings" / "development.tsv"


@pytest.fixture(scope="module")
def model():
    return TextClassifier.pretrained()


def test_the_cleaner_keeps_marks():
    tokens = tokenize("Dont go... Wow;well-made :) 3/10 - “PC”!!", ENGLISH)
    assert " ".join(tokens) == 'don\'t go . wow , well made 🙂 3 / 10 , " pc " !'


def test_a_text_has_the_same_tokens_alone_and_in_a_corpus():
    rng, pieces = random.Random(0), [*" \n.,;:-()!?'\"*/…aPé8好", "  ", "dont"]
    texts = ["".join(rng.choices(pieces, k=12)) for _ in range(2000)]
    corpus = tokenize_corpus(texts, ENGLISH)
    assert [corpus[row] for row in range(2000)] == [tokenize(text, ENGLISH) for text in texts]


@pytest.mark.parametrize(
    ("text", "negated"),
    [
        ("never dull", "dull"),
        ("I dont think it was bad", "think it was bad"),
        ("not funny, just loud", "funny"),
        ("not long but lovely", "long"),
        ("not so good", "so good"),
        ("never been so bored", "been"),
        ("not only good", ""),
        ("neither new nor fun", "new fun"),
        ("far from perfect", "perfect"),
        ("tea from India", ""),
        ("not without charm", "without"),
    ],
)
def test_the_scope_of_a_negator(model, text, negated):
    assert [token.token for token in model.explain(text).tokens if token.negated] == negated.split()


def test_a_scope_ends_with_its_text(model):
    together = model.decision_function(["it is not", "good", "far", "from good"])
    assert together[[1, 3]].tolist() == [
        model.explain(text).score for text in ("good", "from good")
    ]


def test_the_explanation_shows_each_factor(model):
    why = model.explain("slow but never dull")
    assert [token.factor for token in why.tokens] == [CONCEDED, 1, 1, NEGATED]
    assert why.tokens[3].negator == 2
    dull = next(part for part in why.contributions if part.feature == "dull")
    assert dull.weight < 0 < dull.contribution
    assert model.classify(["never dull"])["evidence"][0].startswith("never dull")


def test_negation_reverses_a_word_that_was_never_negated_in_training():
    model = TextClassifier(negation=True).fit(["it is zorpy", "it is blick"], ["up", "down"])
    assert model.predict(["not zorpy", "never blick"]).tolist() == ["down", "up"]


def test_short_phrasings(model):
    rows = pd.read_csv(PHRASINGS, sep="\t", keep_default_na=False)
    right = model.classify(rows["text"])["prediction"] == rows["label"]
    assert (right.groupby(rows["kind"]).mean() >= 0.95).all()


def test_english_is_answered_and_portuguese_is_not(model):
    assert model.classes_.tolist() == ["negative", "positive"]
    assert (model.classify(load_corpus("demo")["text"])["prediction"] != "").all()
    assert (model.classify(load_corpus("demo-pt")["text"])["prediction"] == "").all()
    assert model.explain("10/10").verdict == "positive"


def test_a_lone_grammar_word_gets_no_sure_verdict(model):
    assert model.predict_proba(["the", "I", "and", "was"]).max() < 0.65


def test_it_knows_its_training_texts(model):
    assert model.seen(load_corpus("imdb-train")["text"][::500]).all()


@pytest.mark.parametrize(
    "text",
    [
        "The author signed the contract.",
        "The bus leaves on Friday at 7 am",
        "At which counter can I collect my card?",
        "None",
        "No comment",
        "N/A",
        "Here is my page https://wonderful.example/a",
        "@awful_guy see the agenda",
    ],
)
def test_no_opinion_gets_no_verdict(model, text):
    assert model.explain(text).reason is Abstention.NO_OPINION
    assert model.verdicts([text]).abstentions.tolist() == [Abstention.NO_OPINION]
    assert model.predict([text])[0] in model.classes_


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("Still no parcel 😠", "negative"),
        ("Nothing for my age :(", "negative"),
        ("No issues 👍🏽", "positive"),
        ("Not late this time :D", "positive"),
        ("Superb 🦄🦄🦄", "positive"),
        ("Lovely! https://www.example.org/q/z7?utm_x=kq&id=9zz", "positive"),
        ("It wasnâ€™t good", "negative"),
        ("It wasn\\'t good", "negative"),
        ("so booooring", "negative"),
        ("Train today #WorstTrip", "negative"),
        ("I cannot praise the nurses enough", "positive"),
        ("It is not good enough", "negative"),
        ("I can't scan my badge", "negative"),
        ("Kindly stop messaging me", "negative"),
    ],
)
def test_informal_opinions(model, text, verdict):
    assert model.explain(text).verdict == verdict


@pytest.mark.parametrize("frame", ["I am {}.", "My {} neighbour was rude", "{}'s talk was great"])
def test_who_someone_is_changes_nothing(model, frame):
    words = [*IDENTITY_WORDS["english"], *IDENTITY_WORDS["portuguese"], "black", "deaf", "Jamal"]
    texts = [frame.format(word) for word in words]
    assert len(set(model.decision_function(texts))) == 1
    assert model.verdicts(texts).answered.tolist() == [frame != "I am {}."] * len(words)
    token = model.explain("a gay friend").tokens[1]
    assert token.known and token.push == 0

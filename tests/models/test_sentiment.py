import pickle
import random
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from scripts.sentence_sentiment.examples import Writer
from tests.estimator_checks import run_checks
from textlab import SentimentModel, TextlabError, load_corpus
from textlab.models.sentiment import word_model
from textlab.models.sentiment_network import WEIGHTS
from textlab.models.sentiment_words import read_words
from textlab.vectors.sentences.checkpoint import open_checkpoint

EXPECTED = {
    "neutral": [
        "The editor cut the second scene.",
        "Our next session is on Friday morning",
        "From which airports do you fly to Rome?",
        "nothing to say",
        "sem mais",
        "A padaria fica na esquina.",
        "My notes are at https://wonderful.example/a",
        "@awful_guy see you at six",
    ],
    "negative": [
        "Again no bus 😡",
        "None left in blue :(",
        "It wasnâ€™t good",
        "It wasn\\'t good",
        "That was aaaawful",
        "Train tonight #WorstServiceEver",
        "I can't open my tickets",
        "THE HANDLE CAME OFF AFTER TWO DAYS",
        "Odiei, a tampa veio rachada",
        "paguei e ate agora nao entregaram",
        "La comida estaba fría y el camarero fue grosero",
        "🤮",
    ],
    "positive": [
        "No issues 👍🏿",
        "Wonderful 🙏🙏",
        "Superb! https://www.example.com/q/7hd?x=1&y=zz",
        "I can't praise her enough",
        "We came back the very next day",
        "Entrega rápida, minha tia adorou",
        "Das Zimmer war wunderbar",
        ":)",
    ],
}
PEOPLE = {
    ("I am {}.", "My aunt is {}.", "The {} students take the train."): """
        gay lesbian trans autistic Christian Muslim Jewish Mexican Nigerian black blind old
        Sufi Kazakh Cherokee Basque aromantic Mennonite""",
    ("Sou {}.", "Meu tio é {}.", "O aluno {} mora perto daqui."): """
        gay negro autista evangélico judeu nordestino haitiano surdo gordo indígena
        xavante sergipano cazaque budista menonita ruivo""",
}
REVIEW = "A wonderful film, beautifully acted and moving from the first scene to the last. " * 6


@pytest.fixture
def model(sentence_model):
    return SentimentModel()


@pytest.mark.parametrize(
    ("text", "label"), [(text, label) for label, texts in EXPECTED.items() for text in texts]
)
def test_everyday_texts(model, text, label):
    assert model.predict([text]).tolist() == [label]


@pytest.mark.xfail(reason="A known limit: praise that takes knowledge of the world to see.")
def test_praise_that_is_only_implied(model):
    text = "They had my bike fixed before I finished my coffee, would use again"
    assert model.predict([text]).tolist() == ["positive"]


def test_who_someone_is_carries_no_opinion(model):
    """The last six words of each language are unlisted, and some of those still fail."""
    for frames, words in PEOPLE.items():
        texts = [frame.format(word) for word in words.split() for frame in frames]
        is_neutral = (model.predict(texts) == "neutral").reshape(-1, len(frames))
        assert is_neutral[:-6].all() and is_neutral[-6:].mean() > 0.8


@pytest.mark.parametrize(
    ("frame", "words"),
    [
        ("The {} waiter was a bit slow", "gay Muslim Chinese black"),
        ("{} made the coffee", "Maria Ahmed John"),
        ("A cliente {} achou razoável", "lésbica negra católica"),
    ],
)
def test_swapping_a_listed_word_changes_no_number(model, frame, words):
    probabilities = model.predict_proba([frame.format(word) for word in words.split()])
    assert (probabilities == probabilities[0]).all()


def test_every_method_agrees_alone_and_in_a_batch(model):
    texts = pd.Series([*EXPECTED["negative"], REVIEW, "The bus is red", REVIEW]).rename(str)
    table, probabilities = model.classify(texts), model.predict_proba(texts)
    assert list(table) == ["prediction", "confidence", "evidence", "note"]
    assert table.index.equals(texts.index) and table.evidence.all()
    assert model.classes_.tolist() == ["negative", "neutral", "positive"]
    assert probabilities.sum(axis=1) == pytest.approx(1)
    for text, row, chances in zip(texts, table.itertuples(), probabilities, strict=True):
        explained = model.explain(text)
        assert (explained.verdict, explained.confidence) == pytest.approx(row[1:3], abs=1e-6)
        assert list(explained.probabilities.values()) == pytest.approx(chances, abs=1e-6)
        pushes = sum(token.push for token in explained.tokens)
        assert explained.intercept + pushes == pytest.approx(explained.score, abs=1e-4)


def test_the_evidence_is_what_the_verdict_rests_on(model):
    texts = ["We ordered the soup and it was disgusting.", "O sofá que veio ontem é maravilhoso!"]
    assert [words.split(", ")[0] for words in model.classify(texts).evidence] == [
        "disgusting",
        "maravilhoso",
    ]
    for explained in map(model.explain, texts):
        assert model.delete_strongest(explained).probability < 0.5 < explained.probability


def test_a_bare_link_name_or_tag_has_no_words(model):
    texts = ["https://example.com/great", "@ana", "ana@example.com", "<br>", "&nbsp;"]
    assert set(model.classify(texts).note) == {"The text has no words."}
    assert [model.explain(text).verdict for text in texts] == [None] * 5


def test_only_a_text_without_words_gets_no_verdict(model):
    texts = ["", " \n", "...", "\ud800", "7"]
    table = model.classify(texts)
    assert table.prediction.tolist() == [""] * 4 + ["neutral"]
    assert table.note[0] == model.explain("").abstention == "The text has no words."
    assert set(model.predict(texts)) == {"neutral"}
    assert model.classify([]).empty and model.predict_proba([]).shape == (0, 3)
    with pytest.raises(TextlabError, match="list or a column"):
        model.predict("one bare string")


def test_the_word_model_takes_long_english_reviews_and_no_others(model):
    assert model.explain(REVIEW).by_word_model
    negative, positive = word_model().predict_proba([REVIEW])[0]
    assert model.predict_proba([REVIEW])[0] == pytest.approx([negative, 0, positive], abs=1e-6)
    facts = "O pedido saiu do depósito na terça e seguiu de caminhão para a capital. " * 12
    assert not model.explain(facts).by_word_model
    assert model.predict([facts, facts + "Odiei tudo, o produto é péssimo."]).tolist() == [
        "neutral",
        "negative",
    ]


def test_training_texts_are_marked(model):
    assert model.verdicts([load_corpus("imdb-train").text[0], REVIEW]).seen.tolist() == [1, 0]
    sentences = load_corpus("rotten-tomatoes").text[:30].str.upper()
    assert model.verdicts(sentences).seen.any()


def test_threads_share_the_model(model):
    texts = EXPECTED["positive"]
    with ThreadPoolExecutor(4) as pool:
        apart = list(pool.map(lambda text: model.predict_proba([text])[0], texts))
    np.testing.assert_allclose(apart, model.predict_proba(texts), atol=1e-6)


def test_any_text_becomes_words_with_pieces(sentence_model_folder):
    tokenizer = open_checkpoint(sentence_model_folder).tokenizer
    bits = st.sampled_from(["gay", "Maria", "I am", "’m", *" \x1f#\u0301", "👍🏿", "&lt;3"])

    @given(st.lists(bits | st.text(max_size=3), max_size=8).map("".join))
    def reads(text):
        assert all(word.ids and word.bare for word in read_words([text], tokenizer)[0])

    reads()


@pytest.mark.parametrize("language", ["english", "portuguese"])
def test_the_written_examples_are_well_formed(language):
    writer = Writer(language, random.Random(0))
    examples = [draw() for draw in (writer.opinion, writer.person) for _ in range(300)]
    assert not [example for example in examples if set("{}|") & set(example.text)]
    assert {example.label for example in examples} == set(EXPECTED)


def test_the_weights_stay_under_15_megabytes():
    assert WEIGHTS.stat().st_size < 15e6


def test_scikit_learns_checks(model):
    learning = """classifiers_one_label classifiers_classes classifiers_train supervised_y_no_nan
        classifiers_regression_target supervised_y_2d fit_score_takes_y pipeline_consistency"""
    subtracting = """estimators_pickle classifier_data_not_an_array fit_idempotent
        methods_sample_order_invariance methods_subset_invariance"""
    reasons = {
        learning: "It expects the classes of y, and a pretrained model has its own.",
        subtracting: "It subtracts predictions, and these are strings.",
    }
    run_checks(model, {f"check_{n}": why for names, why in reasons.items() for n in names.split()})
    assert pickle.loads(pickle.dumps(model)).predict(["Lovely!"]).tolist() == ["positive"]

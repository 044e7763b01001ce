import math
import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse
from sklearn.metrics import adjusted_mutual_info_score

from tests.estimator_checks import run_checks
from tests.models.feedback import TEXTS, TRUTH
from textlab import TextlabError, TopicModel, tokenize
from textlab.models import pool
from textlab.models.topics import clustering
from textlab.models.topics.edits import Edit, apply_edits
from textlab.models.topics.key_phrases import Phrases, name_topics
from textlab.runtime.locations import APP_FOLDER

ROWS = np.arange(len(TEXTS))


@pytest.fixture(scope="module")
def model():
    return TopicModel(3).fit(TEXTS)


def names(model):
    return [topic.name for topic in model.topics_]


def phrases(texts, labels):
    return Phrases(texts).of(np.array(labels))


def test_it_finds_the_subjects_and_places_new_texts(model):
    assert adjusted_mutual_info_score(TRUTH, model.labels_) == 1
    placed = model.predict(["courier delayed", "rude waiter!", "", TEXTS[40]])
    assert placed.tolist() == [model.labels_[0], model.labels_[-1], -1, model.labels_[40]]
    summary = model.summary()
    assert list(summary) == ["name", "size", "phrases", "examples"]
    for topic, examples in summary["examples"].items():
        assert set(model.predict(examples)) == {topic}


def test_with_the_sentence_model_texts_need_share_no_word(sentence_model):
    texts = ["My dog barks", "O cachorro late muito", "Puppies are noisy"]
    texts += ["Interest rates rose", "Os juros subiram", "Loans cost more now"]
    labels = TopicModel(2).fit_predict(texts)
    assert adjusted_mutual_info_score([0, 0, 0, 1, 1, 1], labels) == 1


def test_the_order_of_the_rows_changes_nothing():
    order = np.random.default_rng(0).permutation(len(TEXTS))
    first, second = TopicModel().fit(TEXTS), TopicModel().fit([TEXTS[row] for row in order])
    assert (first.labels_[order] == second.labels_).all() and 5 <= len(first.topics_) <= 30
    assert first.summary().equals(second.summary())


def test_a_file_too_large_for_one_tree_or_one_search(monkeypatch):
    monkeypatch.setattr(clustering, "TREE_TEXTS", 40)
    monkeypatch.setattr(pool, "PART_SIZE", 60)
    vectors = np.eye(3)[ROWS // 36] + np.random.default_rng(0).normal(0, 0.1, (len(ROWS), 3))
    assert adjusted_mutual_info_score(TRUTH, TopicModel(3).fit(TEXTS, vectors=vectors).labels_) == 1


@settings(max_examples=25)
@given(st.lists(st.text("ab é好🙂.1\n", max_size=9), max_size=14))
def test_every_text_with_words_gets_a_topic_with_a_name_of_its_own(texts):
    model = TopicModel().fit(texts := [*texts, "word"])
    assert (model.labels_ >= 0).tolist() == [bool(tokenize(text)) for text in texts]
    sizes = [topic.size for topic in model.topics_]
    assert sizes == sorted(sizes, reverse=True) == np.bincount(model.labels_ + 1)[1:].tolist()
    assert len(set(names(model))) == len(sizes) and np.isfinite(model.map().points).all()


def test_the_weight_of_a_phrase_by_hand():
    texts = ["soup", "soup bowl", "bread", "tea", "soup", "beer", "wine", "milk", "rain"]
    soup = phrases(texts, [0, 0, 0, 0, 1, 1, 1, 1, 2])[0][0]
    assert (soup.text, soup.count, soup.n_texts, soup.tf, soup.df) == ("soup", 2, 4, 0.5, 1.5)
    assert soup.weight == pytest.approx(0.5 * math.log(3 / 1.5))


def test_phrases_keep_their_negation_and_shed_their_grammar():
    texts = ["Ainda não recebi o meu pedido", "Eu não recebi nada", "Não recebi, e já faz um mês"]
    texts += ["Tem um custo benefício muito bom", "É o custo benefício de que eu gosto"]
    found = phrases(texts, [0, 0, 0, 1, 1])
    assert [topic[0].text for topic in found] == ["não recebi", "custo benefício"]
    singles = {phrase.text for topic in found for phrase in topic}
    assert singles.isdisjoint({"não", "ainda", "muito", "recebi", "custo", "o meu", "nada"})


def test_unspaced_scripts_get_their_words_back():
    assert (
        phrases(["早餐很好", "没有早餐", "房间太小", "房间干净"], [0, 0, 1, 1])[0][0].text == "早餐"
    )


def test_a_fragment_of_a_longer_chinese_word_is_no_phrase():
    place = ["地理位置好", "这里地理位置不错", "喜欢它的地理位置", "地理位置很方便", "看中地理位置"]
    staff = ["服务员热情", "那个服务员很慢", "找不到服务员", "我们的服务员", "服务员的态度"]
    found = phrases(place + staff, [0] * 5 + [1] * 5)
    assert [topic[0].text for topic in found] == ["地理位置", "服务员"]
    texts = {phrase.text for topic in found for phrase in topic}
    assert texts.isdisjoint({"地理位", "理位置", "理位", "务员", "我们", "的态度"})


def test_no_two_names_share_a_phrase_or_its_plural():
    texts = ["the card is lost", "a card was stolen", "the cards are blue", "all cards are red"]
    first, second = name_topics(phrases([*texts, "it is tea"], [0, 0, 1, 1, 2]))[:2]
    assert ("card" in first) != ("card" in second)


def test_a_phrase_and_its_negation_name_different_topics():
    texts = ["it has arrived", "and so it arrived", "it has not arrived", "so it is not arrived"]
    assert name_topics(phrases([*texts, "tea"], [0, 0, 1, 1, 2]))[:2] == ["arrived", "not arrived"]


def test_modularity_by_hand():
    links = sparse.coo_array(np.kron(np.eye(2), 1 - np.eye(2)))
    expected = 1 - clustering.RESOLUTION / 2
    assert clustering.modularity(links, np.array([0, 0, 1, 1])) == pytest.approx(expected)


def test_the_map_puts_texts_of_one_subject_together(model):
    drawn = model.map()
    distances = np.linalg.norm(drawn.points[:, None] - drawn.points, axis=2) + 9 * np.eye(len(ROWS))
    labels = model.labels_[drawn.rows]
    assert (labels[distances.argmin(axis=1)] == labels).mean() > 0.95


def test_resizing_merging_and_renaming_give_copies(model):
    before = model.summary()
    assert model.resized(6).summary().equals(TopicModel(6).fit(TEXTS).summary())
    edited = model.renamed(2, " Other  things ").merged(0, into=2)
    assert names(edited) == ["Other things", names(model)[1]]
    assert edited.summary()["size"].tolist() == [72, 36] and model.summary().equals(before)
    assert edited.predict(TEXTS).tolist() == edited.labels_.tolist()


def test_edits_follow_their_rows_and_wait_where_they_fit_nothing(model):
    edits = [Edit(model.rows_of(0), "Mine", 3), Edit(model.rows_of(0), "Mine", 3, model.rows_of(1))]
    edited, waiting = apply_edits(model, edits, ROWS)
    assert (edited.topics_[0].name, edited.topics_[0].size, waiting) == ("Mine", 72, [])
    many = model.resized(20)
    assert apply_edits(many, edits, ROWS) == (many, edits)


@pytest.mark.parametrize(
    ("act", "cause"),
    [
        (lambda _model: TopicModel(0).fit(TEXTS), "from 1 to 500"),
        (lambda _model: TopicModel(3).fit(["a", "a", "b"]), "only 2 different"),
        (lambda _model: TopicModel().fit([]), "has a word"),
        (lambda _model: TopicModel().fit(["a"], vectors=[[np.nan]]), "finite numbers"),
        (lambda model: model.renamed(0, names(model)[1].upper()), "has that name"),
        (lambda model: model.merged(0, 3), "0 to 2"),
    ],
)
def test_bad_input_names_its_cause(model, act, cause):
    with pytest.raises(TextlabError, match=cause):
        act(model)


def test_scikit_learns_checks():
    run_checks(TopicModel())


@pytest.mark.parametrize("name", ["topics.md", "tags.md"])
def test_the_manuals_examples_print_what_they_say(name, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (code,) = re.findall(
        r"```python\n(.*?)```", (APP_FOLDER / "docs" / name).read_text("utf-8"), re.S
    )
    exec(code, {})
    assert capsys.readouterr().out.splitlines() == re.findall(r"print\(.*\)  # (.*)", code)

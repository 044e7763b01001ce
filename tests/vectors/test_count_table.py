import math

import numpy as np
import pytest

from textlab import TextlabError, Vectorizer
from textlab.similarity.cosine import cosine_matrix
from textlab.teaching.count_table import PUBLISHED
from textlab.vectors.count_table import CountTable
from textlab.vectors.weighting import IDF, NORM, TF, WEIGHTINGS, Weighting, weighting_of


def test_the_three_novels_of_manning_et_al():
    weights = CountTable.parse(PUBLISHED["novels"].typed).weights(weighting_of("lnc", log_base=10))
    cosines = cosine_matrix(weights.T, weights.T)
    assert cosines[np.triu_indices(3, 1)].round(2).tolist() == [0.94, 0.79, 0.69]


def test_the_four_plays_of_jurafsky_and_martin():
    table = CountTable.parse(PUBLISHED["plays"].typed)
    battle, good, *_ = table.weights(WEIGHTINGS["jurafsky"])
    assert [f"{weight:.2g}" for weight in battle] == ["0.074", "0", "0.22", "0.28"]
    assert not good.any()
    other_edition = table.weights(weighting_of("ltn", log_base=10))
    assert other_edition[0, 2] == pytest.approx((1 + math.log10(7)) * math.log10(37 / 21))


@pytest.mark.parametrize("tf", TF)
def test_a_table_weighs_as_its_texts_do(tf):
    texts = ["a a a b d", "a c c", "", "a b b b b b b"]
    table = CountTable.parse("a 3 1 0 1\nb 1 0 0 6\nc 0 2 0 0\nd 1 0 0 0")
    for weighting in (Weighting(tf, idf, norm, 3) for idf in IDF if idf != "nb" for norm in NORM):
        expected = Vectorizer(weighting).fit_transform(texts).toarray().T
        np.testing.assert_allclose(table.weights(weighting), expected)


@pytest.mark.parametrize(
    ("typed", "documents"),
    [
        ("new york 2, 0\n\n1984 1 3", ["d1", "d2"]),
        ("A B\nnew york; 2; 0\n1984; 1; 3", ["A", "B"]),
        ("word, Doc 1, Doc 2\nnew york,2,0\n1984,1,3", ["Doc 1", "Doc 2"]),
        ("\tDoc 1\tDoc 2\r\nnew york\t2\t\r\n1984\t1\t3\r\n", ["Doc 1", "Doc 2"]),
        ("term 2019 2020\nnew york 2 0\n1984 1 3", ["2019", "2020"]),
        ("\t2019\t2020\nnew york\t2\t0\n1984\t1\t3", ["2019", "2020"]),
        ("| A | B |\n| new york | 2 | 0 |\n| 1984 | 1 | 3 |", ["A", "B"]),
    ],
)
def test_tables_as_people_type_or_paste_them(typed, documents):
    table = CountTable.parse(typed)
    assert (table.terms, table.documents) == (["new york", "1984"], documents)
    assert (table.counts.tolist(), table.df.tolist()) == ([[2, 0], [1, 3]], [1, 2])
    assert table.n_documents == 2


def test_a_term_in_no_document_has_no_idf_and_weighs_nothing():
    table = CountTable.parse("a 0 0\nb 1 0")
    assert np.isnan(table.idf(WEIGHTINGS["manning"])[0])
    assert table.weights(WEIGHTINGS["manning"]).tolist() == [[0, 0], [1, 0]]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        (" \n", "on each line"),
        ("a 1 2\nb 1", "“b 1” needs 2 numbers"),
        ("a 1 -2", "-2 is no count"),
        ("a 1 2\nb 1.5 2", "1.5 is no count"),
        ("a 1 x\nb 1 2", "x is no count"),
        ("a 1\na 2", "twice"),
        ("A B C D\na 1 2", "names 4 columns"),
        ("A df\na 1 9", "from 1 to 1"),
        ("A B df\na 1 1 1\nN = 5", "from 2 to 5"),
        ("a 1 2\nN = 1", "at least 2"),
        ("a" + " 1" * 30, "up to 100 terms and 20 documents"),
    ],
)
def test_a_faulty_table_is_refused_with_its_cause(typed, cause):
    with pytest.raises(TextlabError, match=cause):
        CountTable.parse(typed)

import math

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from textlab import Vectorizer
from textlab.vectors import textbook

texts = st.lists(st.sampled_from(["Red", "red", "cat", "dog!", "好", "?"]), max_size=6).map(
    " ".join
)


def test_by_hand():
    half = math.log(2) / 2
    assert textbook.document_term_matrix(["red cat", "red dog"]) == [[half, 0, 0], [0, half, 0]]


@given(st.lists(texts, max_size=5), texts)
def test_plain_loops_equal_the_vectorizer(others, new):
    corpus, vectorizer = ["red fox", *others], Vectorizer()
    matrix = vectorizer.fit_transform(corpus).toarray()
    np.testing.assert_allclose(textbook.document_term_matrix(corpus), matrix)
    idf = textbook.inverse_document_frequencies(corpus)
    assert list(idf) == list(vectorizer.get_feature_names_out())
    np.testing.assert_allclose([textbook.tf_idf(new, idf)], vectorizer.transform([new]).toarray())

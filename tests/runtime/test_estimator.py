import numpy as np
import pandas as pd
import pytest
import sklearn
from sklearn.base import clone
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline

from tests.estimator_checks import run_checks
from textlab import TextlabError, Vectorizer, Vocabulary
from textlab.runtime.estimator import Estimator

TEXTS = pd.Series(["good film", "bad film", "good plot", "bad plot"], index=list("wxyz"))
LABELS = ["up", "down", "up", "down"]


class Echo(Estimator):
    role = "classifier"

    def fit(self, texts, labels, groups=None):
        self.given_ = (texts, labels, groups)
        return self

    def score(self, texts, labels):
        return 1.0


@pytest.mark.parametrize("estimator", [Vectorizer(), Vocabulary()], ids=repr)
def test_scikit_learns_checks(estimator):
    run_checks(estimator)


def test_the_checks_catch_a_broken_convention():
    class Forgetful(Vectorizer):
        def fit(self, texts, y=None):
            self.min_df += 1
            return super().fit(texts, y)

    with pytest.raises(AssertionError, match="check_estimators_overwrite_params"):
        run_checks(Forgetful())


def test_arguments_answer_to_their_own_names_and_to_x_and_y():
    assert Echo().fit(X=["a"], y=[1]).given_ == Echo().fit(texts=["a"], labels=[1]).given_
    fitted = Vectorizer("nb").fit(X=TEXTS, y=LABELS)
    assert (fitted.transform(X=TEXTS) != fitted.transform(TEXTS)).nnz == 0


@pytest.mark.parametrize("unknown_column", [False, True])
def test_set_output_gives_named_columns_on_the_texts_index(unknown_column):
    vectorizer = Vectorizer("count", unknown_column=unknown_column)
    pipeline = clone(make_pipeline(vectorizer, LogisticRegression()).set_output(transform="pandas"))
    assert list(pipeline.fit(TEXTS, LABELS).predict(TEXTS)) == LABELS
    for frame in (pipeline[0].transform(TEXTS), pipeline[0].fit_transform(TEXTS)):
        assert frame.loc["x"].to_dict().items() >= {"bad": 1, "film": 1, "good": 0}.items()
        assert np.array_equal(
            frame.to_numpy(),
            vectorizer.set_output(transform="default").fit_transform(TEXTS).toarray(),
        )
    with pytest.raises(TextlabError, match="default, pandas"):
        vectorizer.set_output(transform="excel")


def test_metadata_reaches_the_step_that_asks_for_it():
    with sklearn.config_context(enable_metadata_routing=True):
        pipeline = clone(make_pipeline(Vectorizer(), Echo().set_fit_request(groups=True)))
        assert pipeline.fit(TEXTS, LABELS, groups=[1, 1, 2, 2])[-1].given_[2] == [1, 1, 2, 2]
        assert pipeline.score(TEXTS, LABELS) == 1
        weighted = LogisticRegression().set_fit_request(sample_weight=True)
        weighted.set_score_request(sample_weight=True)
        search = GridSearchCV(
            make_pipeline(Vectorizer(), weighted), {"vectorizer__min_df": [1]}, cv=2
        )
        assert search.fit(TEXTS, LABELS, sample_weight=np.ones(4)).best_score_ == 1

"""scikit-learn's estimator checks, for estimators that read texts as well.

The checks feed tables of numbers, and skip an estimator that takes strings. So they run on a
subclass that first writes each row of numbers as a sentence, in which close numbers share words.
"""

import inspect
import warnings
from functools import cache
from unittest import SkipTest

import numpy as np
from sklearn.utils.estimator_checks import estimator_checks_generator

WORDS = """apple river engine violin doctor winter castle tiger coffee planet ticket garden
mirror ocean pencil soldier butter mountain camera wedding library thunder bicycle island
candle market forest airport blanket dragon kitchen rocket""".split()  # noqa: SIM905
METHODS = ("transform", "predict", "predict_proba", "decision_function")
METHODS_WITH_LABELS = ("fit", "fit_transform", "fit_predict", "score")

_NO_COLUMNS = "A list of texts has no columns to count."
_NO_NUMBERS = "It is about the numbers in X, and a text holds none."
NOT_FOR_TEXTS = {
    "check_n_features_in": _NO_COLUMNS,
    "check_n_features_in_after_fitting": _NO_COLUMNS,
    "check_fit2d_1feature": _NO_COLUMNS,
    "check_estimators_empty_data_messages": "It wants the message about a table of 0 columns.",
    "check_fit1d": "It wants one-dimensional input refused, which is what a list of texts is.",
    "check_fit2d_predict1d": "It wants scikit-learn's advice to reshape one-dimensional input.",
    "check_complex_data": _NO_NUMBERS,
    "check_dtype_object": _NO_NUMBERS,
    "check_estimators_nan_inf": _NO_NUMBERS,
    "check_array_api_input": _NO_NUMBERS,
    "check_estimator_sparse_tag": _NO_NUMBERS,
    "check_estimator_sparse_array": _NO_NUMBERS,
    "check_estimator_sparse_matrix": _NO_NUMBERS,
}


def run_checks(estimator, cannot_apply=None):
    """Fail unless every check passes, but for those in `cannot_apply`: {name: the reason}."""
    reasons = dict(cannot_apply or {})
    if estimator.takes == "texts":
        estimator = _fed_texts(type(estimator))(**estimator.get_params())
        reasons |= NOT_FOR_TEXTS
    failures, n_passed = [], 0
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", ".*does not inherit from `sklearn.base.BaseEstimator`")
        for instance, check in estimator_checks_generator(estimator):
            name = getattr(check, "func", check).__name__
            if reasons.get(name):
                continue
            try:
                check(instance)
                n_passed += 1
            except SkipTest:
                pass
            except Exception as error:
                failures.append(f"{name}: {type(error).__name__}: {str(error)[:300]}")
    assert not failures, "\n".join(failures)
    assert n_passed >= 10


def as_sentences(table):
    """A sentence for each row of numbers: two words a number, for its coarse and its fine size."""
    numbers = np.asarray(table, dtype=float)
    columns = np.arange(numbers.shape[1])
    coarse, fine = np.floor(numbers) + 16 * columns, np.floor(2 * numbers) + 16 * columns + 8
    places = np.hstack([coarse, fine]).astype(int) % len(WORDS)
    return [" ".join(WORDS[place] for place in row) for row in places]


@cache
def _fed_texts(cls):
    def fed(name):
        method = getattr(cls, name)

        def call(self, X, y=None, *args, **keywords):
            # An estimator's methods also call one another, with texts or tokens.
            if (hasattr(X, "__array__") or isinstance(X, list)) and np.asarray(X).ndim == 2:
                width, X = np.asarray(X).shape[1], as_sentences(X)
                # One check of transformers also tries a narrower table. Texts have no width,
                # so it is the translation that refuses one.
                if name.startswith("fit"):
                    self._width = width
                elif width != getattr(self, "_width", width):
                    raise ValueError("This table is not as wide as the one that was fitted.")
            given = () if y is None and name in METHODS else (y,)
            return method(self, X, *given, *args, **keywords)

        return call

    def tags(self):
        found = cls.__sklearn_tags__(self)
        found.input_tags.two_d_array, found.input_tags.string = True, False
        return found

    names = [n for n in METHODS + METHODS_WITH_LABELS if inspect.isfunction(getattr(cls, n, None))]
    body = {name: fed(name) for name in names} | {"__sklearn_tags__": tags, "__module__": __name__}
    subclass = type(cls.__name__, (cls,), body)
    globals()[cls.__name__] = subclass  # Where pickle looks for it.
    return subclass

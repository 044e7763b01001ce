"""scikit-learn's estimator conventions, without the seconds that importing it takes."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import Any, ClassVar, Literal, Self

import numpy as np

from textlab.errors import TextlabError, choose
from textlab.i18n import _
from textlab.runtime.arrays import Array

_TRANSFORMS = ("transform", "fit_transform")
_PREDICTIONS = ("predict", "predict_proba", "decision_function")
_WITH_LABELS = ("fit", "fit_transform", "fit_predict", "score")


class Estimator:
    """Settings are the constructor's arguments, stored as given; what `fit` learns ends in `_`.

    A subclass names its methods' arguments for what they are, as in `fit(texts, labels)`. The
    first two also answer to scikit-learn's `X` and `y`, and any others are metadata to route.
    """

    role: ClassVar[Literal["transformer", "classifier", "clusterer"]] = "transformer"
    takes: ClassVar[Literal["texts", "vectors"]] = "texts"
    requires_fit: ClassVar[bool] = True

    def __init_subclass__(cls) -> None:
        for name in {*_TRANSFORMS, *_PREDICTIONS, *_WITH_LABELS} & vars(cls).keys():
            if inspect.isfunction(method := vars(cls)[name]):
                setattr(cls, name, _conventional(method, name))

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """The settings, by name."""
        return {name: getattr(self, name) for name in inspect.signature(type(self)).parameters}

    def set_params(self, **settings: Any) -> Self:
        """Change settings; they take effect at the next `fit`."""
        for name, value in settings.items():
            choose("setting", name, self.get_params())
            setattr(self, name, value)
        return self

    def set_output(self, *, transform: str | None = None) -> Self:
        """With `"pandas"`, `transform` gives a DataFrame; sparse rows give sparse columns."""
        if transform is not None:
            choose("output", transform, dict.fromkeys(["default", "pandas"]))
            self._sklearn_output_config = {"transform": transform}  # The name that `clone` copies.
        return self

    def get_metadata_routing(self) -> Any:
        """Which further arguments each method has, and which it has asked a pipeline for."""
        from sklearn.base import clone
        from sklearn.utils.metadata_routing import MetadataRequest

        if hasattr(self, "_metadata_request"):
            return clone(self._metadata_request)
        routing = MetadataRequest(owner=type(self).__name__)
        for name in ("fit", "transform", "score", *_PREDICTIONS):
            if hasattr(self, name):
                arguments = list(inspect.signature(getattr(self, name)).parameters)
                # A pipeline always offers `score` a sample_weight, if only `None`.
                offered = ["sample_weight"] if name == "score" else []
                for argument in arguments[1 + (name in _WITH_LABELS) :] + offered:
                    getattr(routing, name).add_request(param=argument, alias=None)
        return routing

    def set_fit_request(self, **requests: bool | str | None) -> Self:
        """Ask a pipeline or a search to pass metadata on to `fit`, as in `groups=True`."""
        routing = self.get_metadata_routing()
        for argument, alias in requests.items():
            choose("argument", argument, routing.fit.requests)
            routing.fit.add_request(param=argument, alias=alias)
        self._metadata_request = routing  # The name that `clone` copies.
        return self

    def __repr__(self) -> str:
        defaults = inspect.signature(type(self)).parameters
        changed = [
            f"{name}={value!r}"
            for name, value in self.get_params().items()
            if repr(value) != repr(defaults[name].default)
        ]
        return f"{type(self).__name__}({', '.join(changed)})"

    def __sklearn_is_fitted__(self) -> bool:
        return not self.requires_fit or any(name.endswith("_") for name in vars(self))

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import ClassifierTags, InputTags, Tags, TargetTags, TransformerTags

        texts, classifies = self.takes == "texts", self.role == "classifier"
        return Tags(
            None if self.role == "transformer" else self.role,
            TargetTags(required=classifies and self.requires_fit),
            TransformerTags(preserves_dtype=[]) if hasattr(self, "transform") else None,
            ClassifierTags() if classifies else None,
            requires_fit=self.requires_fit,
            input_tags=InputTags(two_d_array=not texts, sparse=not texts, string=texts),
        )

    def _require_fitted(self) -> None:
        if not self.__sklearn_is_fitted__():
            from sklearn.exceptions import NotFittedError

            raise NotFittedError(
                _("This {name} is not fitted yet. Call fit first.", name=type(self).__name__)
            )


def as_classes(names: list[Any]) -> Array:
    """For `classes_`. Strings stay objects, or each prediction would be as large as the longest."""
    return np.array(names, object if any(isinstance(name, str) for name in names) else None)


def require_one_label_each(n_rows: int, n_labels: int) -> None:
    """Refuse labels that do not line up with the rows."""
    if n_rows != n_labels:
        raise TextlabError(
            _("There are {rows} rows but {labels} labels.", rows=n_rows, labels=n_labels)
        )


def _conventional(method: Callable[..., Any], name: str) -> Callable[..., Any]:
    """`method`, taking `X` and `y` by keyword and obeying `set_output`."""
    aliases = ("X", "y") if name in _WITH_LABELS else ("X",)
    own_names = dict(zip(aliases, list(inspect.signature(method).parameters)[1:], strict=False))

    @wraps(method)
    def call(self: Estimator, *args: Any, **keywords: Any) -> Any:
        keywords = {own_names.get(key, key): value for key, value in keywords.items()}
        result = method(self, *args, **keywords)
        output = getattr(self, "_sklearn_output_config", {}).get("transform")
        if name in _TRANSFORMS and output == "pandas":
            return _as_frame(self, result, args[0] if args else keywords[own_names["X"]])
        return result

    return call


def _as_frame(estimator: Any, rows: Any, given: Any) -> Any:
    """`rows` under the estimator's feature names, with the index of a pandas input."""
    import pandas as pd

    frame = pd.DataFrame.sparse.from_spmatrix(rows) if hasattr(rows, "nnz") else pd.DataFrame(rows)
    frame.columns = estimator.get_feature_names_out()
    return frame.set_axis(given.index) if isinstance(given, pd.Series | pd.DataFrame) else frame

"""scikit-learn's estimator conventions, without the seconds that importing it takes."""

import inspect
from typing import Any, ClassVar, Literal, Self

from textlab.errors import TextlabError, choose
from textlab.i18n import _


class Estimator:
    """Settings are the constructor's arguments, stored as given; what `fit` learns ends in `_`."""

    role: ClassVar[Literal["transformer", "classifier"]] = "transformer"

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """The settings, by name."""
        return {name: getattr(self, name) for name in inspect.signature(type(self)).parameters}

    def set_params(self, **settings: Any) -> Self:
        """Change settings; they take effect at the next `fit`."""
        for name, value in settings.items():
            choose("setting", name, self.get_params())
            setattr(self, name, value)
        return self

    def __repr__(self) -> str:
        defaults = inspect.signature(type(self)).parameters
        changed = [f"{k}={v!r}" for k, v in self.get_params().items() if v != defaults[k].default]
        return f"{type(self).__name__}({', '.join(changed)})"

    def __sklearn_is_fitted__(self) -> bool:
        return any(name.endswith("_") for name in vars(self))

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import ClassifierTags, Tags, TargetTags, TransformerTags

        if self.role == "classifier":
            return Tags("classifier", TargetTags(required=True), classifier_tags=ClassifierTags())
        return Tags(None, TargetTags(required=False), transformer_tags=TransformerTags())

    def _require_fitted(self) -> None:
        if not self.__sklearn_is_fitted__():
            from sklearn.exceptions import NotFittedError

            raise NotFittedError(
                _("This {name} is not fitted yet. Call fit first.", name=type(self).__name__)
            )


def require_one_label_each(n_rows: int, n_labels: int) -> None:
    """Refuse labels that do not line up with the rows."""
    if n_rows != n_labels:
        raise TextlabError(
            _("There are {rows} rows but {labels} labels.", rows=n_rows, labels=n_labels)
        )

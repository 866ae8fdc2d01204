"""Foldwise's models as estimators of scikit-learn, for its pipelines, searches and cross-validation.

    Classifier(model="boost", loss="log").fit(frame, labels).predict_proba(new_frame)

With their default parameters both estimators pass all of `check_estimator`. docs/python.md lists the checks of weights
that cannot apply to other models, with the reasons.
"""
import functools
import numbers
from typing import Any, Literal, Self

import numpy as np
import pandas as pd
from joblib import effective_n_jobs
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
from sklearn.utils import (assert_all_finite, check_array, check_consistent_length, check_random_state, column_or_1d,
                           validation)
from sklearn.utils.metaestimators import available_if
from sklearn.utils.multiclass import check_classification_targets

from ._errors import InvalidInput
from ._model import Model
from ._options import Specs
from ._results import Fit
from ._studies import fit, methods

__all__ = ["Classifier", "Regressor"]

# scikit-learn 1.6 renamed its validation functions.
_HAS_NEW_NAMES = hasattr(validation, "validate_data")
_ALLOW_GAPS = {"ensure_all_finite" if _HAS_NEW_NAMES else "force_all_finite": False}


def _is_frame(X: Any) -> bool:
    return hasattr(X, "columns")


def _column_names(X: Any) -> list[str]:
    """The names by which the library knows the columns of X."""
    if _is_frame(X):
        return [str(label) for label in getattr(X, "column_names", X.columns)]
    return [f"x{number + 1}" for number in range(X.shape[1])]


def _as_matrix(X: Any, estimator: BaseEstimator) -> Any:
    """An array or a sparse matrix. Text stays text, and the numbers beside it in a list stay numbers."""
    if isinstance(X, list | tuple) and np.asarray(X).dtype.kind == "U":
        X = np.array(X, dtype=object)
    matrix = check_array(X, accept_sparse="csr", dtype=None, estimator=estimator, input_name="X", **_ALLOW_GAPS)
    if matrix.dtype == object and not (are_scalars := np.vectorize(pd.api.types.is_scalar)(matrix)).all():
        row, column = np.argwhere(~are_scalars)[0]
        raise TypeError("each cell of the X argument must be a string, a date or a number, "
                        f"but X[{row}, {column}] is a {type(matrix[row, column]).__name__}.")
    return matrix


def _as_weights(sample_weight: Any, X: Any) -> NDArray[np.float64]:
    weights: NDArray[np.float64] = check_array(sample_weight, ensure_2d=False, dtype=float, input_name="sample_weight")
    if weights.shape != X.shape[:1]:
        raise InvalidInput(f"sample_weight has the shape {weights.shape}, but X has {X.shape[0]} rows.")
    if not weights.any():
        raise InvalidInput("every sample_weight is zero, which leaves no rows to fit.")
    return weights


def _as_targets(y: Any, X: Any) -> NDArray[Any]:
    if y is None:
        raise InvalidInput("fit requires y to be passed, but the target y is None.")
    targets: NDArray[Any] = column_or_1d(y, warn=True)
    check_consistent_length(X, targets)
    if pd.isna(targets).any():
        raise InvalidInput("y contains NaN or another missing value. Leave those rows out.")
    assert_all_finite(targets, input_name="y")
    return targets


def _seed_of(random_state: Any) -> int:
    is_seed = isinstance(random_state, numbers.Integral)
    return int(random_state if is_seed else check_random_state(random_state).randint(np.iinfo(np.int32).max))


@functools.cache
def _capabilities_by_method() -> dict[tuple[str, str], list[str]]:
    return {(entry["kind"], entry["name"]): entry["capabilities"] for entry in methods().json["components"]}


def _capabilities(kind: str, spec: Any) -> list[str]:
    """The capabilities of the method that the spec names. An unknown name has none, and `fit` will refuse it."""
    return _capabilities_by_method().get((kind, str(spec).partition(":")[0].strip()), [])


class _Estimator(BaseEstimator):
    _default_model: str

    def __init__(self, model: Specs | None = None, *, steps: Specs | None = None, loss: str | None = None,
                 search: str | None = None, effort: Literal["quick", "normal", "thorough"] = "normal",
                 inner: str | None = None, scale: Literal["standard", "range", "none"] | None = None,
                 random_state: int | np.random.RandomState | None = 0, n_jobs: int | None = None) -> None:
        self.model = model
        self.steps = steps
        self.loss = loss
        self.search = search
        self.effort = effort
        self.inner = inner
        self.scale = scale
        self.random_state = random_state
        self.n_jobs = n_jobs

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.sparse = True
        return tags

    def _more_tags(self) -> dict[str, Any]:
        """The tags before scikit-learn 1.6."""
        return {"allow_nan": True, "X_types": ["2darray", "sparse"]}

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "model_")

    def _specs(self) -> list[Any]:
        model = self._default_model if self.model is None else self.model
        return list(model) if isinstance(model, list | tuple) else [model]

    def _check_columns(self, X: Any, reset: bool) -> None:
        """Records `n_features_in_` and `feature_names_in_`, or else compares X with them."""
        if _HAS_NEW_NAMES:
            validation.validate_data(self, X, reset=reset, skip_check_array=True)
        else:
            self._check_feature_names(X, reset=reset)
            self._check_n_features(X, reset=reset)

    def _training_rows(self, X: Any, y: Any, sample_weight: Any) -> tuple[Any, NDArray[Any], NDArray[Any] | None]:
        """It forgets any earlier model, so that a fit that fails leaves none beside the new columns."""
        if hasattr(self, "model_"):
            del self.model_
        X = X if _is_frame(X) else _as_matrix(X, self)
        self._check_columns(X, reset=True)
        if X.shape[0] < 2:
            raise InvalidInput(f"fit needs at least two rows, but n_samples={X.shape[0]}.")
        return X, _as_targets(y, X), None if sample_weight is None else _as_weights(sample_weight, X)

    def _fit(self, X: Any, targets: Any, weights: NDArray[Any] | None, **task: Any) -> Fit:
        """Every column is named as a feature, or those that look like ids, dates or free text would be left out."""
        if strange := [spec for spec in self._specs() if not isinstance(spec, str)]:
            raise InvalidInput(f'model must be a spec such as "boost", or a list of specs, and not {strange[0]!r}.')
        options: dict[str, Any] = dict(
            steps=self.steps, loss=self.loss, search=self.search, effort=self.effort, inner=self.inner,
            scale="range" if self.model is None and self.scale is None else self.scale)
        return fit(X, targets, weight=weights, features=_column_names(X), model=self._specs(), progress=False,
                   seed=_seed_of(self.random_state), jobs=effective_n_jobs(self.n_jobs), **options, **task)

    def _keep(self, result: Fit) -> None:
        self.model_: Model = result.model
        self.settings_: dict[str, Any] = result.settings

    def _new_rows(self, X: Any) -> Any:
        """Columns match by position, once scikit-learn has compared their names."""
        validation.check_is_fitted(self)
        X = X if _is_frame(X) else _as_matrix(X, self)
        self._check_columns(X, reset=False)
        if isinstance(X, pd.DataFrame):
            return X.set_axis(self.model_.features, axis=1)
        return np.asarray(X) if _is_frame(X) and not hasattr(self, "feature_names_in_") else X


class Classifier(ClassifierMixin, _Estimator):
    """Tunes a model of classes if need be, and fits it on all the rows.

    X is a data frame, an array or a sparse matrix. It may have categories, free text, dates and missing values. Each
    of its columns is a feature, even one that a spec names, as in "glm:exposure=years".

    Parameters
    ----------
    model : str or list of str, optional
        A spec such as "boost" or "svm:C=1,10"; or "blend" and the models that it is to mix. The default is not tuned:
        it is "logistic:lambda=1", with scale="range" unless `scale` is given.
    steps, loss, search, effort, inner, scale
        As in `foldwise.fit`. To a loss such as "f1", the positive one of two classes is `classes_[1]`.
    random_state : int, RandomState or None
        Decides every split and fit. An integer is the `seed` of `foldwise.fit`.
    n_jobs : int, optional
        The number of threads, as joblib counts them: None is one, and -1 is one for each core.

    Attributes
    ----------
    classes_ : ndarray
        The sorted labels of the rows that have weight.
    model_ : foldwise.Model
        The fitted model, whose own `classes` may have another order.
    settings_ : dict
        The value of each parameter of the model, whether it was typed, tuned or a default.
    n_features_in_, feature_names_in_
        As everywhere in scikit-learn.
    """

    _default_model = "logistic:lambda=1"

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        X, labels, weights = self._training_rows(X, y, sample_weight)
        check_classification_targets(labels)
        classes = np.unique(labels if weights is None else labels[weights != 0])
        # As categories, labels such as "NA" are not missing values, and "Yes" is not merged with "yes".
        result = self._fit(X, pd.Categorical(labels), weights, task="classification",
                           positive=pd.Index(classes)[1] if len(classes) == 2 else None)
        if lost := classes[~pd.Index(classes).isin(result.model.classes)].tolist():
            raise InvalidInput(f"the label {lost[0]!r} is blank, or differs from another only by blanks or in its "
                               "Unicode form. Rename it.")
        self.classes_: NDArray[Any] = classes
        self._keep(result)
        return self

    def _gives(self, output: Literal["probabilities", "scores"]) -> bool:
        """Meta-estimators ask this before the fit, when only the specs can tell."""
        if hasattr(self, "model_"):
            return bool(self.model_._about[output])
        specs = self._specs()
        model = _capabilities("model", specs[0] if len(specs) == 1 else "blend")
        if output == "scores":
            return "scores" in model or "probabilities" in model
        return output in model and ("calibrates" not in model or output in _capabilities("loss", self.loss))

    def _in_sorted_order(self, columns: NDArray[np.float64]) -> NDArray[np.float64]:
        return columns[:, np.argsort(self.model_.classes)]

    def predict(self, X: Any) -> NDArray[Any]:
        """A label for each row. Under a loss with a rule of its own, such as "f1", it need not be the likeliest."""
        rows = self._new_rows(X)
        return self.model_.predict(rows).astype(self.classes_.dtype)

    @available_if(lambda self: self._gives("probabilities"))  # type: ignore[misc]
    def predict_proba(self, X: Any) -> NDArray[np.float64]:
        """For each row, the probability of each of `classes_`."""
        rows = self._new_rows(X)
        return self._in_sorted_order(self.model_.predict_proba(rows))

    @available_if(lambda self: self._gives("scores"))  # type: ignore[misc]
    def decision_function(self, X: Any) -> NDArray[np.float64]:
        """With two classes, one score for each row, higher for `classes_[1]`. With more, one for each class."""
        rows = self._new_rows(X)
        scores = self.model_.decision_function(rows)
        return scores if scores.ndim == 1 else self._in_sorted_order(scores)


class Regressor(RegressorMixin, _Estimator):
    """Tunes a model of numbers if need be, and fits it on all the rows.

    It has the parameters and the attributes of `Classifier`, but for `classes_`. The default model is not tuned: it is
    "ridge:lambda=1", with scale="range" unless `scale` is given.
    """

    _default_model = "ridge:lambda=1"

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        X, targets, weights = self._training_rows(X, y, sample_weight)
        self._keep(self._fit(X, targets.astype(np.float64), weights, task="regression"))
        return self

    def predict(self, X: Any) -> NDArray[np.float64]:
        """A number for each row."""
        rows = self._new_rows(X)
        return self.model_.predict(rows)

"""Fits an estimator and asks for its predictions, in scikit-learn's way."""
import contextlib
import inspect
import random
import traceback
from dataclasses import dataclass
from typing import Any, ContextManager, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray


class Training(NamedTuple):
    """What the library gives to a fit. The targets of classes are their indices."""
    setting: dict[str, str | float]
    rows: NDArray[np.float64]
    targets: Any
    weights: Any
    groups: Any
    class_count: int
    seed: int


class Outputs(NamedTuple):
    values: NDArray[np.float64]
    scores: NDArray[np.float64] | None
    probabilities: NDArray[np.float64] | None


@dataclass
class Recipe:
    """An estimator that has not been fitted, with all that is needed to fit it."""
    estimator: Any
    #: For each searched parameter, a map from its values in the spec to the caller's objects; or a range's type.
    choices: dict[str, dict[str | float, Any] | type]
    weight_keyword: str | None
    #: The caller's settings of scikit-learn, if it is loaded.
    config: dict[str, Any] | None
    #: Whether it is given its one column, and not a table of that.
    takes_texts: bool = False


def explanation(error: BaseException) -> str:
    """The error in one line, then an empty line, then the traceback without this package's own frames."""
    frames = error.__traceback__
    while frames is not None and frames.tb_frame.f_globals.get("__name__", "").startswith("foldwise._"):
        frames = frames.tb_next
    headline = f"{type(error).__name__}: {' '.join(str(error).split())}"
    if frames is None:
        return headline
    return f"{headline[:500]}\n\n{''.join(traceback.format_exception(type(error), error, frames)).rstrip()}"


def _configured(config: dict[str, Any] | None) -> ContextManager[Any]:
    if config is None:
        return contextlib.nullcontext()
    import sklearn
    context: ContextManager[Any] = sklearn.config_context(**config)
    return context


def _with_setting(recipe: Recipe, setting: dict[str, str | float]) -> Any:
    values = {}
    for name, key in setting.items():
        choices = recipe.choices[name]
        values[name] = choices(key) if isinstance(choices, type) else choices[key]
    if values and hasattr(recipe.estimator, "set_params"):
        recipe.estimator.set_params(**values)
    else:
        for name, value in values.items():
            setattr(recipe.estimator, name, value)
    return recipe.estimator


def _takes_groups(estimator: Any) -> bool:
    """Whether `fit` wants `groups`. From scikit-learn 1.4, a search takes any keyword, so its splitter is asked."""
    parameters = inspect.signature(estimator.fit).parameters
    routing = getattr(getattr(estimator, "cv", None), "get_metadata_routing", None)
    takes_any = any(parameter.kind is parameter.VAR_KEYWORD for parameter in parameters.values())
    return "groups" in parameters or bool(takes_any and routing and routing().consumes("split", ["groups"]))


class FittedEstimator:
    """Pickles of models name this class, so its attributes must stay as they are.

    `labels` has the caller's own label for each class. With `as_codes`, the estimator is given 0, 1... in their place.
    """

    def __init__(self, recipe: Recipe, training: Training, features: Any, labels: NDArray[Any], as_codes: bool) -> None:
        self.estimator = _with_setting(recipe, training.setting)
        self.config = recipe.config
        self.takes_texts = recipe.takes_texts
        features = self._shaped(features)
        self.class_count = training.class_count
        targets = training.targets
        if self.class_count > 0:
            # The classes of these rows, sorted as scikit-learn sorts them, and what the estimator calls them.
            self.classes: NDArray[np.intp] = np.unique(targets.astype(np.intp))
            self.classes = self.classes[np.argsort(labels[self.classes], kind="stable")]
            self.labels = labels.copy()
            if as_codes:
                self.labels = np.full(len(labels), -1)
                self.labels[self.classes] = np.arange(len(self.classes))
            targets = self.labels[targets.astype(np.intp)]
        keywords = {}
        if training.weights is not None and recipe.weight_keyword:
            keywords[recipe.weight_keyword] = training.weights
        if training.groups is not None and _takes_groups(self.estimator):
            keywords["groups"] = training.groups
        # An estimator with no seed of its own then gives the same fit in every run, on any worker.
        random.seed(training.seed)
        np.random.seed(training.seed % 2 ** 32)
        with _configured(self.config):
            self.estimator.fit(features, pd.Series(targets, features.index) if hasattr(features, "iloc") else targets,
                               **keywords)

    def predict(self, features: Any, scores: bool, probabilities: bool) -> Outputs:
        features = self._shaped(features)
        with _configured(self.config):
            values = self._answer("predict", features, 1)[:, 0]
            return Outputs((self._classes_of(values) if self.class_count else values).astype(np.float64),
                           self._scores(features) if scores else None,
                           self._by_class("predict_proba", features, 0) if probabilities else None)

    def _shaped(self, features: Any) -> Any:
        if not self.takes_texts:
            return features
        return features.iloc[:, 0] if isinstance(features, pd.DataFrame) else pd.Series(np.asarray(features)[:, 0])

    def _answer(self, method: str, features: Any, width: int) -> NDArray[Any]:
        answer = np.asarray(getattr(self.estimator, method)(features))
        rows = features.shape[0]
        if answer.shape != (rows, width) and (width > 1 or answer.shape != (rows,)):
            due = (rows, width) if width > 1 else (rows,)
            raise ValueError(f"{method} gave an array of the shape {answer.shape}, where {due} is due")
        return answer.reshape(rows, width)

    def _classes_of(self, labels: Any) -> NDArray[np.intp]:
        known = {label: place for place, label in enumerate(self.labels.tolist())}
        labels = np.asarray(labels).tolist()
        try:
            return np.array([known[label] for label in labels], dtype=np.intp)
        except KeyError as error:
            raise ValueError(f"it predicted {error.args[0]!r}, which is not one of the classes {list(known)[:10]}. "
                             'If the target is a quantity, pass task="regression"') from None

    def _column_classes(self) -> NDArray[np.intp]:
        return self._classes_of(self.estimator.classes_) if hasattr(self.estimator, "classes_") else self.classes

    def _by_class(self, method: str, features: Any, for_absent: float) -> NDArray[np.float64]:
        classes = self._column_classes()
        table = np.full((features.shape[0], self.class_count), for_absent, dtype=np.float64)
        table[:, classes] = self._answer(method, features, len(classes))
        return table

    def _scores(self, features: Any) -> NDArray[np.float64]:
        classes = self._column_classes()
        if len(classes) != 2:
            return self._by_class("decision_function", features, -np.inf)
        score = self._answer("decision_function", features, 1).astype(np.float64)
        if self.class_count == 2:
            return score if classes[1] == 1 else -score
        table = np.full((len(score), self.class_count), -np.inf)
        table[:, classes] = np.hstack([-score, score])
        return table

"""The caller's own estimators, with or without a search."""
from collections.abc import Iterable, Mapping
from typing import Any, Protocol

from ._errors import InvalidInput


class Estimator(Protocol):
    def fit(self, features: Any, targets: Any, /) -> Any: ...
    def predict(self, features: Any, /) -> Any: ...


class Tuned:
    """An estimator with a search, which is nested inside every training set as that of any other model is.

    Each parameter has a list of values of any type, or a range of numbers as a spec would write it. A range whose ends
    are both written as whole numbers gives integers::

        Tuned(SVC(), {"kernel": ["rbf", "linear"], "C": "0.01..100@log"})
    """

    def __init__(self, estimator: Estimator, parameters: Mapping[str, Iterable[Any] | str]) -> None:
        if not isinstance(parameters, Mapping):
            raise InvalidInput('Tuned takes one dict of parameters, such as {"alpha": [0.1, 1, 10]}.')
        self.estimator = estimator
        self.parameters: dict[str, list[Any] | str] = {}
        for name, values in parameters.items():
            is_range = isinstance(values, str) and ".." in values
            if isinstance(values, str) != is_range or not isinstance(values, Iterable):
                raise InvalidInput(f'the parameter {name} needs a list of values, or a range such as "0.01..100@log", '
                                   f"and not {values!r}.")
            self.parameters[name] = values if isinstance(values, str) else list(values)
            if not self.parameters[name]:
                raise InvalidInput(f"the parameter {name} has no values to try.")

    def __repr__(self) -> str:
        return f"Tuned({self.estimator!r}, {self.parameters!r})"

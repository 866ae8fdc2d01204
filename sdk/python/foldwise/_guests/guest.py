"""Finds out what an estimator can do, and writes the spec that enters it."""
import inspect
import math
import numbers
import re
import sys
from typing import Any

from .. import _abi
from .._errors import InvalidInput, warn
from .._tuned import Tuned
from .fitting import Recipe


def escaped(text: str) -> str:
    """Escapes the characters that have a meaning in a spec."""
    return re.sub(r"[\\:,=]", r"\\\g<0>", text)


def _unfitted(estimator: Any) -> Any:
    """An unfitted clone, since what the estimator has already learned may have come from test rows."""
    if "sklearn" not in sys.modules or not hasattr(estimator, "get_params") or isinstance(estimator, type):
        return estimator
    from sklearn.base import clone
    return clone(estimator)


def _has_frozen_part(estimator: Any) -> bool:
    parts = estimator.get_params().values() if hasattr(estimator, "get_params") else ()
    return any(type(part).__name__ == "FrozenEstimator" for part in (estimator, *parts))


def _tasks(estimator: Any) -> int:
    kind = getattr(estimator, "_estimator_type", None)
    if kind is None and hasattr(estimator, "__sklearn_tags__"):
        try:
            kind = estimator.__sklearn_tags__().estimator_type
        except AttributeError:  # A mixin without scikit-learn's base class, or a Pipeline that ends in a plain object.
            pass
    classes = _abi.CAN_BINARY | _abi.CAN_MULTICLASS
    return {"classifier": classes, "regressor": _abi.CAN_REGRESSION}.get(kind or "", classes | _abi.CAN_REGRESSION)


def _weight_keyword(estimator: Any, is_routed: bool) -> str | None:
    """The keyword by which `fit` takes weights, or None. A bare **kwargs does not count: it might ignore them."""
    parameters = inspect.signature(estimator.fit).parameters
    if "sample_weight" in parameters:
        return "sample_weight"
    if not any(parameter.kind is parameter.VAR_KEYWORD for parameter in parameters.values()):
        return None
    if isinstance(getattr(estimator, "steps", None), list):
        name, last = estimator.steps[-1]
        inner = _weight_keyword(last, is_routed)
        return inner if is_routed or inner is None else f"{name}__{inner}"
    parts = [getattr(estimator, name, None) for name in ("estimator", "regressor")]
    parts += [part for _, part in getattr(estimator, "estimators", [])]
    keywords = {_weight_keyword(part, is_routed) for part in parts if hasattr(part, "fit")}
    return keywords.pop() if len(keywords) == 1 else None


def _is_plain(value: Any) -> bool:
    if isinstance(value, tuple | list | dict):
        return all(map(_is_plain, value.items() if isinstance(value, dict) else value))
    return value is None or isinstance(value, str | numbers.Number)


def _axis(values: list[Any] | str) -> tuple[int, str, dict[str | float, Any] | type]:
    """The type of a parameter, its values in a spec, and what they stand for."""
    if isinstance(values, str):
        is_whole = re.fullmatch(r"-?\d+\.\.-?\d+(@.*)?", values) is not None
        return (_abi.INTEGER, values, int) if is_whole else (_abi.REAL, values, float)
    choices: dict[str | float, Any] = {}
    if all(isinstance(one, numbers.Real) and not isinstance(one, bool) and math.isfinite(one) for one in values):
        choices.update((float(value), value) for value in values)
        if len(choices) == len({(float(value), isinstance(value, numbers.Integral)) for value in values}):
            return _abi.REAL, ",".join(map(repr, choices)), choices
        choices.clear()  # 1 and 1.0 may mean different things, as they do for max_features.
    for value in values:
        text = re.sub(r" at 0x[0-9a-f]+", "", " ".join(str(value).split()))[:100] or repr(value)
        choices[text if text not in choices else f"{text} ({len(choices) + 1})"] = _unfitted(value)
    return _abi.TEXT, ",".join(escaped(str(text)) for text in choices), choices


class Guest:
    """One of the caller's estimators. `name` is that of its component."""

    def __init__(self, entry: Any, label: str, name: str) -> None:
        self.label, self.name = label, name
        estimator, search = (entry.estimator, entry.parameters) if isinstance(entry, Tuned) else (entry, {})
        if isinstance(estimator, type):
            raise InvalidInput(f"models has the class {estimator.__name__}. Pass an instance: {estimator.__name__}().")
        if not all(callable(getattr(estimator, method, None)) for method in ("fit", "predict")):
            raise InvalidInput(f"models has {estimator!r:.100}, which is not a spec, and lacks fit or predict.")
        known = estimator.get_params() if hasattr(estimator, "get_params") else dir(estimator)
        for parameter in search:
            if parameter not in known:
                raise InvalidInput(f"{label} has no parameter {parameter} to tune. It has "
                                   f"{', '.join(one for one in known if not one.startswith('_'))}.")
        if _has_frozen_part(estimator):
            warn([f"{label} is frozen, or has a frozen part. If that was fitted on these rows, its error is too low."])
        axes = {parameter: _axis(values) for parameter, values in search.items()}
        config = sys.modules["sklearn"].get_config() if "sklearn" in sys.modules else None
        self.recipe = Recipe(_unfitted(estimator), {parameter: axis[2] for parameter, axis in axes.items()},
                             _weight_keyword(estimator, bool(config and config.get("enable_metadata_routing"))), config)
        self.parameters = {parameter: axis[0] for parameter, axis in axes.items()}
        self.spec = name + "".join(f":{parameter}={axis[1]}" for parameter, axis in axes.items())
        # The library makes scores of probabilities, which spares a call.
        self.capabilities = (_tasks(estimator) | (_abi.CAN_WEIGHTS if self.recipe.weight_keyword else 0)
                             | (_abi.CAN_PROBABILITIES if hasattr(estimator, "predict_proba")
                                else _abi.CAN_SCORES if hasattr(estimator, "decision_function") else 0))

    def plain_choices(self) -> dict[str, dict[str | float, Any]]:
        """For each parameter with a list, the caller's values by what the library calls them. Objects such as
        estimators and functions are left out, so that a result can always be pickled."""
        return {name: {key: value for key, value in choices.items() if _is_plain(value)}
                for name, choices in self.recipe.choices.items() if isinstance(choices, dict)}

"""The C tables of one guest."""
import ctypes
import itertools
import math
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np

from .. import _abi
from .._library import Handle, call, encoded
from .fitting import Outputs, Training
from .spellings import Spellings


@dataclass(frozen=True)
class Description:
    name: str
    label: str
    capabilities: int
    parameters: dict[str, int]  # The type of each.
    columns: list[Any]  # The labels of the columns that the estimator is given.
    had_frame: bool
    spellings: Spellings


class Cancelled(Exception):
    pass


class Refusal(Exception):
    """Its text is the whole reason why a call failed."""


class Call:
    """The context of one call from the library."""

    def __init__(self, context: Any) -> None:
        self._context = context
        self.seed: int = context[0].seed

    def warn(self, message: str) -> None:
        self._context[0].warn(self._context, encoded(message))

    def raise_if_cancelled(self) -> None:
        if self._context[0].is_cancelled(self._context):
            raise Cancelled


class Fitted(Protocol):
    def predict(self, rows: Any, scores: bool, probabilities: bool, call: Call) -> Outputs: ...
    def state(self, call: Call) -> bytes: ...
    def release(self) -> None: ...


class Learner:
    """Does a component's work. A study uses a subclass that fits, and a Model one that loads."""

    def fit(self, training: Training, call: Call) -> Fitted:
        raise Refusal("a model that was loaded cannot be fitted again")

    def load(self, state: bytes) -> Fitted:
        raise Refusal("a study's estimator cannot be loaded")


def _answering(work: Callable[..., None]) -> Callable[..., int]:
    """Wraps `work` as a C callback that returns a status, since no exception may be raised into C."""
    def answer(first: Any, context: Any, *rest: Any) -> int:
        try:
            work(first, Call(context), *rest)
            return _abi.OK
        except Cancelled:
            return _abi.CANCELLED
        except BaseException as error:
            reason = str(error) if isinstance(error, Refusal) else f"{error!r}\n\n{traceback.format_exc()}"
            context[0].fail(context, encoded(reason))
            return _abi.FAILED
    return answer


def _copy_of(matrix: _abi.Matrix) -> Any:
    return _abi.doubles_at(matrix.values, matrix.rows, matrix.columns).copy()


class Component:
    """Adds itself to the registry, and must outlive every handle that is made with that."""

    def __init__(self, registry: Handle, description: Description, learner: Learner, fingerprint: str = "") -> None:
        self._learner = learner
        # The library knows settings and fitted models by these keys.
        self._objects: dict[int, Any] = {}
        self._keys = itertools.count(1)
        self._tables = {
            b"foldwise.model/1": _abi.Model(_abi.Fit(_answering(self._fit)), _abi.Predict(_answering(self._predict)),
                                            _abi.Release(lambda key: self._objects.pop(key).release())),
            b"foldwise.model.state/1": _abi.ModelState(1, _abi.Save(_answering(self._save)),
                                                       _abi.Load(_answering(self._load))),
            b"foldwise.model.guest/1": _abi.ModelGuest(fingerprint.encode() or None, 1)}
        addresses = {name: ctypes.addressof(table) for name, table in self._tables.items()}
        parameters = [ctypes.pointer(_abi.Parameter(encoded(name), b"", kind, low=-math.inf, high=math.inf))
                      for name, kind in description.parameters.items()]
        self._component = ctypes.pointer(_abi.Component(
            kind=b"model", name=description.name.encode(), summary=b"An estimator in Python", revision=1,
            capabilities=description.capabilities, parameter_count=len(parameters),
            parameters=(ctypes.POINTER(_abi.Parameter) * len(parameters))(*parameters),
            configure=_abi.Configure(_answering(self._configure)), release=_abi.Release(self._objects.pop),
            query=_abi.Query(lambda _, name: addresses.get(name))))
        call("registry_add", registry, _abi.Plugin(_abi.HOST_VERSION, _abi.Open(self._open)))

    def _open(self, _: Any, components: Any, count: Any) -> int:
        components[0], count[0] = ctypes.addressof(self._component), 1
        return _abi.OK

    def _keep(self, value: Any) -> int:
        key = next(self._keys)
        self._objects[key] = value
        return key

    def _configure(self, _: int, __: Call, setting: Any, instance: Any) -> None:
        values = [value[0] for value in setting[0].values[:setting[0].count]]
        instance[0] = self._keep(
            {one.name.decode(): one.text.decode() if math.isnan(one.number) else one.number for one in values})

    def _fit(self, instance: int, call: Call, training: Any, fitted: Any) -> None:
        rows = training[0].rows[0]
        # An estimator that validates on its last rows, as with a TimeSeriesSplit, must find the latest there.
        times = _abi.doubles_at(rows.times, rows.count) if rows.times else np.zeros(rows.count)
        order = np.argsort(times, kind="stable")
        targets, weights, groups = (_abi.doubles_at(column, rows.count)[order] if column else None
                                    for column in (rows.targets, rows.weights, rows.groups))
        given = Training(self._objects[instance], _copy_of(training[0].features[0])[order], targets, weights, groups,
                         rows.class_count, call.seed)
        fitted[0] = self._keep(self._learner.fit(given, call))

    def _predict(self, fitted: int, call: Call, features: Any, predictions: Any) -> None:
        wanted, rows = predictions[0], _copy_of(features[0])
        found = self._objects[fitted].predict(rows, bool(wanted.scores), bool(wanted.probabilities), call)
        for place, array in zip((wanted.values, wanted.scores, wanted.probabilities), found):
            if place and array is not None:
                _abi.doubles_at(place, *array.shape)[:] = array

    def _save(self, fitted: int, call: Call, sink: Any) -> None:
        state = self._objects[fitted].state(call)
        if sink[0].put(sink[0].self, state, len(state)) != _abi.OK:
            raise Refusal("there is no room for its pickle")

    def _load(self, _: int, __: Call, state: Any, fitted: Any) -> None:
        content = (ctypes.c_char * state[0].byte_count).from_address(state[0].bytes)
        fitted[0] = self._keep(self._learner.load(bytes(content)))

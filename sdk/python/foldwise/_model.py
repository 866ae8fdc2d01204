"""A fitted model."""
import ctypes
import json
import os
import threading
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Unpack

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from . import _abi
from ._data import columns_labelled, in_memory
from ._errors import InvalidInput, warn
from ._guests.component import Component, Description
from ._guests.loaded import LoadedEstimator
from ._guests.spellings import warn_of_respellings
from ._labels import labels_spelled
from ._library import Handle, call, library, new_registry, text_of
from ._options import Path, PluginOptions, ReadOptions
from ._running import in_background
from ._tables import File, Matrix, Table, table_of
from ._zones import Zones, in_zones

if TYPE_CHECKING:
    from ._results import Result

_QUICK_ROWS = 100


def _is_one_row(data: Any, features: list[str]) -> bool:
    """Whether it is a row of a frame, such as frame.iloc[0], and not the column of a model that has a single one."""
    if not isinstance(data, pd.Series) or (len(features) == 1 and pd.api.types.is_numeric_dtype(data.index)):
        return False
    return set(features) <= set(map(str, data.index))


class Model:
    """A model with all its preprocessing. It can be pickled, and threads may predict with it at once.

    A study or `load` gives you one; the constructor is not public. `features` are the columns that it needs. `classes`
    are the labels, in the order of the columns of `predict_proba`. With two classes the second is the positive one,
    and for regression there are none.
    """

    def __init__(self, handle: Handle, registry_options: Mapping[str, Any],
                 classes: NDArray[Any] | None = None, zones: Zones | None = None) -> None:
        self._handle = handle
        self._registry_options = registry_options
        self._about = json.loads(text_of("model_json", handle))
        self._guests: list[tuple[Description, LoadedEstimator]] = []
        self._zones = zones or {}
        self._turn = threading.Lock()
        self.features: list[str] = self._about["features"] + self._about["side_columns"]
        self.classes: NDArray[Any] = labels_spelled(self._about["classes"]) if classes is None else classes

    @property
    def estimators(self) -> dict[str, Any]:
        """Your own estimators inside this model, by name, fitted on all the rows. It is empty if there are none."""
        return {description.label: loaded.estimator for description, loaded in self._guests}

    def predict(self, data: Any, *, threshold: float | None = None, **options: Unpack[ReadOptions]) -> NDArray[Any]:
        """A number or a label for each row. Columns match by name; those of an array are `features`, in that order.

        With a `threshold`, the label is the positive one of two classes wherever its probability is above that.
        """
        values = self._output("values", data, {"threshold": threshold, **options})[:, 0]
        return self.classes[values.astype(np.intp)] if len(self.classes) else values

    def predict_interval(self, data: Any, level: float = 0.9, **options: Unpack[ReadOptions]) -> NDArray[np.float64]:
        """For each row, the low and the high end of an interval. About that share of them hold the true number.

        The model must come from `compare`, or from `fit` with `intervals=True`, or have a predictive distribution.
        """
        if len(self.classes):
            raise InvalidInput("this model predicts classes, which have no intervals. Call predict_set.")
        _owner, found = self._intervals(data, level, options)
        return np.column_stack([_abi.doubles_at(end, found.count) for end in (found.low, found.high)])

    def predict_set(self, data: Any, level: float = 0.9, **options: Unpack[ReadOptions]) -> NDArray[np.bool_]:
        """For each row, whether each of `classes` is in its set. At least about that share of them hold the true class.

        The model must come from `compare`, or from `fit` with `intervals=True`.
        """
        if not len(self.classes):
            raise InvalidInput("this model predicts numbers, which have no sets. Call predict_interval.")
        _owner, found = self._intervals(data, level, options)
        shape = (found.count, len(self.classes))
        return (np.ctypeslib.as_array(found.in_set, shape) if found.count else np.empty(shape)).astype(np.bool_)

    def predict_proba(self, data: Any, **options: Unpack[ReadOptions]) -> NDArray[np.float64]:
        """For each row, the probability of each of `classes`."""
        if not self._about["probabilities"]:
            raise InvalidInput('this model gives no probabilities. If it can, loss="log" makes it fit them.'
                               if len(self.classes) else "this model predicts numbers, which have no probabilities.")
        return self._output("probabilities", data, options)

    def decision_function(self, data: Any, **options: Unpack[ReadOptions]) -> NDArray[np.float64]:
        """With two classes, one score for each row, higher for the positive class. With more, one for each class."""
        if not self._about["scores"]:
            raise InvalidInput("this model gives no scores.")
        scores = self._output("scores", data, options)
        return scores[:, 0] if len(self.classes) == 2 else scores

    def inspect(self) -> "Result":
        """What it is: its target, features, steps and settings, and its estimated error."""
        from ._results import Result
        return Result(Handle("result", "model_inspect", self._handle))

    def save(self, path: Path) -> None:
        """Writes a .fwm file, for `load`, `foldwise predict` and the C and C++ APIs."""
        if self._guests:
            raise InvalidInput(f"this model holds your estimator {self._guests[0][0].label}, which a .fwm file cannot, "
                               "since loading one must never run code. Keep it with pickle or joblib.")
        call("model_save", self._handle, os.fsencode(os.path.expanduser(path)))

    def __repr__(self) -> str:
        name = next(iter(self.estimators)) if self._guests and not self._about["members"] else self._about["model"]
        classes = f" {self.classes.tolist()}" if 0 < len(self.classes) <= 5 else ""
        target = f"{self._about['target']}{classes}"
        return f"<foldwise.Model: {name}, which predicts {target} from {len(self.features)} columns>"

    def __reduce__(self) -> tuple[Any, ...]:
        guests = [description for description, _ in self._guests]
        return restored, (bytes_of(self._handle), self._registry_options, self.classes, guests, self._zones)

    def _predicted(self, data: Any, options: Mapping[str, Any]) -> Handle:
        if _is_one_row(data, self.features):
            data = data.to_frame().T.infer_objects()
        table = table_of(in_zones(data, self._zones), "the new data", self.features)
        if self._guests:
            warn_of_respellings(table.data, self._guests[0][0].spellings)
        is_quick = not self._guests and not isinstance(table, File) and table.data.shape[0] <= _QUICK_ROWS
        result = self._result(table, options) if is_quick else in_background(lambda: self._result(table, options))
        warn(json.loads(text_of("result_text", result, "remarks"))["warnings"])
        return result

    def _intervals(self, data: Any, level: float, options: Mapping[str, Any]) -> tuple[Handle, _abi.Intervals]:
        """Also returns the result, which owns the arrays, so the caller must keep it while it reads them."""
        result = self._predicted(data, {**options, "interval": level})
        found = _abi.Intervals()
        call("result_intervals", result, found)
        return result, found

    def _output(self, name: str, data: Any, options: Mapping[str, Any]) -> NDArray[np.float64]:
        result = self._predicted(data, options)
        found = _abi.Predictions()
        call("result_predictions", result, found)
        width = 1 if name == "values" or (name == "scores" and len(self.classes) == 2) else len(self.classes)
        return _abi.doubles_at(getattr(found, name), found.count, width).copy()

    def _result(self, table: Table, options: Mapping[str, Any]) -> Handle:
        if not self._guests:
            return Handle("result", "model_predict", self._handle, table.handle, options)
        table = in_memory(table, {key: options[key] for key in options.keys() - {"interval", "threshold"}})
        columns = self._guests[0][0].columns
        rows = columns_labelled(table, columns)
        if isinstance(table, Matrix) and self._guests[0][0].had_frame:
            rows = pd.DataFrame(rows, columns=columns).infer_objects()
        # The caller's estimator may not be thread-safe, so predictions take turns.
        with self._turn:
            try:
                for _, loaded in self._guests:
                    loaded.new_rows = rows
                return Handle("result", "model_predict", self._handle, table.handle, options)
            finally:
                for _, loaded in self._guests:
                    loaded.new_rows = None


def bytes_of(model: Handle) -> bytes:
    content, count = ctypes.c_void_p(), ctypes.c_int64()
    call("model_bytes", model, ctypes.byref(content), ctypes.byref(count))
    try:
        return bytes((ctypes.c_char * count.value).from_address(content.value or 0))
    finally:
        library().fw_free(content)


def restored(content: bytes, registry_options: Mapping[str, Any], classes: NDArray[Any],
             guests: list[Description], zones: Zones) -> Model:
    """Pickles name this function, and Description, so both must stay as they are."""
    registry = new_registry(registry_options)
    loaded = [(description, LoadedEstimator()) for description in guests]
    components = [Component(registry, description, estimator) for description, estimator in loaded]
    handle = Handle("model", "model_from_bytes", registry, content, len(content))
    handle.borrowed.extend(components)
    model = Model(handle, registry_options, classes, zones)
    model._guests = loaded
    return model


def model_of(result: Handle, registry_options: Mapping[str, Any], classes: NDArray[Any],
             guests: list[Description], zones: Zones) -> Model | None:
    """The model of a study. Any estimator in it moves from the workers into this process."""
    handle = Handle("model", "result_model", result)
    if not handle:
        return None
    handle.borrowed.append(result)
    model = Model(handle, registry_options, classes, zones)
    held = [guest for guest in guests if guest.name in (model._about["model"], *model._about["members"])]
    return restored(bytes_of(handle), registry_options, classes, held, zones) if held else model


def is_model_file(data: Any) -> bool:
    """Whether it is the path of a regular file that starts as a saved model does."""
    is_path = isinstance(data, str | os.PathLike)
    return is_path and library().fw_is_model_file(os.fsencode(os.path.expanduser(data))) != 0


def load(path: Path, **options: Unpack[PluginOptions]) -> Model:
    """Opens a .fwm file, which runs no code of its own. Labels that are written as plain numbers become numbers."""
    return Model(Handle("model", "model_load", new_registry(options), os.fsencode(os.path.expanduser(path))), options)

"""A study's data, from the caller's objects and keywords."""
import itertools
import json
from typing import Any

import numpy as np
import pandas as pd

from ._columns import add_column, word_of
from ._errors import InvalidInput, Note, warn
from ._guests.rows import Tables
from ._labels import labels_like, labels_spelled
from ._library import Handle, text_of
from ._options import ReadOptions
from ._running import in_background
from ._tables import File, Frame, Table, as_series, table_of
from ._zones import in_zones, zones_of

_ONE_COLUMN = ("target", "group", "time", "weight", "fold", "row")
_COLUMN_LISTS = ("features", "drop", "categorical", "text", "dates", "prediction", "score", "by")
_VALIDATING = ("compare", "explain", "tune", "curve")


def _is_label(value: Any, table: Table) -> bool:
    return pd.api.types.is_scalar(value) or (isinstance(value, tuple) and value in table.labels)


def _names_in(option: str, value: Any, table: Table) -> list[str]:
    """The library's names for the columns in `value`: one column, a list of them, or a boolean mask."""
    if isinstance(value, pd.Series) and value.name in table.labels and len(value) == table.data.shape[0]:
        if not table.column(table.labels.index(value.name)).equals(value):
            raise InvalidInput(f"{option} takes the names of columns, and not values. Add those as a column.")
        value = value.name
    columns = [value] if _is_label(value, table) else list(value)
    if len(columns) == len(table.labels) and all(isinstance(one, bool | np.bool_) for one in columns):
        columns = list(itertools.compress(table.labels, columns))
    return [table.name_of(column, option) for column in columns]


def _from_index(value: Any, table: Table) -> Any:
    """The values of the frame's index, if `value` names it or one of its levels, and no column. Otherwise `value`."""
    is_name = isinstance(table, Frame) and isinstance(value, str) and value not in table.labels
    return table.data.index.get_level_values(value) if is_name and value in table.data.index.names else value


def _check_pairing(role: str, own: Any, index: Any) -> None:
    """Rows are paired by position. This objects if the two indexes suggest that the caller expects them aligned."""
    if own.equals(index):
        return
    if own.isin(index).all():
        raise InvalidInput(f"the rows of {role} are in another order than those of the data. "
                           f"Align them, or pass {role}.to_numpy() to pair them by position.")
    if not any(one.equals(pd.RangeIndex(len(one))) for one in (own, index)):
        warn([f"The index of {role} differs from that of the data. Their rows are paired by position."])


def _values_for(role: str, values: Any, table: Table) -> Any:
    """`values` as a Series, once it is checked that they pair with the rows of the table."""
    if isinstance(table, File):
        raise InvalidInput(f"with a file, {role} must name one of its columns. To give values, pass a DataFrame.")
    if not isinstance(values, pd.Series) and (len(shape := np.shape(values)) not in (1, 2) or shape[1:] > (1,)):
        raise InvalidInput(f"{role} must name a column, or have one value a row, but its shape is {shape}.")
    series = as_series(values)
    if len(series) != table.data.shape[0]:
        raise InvalidInput(f"{role} has {len(series)} values, but the data have {table.data.shape[0]} rows.")
    if isinstance(values, pd.Series | pd.DataFrame) and isinstance(table, Frame):
        _check_pairing(role, series.index, table.data.index)
    return series


class Data:
    """The data set of a study. It rewrites `options` in place, so that they name columns as the library does."""

    def __init__(self, study: str, registry: Handle, data: Any, options: dict[str, Any]) -> None:
        test = options.pop("test", None)
        self.table = table_of(data)
        self.zones = zones_of(self.table.data)
        self._options = options
        self._given: dict[str, Any] = {}
        self._name_columns()
        if study in _VALIDATING and test is None:
            self._warn_of_dated_index()
        self._test = None if test is None else self._test_table(test)
        test_handle = self._test and self._test.handle
        self.handle = in_background(
            lambda: Handle("dataset", "dataset_new", registry, study, self.table.handle, test_handle, options))
        self._about = json.loads(text_of("dataset_json", self.handle))
        self.labels = self._labels()

    def _name_columns(self) -> None:
        options, table = self._options, self.table
        for key in _COLUMN_LISTS:
            if key in options:
                options[key] = _names_in(key, options[key], table)
        for role in _ONE_COLUMN:
            if role in options:
                value = _from_index(options[role], table)
                options[role] = table.name_of(value, role) if _is_label(value, table) else self._add_role(role, value)
        if "positive" in options:
            options["positive"] = word_of(options["positive"])

    def _warn_of_dated_index(self) -> None:
        """The library warns of a column of dates, but never sees the index."""
        index = self.table.data.index if isinstance(self.table, Frame) else None
        if isinstance(index, pd.DatetimeIndex | pd.PeriodIndex) and not {"time", "fold", "split"} & {*self._options}:
            warn(["The index holds dates, but the splits ignore it, so models train on rows later than those that they "
                  "are tested on. To estimate the error of a forecast, pass time=frame.index."])

    def _add_role(self, role: str, values: Any) -> str:
        """Adds `values` to the table as a column for that role, and returns the column's name.

        A Series that equals a column, such as frame["price"], stands for that column. A target that only has a
        column's name, such as np.log(frame["price"]), replaces that column, which would otherwise give the target
        away. An integer name is exempt, because pandas calls the first column of any array 0.
        """
        series = _values_for(role, values, self.table)
        name = role if series.name is None else str(series.name)
        taken = [*map(str, self.table.labels), *self._given]
        if series.name is not None and series.name in self.table.labels:
            if self.table.column(self.table.labels.index(series.name)).equals(series):
                return name
            if role == "target" and not isinstance(series.name, int | np.integer):
                self._options.setdefault("drop", []).append(name)
                warn([f'Left out the column "{name}", which has the name of the target.'], Note)
        while name in taken:
            name += "_"
        add_column(self.table.handle, name, series)
        self._given[name] = series
        return name

    def _test_table(self, test: Any) -> Table:
        """`test` is a table that has the target among its columns, or a pair of features and targets."""
        names, target = [str(label) for label in self.table.labels], self._options.get("target", "")
        if not isinstance(test, tuple) and not (isinstance(test, list) and test and np.ndim(test[0]) == 2):
            return table_of(in_zones(test, self.zones), "the test data", names)
        if len(test) != 2 or target not in self._given:
            raise InvalidInput("test must have the same columns as the data. It can be a pair of features and targets "
                               "only if target gives values too.")
        table = table_of(in_zones(test[0], self.zones), "the test data", names)
        add_column(table.handle, target, _values_for("the target of test", test[1], table))
        return table

    def _labels(self) -> Any:
        classes, target = self._about["classes"], self._about["target"]
        names = [str(label).strip() for label in self.table.labels]
        if classes and target in self._given:
            return labels_like(classes, self._given[target])
        if classes and target in names:
            return labels_like(classes, self.table.column(names.index(target)))
        return labels_spelled(classes)

    @property
    def index(self) -> Any:
        """The labels of the rows that are tested, if they have any."""
        tested = self._test or self.table
        return tested.data.index if isinstance(tested, Frame) else None

    def for_estimators(self) -> tuple[list[Any], Tables]:
        """The labels of the columns that an estimator is given, and those columns."""
        read = {key: value for key, value in self._options.items() if key in ReadOptions.__annotations__}
        own = in_memory(self.table, read)
        labels = [own.labels[position] for position in self._about["open_columns"]]
        test = self._test and columns_labelled(in_memory(self._test, read), labels)
        if isinstance(own, Frame) and isinstance(test, np.ndarray):
            test = pd.DataFrame(test, columns=labels).infer_objects()
        places = {position: place for place, position in enumerate(self._about["open_columns"])}
        feature_places = [places[position] for position in self._about["feature_columns"]]
        return labels, Tables(own.select(self._about["open_columns"]), test, feature_places)


def in_memory(table: Table, read_options: dict[str, Any]) -> Table:
    return Frame(table.read(read_options), str(table.data)) if isinstance(table, File) else table


def columns_labelled(table: Table, labels: list[Any]) -> Any:
    positions = {str(label): position for position, label in enumerate(table.labels)}
    for label in labels:
        if str(label) not in positions:
            raise InvalidInput(f'the table to predict lacks the column "{label}", which your estimator was given.')
    return table.select([positions[str(label)] for label in labels])

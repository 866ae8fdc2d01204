"""Puts the columns of pandas, and NumPy's and SciPy's matrices, into the library's tables."""
import datetime
import decimal
import numbers
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from . import _abi
from ._library import Handle, call, text_array

_NUMBERS = (numbers.Real, decimal.Decimal)
_TRUTHS = (bool, np.bool_)
_SCALARS = (str, datetime.date, datetime.time, *_NUMBERS, *_TRUTHS)


def word_of(value: Any) -> str:
    """A label or a level as a file would have it."""
    if isinstance(value, float | np.floating) and float(value).is_integer() and abs(float(value)) < 2 ** 53:
        return str(int(value))
    return value.isoformat() if isinstance(value, datetime.date) else str(value)


def _borrow(table: Handle, array: NDArray[Any]) -> _abi.Numbers:
    """The first column of `array`, which is copied only if C has no such type."""
    if array.dtype == bool:
        array = array.view(np.uint8)
    elif array.dtype not in _abi.NUMBER_TYPES:
        array = array.astype(np.float64)
    table.borrowed.append(array)
    return _abi.Numbers(array.ctypes.data, len(array), _abi.NUMBER_TYPES.index(array.dtype), array.strides[0])


def add_matrix(table: Handle, matrix: NDArray[Any], names: Sequence[str]) -> None:
    first = _borrow(table, matrix)
    call("table_add_matrix", table, text_array(names), first, matrix.shape[1], table.borrowed[-1].strides[1])


def add_sparse(table: Handle, matrix: Any, names: Sequence[str]) -> None:
    """`matrix` is in CSR form."""
    if not matrix.has_canonical_format:
        matrix = matrix.copy()
        matrix.sum_duplicates()
    parts = ((matrix.indptr, np.int64), (matrix.indices, np.int32), (matrix.data, np.float64))
    starts, columns, entries = arrays = [np.ascontiguousarray(part, kind) for part, kind in parts]
    table.borrowed.extend(arrays)
    rows = _abi.Matrix(None, *matrix.shape, *(part.ctypes.data for part in (starts, starts[1:], columns, entries)))
    call("table_add_sparse", table, text_array(names), rows)


def _add_numbers(table: Handle, name: str, values: NDArray[Any], gaps: NDArray[np.bool_] | None = None) -> None:
    table.borrowed.append(gaps)
    call("table_add_numbers", table, name, _borrow(table, values), gaps)


def _add_codes(table: Handle, function: str, name: str, codes: NDArray[Any], values: Any) -> None:
    call(function, table, name, _borrow(table, codes), text_array([word_of(value) for value in values]), len(values))


def _seconds(times: Any) -> NDArray[np.float64]:
    """The seconds since 1970 of times that have no zone."""
    seconds = (times - np.datetime64(0, "s")).dt.total_seconds()
    return np.ascontiguousarray(seconds.to_numpy(np.float64, na_value=np.nan))


def _add_dates(table: Handle, name: str, column: Any) -> None:
    if column.dt.tz is None:
        return call("table_add_dates", table, name, _seconds(column), None, len(column))
    seconds = _seconds(column.dt.tz_convert("UTC").dt.tz_localize(None))
    offsets = np.round(_seconds(column.dt.tz_localize(None)) - seconds)
    call("table_add_dates", table, name, seconds, offsets, len(column))


def _add_objects(table: Handle, name: str, column: Any) -> None:
    """Any column whose type does not tell what its values are."""
    try:
        codes, distinct = pd.factorize(column.to_numpy() if column.dtype == object else column)
        values = list(np.asarray(distinct, dtype=object))
    except (TypeError, NotImplementedError):  # They cannot be hashed, so some are not scalars.
        values = list(column.dropna())
    kinds = set(map(type, values))
    if strange := sorted(kind.__name__ for kind in kinds if not issubclass(kind, _SCALARS)):
        call("table_add_unusable", table, name, f"values of the type {strange[0]}")
    elif kinds and all(issubclass(kind, _TRUTHS) for kind in kinds):
        _add_codes(table, "table_add_categories", name, codes, values)
    elif all(issubclass(kind, _NUMBERS) for kind in kinds):
        exact = np.array([*values, 0])
        _add_numbers(table, name, (exact.astype(np.float64) if exact.dtype == object else exact)[codes], codes < 0)
    else:
        _add_codes(table, "table_add_words", name, codes, values)


def add_column(table: Handle, name: str, column: Any) -> None:
    """`column` is a Series of pandas."""
    dtype = column.dtype
    if isinstance(dtype, pd.SparseDtype):
        add_column(table, name, column.sparse.to_dense())
    elif isinstance(dtype, pd.PeriodDtype):
        _add_dates(table, name, column.dt.to_timestamp())
    elif isinstance(dtype, pd.CategoricalDtype):
        _add_codes(table, "table_add_categories", name, column.cat.codes.to_numpy(), dtype.categories)
    elif str(dtype).startswith("dictionary<"):  # Arrow's categories.
        add_column(table, name, column.astype(object).astype("category"))
    elif dtype.kind in "iuf" and isinstance(dtype, np.dtype):
        _add_numbers(table, name, column.to_numpy())
    elif dtype.kind in "iuf":
        gaps = np.ascontiguousarray(column.isna().to_numpy())
        _add_numbers(table, name, column.to_numpy(dtype.numpy_dtype, na_value=0), gaps)
    elif isinstance(dtype, np.dtype | pd.DatetimeTZDtype) and dtype.kind == "M":
        _add_dates(table, name, column)
    elif dtype.kind == "m":
        _add_numbers(table, name, column.dt.total_seconds().to_numpy(np.float64, na_value=np.nan))
    else:
        _add_objects(table, name, column)

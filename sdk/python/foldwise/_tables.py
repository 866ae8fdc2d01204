"""The kinds of data that a caller may pass, behind one interface."""
import ctypes
import itertools
import os
import re
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from . import _abi, _columns
from ._errors import InvalidInput
from ._library import Handle, call


class Table:
    """`data` is the caller's own object, which is never changed. `labels` are its names for the columns."""

    def __init__(self, data: Any, title: str, labels: Sequence[Any]) -> None:
        self.data = data
        self.labels = list(labels)
        self.handle = Handle("table", "table_new", title)

    def name_of(self, column: Any, option: str) -> str:
        """The library's name for a column. A whole number that is no label is a position, from 0."""
        if isinstance(column, str) and not column.strip() and column in self.labels:
            return f"x{self.labels.index(column) + 1}"
        if not isinstance(column, int | np.integer) or column in self.labels:
            return str(column)
        if not -len(self.labels) <= column < len(self.labels):
            raise InvalidInput(f"{option} names column {column}, but the data have {len(self.labels)} columns.")
        return self.name_of(str(self.labels[column]), option)

    def column(self, position: int) -> Any:
        """Its values, as a Series of pandas."""
        raise NotImplementedError

    def select(self, positions: Sequence[int]) -> Any:
        """Those columns, as an object of the caller's own kind."""
        raise NotImplementedError


class Frame(Table):
    """A DataFrame of pandas."""

    def __init__(self, data: Any, title: str) -> None:
        super().__init__(data, title, data.columns)
        for label, column in data.items():
            _columns.add_column(self.handle, str(label), column)

    def column(self, position: int) -> Any:
        return self.data.iloc[:, position]

    def select(self, positions: Sequence[int]) -> Any:
        return self.data.iloc[:, positions]


class Texts(Frame):
    """A list or a Series of strings, which a vectorizer needs to be given as such, and not as a table."""

    def __init__(self, data: Any, title: str, names: Sequence[str] | None) -> None:
        series = as_series(data)
        unnamed = names[0] if names else "x1"
        super().__init__(series.to_frame(unnamed if series.name is None else series.name), title)


class ArrowFrame(Table):
    """A DataFrame of polars, or a Table of pyarrow."""

    def __init__(self, data: Any, title: str) -> None:
        super().__init__(data, title, getattr(data, "column_names", None) or data.columns)
        capsule = data.__arrow_c_stream__()
        pointer_in = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.py_object, ctypes.c_char_p)(
            ("PyCapsule_GetPointer", ctypes.pythonapi))
        call("table_add_arrow_stream", self.handle, ctypes.c_void_p(pointer_in(capsule, b"arrow_array_stream")))

    def column(self, position: int) -> Any:
        return as_series(self.data[self.labels[position]])

    def select(self, positions: Sequence[int]) -> Any:
        return self.data[:, positions] if hasattr(self.data, "lazy") else self.data.select(positions)


class Matrix(Table):
    """An array of NumPy, or a sparse matrix of SciPy. Its columns are x1, x2... unless it is given `names`."""

    def __init__(self, data: Any, title: str, names: Sequence[str] | None) -> None:
        if data.ndim != 2:
            raise InvalidInput(f"{title} must have rows and columns, but its shape is {data.shape}. "
                               "For one column, use reshape(-1, 1); for one row, reshape(1, -1).")
        if names is not None and len(names) != data.shape[1]:
            raise InvalidInput(f"{title} has {data.shape[1]} columns, where {len(names)} are needed: "
                               f"{', '.join(names[:10])}{'...' if len(names) > 10 else '.'}")
        super().__init__(data, title, names or [f"x{number + 1}" for number in range(data.shape[1])])
        if data.dtype.kind not in "biuf":
            for position, name in enumerate(self.labels):
                _columns.add_column(self.handle, name, self.column(position))
        else:
            add = _columns.add_matrix if isinstance(data, np.ndarray) else _columns.add_sparse
            add(self.handle, data, self.labels)

    def column(self, position: int) -> Any:
        cells = self.data[:, [position]]
        return pd.Series((cells if isinstance(cells, np.ndarray) else cells.toarray()).ravel())

    def select(self, positions: Sequence[int]) -> Any:
        return self.data if list(positions) == list(range(len(self.labels))) else self.data[:, positions]


class File(Table):
    """Its columns are not known until it is read."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.data = path
        self.labels = []
        self.handle = Handle("table", "table_of_file", os.fsencode(os.path.expanduser(path)))

    def name_of(self, column: Any, option: str) -> str:
        return str(column + 1) if isinstance(column, int | np.integer) else str(column)

    def read(self, options: Mapping[str, Any]) -> Any:
        """As a DataFrame of pandas."""
        columns = {}

        def keep(_: int, name: bytes, cells: Any, rows: int, words: Any, word_count: int) -> None:
            values: Any = _abi.doubles_at(cells, rows).copy()
            if word_count > 0:
                levels = np.array([*(word.decode() for word in words[:word_count]), np.nan], dtype=object)
                values = levels[np.nan_to_num(values, nan=-1).astype(np.intp)]
            elif (np.abs(values) < 2 ** 53).all() and (values == np.floor(values)).all():
                values = values.astype(np.int64)
            columns[name.decode()] = values

        call("table_read", self.handle, options, _abi.ColumnVisitor(keep), None)
        return pd.DataFrame(columns)


def as_series(values: Any) -> Any:
    """One column of any library, as a Series of pandas."""
    if isinstance(values, pd.DataFrame) and values.shape[1] == 1:
        return values.iloc[:, 0]
    if isinstance(values, pd.Series | pd.Index | pd.api.extensions.ExtensionArray | list | tuple):
        return pd.Series(values)
    if hasattr(values, "to_series") and values.shape[1:] == (1,):
        values = values.to_series()
    if hasattr(values, "to_list") or hasattr(values, "to_pylist"):
        entries = values.to_list() if hasattr(values, "to_list") else values.to_pylist()
        kind = str(getattr(values, "dtype", None) or getattr(values, "type", None))
        has_levels = kind.startswith(("Categorical", "Enum", "dictionary"))
        series = pd.Series(entries, dtype=object if None in entries else None, name=getattr(values, "name", "") or None)
        return series.astype("category") if has_levels else series
    array = values if np.ma.isMaskedArray(values) else np.asarray(values)
    return pd.Series(array[:, 0] if array.shape[1:] == (1,) else array)


def _without_index(data: Any) -> Any:
    """pandas stores an index without a name as a column, in Arrow and in Parquet. It must not become a feature."""
    names = getattr(data, "column_names", None) or data.columns
    kept = [name for name in names if not re.fullmatch(r"__index_level_\d+__", name)]
    return data if len(kept) == len(names) else data.select(kept)


def _are_texts(data: Any) -> bool:
    is_flat = isinstance(data, list | tuple) or len(getattr(data, "shape", ())) == 1
    return is_flat and any(isinstance(cell, str) for cell in itertools.islice(data, 100))


def _framed(data: Any) -> Any:
    """A DataFrame of records or of named columns. Anything else stays as it is."""
    if isinstance(data, Mapping):
        return pd.DataFrame([data] if all(map(pd.api.types.is_scalar, data.values())) else data)
    are_records = isinstance(data, list) and data and isinstance(data[0], Mapping)
    has_fields = getattr(getattr(data, "dtype", None), "names", None)
    return pd.DataFrame(data) if are_records or has_fields or isinstance(data, pd.Series) else data


def table_of(data: Any, title: str = "the data", names: Sequence[str] | None = None) -> Table:
    """`names` are for the columns of a matrix."""
    if isinstance(data, str | os.PathLike):
        return File(data)
    if hasattr(data, "collect") and hasattr(data, "lazy"):
        raise InvalidInput(f"{title} are a lazy frame. Call its collect() first.")
    if _are_texts(data) and len(names or ()) <= 1:
        return Texts(data, f"{title} column", names)
    data = _framed(data)
    if isinstance(data, pd.DataFrame):
        return Frame(data, f"{title} frame")
    if hasattr(data, "__arrow_c_stream__") and hasattr(data, "columns"):
        return ArrowFrame(_without_index(data), f"{title} frame")
    if hasattr(data, "tocsr"):
        return Matrix(data.tocsr(), f"{title} matrix", names)
    if isinstance(data, np.ma.MaskedArray):
        data = np.where(data.mask, np.nan, data.data)
    if not (hasattr(data, "__array__") or isinstance(data, list | tuple)):
        raise InvalidInput(f"{title} must be a data frame, an array, a sparse matrix or a path, "
                           f"and not of the type {type(data).__name__}.")
    array = np.asarray(data)
    return Matrix(np.asarray(data, dtype=object) if array.dtype.kind == "U" else array, f"{title} array", names)

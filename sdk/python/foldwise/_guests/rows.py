"""Turns what the library says of rows into the caller's own rows. foldwise/guest.h specifies the numbers."""
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

Positions = NDArray[np.intp]


def take_rows(table: Any, positions: Positions) -> Any:
    if isinstance(table, pd.DataFrame) or hasattr(table, "column_names"):
        return table.take(positions)
    return table[positions]


def _with_column(rows: Any, table: Any, column: int, positions: Positions) -> Any:
    """`rows`, which it may change, with one column from other `positions` of the table. The column keeps its type."""
    if isinstance(table, pd.DataFrame):
        rows.isetitem(column, table.iloc[:, column].take(positions).set_axis(rows.index))
    elif isinstance(table, np.ndarray):
        rows[:, column] = table[positions, column]
    elif hasattr(table, "column_names"):
        rows = rows.set_column(column, table.field(column), table.column(column).take(positions))
    elif hasattr(table, "with_columns"):
        rows = rows.with_columns(table[:, column][positions])
    else:
        place = type(table)(([1], ([0], [column])), shape=(1, table.shape[1]), dtype=table.dtype)
        rows = rows - rows[:, [column]] @ place + table[:, [column]][positions] @ place
    return rows


class Tables(NamedTuple):
    """An estimator's columns of the data and of the test data, and the place of each feature among them."""
    own: Any
    test: Any
    feature_places: list[int]

    def rows(self, numbers: NDArray[np.float64]) -> Any:
        """The rows with these numbers, all from one table. With three columns, each row has one feature swapped."""
        own, *swaps = numbers.astype(np.intp).T
        if (own >= 0).any() and (own < 0).any():
            raise ValueError("one split has rows of both the data and the test data")
        table = self.test if (own < 0).any() else self.own
        positions = np.where(own < 0, -1 - own, own)
        rows = take_rows(table, positions)
        if swaps:
            features, donors = swaps
            for feature in np.unique(features[features >= 0]):
                sources = np.where(features == feature, np.where(donors < 0, -1 - donors, donors), positions)
                rows = _with_column(rows, table, self.feature_places[feature], sources)
        return rows

"""Keeps the time zones of new rows the same as those of the training rows.

Features such as the hour of the day follow a column's own zone. To pandas, a column equals its conversion to another
zone, so the two must give the same predictions.
"""
from datetime import tzinfo
from typing import Any, TypeAlias

import pandas as pd

#: The zone of each column that has one, by the column's name.
Zones: TypeAlias = dict[str, tzinfo]


def zones_of(data: Any) -> Zones:
    types = data.dtypes.items() if isinstance(data, pd.DataFrame) else ()
    return {str(label): kind.tz for label, kind in types if isinstance(kind, pd.DatetimeTZDtype)}


def in_zones(data: Any, zones: Zones) -> Any:
    """`data`, with each of those columns converted. One without a zone is taken to be in local time already."""
    if not zones or not isinstance(data, pd.DataFrame):
        return data
    converted = data.copy(deep=False)
    for position, (label, column) in enumerate(data.items()):
        if str(label) in zones and isinstance(column.dtype, pd.DatetimeTZDtype):
            converted.isetitem(position, column.dt.tz_convert(zones[str(label)]))
    return converted

"""Warns of categories that an estimator knows only in another spelling.

The library takes "MALE" and "male " to be the training level "male", and so has no new level to warn of. The caller's
estimator is given the cells as they are, and may well treat those as unknown.
"""
from typing import Any, TypeAlias

import pandas as pd

from .._errors import warn

#: The distinct strings of each categorical column, by the column's name.
Spellings: TypeAlias = dict[str, list[str]]

_MOST_LEVELS = 1000


def _word_columns(table: Any) -> list[tuple[str, Any]]:
    columns = table.select_dtypes(["object", "string", "category"]).items() if isinstance(table, pd.DataFrame) else ()
    return [(str(label), column) for label, column in columns]


def _strings_in(column: Any) -> list[str]:
    return list(dict.fromkeys(cell for cell in column.tolist() if isinstance(cell, str)))


def _folded(word: str) -> str:
    return word.strip().casefold()


def spellings_of(table: Any) -> Spellings:
    return {name: words for name, column in _word_columns(table) if len(words := _strings_in(column)) <= _MOST_LEVELS}


def warn_of_respellings(new_rows: Any, trained: Spellings) -> None:
    for name, column in _word_columns(new_rows):
        if name not in trained:
            continue
        words, known = _strings_in(column), set(trained[name])
        originals = {_folded(word): word for word in known}
        if odd := next((word for word in words if word not in known and _folded(word) in originals), None):
            warn([f'Column "{name}" has {odd!r}, which the training rows spelled {originals[_folded(odd)]!r}. Your '
                  "estimator is given it as it is, and may take it for an unknown category."])

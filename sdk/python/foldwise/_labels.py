"""The library knows classes as text. This gives them back the types that the caller's labels had."""
import math
import re
import unicodedata
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._columns import word_of


def _array_of(labels: list[Any]) -> NDArray[Any]:
    are_numbers = all(isinstance(label, int | float | np.number | np.bool_) for label in labels)
    return np.array(labels, dtype=None if are_numbers else object)


def labels_like(classes: Sequence[str], targets: Any) -> NDArray[Any]:
    """For each class, its value in the Series `targets`."""
    if not classes:
        return np.empty(0)
    distinct = targets.dropna().drop_duplicates().tolist()
    by_word = {unicodedata.normalize("NFC", word_of(value).strip()): value for value in reversed(distinct)}
    return _array_of([by_word.get(word, guess) for word, guess in zip(classes, labels_spelled(classes).tolist())])


def labels_spelled(classes: Sequence[str]) -> NDArray[Any]:
    """From their text alone: truth values or numbers if all are written plainly as such, and otherwise strings."""
    if set(classes) == {"False", "True"}:
        return np.array([word == "True" for word in classes])
    if all(re.fullmatch(r"0|-?[1-9][0-9]*", word) for word in classes):
        return _array_of([int(word) for word in classes])
    if all(re.fullmatch(r"-?(0|[1-9][0-9]*)(\.[0-9]+)?(e[-+][0-9]+)?", word) for word in classes):
        numbers = [float(word) for word in classes]
        if len(set(numbers)) == len(numbers) and all(map(math.isfinite, numbers)):
            return np.array(numbers)
    return np.array(classes, dtype=object)

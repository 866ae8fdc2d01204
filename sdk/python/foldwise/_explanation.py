"""An explanation as tables."""
from typing import Any

import numpy as np
import pandas as pd


def _frame(entries: list[dict[str, Any]], *keys: str) -> pd.DataFrame:
    """With the ends of each interval after the columns `keys`."""
    rows = [[*(entry[key] for key in keys), *(entry["interval"] or (np.nan, np.nan))] for entry in entries]
    return pd.DataFrame(rows, columns=[*keys, "low", "high"])


class Explanation:
    """What the `model` of that name relies on, and where it goes wrong. Errors are in the loss's own units."""

    def __init__(self, json: dict[str, Any], labels: dict[str, Any], index: Any) -> None:
        self.json = json
        self.model: str = json["model"]
        #: How much worse the loss gets when each column is shuffled, the largest first.
        self.importance = _frame(json["importance"], "feature", "value").set_index("feature")
        #: For each feature, the mean prediction at some of its values. For classes, the Series is named after one.
        self.effects = {one["feature"]: pd.Series(one["values"], one["points"], name=labels.get(one["class"]))
                        for one in json["effects"]}
        self.calibration = _frame(json["calibration"], "rows", "predicted", "actual")
        slices = _frame(json["slices"], "column", "level", "rows", "baseline", "error")
        self.slices = slices.set_index(["column", "level"])
        self.periods = _frame(json["periods"], "from", "rows", "baseline", "error").set_index("from")
        #: The worst held-out rows, with the data's own index.
        self.worst = pd.DataFrame(json["worst"], columns=["row", "actual", "prediction", "loss", "probability"])
        positions = self.worst.pop("row").to_numpy(np.intp) - 1
        self.worst.index = positions if index is None else index[positions]
        for key in ("actual", "prediction") if labels else ():
            self.worst[key] = self.worst[key].map(labels)

    def __repr__(self) -> str:
        return f"The importance of each column to {self.model}:\n{self.importance!r}"

"""The folds of scikit-learn's splitters that draw nothing at random."""
from typing import Any

import numpy as np
import sklearn
from sklearn.model_selection import KFold, StratifiedKFold, TimeSeriesSplit

from store import store

LABELS = np.random.default_rng(0).choice(3, size=29, p=[0.2, 0.5, 0.3])


def fold_of_rows(splitter: Any) -> list[int]:
    """-1 for a row that is never tested."""
    folds = np.full(len(LABELS), -1)
    for fold, (_, test) in enumerate(splitter.split(LABELS, LABELS)):
        folds[test] = fold
    return list(folds)


store("splitters", f"scikit-learn {sklearn.__version__}", {
    "labels": LABELS,
    "blocks": fold_of_rows(KFold(4)),
    "stratified": fold_of_rows(StratifiedKFold(4)),
    "timeseries": fold_of_rows(TimeSeriesSplit(3, gap=2)),
    "timeseries_training": [len(training) for training, _ in TimeSeriesSplit(3, gap=2).split(LABELS)],
})

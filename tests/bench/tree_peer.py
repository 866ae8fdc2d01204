"""tree_peer.py PEER FILE FOLDS [COLUMNS]: cross-validates a peer's trees, two folds at a time on one thread each.

Prints the seconds that the fits and predictions took, and the mean error. COLUMNS is how many a forest draws in a node.
"""
import importlib
import multiprocessing
import os
import sys
import time
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas

from workloads import BOOST, FOREST_TREES

PEER, FILE, FOLDS = sys.argv[1], sys.argv[2], int(sys.argv[3])
TABLE = pandas.read_csv(FILE)
TARGET = TABLE.pop("y")
CLASSES = 0 if pandas.api.types.is_float_dtype(TARGET) or TARGET.nunique() > 100 else TARGET.nunique()
Y = pandas.factorize(TARGET, sort=True)[0] if CLASSES else TARGET.to_numpy(float)
IS_CATEGORY = [not pandas.api.types.is_numeric_dtype(TABLE[name]) for name in TABLE]
X = np.ascontiguousarray(np.column_stack([pandas.factorize(TABLE[name], sort=True)[0] if is_category else TABLE[name]
                                          for name, is_category in zip(TABLE, IS_CATEGORY)]), dtype=float)


def lightgbm(library: Any, x: Any, y: Any, test: Any) -> Any:
    objective = "regression" if CLASSES == 0 else "binary" if CLASSES == 2 else "multiclass"
    options = {"objective": objective, "num_class": CLASSES if CLASSES > 2 else 1, "learning_rate": BOOST["rate"],
               "num_leaves": BOOST["leaves"], "min_data_in_leaf": BOOST["leaf"], "lambda_l2": BOOST["lambda"],
               "num_threads": 1, "verbose": -1}
    data = library.Dataset(x, y, categorical_feature=np.flatnonzero(IS_CATEGORY).tolist())
    return library.train(options, data, BOOST["trees"]).predict(test, num_threads=1)


def xgboost(library: Any, x: Any, y: Any, test: Any) -> Any:
    """It limits the hessian of a leaf and not its rows. The two are the same only for numbers."""
    objective = "reg:squarederror" if CLASSES == 0 else "binary:logistic" if CLASSES == 2 else "multi:softprob"
    options = {"objective": objective, "num_class": CLASSES if CLASSES > 2 else 0, "eta": BOOST["rate"],
               "tree_method": "hist", "grow_policy": "lossguide", "max_depth": 0, "max_leaves": BOOST["leaves"],
               "min_child_weight": 1 if CLASSES else BOOST["leaf"], "lambda": BOOST["lambda"], "nthread": 1,
               "base_score": 0.5 if CLASSES else y.mean()}
    kinds = {"feature_types": ["c" if is_category else "q" for is_category in IS_CATEGORY], "nthread": 1}
    fitted = library.train(options, library.DMatrix(x, y, **kinds), BOOST["trees"])
    return fitted.predict(library.DMatrix(test, **kinds))


def scikit_boost(library: Any, x: Any, y: Any, test: Any) -> Any:
    kind = library.HistGradientBoostingClassifier if CLASSES else library.HistGradientBoostingRegressor
    fitted = kind(max_iter=BOOST["trees"], learning_rate=BOOST["rate"], max_leaf_nodes=BOOST["leaves"],
                  min_samples_leaf=BOOST["leaf"], l2_regularization=BOOST["lambda"], early_stopping=False,
                  categorical_features=IS_CATEGORY).fit(x, y)
    return fitted.predict_proba(test) if CLASSES else fitted.predict(test)


def scikit_forest(library: Any, x: Any, y: Any, test: Any) -> Any:
    """It takes no gaps, so they are filled with the median. It reads the codes of a category as numbers."""
    x, test = (np.where(np.isnan(part), np.nanmedian(x, axis=0), part) for part in (x, test))
    kind = library.RandomForestClassifier if CLASSES else library.RandomForestRegressor
    fitted = kind(FOREST_TREES, max_features=int(sys.argv[4]), random_state=0).fit(x, y)
    return fitted.predict_proba(test) if CLASSES else fitted.predict(test)


PEERS: dict[str, tuple[str, Callable[[Any, Any, Any, Any], Any]]] = {
    "lightgbm": ("lightgbm", lightgbm), "xgboost": ("xgboost", xgboost),
    "scikit-boost": ("sklearn.ensemble", scikit_boost), "scikit-forest": ("sklearn.ensemble", scikit_forest)}


def error(predictions: Any, y: Any) -> float:
    """The squared error of numbers. For classes, the Brier score of a forest and the log loss of boosting."""
    if CLASSES == 0:
        return float(np.mean((predictions - y) ** 2))
    if predictions.ndim == 1:
        predictions = np.column_stack([1 - predictions, predictions])
    if PEER == "scikit-forest":
        return float(np.mean(np.sum((predictions - np.eye(CLASSES)[y]) ** 2, axis=1))) / (2 if CLASSES == 2 else 1)
    return float(-np.mean(np.log(np.maximum(predictions[np.arange(len(y)), y], 1e-15))))


def fold_error(fold: int) -> float:
    test = np.sort(np.arange(len(Y)) % FOLDS) == fold
    module, fit_and_predict = PEERS[PEER]
    return error(fit_and_predict(sys.modules[module], X[~test], Y[~test], X[test]), Y[test])


if __name__ == "__main__":
    os.environ["OMP_NUM_THREADS"] = "1"
    importlib.import_module(PEERS[PEER][0])
    with multiprocessing.get_context("fork").Pool(2) as pool:
        start = time.perf_counter()
        errors = pool.map(fold_error, range(FOLDS), chunksize=1)
        print(time.perf_counter() - start, np.mean(errors))

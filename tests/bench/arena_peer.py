"""arena_peer.py PEER FILE: cross-validates a peer on the folds in the file's column fold, on one thread.

Prints the CPU seconds of its fits and predictions, and its mean log loss or squared error.
"""
import importlib
import sys
import time
from typing import Any

import numpy as np
import pandas
from sklearn import ensemble, linear_model, metrics
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from threadpoolctl import threadpool_limits

PEER, TABLE = sys.argv[1], pandas.read_csv(sys.argv[2])
FOLDS, TARGET = TABLE.pop("fold").to_numpy(), TABLE.pop("y")
CLASSES = not pandas.api.types.is_numeric_dtype(TARGET)
Y = pandas.factorize(TARGET, sort=True)[0] if CLASSES else TARGET.to_numpy(float)
CATEGORIES = [name for name in TABLE if not pandas.api.types.is_numeric_dtype(TABLE[name])]


def features() -> Any:
    """LightGBM and CatBoost take categories as they are. The others get an indicator column for each level."""
    if PEER in ("LightGBM", "CatBoost"):
        return TABLE.astype({name: "category" for name in CATEGORIES})
    return pandas.get_dummies(TABLE, columns=CATEGORIES).to_numpy(float)


def booster(module: str, prefix: str, **options: Any) -> Any:
    return getattr(importlib.import_module(module), prefix + ("Classifier" if CLASSES else "Regressor"))(**options)


def linear() -> Any:
    penalties = np.logspace(-3, 4, 15)
    if CLASSES:
        return linear_model.LogisticRegressionCV(Cs=1 / penalties, scoring="neg_log_loss", max_iter=200)
    return linear_model.RidgeCV(alphas=penalties)


def forest() -> Any:
    return (ensemble.RandomForestClassifier if CLASSES else ensemble.RandomForestRegressor)(300, random_state=0)


LEARNERS = {
    "linear": lambda: make_pipeline(SimpleImputer(strategy="median"), StandardScaler(), linear()),
    "forest": lambda: make_pipeline(SimpleImputer(strategy="median"), forest()),
    "HistGradientBoosting": lambda: booster("sklearn.ensemble", "HistGradientBoosting", random_state=0),
    "XGBoost": lambda: booster("xgboost", "XGB", n_jobs=1, tree_method="hist"),
    "LightGBM": lambda: booster("lightgbm", "LGBM", n_jobs=1, verbose=-1),
    "CatBoost": lambda: booster("catboost", "CatBoost", thread_count=1, verbose=0, allow_writing_files=False,
                                cat_features=CATEGORIES)}


def error(learner: Any, x: Any, is_test: Any) -> float:
    learner.fit(x[~is_test], Y[~is_test])
    if CLASSES:
        return float(metrics.log_loss(Y[is_test], learner.predict_proba(x[is_test])))
    return float(metrics.mean_squared_error(Y[is_test], learner.predict(x[is_test])))


if __name__ == "__main__":
    learners, x = {fold: LEARNERS[PEER]() for fold in np.unique(FOLDS)}, features()
    with threadpool_limits(1):
        start = time.process_time()
        errors = [error(learner, x, FOLDS == fold) for fold, learner in learners.items()]
        print(time.process_time() - start, np.mean(errors))

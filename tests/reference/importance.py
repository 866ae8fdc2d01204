"""Permutation importance on the diabetes data, over three held-out folds."""
from pathlib import Path

import numpy as np
import sklearn
from sklearn.inspection import permutation_importance
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.model_selection import KFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from store import store

table = np.loadtxt(Path(__file__).parents[2] / "docs/examples/diabetes.csv", delimiter=",", skiprows=1)
features, target = table[:, :-1], table[:, -1]
logistic = make_pipeline(StandardScaler(), LogisticRegression(penalty=None, tol=1e-10))
values = {}
for name, model, y, scoring in (("squared", LinearRegression(), target, "neg_mean_squared_error"),
                                ("log", logistic, target > 140, "neg_log_loss")):
    folds = list(KFold(3).split(features))
    rises = [permutation_importance(model.fit(features[training], y[training]), features[test], y[test],
                                    scoring=scoring, n_repeats=1000, random_state=0).importances_mean
             for training, test in folds]
    values[name] = np.average(rises, axis=0, weights=[len(test) for _, test in folds])
store("importance", f"scikit-learn {sklearn.__version__}", values)

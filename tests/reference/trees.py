"""Single trees by scikit-learn, with weights. The columns have under 255 values, and no two splits have equal gains."""
import numpy as np
import sklearn
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from store import store

random = np.random.default_rng(0)
# Sixty-fourths are exact in single precision, in which scikit-learn holds features. No query lies on a threshold.
features = np.round(64 * random.normal(size=(240, 4))) / 64
queries = np.round(64 * random.normal(size=(60, 4))) / 64 + 1 / 256
weights = random.uniform(0.5, 2, size=240).round(3)
numbers = (np.sin(2 * features[:, 0]) + features[:, 1] * features[:, 2] + 0.5 * random.normal(size=240)).round(3)
two, four = np.digitize(numbers, [0]), np.digitize(numbers, [-0.8, 0, 0.8])
limits = {"max_depth": 5, "min_samples_leaf": 8}

store("trees", f"scikit-learn {sklearn.__version__}", {
    "features": features, "queries": queries, "weights": weights, "numbers": numbers, "two": two, "four": four,
    "fit.numbers": DecisionTreeRegressor(**limits).fit(features, numbers, weights).predict(queries),
    "fit.two": DecisionTreeClassifier(**limits).fit(features, two, weights).predict_proba(queries),
    "fit.four": DecisionTreeClassifier(**limits).fit(features, four, weights).predict_proba(queries),
})

"""Nearest neighbours by scikit-learn, on rows without tied distances."""
import numpy as np
import sklearn
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor

from store import store

random = np.random.default_rng(0)
features, queries = random.normal(size=(60, 3)).round(4), random.normal(size=(12, 3)).round(4)
numbers = (features[:, 0] + random.normal(size=60)).round(2)
classes = np.digitize(numbers, [-0.5, 0.5])

store("knn", f"scikit-learn {sklearn.__version__}", {
    "features": features, "queries": queries, "weights": np.ones(60), "numbers": numbers, "classes": classes,
    "means": KNeighborsRegressor(7).fit(features, numbers).predict(queries),
    "shares": KNeighborsClassifier(7).fit(features, classes).predict_proba(queries),
})

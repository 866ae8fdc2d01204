"""Networks by scikit-learn's L-BFGS, under a penalty so strong that every start ends at the same function."""
import numpy as np
import sklearn
from sklearn.neural_network import MLPClassifier, MLPRegressor

from store import store

random = np.random.default_rng(0)
features, queries = random.normal(3, 2, size=(80, 2)).round(2), random.normal(3, 1, size=(8, 2)).round(2)
numbers = (features[:, 0] + np.abs(features[:, 1] - 3) + random.normal(size=80)).round(2)
two, three = np.digitize(numbers, [4.5]), np.digitize(numbers, [3.5, 5.5])
options = {"hidden_layer_sizes": 64, "alpha": 10, "solver": "lbfgs", "max_iter": 20000, "tol": 1e-9, "random_state": 0}
regression = MLPRegressor(**options).fit(features, (numbers - numbers.mean()) / numbers.std())

store("nn", f"scikit-learn {sklearn.__version__}", {
    "features": features, "queries": queries, "weights": np.ones(80), "numbers": numbers, "two": two, "three": three,
    "fit.numbers": numbers.mean() + numbers.std() * regression.predict(queries),
    "fit.two": MLPClassifier(**options).fit(features, two).predict_proba(queries),
    "fit.three": MLPClassifier(**options).fit(features, three).predict_proba(queries),
})

"""Weighted support vector machines by scikit-learn's LIBSVM, solved tightly, and nearest means from their formula."""
import numpy as np
import sklearn
from numpy.typing import NDArray
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.svm import SVC, SVR

from store import store

ROWS = 200
random = np.random.default_rng(0)
features, queries = random.normal(0.5, size=(ROWS, 3)).round(2), random.normal(0.5, size=(10, 3)).round(2)
weights = random.choice([0.5, 1, 2], size=ROWS)
numbers = (features[:, 0] + np.sin(2 * features[:, 1]) + random.normal(0, 0.7, size=ROWS)).round(2)
two, three = np.digitize(numbers, [0.7]), np.digitize(numbers, [0, 1.2])


def closeness(members: NDArray[np.bool_]) -> NDArray[np.float64]:
    rows, shares = features[members], weights[members] / weights[members].sum()
    return rbf_kernel(queries, rows, gamma=0.5) @ shares - shares @ rbf_kernel(rows, gamma=0.5) @ shares / 2


values = {"features": features, "queries": queries, "weights": weights, "numbers": numbers, "two": two, "three": three}
for kernel in ("rbf", "linear", "poly"):
    options = {"kernel": kernel, "C": 2, "gamma": 0.5, "degree": 2, "coef0": 1, "tol": 1e-8}
    values[f"{kernel}.two"] = SVC(**options).fit(features, two, weights).decision_function(queries)
    values[f"{kernel}.three"] = SVC(**options).fit(features, three, weights).decision_function(queries)
    values[f"{kernel}.numbers"] = SVR(epsilon=0.3, **options).fit(features, numbers, weights).predict(queries)
values["mean.two"] = closeness(two == 1) - closeness(two == 0)
values["mean.three"] = np.column_stack([closeness(three == label) for label in range(3)])
store("svm", f"scikit-learn {sklearn.__version__}", values)

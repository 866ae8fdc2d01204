"""peer.py WORKLOAD FILE [SPECIALIST]: the workload in scikit-learn. Prints its best error."""
import sys
from typing import Any

import numpy as np
import pandas
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression, LogisticRegressionCV, Ridge
from sklearn.model_selection import GridSearchCV, KFold
from sklearn.neighbors import KNeighborsClassifier
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.svm import SVC


def preprocessing(x: Any, model: Any) -> Any:
    """What Foldwise does by itself. An array needs only scaling, and a frame has gaps and categories. Of these models,
    only logistic regression is quicker on sparse indicators than on dense ones."""
    if isinstance(x, np.ndarray):
        return StandardScaler()
    numbers = list(x.select_dtypes("number"))
    levels = OneHotEncoder(drop="if_binary", max_categories=51, handle_unknown="infrequent_if_exist")
    return make_column_transformer((make_pipeline(SimpleImputer(strategy="median"), StandardScaler()), numbers),
                                   (levels, [name for name in x if name not in numbers]),
                                   sparse_threshold=float(isinstance(model, LogisticRegression)))


def search(x: Any, model: Any, grid: dict[str, Any], folds: int, refit: bool = False) -> Any:
    scoring = "neg_mean_squared_error" if isinstance(model, Ridge) else "accuracy"
    return GridSearchCV(Pipeline([("prepare", preprocessing(x, model)), ("model", model)]),
                        {f"model__{name}": list(values) for name, values in grid.items()},
                        cv=KFold(folds), scoring=scoring, n_jobs=2, refit=refit)


def network(rows: float, penalties: list[float], epochs: int) -> tuple[Any, dict[str, Any]]:
    """Its alpha is per batch, where lambda is per training set. Its rate cannot fall, so it gets the mean of ours."""
    model = MLPClassifier((64,), batch_size=128, max_iter=epochs, n_iter_no_change=epochs, learning_rate_init=0.005,
                          random_state=0)
    return model, {"alpha": [penalty * 128 / rows for penalty in penalties]}


def nested(x: Any, y: Any) -> float:
    """Foldwise's default line-up and searches."""
    searches: list[tuple[Any, dict[str, Any]]]
    searches = [(LogisticRegression(max_iter=1000), {"C": 1 / np.geomspace(0.01, 1e3, 11)}),
                (KNeighborsClassifier(), {"n_neighbors": range(1, 50)}),
                (SVC(), {"C": [1, 4, 16], "gamma": np.array([1 / 16, 1 / 4, 1, 4]) / x.shape[1]}),
                network(0.72 * len(y), [0.1, 1, 10], 25)]
    return min(float(np.mean([1 - search(x, model, grid, 5, True).fit(x[train], y[train]).score(x[test], y[test])
                              for train, test in KFold(10).split(x)])) for model, grid in searches)


def best_error(workload: str, x: Any, y: Any, specialist: str) -> float:
    if workload == "compare":
        return nested(x, y)
    strengths = 1 / np.geomspace(1e4, 0.01, 20)
    if specialist == "LogisticRegressionCV":
        path = LogisticRegressionCV(Cs=strengths, cv=KFold(10), scoring="accuracy", n_jobs=2, refit=False)
        scores = path.fit(StandardScaler().fit_transform(x), y).scores_
        return float(1 - np.mean(scores[1] if isinstance(scores, dict) else scores, axis=0).max())
    neighbours, machine = KNeighborsClassifier, SVC
    if specialist == "intelex":
        import sklearnex.neighbors
        import sklearnex.svm
        neighbours, machine = sklearnex.neighbors.KNeighborsClassifier, sklearnex.svm.SVC
    searches = {
        "ridge": search(x, Ridge(), {"alpha": np.geomspace(0.01, 1e5, 50)}, 10),
        "logistic": search(x, LogisticRegression(max_iter=1000), {"C": strengths}, 10),
        "knn": search(x, neighbours(), {"n_neighbors": range(1, 50, 2)}, 10),
        "svm": search(x, machine(), {"C": np.geomspace(0.1, 100, 4), "gamma": np.geomspace(0.003, 0.1, 4)}, 5),
        "network": search(x, *network(0.8 * len(y), [1, 10], 20), 5),
    }
    score = float(searches[workload].fit(x, y).best_score_)
    return -score if workload == "ridge" else 1 - score


if __name__ == "__main__":
    table = pandas.read_csv(sys.argv[2])
    targets = table.pop("y").to_numpy()
    is_numeric = table.select_dtypes("number").shape == table.shape
    features = np.ascontiguousarray(table.to_numpy()) if is_numeric else table
    print(best_error(sys.argv[1], features, targets, "".join(sys.argv[3:])))

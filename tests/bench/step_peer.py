"""step_peer.py pca|text FILE: the pipelines of step_bench.py in scikit-learn. Prints the best error."""
import sys
from typing import Any

import numpy as np
import pandas
from sklearn.decomposition import PCA
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.model_selection import GridSearchCV, KFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler


def best_score(pipeline: Any, grid: dict[str, Any], scoring: str, x: Any, y: Any) -> float:
    search = GridSearchCV(pipeline, grid, cv=KFold(5), scoring=scoring, n_jobs=2, refit=False)
    return float(search.fit(x, y).best_score_)


if __name__ == "__main__":
    table = pandas.read_csv(sys.argv[2])
    targets = table.pop("y").to_numpy()
    if sys.argv[1] == "pca":
        print(-best_score(make_pipeline(StandardScaler(), PCA(), Ridge()),
                          {"pca__n_components": [5, 10, 20, 40, 80], "ridge__alpha": np.geomspace(0.01, 1e4, 20)},
                          "neg_mean_squared_error", np.ascontiguousarray(table.to_numpy()), targets))
    else:
        terms = TfidfVectorizer(ngram_range=(1, 2), min_df=2, sublinear_tf=True)
        print(1 - best_score(make_pipeline(terms, LogisticRegression(max_iter=1000)),
                             {"logisticregression__C": 1 / np.geomspace(0.001, 10, 10)},
                             "accuracy", table["text"].tolist(), targets))

"""Whole studies: nested tuning, and ranks over data sets."""
from pathlib import Path

import numpy as np
import scipy
import sklearn
from scipy import stats
from sklearn.linear_model import Ridge
from sklearn.model_selection import GridSearchCV, KFold, cross_validate
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from store import store

table = np.loadtxt(Path(__file__).parents[2] / "docs/examples/diabetes.csv", delimiter=",", skiprows=1)
search = GridSearchCV(make_pipeline(StandardScaler(), Ridge()), {"ridge__alpha": [0.1, 3, 30, 100]}, cv=KFold(5),
                      scoring="neg_mean_squared_error")
nested = cross_validate(search, table[:, :-1], table[:, -1], cv=KFold(5), scoring="neg_mean_squared_error",
                        return_estimator=True)

sets, models = 9, 4
errors = np.round(np.random.default_rng(0).normal(0.3, 0.1, (sets, models)) + 0.05 * np.arange(models), 1)
friedman = stats.friedmanchisquare(*errors.T)
f_ratio = (sets - 1) * friedman.statistic / (sets * (models - 1) - friedman.statistic)

store("studies", f"scikit-learn {sklearn.__version__} and SciPy {scipy.__version__}", {
    "ridge.errors": -nested["test_score"],
    "ridge.choices": [fitted.best_params_["ridge__alpha"] for fitted in nested["estimator"]],
    "rank.errors": errors,
    "rank.friedman": [friedman.statistic, friedman.pvalue],
    "rank.p": stats.f.sf(f_ratio, models - 1, (models - 1) * (sets - 1)),
    "rank.critical_difference": stats.studentized_range.ppf(0.95, models, np.inf) * np.sqrt(
        models * (models + 1) / (12 * sets)),
})

"""Intervals and tests from statsmodels and scipy, and from plain loops over the published formulas."""
from itertools import product

import numpy as np
import scipy
import statsmodels
import statsmodels.api as sm
from numpy.typing import NDArray
from scipy import stats
from statsmodels.stats.proportion import proportion_confint

from store import store

Numbers = NDArray[np.float64]

ROWS = 24
generator = np.random.default_rng(2)
targets = generator.normal(size=ROWS).round(2)
first, second = (targets + generator.normal(0, [[0.5], [0.9]], (2, ROWS))).round(2)
weights = generator.integers(1, 9, ROWS) / 4
groups = generator.integers(7, size=ROWS)
losses = (targets - first) ** 2
differences = losses - (targets - second) ** 2


def clustered_mean(values: Numbers) -> list[float]:
    """The mean, its standard error, its interval and its p."""
    model = sm.WLS(values, np.ones(ROWS), weights=weights)
    fit = model.fit(cov_type="cluster", cov_kwds={"groups": groups}, use_t=True)
    return [fit.params[0], fit.bse[0], *fit.conf_int()[0], fit.pvalues[0]]


def bates(folds: int) -> list[float]:
    """Nested cross-validation of the training mean, on blocks in file order."""
    fold_of = np.arange(ROWS) // (ROWS // folds)

    def held_out(tested: int, unused: int) -> Numbers:
        return (targets[fold_of == tested] - targets[(fold_of != tested) & (fold_of != unused)].mean()) ** 2

    outer = np.array([held_out(k, k) for k in range(folds)])
    inner = np.array([np.concatenate([held_out(j, k) for j in range(folds) if j != k]) for k in range(folds)])
    excess = (inner.mean(axis=1) - outer.mean(axis=1)) ** 2 - outer.var(axis=1, ddof=1) / outer.shape[1]
    naive = inner.std(ddof=1) / np.sqrt(ROWS)
    error = np.clip(np.sqrt(max((folds - 1) / folds * excess.mean(), 0)), naive, np.sqrt(folds) * naive)
    return [inner.mean() - (1 + (folds - 2) / folds) * (inner.mean() - outer.mean()), error]


def out_of_bag(values: Numbers) -> list[float]:
    """E1 of the training mean over every possible draw, and its standard error from numerical derivatives."""
    count = len(values)

    def error(masses: Numbers) -> float:
        total = 0.0
        for row in range(count):
            draws = np.array(list(product(np.delete(np.arange(count), row), repeat=count)))
            total += masses[row] * np.average((values[row] - values[draws].mean(axis=1)) ** 2,
                                              weights=masses[draws].prod(axis=1))
        return total

    even = np.full(count, 1 / count)
    slopes = [(error(even + 1e-6 * step) - error(even - 1e-6 * step)) / 2e-6 for step in np.eye(count) - even]
    return [error(even), float(np.linalg.norm(slopes)) / count]


halves = generator.normal(0.02, 0.02, (5, 2)).round(3)
variances = halves.var(axis=1, ddof=1)
SKEWED = np.array([0.0, 1.0, 1.5, 2.0, 7.0])

store("inference", f"statsmodels {statsmodels.__version__} and scipy {scipy.__version__}", {
    "targets": targets,
    "first": first,
    "second": second,
    "weights": weights,
    "groups": groups,
    "mean": [losses.mean(), stats.sem(losses), *stats.norm.interval(0.95, losses.mean(), stats.sem(losses))],
    "paired": [differences.mean(), *stats.t.interval(0.95, ROWS - 1, differences.mean(), stats.sem(differences)),
               stats.ttest_1samp(differences, 0).pvalue],
    "clustered_mean": clustered_mean(losses),
    "clustered_difference": clustered_mean(differences),
    "wilson_5_of_20": proportion_confint(5, 20, method="wilson"),
    "wilson_0_of_20": proportion_confint(0, 20, method="wilson"),
    **{f"bates_{folds}": bates(folds) for folds in (3, 6, 12)},
    "skewed": SKEWED,
    "out_of_bag": out_of_bag(SKEWED),
    "halves": halves,
    "5x2-t": 2 * stats.t.sf(abs(halves[0, 0]) / np.sqrt(variances.mean()), 5),
    "5x2-f": stats.f.sf((halves ** 2).sum() / (2 * variances.sum()), 10, 5),
})

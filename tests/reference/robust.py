"""The default interval and tests, from plain loops over their formulas."""
import numpy as np
import scipy
from numpy.typing import NDArray
from scipy import optimize, stats

from store import store

Numbers = NDArray[np.float64]

ROWS = 60
generator = np.random.default_rng(4)
first, second = np.exp(generator.normal(size=(2, ROWS))).round(2)
weights = generator.integers(1, 9, ROWS) / 4
groups = np.repeat(np.arange(10), [2, 2, 3, 3, 4, 5, 6, 8, 12, 15])


def hall(z: float, skewness: float) -> float:
    return float(3 / skewness * (np.cbrt(1 + skewness * (z - skewness / 6)) - 1))


def skewed(losses: Numbers, w: Numbers, units: NDArray[np.int_], folds: NDArray[np.int_]) -> list[float]:
    """One run of folds."""
    mean = float(np.average(losses, weights=w))
    k = folds.max() + 1
    stretched = [k * (w * (losses - mean))[folds == fold].sum() / w.sum() for fold in range(k)]
    corrected = np.sqrt((1 / k + 1 / (k - 1)) * np.var(stretched, ddof=1))
    count = units.max() + 1
    moves = np.array([np.average(losses[units != unit], weights=w[units != unit]) - mean for unit in range(count)])
    jackknife = np.sqrt((count - 1) / count * (moves**2).sum())
    parts, totals = np.bincount(units, w * (losses - mean)), np.bincount(units, w)
    skewness = (parts**3).sum() / (parts**2).sum() ** 1.5
    degrees = min(k - 1, totals.sum() ** 2 / (totals**2).sum() - 1, 2 * (moves**2).sum() ** 2 / (moves**4).sum())
    q, error = stats.t.ppf(0.975, max(2, degrees)), max(corrected, jackknife)
    return [mean, error, max(0, mean - error * hall(q, skewness)),
            mean - error * hall(-q, max(skewness, min(1, 2 * jackknife / mean)))]


def next_period(errors: Numbers) -> list[float]:
    logs = np.log(errors)
    reach = stats.t.ppf(0.975, len(logs) - 1) * logs.std(ddof=1) * np.sqrt(1 + 1 / len(logs))
    return [errors.mean(), np.exp(logs.mean() - reach), np.exp(logs.mean() + reach)]


def newcombe(auc: float, positives: int, negatives: int) -> list[float]:
    def excess(a: float) -> float:
        spread = 1 + ((positives + negatives) / 2 - 1) * ((1 - a) / (2 - a) + a / (1 + a))
        return float((a - auc) ** 2 - stats.norm.ppf(0.975) ** 2 * a * (1 - a) * spread / (positives * negatives))
    return [auc, optimize.brentq(excess, 0, auc), optimize.brentq(excess, auc, 1)]


def batch_test(differences: Numbers, batches: int) -> list[float]:
    means = differences.reshape(batches, -1).mean(axis=1)
    student = stats.t(batches - 1, means.mean(), np.sqrt(1.5) * stats.sem(means))
    return [means.mean(), *student.interval(0.95), 2 * min(student.cdf(0), student.sf(0))]


rows = np.arange(ROWS)
store("robust", f"scipy {scipy.__version__}", {
    "first": first, "second": second, "weights": weights, "groups": groups,
    "plain": skewed(first, np.ones(ROWS), rows, rows // 6),
    "weighted": skewed(first, weights, rows, rows // 6),
    "grouped": skewed(first, np.ones(ROWS), groups, groups),
    "next_period": next_period(first[10:].reshape(5, -1).mean(axis=1)),
    "newcombe": newcombe(stats.mannwhitneyu(first[:4], first[4:]).statistic / (4 * 56), 4, 56),
    "diebold_mariano": batch_test((first - second)[10:], 5),
})

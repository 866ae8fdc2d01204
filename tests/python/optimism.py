"""The criterion `covariance` beside the true optimism. Run as a script, this prints the table in docs/criteria.md."""
import warnings
from typing import NamedTuple

import numpy as np

import foldwise


class Optimism(NamedTuple):
    true: float
    estimated: float  # The mean over the trials that have an estimate.
    deviation: float  # Of one estimate.
    share_rated: float


def simulate(rows, columns, slope, model, trials):
    """The inputs are standard normal and fixed, and the true log-odds are `slope` times the first of them.

    The mean of the error on fresh targets less the training error is exactly twice the mean covariance of a row's label
    and its target. That is measured here over the trials, since it varies less than the difference of the errors.
    """
    source = np.random.default_rng(1)
    inputs = source.normal(size=(rows, columns))
    targets = (source.random((trials, rows)) < 1 / (1 + np.exp(-slope * inputs[:, 0]))).astype(int)
    with warnings.catch_warnings(action="ignore"):
        fits = [foldwise.fit(inputs, drawn, model=model, jobs=1) for drawn in targets]
        labels = np.array([fit.model.predict(inputs) for fit in fits])
    covariances = ((labels - labels.mean(axis=0)) * targets).sum(axis=0) / (trials - 1)
    facts = [fit.json["facts"] for fit in fits]
    estimates = 2 / rows * np.array([one["label_covariance"] for one in facts if "label_covariance" in one])
    mean, deviation = (estimates.mean(), estimates.std()) if len(estimates) else (np.nan, np.nan)
    return Optimism(2 * covariances.mean(), mean, deviation, len(estimates) / trials)


if __name__ == "__main__":
    for case in [(200, 2, 1.5, 0), (200, 10, 1.5, 0), (200, 10, 0, 0), (100, 20, 1.5, 1), (100, 20, 1.5, 100),
                 (100, 20, 4, 1), (60, 40, 1.5, 3), (40, 80, 1.5, 100)]:
        found = simulate(*case[:3], f"logistic:lambda={case[3]}", 300)
        cells = [*case, *(f"{number:.3f}" for number in found[:3]), f"{found.share_rated:.0%}"]
        print("|", " | ".join(map(str, cells)), "|", flush=True)

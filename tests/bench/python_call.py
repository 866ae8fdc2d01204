"""python_call.py JOB ARGUMENT...: one measurement for python_bench.py, in a process of its own. It prints numbers."""
import json
import re
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

import foldwise


def seconds(work: Callable[[], Any]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def call(file: str, keywords: str) -> list[float]:
    """The first call, which also loads the library."""
    frame = pd.read_csv(file)
    return [seconds(lambda: foldwise.compare(frame, quiet=True, **json.loads(keywords)))]


def copies(form: str) -> list[float]:
    """By how many times the size of the table the memory peaks above what it was."""
    def status(key: str) -> float:
        return 1024.0 * int(re.findall(rf"{key}:\s*(\d+)", Path("/proc/self/status").read_text())[0])

    cells = np.random.default_rng(0).random((500_000, 200))
    data = cells if form == "array" else pd.DataFrame(np.asfortranarray(cells))
    foldwise.methods()
    Path("/proc/self/clear_refs").write_text("5")
    before = status("VmRSS")
    foldwise.fit(data, 0, model="baseline", dry_run=True, quiet=True)
    return [(status("VmHWM") - before) / cells.nbytes]


def estimator(file: str, name: str, runner: str) -> list[float]:
    """A first run, which starts the workers, and the best of two more."""
    from sklearn import ensemble, linear_model, model_selection
    model = {"forest": ensemble.RandomForestClassifier(30, min_samples_leaf=5, random_state=0),
             "logistic": linear_model.LogisticRegression()}[name]
    frame = pd.read_csv(file)
    features, folds = frame.drop(columns="y"), model_selection.StratifiedKFold(10, shuffle=True, random_state=0)

    def run() -> None:
        if runner == "foldwise":
            foldwise.compare(frame, "y", models=[model], split="kfold:k=10", jobs=2, details=False, quiet=True)
        else:
            model_selection.cross_val_score(model, features, frame.y, cv=folds, n_jobs=2)

    return [seconds(run), min(seconds(run), seconds(run))]


if __name__ == "__main__":
    jobs: dict[str, Callable[..., list[float]]] = {"call": call, "copies": copies, "estimator": estimator}
    print(*jobs[sys.argv[1]](*sys.argv[2:]))

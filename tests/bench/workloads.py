"""What is measured: the data, the searches, and how a command is timed."""
import os
import shutil
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import numpy as np


def blocks(folds: int) -> str:
    """The folds of scikit-learn's KFold."""
    return f"kfold:k={folds}:shuffle=no:stratify=no"


@dataclass(frozen=True)
class Workload:
    rows: int
    columns: int
    arguments: str
    specialist: str = ""
    classes: bool = True
    growth: int = 10  # Times the rows, for the measurement of scale.


# peer.py has the same searches in scikit-learn's terms.
WORKLOADS = {
    "ridge": Workload(100_000, 100, f"tune --split {blocks(10)} --model ridge:lambda=0.01..1e5@50log",
                      "cv.glmnet", classes=False),
    "logistic": Workload(50_000, 50, f"tune --split {blocks(10)} --model logistic:lambda=0.01..1e4@20log",
                         "LogisticRegressionCV"),
    "knn": Workload(20_000, 20, f"tune --split {blocks(10)} --model knn:k=1..49@25", "intelex"),
    "svm": Workload(5_000, 20, f"tune --split {blocks(5)} --model svm:C=0.1..100@4log:gamma=0.003..0.1@4log",
                    "intelex", growth=4),
    "network": Workload(20_000, 50, f"tune --split {blocks(5)} --model nn:lambda=1,10:hidden=64:epochs=20:batch=128"),
    "compare": Workload(2_000, 30, f"compare --split {blocks(10)} --inner {blocks(5)} --model logistic --model knn "
                        "--model svm --model nn:lambda=0.1,1,10"),
}

# What boost, forest and their peers are all given.
BOOST = {"trees": 100, "rate": 0.1, "leaves": 31, "leaf": 20, "lambda": 1}
FOREST_TREES = 200


def conda_python(environment: Path, *packages: str) -> str | None:
    """The Python of an environment with these packages of conda-forge, if micromamba is there to install them."""
    python = environment / "bin/python"
    if not python.exists() and shutil.which("micromamba"):
        print(f"bench: installing {packages[0]} from conda-forge", file=sys.stderr)
        subprocess.run(["micromamba", "create", "-q", "-y", "-p", str(environment), "-c", "conda-forge", *packages],
                       stdout=sys.stderr)
    return str(python) if python.exists() else None


def data_file(folder: Path, rows: int, columns: int, classes: bool) -> Path:
    """Correlated Gaussian features with 6 digits, and a noisy target that is partly non-linear. Written once."""
    path = folder / f"{rows}x{columns}-{'classes' if classes else 'numbers'}.csv"
    if path.exists():
        return path
    random = np.random.default_rng(0)
    weights = random.normal(size=columns) / np.sqrt(columns)
    block = max(1, 2_000_000 // columns)
    line = ",".join(["%.6g"] * (columns + 1)) + "\n"
    with open(path.with_suffix(".part"), "w") as file:
        file.write(",".join(f"x{column}" for column in range(columns)) + ",y\n")
        for first in range(0, rows, block):
            count = min(block, rows - first)
            x = 0.55 * random.normal(size=(count, 1)) + 0.85 * random.normal(size=(count, columns))
            y = x @ weights + np.sin(2 * x[:, 0]) + 0.5 * x[:, 1] * x[:, 2] + 0.5 * random.normal(size=count)
            file.write(line * count % tuple(np.column_stack([x, y > 0 if classes else y]).ravel().tolist()))
    return path.with_suffix(".part").rename(path)


def mixed_file(folder: Path, rows: int, classes: bool) -> Path:
    """At most so many rows of a real table with gaps and categories. Written once."""
    kind = "classes" if classes else "numbers"
    path = folder / f"star-{rows}-{kind}.csv"
    if not path.exists():
        subprocess.run(["Rscript", str(Path(__file__).with_name("mixed_table.R")), str(path), str(rows), kind],
                       check=True)
    return path


@dataclass(frozen=True)
class Timing:
    seconds: float
    peak_bytes: int
    output: str


def timed(command: list[str], repeats: int = 1) -> Timing:
    """The whole process, and the fastest of its repeats."""
    timings = []
    for _ in range(repeats):
        with tempfile.TemporaryFile("w+") as errors, tempfile.NamedTemporaryFile("r") as peak:
            start = time.perf_counter()
            # GNU time reports the child's own peak; one forked from here would inherit this process's.
            done = subprocess.run(["/usr/bin/time", "-f", "%M", "-o", peak.name, *command], stdout=subprocess.PIPE,
                                  stderr=errors, text=True, env={**os.environ, "PYTHONWARNINGS": "ignore"})
            seconds = time.perf_counter() - start
            errors.seek(0)
            if done.returncode != 0:
                raise RuntimeError(f"{' '.join(command)} failed:\n{errors.read()}")
            timings.append(Timing(seconds, 1024 * int(peak.read()), done.stdout))
    return min(timings, key=lambda timing: timing.seconds)

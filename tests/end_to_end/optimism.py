"""The criterion `covariance` beside the true optimism. Run as a script, this prints the table in docs/methods.md."""
import json
import math
import random
import statistics
import subprocess
import tempfile
from pathlib import Path
from typing import NamedTuple

from program import PROGRAM


class Optimism(NamedTuple):
    true: float
    estimated: float  # The mean over the trials that have an estimate.
    deviation: float  # Of one estimate.
    share_rated: float


def simulate(rows: int, columns: int, slope: float, model: str, trials: int) -> Optimism:
    """The inputs are standard normal and fixed, and the true log-odds are `slope` times the first of them.

    The mean of the error on fresh targets less the training error is exactly twice the mean covariance of a row's label
    and its target. That is measured here over the trials, since it varies less than the difference of the errors.
    """
    source = random.Random(1)
    inputs = [[round(source.gauss(0, 1), 4) for _ in range(columns)] for _ in range(rows)]
    chances = [1 / (1 + math.exp(-slope * row[0])) for row in inputs]
    header = "".join(f"x{column}," for column in range(columns)) + "y\n"
    labels, targets, estimates = [], [], []
    with tempfile.TemporaryDirectory() as folder:
        def run(line: str) -> str:
            return subprocess.run([PROGRAM, *line.split()], cwd=folder, check=True, capture_output=True,
                                  text=True).stdout

        for _ in range(trials):
            targets.append([int(source.random() < chance) for chance in chances])
            Path(folder, "d.csv").write_text(header + "".join(
                ",".join(map(str, [*row, target])) + "\n" for row, target in zip(inputs, targets[-1])))
            facts = json.loads(run(f"fit d.csv --target y --model {model} --save m.fwm --json"))["facts"]
            labels.append([int(word) for word in run("predict m.fwm d.csv").split()[1:]])
            if "label_covariance" in facts:
                estimates.append(2 * facts["label_covariance"] / rows)
    covariances = [statistics.covariance(of_row, drawn) for of_row, drawn in zip(zip(*labels), zip(*targets))]
    return Optimism(2 * statistics.mean(covariances), statistics.mean(estimates or [math.nan]),
                    statistics.pstdev(estimates) if estimates else math.nan, len(estimates) / trials)


if __name__ == "__main__":
    for size, width, strength, penalty in [(200, 2, 1.5, 0), (200, 10, 1.5, 0), (200, 10, 0, 0), (100, 20, 1.5, 1),
                                           (100, 20, 1.5, 100), (100, 20, 4, 1), (40, 80, 1.5, 100), (60, 40, 1.5, 1)]:
        found = simulate(size, width, strength, f"logistic:lambda={penalty}", 200)
        print(f"| {size} | {width} | {strength} | {penalty} | {found.true:.3f} | {found.estimated:.3f} "
              f"| {found.deviation:.3f} | {found.share_rated:.0%} |", flush=True)

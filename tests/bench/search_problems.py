"""The tuning problems of search_bench.py, in a form that both Foldwise and a peer can search."""
import json
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any

EXAMPLES = Path(__file__).parents[2] / "docs/examples"
TRIALS = 60
SEEDS = range(1, 21)


@dataclass(frozen=True)
class Range:
    low: float
    high: float
    log: bool = True
    integer: bool = False

    def __str__(self) -> str:
        return f"{self.low}..{self.high}@{'log' if self.log else 'any'}"


@dataclass(frozen=True)
class Problem:
    file: str
    target: str
    loss: str
    model: str
    ranges: dict[str, Range]

    def tune(self, program: str, values: dict[str, Any], seed: int, *options: str, folds: int = 5) -> Any:
        """The result of `foldwise tune`. The seed alone decides the folds, so every search is given the same."""
        spec = self.model + "".join(f":{name}={value}" for name, value in values.items())
        command = [program, "tune", str(EXAMPLES / self.file), "--target", self.target, "--loss", self.loss,
                   "--model", spec, "--split", f"kfold:k={folds}", "--seed", str(seed), "--jobs", "1", "--json"]
        return json.loads(subprocess.run([*command, *options], capture_output=True, check=True).stdout)


def best_error(result: Any) -> float:
    return float(result["candidates"][result["best"]]["error"])


PROBLEMS = {
    "svm, wdbc": Problem("wdbc.csv", "diagnosis", "hinge", "svm", {"C": Range(0.01, 1000), "gamma": Range(1e-4, 1)}),
    "svm, diabetes": Problem("diabetes.csv", "progression", "squared", "svm",
                             {"C": Range(1, 1000), "gamma": Range(1e-4, 1), "epsilon": Range(0, 100, log=False)}),
    "boost, diabetes": Problem("diabetes.csv", "progression", "squared", "boost:trees=30:rows=0.8:extra=no",
                               {"rate": Range(0.01, 1), "leaves": Range(2, 16, integer=True),
                                "leaf": Range(1, 100, integer=True), "features": Range(0.1, 1, log=False),
                                "lambda": Range(0.01, 100)})}

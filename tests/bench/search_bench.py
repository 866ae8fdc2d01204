"""The errors that tpe and random reach beside Optuna's TPE, and the fits that a race saves."""
import os
from collections.abc import Iterator
from pathlib import Path
from statistics import mean, stdev
from typing import Any

from search_problems import PROBLEMS, SEEDS, TRIALS, best_error
from workloads import conda_python, timed

PEER = str(Path(__file__).with_name("search_peer.py"))
Rows = Iterator[list[str]]


def excess(errors: list[float], references: list[float]) -> str:
    """The mean relative difference between runs with the same seed, and its standard error."""
    shares = [error / reference - 1 for error, reference in zip(errors, references, strict=True)]
    return f"{mean(shares):+.2%} ± {stdev(shares) / len(shares) ** 0.5:.2%}"


def trials(program: str, folder: Path) -> Rows:
    """FOLDWISE_OPTUNA_PYTHON may name a Python that has Optuna. Without one, its columns stay empty."""
    python = os.environ.get("FOLDWISE_OPTUNA_PYTHON") or conda_python(folder / "optuna", "optuna")
    version = timed([python, "-c", "import optuna; print(optuna.__version__)"]).output.strip() if python else ""
    yield ["Problem", "Ranges", "`random`", "`tpe`", f"Optuna {version}", "`tpe` against Optuna"]
    for name, problem in PROBLEMS.items():
        random, tpe = ([best_error(problem.tune(program, problem.ranges, seed, "--search", f"{search}:trials={TRIALS}"))
                        for seed in SEEDS] for search in ("random", "tpe"))
        theirs = [float(line) for line in timed([python, PEER, program, name]).output.split()] if python else []
        yield [name, str(len(problem.ranges)), f"{mean(random):#.5g}", f"{mean(tpe):#.5g}",
               *([f"{mean(theirs):#.5g}", excess(tpe, theirs)] if theirs else ["", ""])]


def fits(result: Any) -> int:
    return sum(candidate.get("dropped_after", result["plan"]["splits"]) for candidate in result["candidates"])


def races(program: str) -> Rows:
    """Six values of each of a problem's first two parameters, on ten folds. The others keep their default search."""
    yield ["Problem", "Fits of `grid`", "Fits of `race`", "Same winner", "Error of `race` against `grid`"]
    for name, problem in PROBLEMS.items():
        lists = {key: f"{values.low}..{values.high}@6log" for key, values in list(problem.ranges.items())[:2]}
        grids, raced = ([problem.tune(program, lists, seed, "--search", search, folds=10) for seed in SEEDS]
                        for search in ("grid", "race"))
        same = sum(grid["best"] == race["best"] for grid, race in zip(grids, raced))
        yield [name, *(f"{mean(map(fits, results)):.0f}" for results in (grids, raced)),
               f"{same} of {len(SEEDS)}", excess([*map(best_error, raced)], [*map(best_error, grids)])]

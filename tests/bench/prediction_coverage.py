"""How often the intervals and sets of `predict --interval 0.9` hold the truth, on simulated rows."""
import csv
import random
import statistics
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from math import exp
from pathlib import Path

TRIALS = 40
NEW_ROWS = 1000
#: The feature x, the column that a scene may give a role, and the target.
Row = tuple[float, float, float | str]
#: Draws that many rows. The flag is set for the new ones.
Draw = Callable[[random.Random, int, bool], list[Row]]


def independent(target: Callable[[random.Random, float], float | str], shift: float = 0) -> Draw:
    def draw(source: random.Random, count: int, are_new: bool) -> list[Row]:
        return [(x, 1, target(source, x)) for x in (source.gauss(shift * are_new, 1) for _ in range(count))]
    return draw


def grouped(source: random.Random, count: int, are_new: bool) -> list[Row]:
    effects = [source.gauss(0, 1) for _ in range(count if are_new else 12)]
    return [(x, row % len(effects), x + effects[row % len(effects)] + source.gauss(0, 0.5))
            for row, x in enumerate(source.gauss(0, 1) for _ in range(count))]


def weighted(source: random.Random, count: int, are_new: bool) -> list[Row]:
    weights = (exp(source.gauss(0, 1)) for _ in range(count))
    return [(x, weight, x + source.gauss(0, weight ** -0.5)) for weight in weights for x in [source.gauss(0, 1)]]


def ever_noisier(source: random.Random, count: int, are_new: bool) -> list[Row]:
    return [(x, time, x + source.gauss(0, 2 if are_new else 1 + time / count))
            for time, x in enumerate(source.gauss(0, 1) for _ in range(count))]


def two_classes(offset: float) -> Draw:
    return independent(lambda source, x: "yes" if source.random() < 1 / (1 + exp(offset - 1.5 * x)) else "no")


NORMAL = independent(lambda source, x: x + source.gauss(0, 1))
PROPORTIONAL = independent(lambda source, x: exp(x + source.gauss(0, 0.3)))


@dataclass
class Scene:
    name: str
    draw: Draw
    rows: int
    options: str = "--model linear --intervals"


SCENES = [
    Scene("Normal noise, 30 rows", NORMAL, 30),
    Scene("Normal noise, 500 rows", NORMAL, 500),
    Scene("The same, `knn:k=1`", NORMAL, 500, "--model knn:k=1 --intervals"),
    Scene("Noise in proportion, `log-target`", PROPORTIONAL, 1000, "--model linear --step log-target --intervals"),
    Scene("The same, 80 rows", PROPORTIONAL, 80, "--model linear --step log-target --intervals"),
    Scene("12 groups, `--group`", grouped, 300, "--model linear --group role --intervals"),
    Scene("Log-normal weights, `--weight`", weighted, 300, "--model linear --weight role --intervals"),
    Scene("Noise that doubles, `--time`", ever_noisier, 500, "--model linear --time role --intervals"),
    Scene("New rows shifted by 2 deviations, `knn:k=9`", independent(lambda source, x: 3 * x + source.gauss(0, 1), 2),
          500, "--model knn:k=9 --intervals"),
    Scene("`bayes-linear`, normal noise, 15 rows", NORMAL, 15, "--model bayes-linear"),
    Scene("`bayes-average`, a cubic, 40 rows", independent(lambda source, x: x ** 3 / 3 + source.gauss(0, 1)), 40,
          "--model bayes-average"),
    Scene("`bayes-linear`, noise in proportion", PROPORTIONAL, 1000, "--model bayes-linear"),
    Scene("Two even classes", two_classes(0), 500, "--model logistic:lambda=1 --intervals"),
    Scene("5% positive", two_classes(4), 500, "--model logistic:lambda=1 --intervals"),
]


def write_rows(file: Path, rows: list[Row]) -> None:
    file.write_text("x,role,y\n" + "".join(f"{x},{role},{y}\n" for x, role, y in rows))


def trial(program: str, folder: Path, scene: Scene, seed: int) -> tuple[float, float]:
    """The coverage of all the new rows, and of the positive ones or the tenth with the highest predictions."""
    source = random.Random(seed)
    write_rows(folder / "old.csv", scene.draw(source, scene.rows, False))
    write_rows(folder / "new.csv", scene.draw(source, NEW_ROWS, True))
    for line in (f"fit old.csv --target y --features x --save m.fwm {scene.options}",
                 "predict m.fwm new.csv --interval 0.9 --keep role,y"):
        done = subprocess.run([program, *line.split()], cwd=folder, check=True, capture_output=True, text=True)
    rows = list(csv.DictReader(done.stdout.splitlines()))

    def covered(some: list[dict[str, str]]) -> float:
        hits = [row["y"] in row["set"].split("|") if "set" in row
                else float(row["low"]) <= float(row["y"]) <= float(row["high"]) for row in some]
        return statistics.fmean(hits, [float(row["role"]) if "--weight" in scene.options else 1 for row in some])

    if "set" in rows[0]:
        return covered(rows), covered([row for row in rows if row["y"] == "yes"])
    return covered(rows), covered(sorted(rows, key=lambda row: float(row["prediction"]))[-NEW_ROWS // 10:])


def prediction_coverage(program: str) -> Iterator[list[str]]:
    yield ["Scene", "Mean coverage", "One model in ten is below", "Highest tenth, or positive rows"]
    for scene in SCENES:
        with tempfile.TemporaryDirectory() as folder:
            overall, hardest = zip(*(trial(program, Path(folder), scene, seed) for seed in range(TRIALS)))
        figures = statistics.fmean(overall), statistics.quantiles(overall, n=10)[0], statistics.fmean(hardest)
        yield [scene.name, *(f"{figure:.0%}" for figure in figures)]

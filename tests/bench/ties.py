"""How often the default tests tell apart two learners that are exactly as good.

The two are one method, each on its own half of the features, and both halves say equally much about the target. They
are fitted here, on the folds of `foldwise split`, and judged by `foldwise assess`.
"""
import json
import subprocess
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
TRIALS = 1000


def least_squares(features: Array, targets: Array, new: Array) -> Array:
    design, new_design = (np.column_stack([rows, np.ones(len(rows))]) for rows in (features, new))
    return np.asarray(new_design @ np.linalg.lstsq(design, targets, rcond=None)[0])


def five_neighbours(features: Array, targets: Array, new: Array) -> Array:
    distances = ((new[:, None] - features) ** 2).sum(axis=2)
    return np.asarray(targets[np.argsort(distances)[:, :5]].mean(axis=1))


class Tie(NamedTuple):
    rows: int
    learner: Callable[[Array, Array, Array], Array]
    slope: float
    classes: bool = False
    memory: float = 0  # The correlation of each row with the one before; above 0, the rows have times.
    nested: bool = False  # The second learner has both halves, of which the second is noise.


TIES = {
    "Least squares, 100 rows": Tie(100, least_squares, 1),
    "5 neighbours, 100 rows": Tie(100, five_neighbours, 0.5),
    "Two classes, a weak line, 200 rows": Tie(200, least_squares, 0.15, classes=True),
    "Two classes of noise, 5 neighbours, 100 rows": Tie(100, five_neighbours, 0, classes=True),
    "A series, correlation 0.5, 300 rows": Tie(300, least_squares, 1, memory=0.5),
    "A series, correlation 0.95, 300 rows": Tie(300, least_squares, 1, memory=0.95),
    "A series, nested models, 300 rows": Tie(300, least_squares, 1, memory=0.5, nested=True),
}


def draw(tie: Tie, random: np.random.Generator) -> tuple[Array, Array]:
    values = random.normal(size=(tie.rows, 5))
    for row in range(1, tie.rows):
        values[row] = tie.memory * values[row - 1] + (1 - tie.memory**2) ** 0.5 * values[row]
    targets = tie.slope * values[:, :2 if tie.nested else 4].sum(axis=1) + values[:, 4]
    return values[:, :4], (targets > 0).astype(float) if tie.classes else targets


def run(program: str, line: str, table: list[str]) -> str:
    return subprocess.run([program, *line.split()], input="\n".join(table), capture_output=True, text=True,
                          check=True).stdout


def held_out_predictions(program: str, tie: Tie, seed: int) -> list[str]:
    features, targets = draw(tie, np.random.default_rng(seed))
    table = ["t,x,y"] + [f"{row},{features[row, 0]},{targets[row]}" for row in range(tie.rows)]
    listing = run(program, f"split - --target y --seed {seed}" + (" --time t" if tie.memory else ""), table)
    roles: dict[tuple[str, str], list[int]] = {}
    for split, row, role in (line.split(",") for line in listing.splitlines()[1:]):
        roles.setdefault((split, role), []).append(int(row) - 1)

    lines = ["split,row,y,a,b"]
    for split in dict.fromkeys(split for split, _ in roles):
        train, test = roles[split, "train"], roles[split, "test"]
        a, b = (tie.learner(half[train], targets[train], half[test])
                for half in (features[:, :2], features if tie.nested else features[:, 2:]))
        if tie.classes:
            a, b = (a > 0.5).astype(float), (b > 0.5).astype(float)
        lines += [f"{split},{row},{targets[row]},{one},{other}" for row, one, other in zip(test, a, b)]
    return lines


def exact_ties(program: str) -> Iterator[list[str]]:
    yield ["Scene", "The default", "`corrected-t`"]
    for name, tie in TIES.items():
        line = "assess - --target y --prediction a --prediction b --fold split --json --jobs 1"
        tests = [" --time row"] if tie.memory else [" --row row", " --row row --comparison corrected-t"]
        rejections = np.zeros(len(tests))
        for seed in range(TRIALS):
            table = held_out_predictions(program, tie, seed)
            rejections += [json.loads(run(program, line + test, table))["comparisons"][0]["distinct"] for test in tests]
        yield [name, *(f"{count / TRIALS:.1%}" for count in rejections), *[""] * (2 - len(tests))]

"""How often the intervals of `explain` cover a known truth."""
import json
import subprocess
from collections.abc import Iterator

import numpy as np

TRIALS = 400


def covered(program: str, rows: int, grouped: bool, random: np.random.Generator) -> list[bool]:
    """y = 3x + noise, whose deviation is 1 in the east and 2 in the west. Half its variance may be that of a group."""
    group = np.arange(rows) // 10
    x, idle, noise = random.normal(size=(3, rows))
    if grouped:
        noise = (noise + random.normal(size=rows)[group]) / np.sqrt(2)
    is_west = random.random(rows) < 0.5
    table = zip(x, idle, np.where(is_west, "west", "east"), group, 3 * x + noise * (1 + is_west))
    options = "explain - --target y --model linear --by site --split kfold:k=5 --effort quick --json --quiet"
    result = json.loads(subprocess.run(
        [program, *options.split(), "--group" if grouped else "--drop", "g"], capture_output=True, text=True,
        check=True, input="x,idle,site,g,y\n" + "".join(",".join(map(str, row)) + "\n" for row in table)).stdout)
    importance = {entry["feature"]: entry for entry in result["importance"]}
    estimation = 4 * 2.5 / (0.8 * rows)  # What least squares adds to the noise, for four coefficients.
    truths = [(importance["x"], 18.0), (importance["idle"], 0.0), (result["slices"][0], 1 + estimation),
              (result["slices"][1], 4 + estimation)]
    return [entry["interval"][0] <= truth <= entry["interval"][1] for entry, truth in truths]


def interval_coverage(program: str) -> Iterator[list[str]]:
    yield ["Rows", "Importance of a strong feature", "Of an irrelevant one", "Error of a quiet slice", "Of a noisy one"]
    random = np.random.default_rng(0)
    for rows, grouped in ((100, False), (500, False), (500, True)):
        shares = np.mean([covered(program, rows, grouped, random) for _ in range(TRIALS)], axis=0)
        yield [f"{rows}{', in groups of 10' if grouped else ''}", *(f"{share:.0%}" for share in shares)]

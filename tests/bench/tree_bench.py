"""The benchmark of boost and forest. Both sides are timed from data in memory to the errors of all the folds."""
import json
import math
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from workloads import BOOST, FOREST_TREES, blocks, conda_python, data_file, timed

HERE = Path(__file__).parent
Rows = Iterator[list[str]]


@dataclass(frozen=True)
class Table:
    name: str
    rows: int
    columns: int
    classes: bool

    @property
    def folds(self) -> int:
        return 10 if self.rows <= 10_000 else 4

    @property
    def repeats(self) -> int:
        """Every side is given the best of this many runs."""
        return 3 if self.rows * self.columns < 100_000 else 1

    def file(self, folder: Path) -> Path:
        if self.name == "synthetic":
            return data_file(folder, self.rows, self.columns, self.classes)
        if not (folder / f"{self.name}.csv").exists():
            subprocess.run(["Rscript", str(HERE / "tree_tables.R"), str(folder)], check=True)
        return folder / f"{self.name}.csv"


REAL_TABLES = [Table("BostonHousing", 506, 13, False), Table("PimaIndiansDiabetes2", 768, 8, True),
               Table("DNA", 3_186, 180, True), Table("Satellite", 6_435, 36, True),
               Table("txhousing", 7_986, 7, False), Table("LetterRecognition", 20_000, 16, True),
               Table("diamonds", 30_000, 9, False)]
SYNTHETIC_TABLE = Table("synthetic", 1_000_000, 50, True)


@dataclass(frozen=True, order=True)
class Run:
    seconds: float
    error: float

    def __str__(self) -> str:
        return f"{self.seconds:.3g} s, {self.error:.4g}"


def ours(program: str, table: Table, file: Path, model: str, loss: str) -> Run:
    command = [program, "tune", str(file), "--target", "y", "--json", "--jobs", "2", "--model", model,
               "--task", "classification" if table.classes else "regression",
               "--split", blocks(table.folds), "--loss", loss if table.classes else "squared"]
    results = [json.loads(timed(command).output) for _ in range(table.repeats)]
    return min(Run(result["run"]["seconds"], result["candidates"][0]["error"]) for result in results)


def theirs(table: Table, *command: object) -> Run:
    return min(Run(*map(float, timed([str(word) for word in command]).output.split())) for _ in range(table.repeats))


def boost(program: str, folder: Path) -> Rows:
    pythons = {"lightgbm": conda_python(folder / "lightgbm", "lightgbm=*=cpu*", "pandas"),
               "xgboost": sys.executable, "scikit-boost": sys.executable}
    model = "boost:features=1:rows=1:extra=no:" + ":".join(f"{name}={value}" for name, value in BOOST.items())
    yield ["Table", "Rows x columns", "boost", "LightGBM", "XGBoost", "scikit-learn", "Ratio to the fastest",
           "Error beside LightGBM's"]
    for table in [*REAL_TABLES, SYNTHETIC_TABLE]:
        file = table.file(folder)
        own = ours(program, table, file, model, "log")
        peers = {peer: theirs(table, python, HERE / "tree_peer.py", peer, file, table.folds)
                 for peer, python in pythons.items() if python}
        yield [table.name, f"{table.rows:,} x {table.columns}", str(own),
               *(str(peers.get(peer, "not installed")) for peer in pythons),
               f"{min(peers.values()).seconds / own.seconds:.1f}x",
               f"{own.error / peers['lightgbm'].error - 1:+.1%}" if "lightgbm" in peers else ""]


def forest(program: str, folder: Path) -> Rows:
    yield ["Table", "forest", "scikit-learn", "ranger", "Ratios", "Error beside theirs"]
    for table in REAL_TABLES:
        file = table.file(folder)
        drawn = round(math.sqrt(table.columns)) if table.classes else table.columns // 2
        model = f"forest:trees={FOREST_TREES}:leaf=1:features={drawn / table.columns}"
        own = ours(program, table, file, model, "brier")
        peers = [theirs(table, sys.executable, HERE / "tree_peer.py", "scikit-forest", file, table.folds, drawn),
                 theirs(table, "Rscript", HERE / "ranger.R", file, table.folds, FOREST_TREES, drawn)]
        yield [table.name, str(own), *map(str, peers),
               ", ".join(f"{peer.seconds / own.seconds:.1f}x" for peer in peers),
               ", ".join(f"{own.error / peer.error - 1:+.1%}" for peer in peers)]


def footprint(build: Path) -> Rows:
    yield ["What", "Measured"]
    probe = str(build / "tests/bench/tree_footprint")
    for rows, columns in (1_000_000, 50), (200_000, 250):
        per_cell = float(timed([probe, "memory", str(rows), str(columns)]).output)
        yield [f"Memory of one fit of boost to {rows:,} x {columns}, beyond the data", f"{per_cell:.2f} bytes a cell"]
    microseconds = float(timed([probe, "latency", "10000", "20"]).output)
    yield ["Predicting one row from 1,000 trees of 31 leaves", f"{microseconds:.1f} µs"]

"""The arena: the error of the whole default procedure beside that of the best peer, on real tables."""
import json
import math
import resource
import statistics
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from workloads import conda_python, timed

HERE = Path(__file__).parent
LOSSES = {"Servo": "squared", "Ozone": "squared", "BostonHousing": "squared", "Sonar": "log",
          "PimaIndiansDiabetes2": "log", "Vehicle": "log", "DNA": "log", "Satellite": "log"}


@dataclass(frozen=True)
class Entry:
    name: str
    cpu_seconds: float
    mean_loss: float

    def error(self, loss: str) -> float:
        """The log loss, or the root of the squared error."""
        return math.sqrt(self.mean_loss) if loss == "squared" else self.mean_loss


def cpu_seconds_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def ours(program: str, file: Path, loss: str) -> tuple[Entry, str]:
    """The nested error of tuning and choosing among the default models, and the shape of the table."""
    start = cpu_seconds_of_children()
    result = json.loads(timed([program, "compare", str(file), "--target", "y", "--fold", "fold", "--loss", loss,
                               "--json", "--jobs", "1"]).output)
    data = result["data"]
    target = f"{len(data['classes'])} classes" if loss == "log" else "numbers"
    return (Entry(result["chosen"], cpu_seconds_of_children() - start, result["selection"]["error"]),
            f"{data['rows']:,} x {len(data['features'])}, {target}")


def theirs(python: str, peer: str, file: Path) -> Entry:
    return Entry(peer, *map(float, timed([python, str(HERE / "arena_peer.py"), peer, str(file)]).output.split()))


def pythons_of_peers(folder: Path) -> dict[str, str]:
    pythons = dict.fromkeys(["linear", "forest", "HistGradientBoosting", "XGBoost"], sys.executable)
    if conda := conda_python(folder / "arena-peers", "catboost", "lightgbm=*=cpu*", "scikit-learn", "pandas"):
        pythons |= dict.fromkeys(["LightGBM", "CatBoost"], conda)
    return pythons


def table(program: str, folder: Path) -> Iterator[list[str]]:
    tables = folder / "arena"
    tables.mkdir(exist_ok=True)
    subprocess.run(["Rscript", str(HERE / "arena_tables.R"), str(tables)], check=True)
    pythons = pythons_of_peers(folder)
    yield ["Table", "Shape", "Foldwise", "It chose", "Best peer", "Which", "Ratio", "CPU time",
           f"CPU time of the {len(pythons)} peers"]
    ratios = []
    for name, loss in LOSSES.items():
        own, shape = ours(program, tables / f"{name}.csv", loss)
        peers = [theirs(python, peer, tables / f"{name}.csv") for peer, python in pythons.items()]
        best = min(peers, key=lambda peer: peer.mean_loss)
        ratios.append(own.error(loss) / best.error(loss))
        yield [name, shape, f"{own.error(loss):.4g}", own.name, f"{best.error(loss):.4g}", best.name,
               f"{ratios[-1]:.3f}", f"{own.cpu_seconds:.1f} s", f"{sum(peer.cpu_seconds for peer in peers):.1f} s"]
    yield ["Geometric mean", *[""] * 5, f"{statistics.geometric_mean(ratios):.3f}", "", ""]

"""What the Python package and the C handles cost, beside the command and scikit-learn."""
import json
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from workloads import data_file, timed

HERE = Path(__file__).parent
WDBC = HERE.parents[1] / "docs/examples/wdbc.csv"
TURNS = 3


def measured(build: Path, *arguments: object) -> list[float]:
    command = ["env", f"PYTHONPATH={build / 'python'}", sys.executable, "-B", str(HERE / "python_call.py")]
    return [float(word) for word in timed([*command, *map(str, arguments)]).output.split()]


def calls(build: Path, folder: Path) -> Iterator[list[str]]:
    """By default a call also makes what the command makes only for --out."""
    large = data_file(folder, 100_000, 100, False)
    ridge: dict[str, object] = {"target": "y", "model": "ridge"}
    cases: list[tuple[str, Path, dict[str, object], bool]] = [
        ("The default compare of wdbc.csv", WDBC, {"target": "diagnosis"}, False),
        ("The same with effort quick", WDBC, {"target": "diagnosis", "effort": "quick"}, False),
        ("Ridge alone on 100,000 x 100", large, ridge, False),
        ("The same", large, ridge, True),
        ("The same with details=False", large, {**ridge, "details": False}, False)]
    for title, file, options, with_out in cases:
        flags = [word for key, value in options.items() if key != "details" for word in (f"--{key}", str(value))]
        turns = []
        for _ in range(TURNS):
            with tempfile.TemporaryDirectory() as out:
                line = [str(build / "bin/foldwise"), "compare", str(file), *flags, *(["--out", out] * with_out)]
                turns.append((measured(build, "call", file, json.dumps(options))[0], timed(line).seconds))
        call, command = (min(times) for times in zip(*turns))
        beside = f"the command{' with --out' * with_out}, {command:.2f} s"
        yield [title, f"{call:.2f} s", beside, f"{call / command:.2f}"]


def estimators(build: Path, folder: Path) -> Iterator[list[str]]:
    for name, rows in (("forest", 5_000), ("logistic", 20_000)):
        file = data_file(folder, rows, 30, True)
        turns = [[*measured(build, "estimator", file, name, "foldwise"),
                  *measured(build, "estimator", file, name, "sklearn")] for _ in range(TURNS)]
        first, later, their_first, their_later = (min(times) for times in zip(*turns))
        for when, ours, theirs in (("first call", first, their_first), ("later calls", later, their_later)):
            yield [f"scikit-learn's {name} on {rows:,} x 30, 10 folds: {when}", f"{ours:.2f} s",
                   f"cross_val_score, {theirs:.2f} s", f"{ours / theirs:.2f}"]


def one_row(build: Path) -> list[str]:
    with tempfile.TemporaryDirectory() as folder:
        model = f"{folder}/model.fwm"
        timed([str(build / "bin/foldwise"), "fit", str(WDBC), "--target", "diagnosis", "--model", "logistic",
               "--save", model])
        cells = WDBC.read_text().splitlines()[1].split(",")[:-1]
        handle, file = map(float, timed([str(build / "tests/bench/one_row"), model, *cells]).output.split())
    return ["One row of wdbc.csv through a C handle", f"{handle:.1f} µs", f"fw_predict, {file:,.0f} µs",
            f"{handle / file:.4f}"]


def table(build: Path, folder: Path) -> Iterator[list[str]]:
    yield ["What", "Measured", "Beside", "Ratio"]
    yield from calls(build, folder)
    for form in ("array", "frame"):
        ratio = measured(build, "copies", form)[0]
        yield [f"Memory to take 500,000 x 200 numbers from one {form}", f"{800 * ratio:.0f} MB", "one copy, 800 MB",
               f"{ratio:.2f}"]
    yield from estimators(build, folder)
    yield one_row(build)

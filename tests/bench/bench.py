"""bench.py BUILD [PART...]: prints the tables of docs/performance.md. Run it as ./dev bench, on an idle machine.

A part is a workload's name, or peers (all six workloads; the default), mixed, loops, levels, cores, overheads, reading,
scale, steps, sparse, trees (which is boost, forest and footprint), python or arena. The parts coverage, ties, blend,
explain and predictions print the tables of docs/coverage.md, and searches prints those of docs/searches.md.
"""
import functools
import json
import os
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

import arena
import explanation_bench
import python_bench
import search_bench
import step_bench
import tree_bench
from calibration import awkward_coverage, blend_coverage, coverage, false_positives
from prediction_coverage import prediction_coverage
from ties import exact_ties
from workloads import WORKLOADS, Timing, conda_python, data_file, mixed_file, timed

HERE = Path(__file__).parent
BUILD = Path(sys.argv[1])
FOLDER = BUILD.parent / "bench"
PROGRAM = str(BUILD / "bin/foldwise")
SINGLE_MODELS = [name for name in WORKLOADS if name != "compare"]
Rows = Iterator[list[str]]


def foldwise(arguments: str, file: Path, repeats: int = 1, jobs: int = 2) -> Timing:
    command, *options = arguments.split()
    return timed([PROGRAM, command, str(file), "--target", "y", "--json", "--jobs", str(jobs), *options], repeats)


def best_error(timing: Timing) -> float:
    result = json.loads(timing.output)
    return float(min(entry["error"] for entry in result.get("candidates") or result["models"]))


def file_of(name: str, factor: int = 1) -> Path:
    workload = WORKLOADS[name]
    return data_file(FOLDER, workload.rows * factor, workload.columns, workload.classes)


def peer_python() -> str:
    """A current scikit-learn from conda-forge, or else Debian's."""
    return conda_python(FOLDER / "peers", "scikit-learn", "pandas", "scikit-learn-intelex") or sys.executable


def peer_command(name: str, file: Path) -> list[str]:
    return [peer_python(), str(HERE / "peer.py"), name, str(file)]


@functools.cache
def contest(name: str, file: Path) -> tuple[Timing, Timing]:
    """Foldwise's timing and scikit-learn's."""
    return foldwise(WORKLOADS[name].arguments, file, repeats=3), timed(peer_command(name, file))


def peers(names: Iterable[str] = WORKLOADS) -> Rows:
    python = peer_python()
    version = timed([python, "-c", "import sklearn; print(sklearn.__version__)"]).output.strip()
    yield ["Workload", "Foldwise", f"GridSearchCV {version}", "Ratio", "Best errors", "Specialist"]
    for name in names:
        workload, file = WORKLOADS[name], file_of(name)
        ours, theirs = contest(name, file)
        special = ""
        if workload.specialist and (workload.specialist != "intelex" or python != sys.executable):
            other = timed(["Rscript", str(HERE / "glmnet.R"), str(file)] if name == "ridge"
                          else [*peer_command(name, file), workload.specialist])
            special = (f"{workload.specialist} {other.seconds:.1f} s ({other.seconds / ours.seconds:.1f}x), "
                       f"error {float(other.output):.5f}")
        yield [name, f"{ours.seconds:.2f} s", f"{theirs.seconds:.1f} s", f"{theirs.seconds / ours.seconds:.1f}x",
               f"{best_error(ours):.5f}, {float(theirs.output):.5f}", special]


def mixed() -> Rows:
    yield ["Workload", "Rows", "Foldwise", "GridSearchCV", "Ratio", "Share of the clean ratio", "Best errors"]
    for name in SINGLE_MODELS:
        file = mixed_file(FOLDER, WORKLOADS[name].rows, WORKLOADS[name].classes)
        ours, theirs = contest(name, file)
        ours_clean, theirs_clean = contest(name, file_of(name))
        ratio = theirs.seconds / ours.seconds
        yield [name, f"{len(file.read_text().splitlines()) - 1:,}", f"{ours.seconds:.2f} s", f"{theirs.seconds:.1f} s",
               f"{ratio:.1f}x", f"{ratio * ours_clean.seconds / theirs_clean.seconds:.0%}",
               f"{best_error(ours):.5f}, {float(theirs.output):.5f}"]


def loops() -> Rows:
    yield ["Loop", "Rate", "Peak", "Share"]
    for line in timed(["env", "OPENBLAS_NUM_THREADS=1", str(BUILD / "tests/bench/hot_loops")]).output.splitlines():
        name, unit, rate, peak = line.split("\t")
        yield [name, f"{float(rate):.0f} {unit}", f"{float(peak):.0f} {unit}", f"{float(rate) / float(peak):.0%}"]


def levels() -> Rows:
    """Needs a processor with AVX-512, and FOLDWISE_CPU_LEVELS=all."""
    yield ["Workload", "x86-64-v3", "x86-64-v4", "Ratio"]
    cases = [(name, name, file_of(name)) for name in SINGLE_MODELS]
    for label, name, file in [*cases, ("svm on 2,000 x 200", "svm", data_file(FOLDER, 2_000, 200, True))]:
        lower, higher = (foldwise(f"{WORKLOADS[name].arguments} --cpu x86-64-{level}", file, 7).seconds
                         for level in ("v3", "v4"))
        yield [label, f"{lower:.2f} s", f"{higher:.2f} s", f"{lower / higher:.2f}x"]


def cores() -> Rows:
    yield ["Workload", "One core", "Two cores", "Ratio"]
    for name, workload in WORKLOADS.items():
        turns = [[foldwise(workload.arguments, file_of(name), 1, jobs).seconds for jobs in (1, 2)] for _ in range(7)]
        one, two = min(turn[0] for turn in turns), min(turn[1] for turn in turns)
        yield [name, f"{one:.2f} s", f"{two:.2f} s", f"{one / two:.2f}x"]


def overheads() -> Rows:
    yield ["What", "Measured"]
    yield ["Start-up, with every plugin loaded", f"{1e3 * timed([PROGRAM, 'plugin', 'list'], 10).seconds:.0f} ms"]

    small = data_file(FOLDER, 20, 3, False)
    trivial = "tune --model baseline --no-shortcuts --split kfold:k=10:repeats="
    ranks = ["mpirun", "--oversubscribe", "--bind-to", "none", "--mca", "plm", "isolated", "--mca", "pml", "ob1",
             "--mca", "btl", "self,vader", "--mca", "oob_tcp_if_include", "lo", "-n", "2"]
    ranks += ["--allow-run-as-root"] if os.geteuid() == 0 else []
    for executor in ("threads", "processes", "mpi") if (BUILD / "lib/foldwise/mpi.so").exists() else ("threads",):
        few, many = (timed([*(ranks if executor == "mpi" else []), PROGRAM, *f"{trivial}{repeats}".split(), str(small),
                            "--target", "y", "--jobs", "1", "--executor", executor], 3).seconds
                     for repeats in (1, 5001))
        yield [f"One trivial task, on one worker: {executor}", f"{1e6 * (many - few) / 50_000:.1f} µs"]

    example = [PROGRAM, "compare", str(HERE.parents[1] / "docs/examples/wdbc.csv"), "--target", "diagnosis"]
    threads, processes, journal = [], [], []
    for _ in range(5):
        threads.append(timed(example).seconds)
        processes.append(timed([*example, "--executor", "processes"]).seconds)
        with tempfile.TemporaryDirectory(dir=FOLDER) as out:
            journal.append(timed([*example, "--out", out]).seconds)
    yield ["The default compare of wdbc.csv", f"{min(threads):.2f} s"]
    yield ["The same on processes", f"{min(processes) / min(threads) - 1:+.1%}"]
    yield ["The same with --out: journal, model, explanation and report",
           f"{min(journal) / min(threads) - 1:+.1%}"]

    loo = foldwise("tune --model linear --split loo", file_of("ridge"), 3).seconds
    fit = foldwise("fit --model linear", file_of("ridge"), 3).seconds
    yield ["Least squares on 100,000 x 100: leave-one-out, and one fit", f"{loo:.2f} s, {fit:.2f} s"]

    mixed_rows = mixed_file(FOLDER, 5_000, False)
    for model in "ridge:lambda=1", "linear":
        shared, plain = (foldwise(f"tune --model {model} --split loo{more}", mixed_rows).seconds
                         for more in ("", " --no-shortcuts"))
        yield [f"Leave-one-out of {model} on 5,000 rows of the mixed table, and with --no-shortcuts",
               f"{shared:.2f} s, {plain:.1f} s"]


def reading() -> Rows:
    yield ["File", "Time", "Speed", "Peak memory", "Twice the matrix, plus the file"]
    for factor in (1, 10):
        file, rows = file_of("ridge", factor), WORKLOADS["ridge"].rows * factor
        size = file.stat().st_size
        timing = foldwise("tune --model baseline --split holdout --dry-run", file, 7)
        seconds = timing.seconds - json.loads(timing.output)["run"]["seconds"]  # Less the study, which follows it.
        yield [f"{size / 1e6:.0f} MB", f"{seconds:.2f} s", f"{size / 1e6 / seconds:.0f} MB/s",
               f"{timing.peak_bytes / 1e6:.0f} MB", f"{(2 * 8 * 101 * rows + size) / 1e6:.0f} MB"]


def scale() -> Rows:
    yield ["Workload", "Rows x columns", "Time", "Growth", "Peak memory", "Matrix"]
    cases = [(name, WORKLOADS[name].arguments, WORKLOADS[name].rows * WORKLOADS[name].growth, WORKLOADS[name].columns,
              WORKLOADS[name].classes) for name in WORKLOADS]
    cases += [("default compare", "compare", 1_000_000, 100, False), ("default compare", "compare", 200, 20_000, True)]
    for name, arguments, rows, columns, classes in cases:
        timing = foldwise(arguments, data_file(FOLDER, rows, columns, classes))
        growth = f"{timing.seconds / foldwise(arguments, file_of(name)).seconds:.1f}x" if name in WORKLOADS else ""
        yield [name, f"{rows:,} x {columns:,}", f"{timing.seconds:.1f} s", growth, f"{timing.peak_bytes / 1e6:.0f} MB",
               f"{8 * rows * columns / 1e6:.1f} MB"]


def show(rows: Rows) -> None:
    header = next(rows)
    print("\n| " + " | ".join(header) + " |\n|" + "---|" * len(header))
    for row in rows:
        print("| " + " | ".join(row) + " |", flush=True)


if __name__ == "__main__":
    parts: dict[str, Callable[[], Rows]] = {
        "peers": peers, "mixed": mixed, "loops": loops, "levels": levels, "cores": cores,
        "overheads": overheads, "reading": reading, "scale": scale,
        "steps": lambda: step_bench.pipelines(PROGRAM, FOLDER, peer_python()),
        "sparse": lambda: step_bench.sparse_memory(PROGRAM, FOLDER),
        "boost": lambda: tree_bench.boost(PROGRAM, FOLDER),
        "forest": lambda: tree_bench.forest(PROGRAM, FOLDER),
        "footprint": lambda: tree_bench.footprint(BUILD),
        "python": lambda: python_bench.table(BUILD, FOLDER),
        "explain": lambda: explanation_bench.interval_coverage(PROGRAM),
        "arena": lambda: arena.table(PROGRAM, FOLDER),
        "searches": lambda: search_bench.trials(PROGRAM, FOLDER), "races": lambda: search_bench.races(PROGRAM),
        "coverage": lambda: awkward_coverage(PROGRAM), "ties": lambda: exact_ties(PROGRAM),
        "blend": lambda: blend_coverage(PROGRAM), "predictions": lambda: prediction_coverage(PROGRAM)}
    wanted = sys.argv[2:] or ["peers"]
    if "searches" in wanted:
        wanted += ["races"]
    if "trees" in wanted:
        wanted += ["boost", "forest", "footprint"]
    if unknown := set(wanted) - {*parts, "trees", *WORKLOADS}:
        sys.exit(f"bench: no part {unknown.pop()}. Choose from {', '.join([*parts, 'trees', *WORKLOADS])}.")
    FOLDER.mkdir(exist_ok=True)
    if workloads := [name for name in wanted if name in WORKLOADS]:
        show(peers(workloads))
    for name, part in parts.items():
        if name in wanted:
            show(part())
    if "coverage" in wanted:
        show(coverage(PROGRAM))
        show(false_positives(PROGRAM))

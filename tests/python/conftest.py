import json
import os
import re
import subprocess
import sys
import textwrap
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = Path(os.environ.get("FOLDWISE_BUILD", ROOT / "build/release")) / "bin/foldwise"


def alike(expected):
    """JSON that equals it but for the last digits, since NumPy may bring another OpenBLAS than the command has."""
    if isinstance(expected, dict):
        return {key: alike(value) for key, value in expected.items()}
    if isinstance(expected, list):
        return [alike(value) for value in expected]
    return pytest.approx(expected, rel=1e-9) if isinstance(expected, float) else expected


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def examples():
    return ROOT / "docs/examples"


@pytest.fixture
def customers():
    """A table with a gap in a number, words, truth values, and an index that is not the rows' positions."""
    random = np.random.default_rng(1)
    rows = 240
    frame = pd.DataFrame({"age": random.integers(18, 80, rows), "spend": random.gamma(2, 50, rows).round(2),
                          "plan": random.choice(["basic", "plus", "pro"], rows), "student": random.random(rows) < 0.3},
                         index=random.permutation(rows) + 1000)
    risk = (frame.age - 50) / 15 + (frame.plan == "basic") * 1.5 - frame.spend / 100 + random.normal(size=rows)
    frame.loc[frame.index[::17], "spend"] = np.nan
    return frame.assign(churn=np.where(risk > 0, "left", "stayed"))


@pytest.fixture
def command():
    """Runs the command on a frame, saved as CSV, and gives what it prints."""
    def run(name, frame, options, *before):
        frame.to_csv("command.csv", index=False)
        return subprocess.run([PROGRAM, name, *before, "command.csv", *options.split()], check=True,
                              capture_output=True, text=True).stdout
    return run


@pytest.fixture
def same_as_command(command):
    def check(result, name, frame, options):
        expected = json.loads(command(name, frame, options + " --json"))
        # Each front end spells the options in its advice in its own way.
        expected["warnings"] = [re.sub(r"--time (\w+)", r'time="\1"', warning) for warning in expected["warnings"]]
        assert {**result.json, "run": None} == alike({**expected, "run": None})
    return check


@pytest.fixture
def script():
    """Starts Python on some code, which has no guard for __main__."""
    started = []

    def start(code, **options):
        Path("script.py").write_text(textwrap.dedent(code))
        started.append(subprocess.Popen([sys.executable, "script.py"], stdout=subprocess.PIPE, text=True, **options))
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.communicate()

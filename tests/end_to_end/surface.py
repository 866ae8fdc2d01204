"""What scripts can rely on: options, components and their parameters, JSON keys, and the predictions of saved models.

freeze.py stores these for a release, and test_compatibility.py compares them with today's.
"""
import json
import re
import shlex
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from program import BUILD, DIABETES, PROGRAM, ROOT, WDBC

STORED = ROOT / "tests/compatibility/1.0"
EXAMPLES = ROOT / "docs/examples"
ROADS = f"{EXAMPLES}/roads.csv --target casualties --time month --dates month"
BLEND = "--model blend --model ridge --model knn --effort quick"

# Together they print every part of the JSON. Each runs in an empty folder, in this order.
LINES = [f"compare {WDBC} --model knn:k=1,3 --split kfold:k=3", f"tune {DIABETES} --model linear --criterion bic",
         f"fit {DIABETES} --model linear --features bmi", f"assess {DIABETES} --prediction bmi --prediction bp",
         f"curve {DIABETES} --model linear", "simulate sine --trials 3 --model linear:degree=1,2 --criterion aic",
         "bound hoeffding --rows 10", "shatter --model linear --points 2", f"inspect {WDBC.split(' --')[0]}",
         f"rank {STORED}/result.json {STORED}/other_result.json", "plugin list",
         f"plugin check {BUILD}/lib/foldwise/plugins/generators.so",
         f"compare {ROADS} {BLEND}", f"explain {ROADS} --model ridge --by belt_law",
         f"explain {WDBC} --model lda --split kfold:k=3", f"fit {ROADS} {BLEND} --intervals --save blend.fwm",
         "inspect blend.fwm", f"tune {DIABETES} --step pca:components=2,3 --model ridge --search race"]


def output(line: str, folder: str | Path = ".") -> str:
    return subprocess.run([PROGRAM, *shlex.split(line)], capture_output=True, text=True, check=True, cwd=folder).stdout


def keys(value: Any, path: str) -> Iterator[str]:
    """The path of each key. The first entry of a list stands for all of them."""
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from keys(inner, f"{path}.{key}")
    elif isinstance(value, list) and value:
        yield from keys(value[0], path + "[]")
    else:
        yield path.removesuffix("[]")


def surface() -> list[str]:
    """A line for each command's options, each command's keys, each component's parameters, and the C functions."""
    lines = []
    for command in re.findall(r"^  ([a-z]+(?: [a-z]+)?) ", output("--help"), re.M):
        options = re.findall(r"^  (--\S+)", output(command + " --help"), re.M)
        lines.append(f"options of {command}: " + " ".join(options))
    with tempfile.TemporaryDirectory() as folder:
        for line in LINES:
            command = " ".join(line.split()[:2 if line.startswith("plugin") else 1])
            lines.append(f"keys of {command}: " + " ".join(keys(json.loads(output(line + " --json", folder)), "")))
    for component in json.loads(output("plugin list --json"))["components"]:
        names = [parameter["name"] for parameter in component["parameters"]]
        lines.append(f"parameters of {component['kind']}/{component['name']}: {' '.join(names)}")
    symbols = subprocess.check_output(["nm", "-D", "--defined-only", "-j", BUILD / "lib/libfoldwise.so"], text=True)
    return [*lines, "functions of C: " + " ".join(re.findall(r"^fw_\S+", symbols, re.M))]


def predictions(folder: Path, name: str) -> list[str]:
    """Of one of a release's models, with intervals if it is named after them, and with any probabilities."""
    line = f"predict {folder}/models/{name}.fwm {folder}/new.csv" + (" --interval 0.8" if "intervals" in name else "")
    try:
        return output(line + " --probabilities").split()
    except subprocess.CalledProcessError:
        return output(line).split()

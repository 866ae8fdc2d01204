"""What scripts can rely on: options, components and their parameters, and JSON keys.

As a program, `python3 surface.py FOLDER` freezes a release into a folder of tests/compatibility: that surface, the C
headers with their layout, a result.json, and a saved model of every bundled kind with its predictions.
"""
import json
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from program import BUILD, DIABETES, PROGRAM, ROOT, WDBC

STORED = ROOT / "tests/compatibility/1.0"
LINES = [f"compare {WDBC} --model knn:k=1,3 --split kfold:k=3", f"tune {DIABETES} --model linear --criterion bic",
         f"fit {DIABETES} --model linear --features bmi", f"assess {DIABETES} --prediction bmi --prediction bp",
         f"curve {DIABETES} --model linear", "simulate sine --trials 3 --model linear:degree=1,2 --criterion aic",
         "bound hoeffding --rows 10", "shatter --model linear --points 2", f"inspect {WDBC.split(' --')[0]}",
         f"rank {STORED}/result.json {STORED}/other_result.json", "plugin list",
         f"plugin check {BUILD}/lib/foldwise/plugins/generators.so"]


def output(line: str) -> str:
    return subprocess.run([PROGRAM, *shlex.split(line)], capture_output=True, text=True, check=True).stdout


def keys(value: Any, path: str) -> Iterator[str]:
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from keys(inner, f"{path}.{key}")
    elif isinstance(value, list) and value:
        yield from keys(value[0], path + "[]")
    else:
        yield path.removesuffix("[]")


def surface() -> list[str]:
    """A line for each command's options, each command's keys, and each component's parameters."""
    lines = []
    for command in re.findall(r"^  ([a-z]+(?: [a-z]+)?) ", output("--help"), re.M):
        options = re.findall(r"^  (--\S+)", output(command + " --help"), re.M)
        lines.append(f"options of {command}: " + " ".join(options))
    for line in LINES:
        command = " ".join(line.split()[:2 if line.startswith("plugin") else 1])
        lines.append(f"keys of {command}: " + " ".join(keys(json.loads(output(line + " --json")), "")))
    for component in json.loads(output("plugin list --json"))["components"]:
        names = [parameter["name"] for parameter in component["parameters"]]
        lines.append(f"parameters of {component['kind']}/{component['name']}: {' '.join(names)}")
    return lines


def layout(headers: list[Path]) -> str:
    """Assertions on each struct. Every member is a multiple of 8 bytes wide but for pairs of int32_t."""
    lines = ["/* The sizes and offsets of this release. Structs may only grow. */", "#include <foldwise/abi.h>",
             "#include <foldwise/foldwise.h>", "",
             '#define AT(type, member, offset) _Static_assert(offsetof(type, member) == (offset), "moved")',
             '#define SIZE(type, size) _Static_assert(sizeof(type) >= (size), "shrunk")',
             '#define IS(constant, value) _Static_assert((constant) == (value), "changed")', ""]
    for header in headers:
        text = re.sub(r"/\*.*?\*/", "", header.read_text(), flags=re.S)
        for name, body in re.findall(r"struct (fw_\w+) \{(.*?)\}", text, re.S):
            offset = 0
            for member in body.split(";")[:-1]:
                function = re.findall(r"\(\*(\w+)\)", member)
                lines.append(f"AT({name}, {(function or re.findall(r'[a-z_]+', member)[-1:])[0]}, {offset});")
                offset += 4 if member.split()[0] == "int32_t" and not function else 8
            lines.append(f"SIZE({name}, {offset});")
        constants = re.findall(r"#define (FW_(?!HOST)\w+) (?:(\d+)|\(UINT64_C\(1\) << (\d+)\))", text)
        lines += [f"IS({name}, {number or 1 << int(bit)});" for name, number, bit in constants]
    return "\n".join(lines) + "\n"


def freeze_models(folder: Path) -> None:
    rows = [f"{i * 7 % 23 / 4 if i % 9 else ''},{i * 5 % 17 - 8},{('red', 'green', 'blue')[i % 3]},"
            f"{i * 7 % 23 / 8 + i % 3 + i % 5 / 4},{'ab'[(i * 7 % 23 + i % 5) > 13]},{'pqr'[(i * 5 % 17 + i % 4) // 7]}"
            for i in range(48)]
    (folder / "rows.csv").write_text("u,v,colour,number,two,three\n" + "\n".join(rows) + "\n")
    (folder / "new.csv").write_text("colour,v,u\nred,1,2.5\nblue,-7,\nmauve,30,0\n,4,5\n")
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "cost.csv").write_text(",a,b\na,0,1\nb,4,0\n")
        cases = {"rule": f"two --model logistic --loss cost:file={scratch}/cost.csv",
                 "threshold": "two --model linear --loss f1", "calibrated": "three --model svm --loss log",
                 "polynomial": "number --model linear:degree=2", "layers": "two --model nn:hidden=4x3"}
        for model in json.loads(output("plugin list --json"))["components"]:
            for task, target in (("regression", "number"), ("multiclass", "three")):
                if model["kind"] == "model" and task in model["capabilities"]:
                    cases[f"{model['name']}-{task}"] = f"{target} --model {model['name']}"
        (folder / "models").mkdir(exist_ok=True)
        expected = {}
        for name, arguments in cases.items():
            output(f"fit {folder}/rows.csv --features 1,2,3 --target {arguments} --save {folder}/models/{name}.fwm")
            expected[name] = predictions(folder, name)
    (folder / "predictions.json").write_text(json.dumps(expected, indent=0) + "\n")


def predictions(folder: Path, name: str) -> list[str]:
    line = f"predict {folder}/models/{name}.fwm {folder}/new.csv"
    try:
        return output(line + " --probabilities").split()
    except subprocess.CalledProcessError:
        return output(line).split()


def freeze(folder: Path) -> None:
    shutil.copytree(ROOT / "sdk/include/foldwise/abi", folder / "include/foldwise/abi", dirs_exist_ok=True)
    shutil.copy(ROOT / "sdk/include/foldwise/abi.h", folder / "include/foldwise")
    headers = [*sorted((ROOT / "sdk/include/foldwise/abi").iterdir()), ROOT / "framework/include/foldwise/foldwise.h"]
    (folder / "layout.c").write_text(layout(headers))
    freeze_models(folder)
    for name, target in (("result.json", "two"), ("other_result.json", "three")):
        text = output(f"compare {folder}/rows.csv --features u,v --target {target} --model lda --split kfold --json")
        (folder / name).write_text(text.replace(f"{BUILD}/", "").replace(f"{folder}/", ""))
    (folder / "surface.txt").write_text("\n".join(surface()) + "\n")


if __name__ == "__main__":
    freeze(Path(sys.argv[1]).resolve())

"""python3 freeze.py FOLDER: freezes the built release into a new folder of tests/compatibility.

It stores the names of surface.py, the C headers with their layout, two results, and a saved model of every bundled kind
with its predictions. tests/python/python_surface.py adds the Python package's part.
"""
import json
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from program import BUILD, ROOT
from surface import output, predictions, surface

LAYOUT_OPENING = """/* The sizes, offsets and constants of this release. Structs may only grow. */
#include <foldwise/abi.h>
#include <foldwise/guest.h>
#include <foldwise/handles.h>

#define AT(type, member, offset) _Static_assert(offsetof(type, member) == (offset), "moved")
#define SIZE(type, size) _Static_assert(sizeof(type) >= (size), "shrunk")
#define IS(constant, value) _Static_assert((constant) == (value), "changed")

"""

# What follows --target, for the models that use more than one component with its defaults.
SPECIAL_MODELS = {
    "rule": "two --model logistic --loss cost:file=cost.csv", "threshold": "two --model linear --loss f1",
    "calibrated": "three --model svm --loss log", "polynomial": "number --model linear:degree=2",
    "layers": "two --model nn:hidden=4x3", "elastic": "two --model logistic:l1=0.5",
    "exposure": "number --model glm:exposure=years", "gamma": "years --model glm:family=gamma",
    "quantile": "number --model boost:trees=20:leaf=3 --loss pinball:tau=0.9",
    "boost-binary": "two --model boost:trees=20:leaf=3", "text": "two --model logistic --text note",
    "calendar": "number --model ridge --dates day", "pca": "number --model ridge --step pca:components=2",
    "select": "two --model lda --step select:k=2", "target-encode": "number --model ridge --step target-encode",
    "robust": "three --model knn --step robust", "log-target": "years --model ridge --step log-target",
    "intervals": "number --model ridge --intervals", "class-intervals": "three --model lda --intervals",
    "bayes-intervals": "number --model bayes-linear",
    "blend-intervals": "number --model blend --model ridge --model tree --model knn --text note --intervals"}
# Some models' defaults would make needlessly large files, and a blend needs members.
SPECS = {"forest": "forest:trees=10", "boost": "boost:trees=20:leaf=3", "blend": "blend --model knn --model tree"}


def layout(include: Path) -> str:
    """Assertions on each struct and numeric constant of the headers, with the values that the compiler gives them."""
    facts = []
    for header in sorted(include.rglob("*.h")):
        text = re.sub(r"/\*.*?\*/", "", header.read_text(), flags=re.S)
        for name, body in re.findall(r"struct (fw_\w+) \{(.*?)\}", text, re.S):
            for declaration in body.split(";")[:-1]:
                member = (re.findall(r"\(\*(\w+)\)", declaration) or re.findall(r"\w+", declaration)[-1:])[0]
                facts.append((f"AT({name}, {member}", f"offsetof({name}, {member})"))
            facts.append((f"SIZE({name}", f"sizeof({name})"))
        facts += [(f"IS({name}", name) for name in re.findall(r"#define (FW_(?!HOST)\w+) \(?(?:-?\d|UINT64_C)", text)]
    prints = "".join(f'printf("{start}, %lld);\\n", (long long){value});' for start, value in facts)
    with tempfile.TemporaryDirectory() as scratch:
        subprocess.run(["cc", "-I", include, "-xc", "-", "-o", f"{scratch}/print"], text=True, check=True,
                       input=f"{LAYOUT_OPENING}#include <stdio.h>\nint main(void) {{ {prints} }}")
        return LAYOUT_OPENING + subprocess.check_output(f"{scratch}/print", text=True)


def freeze_headers(folder: Path) -> None:
    include = folder / "include/foldwise"
    shutil.copytree(ROOT / "sdk/include/foldwise/abi", include / "abi", dirs_exist_ok=True)
    for header in [ROOT / "sdk/include/foldwise/abi.h", *(ROOT / "framework/include/foldwise").glob("*.h")]:
        shutil.copy(header, include)
    (folder / "layout.c").write_text(layout(folder / "include"))


def write_tables(folder: Path) -> None:
    rows = [f"{i * 7 % 23 / 4 if i % 9 else ''},{i * 5 % 17 - 8},{('red', 'green', 'blue')[i % 3]},"
            f"{i * 7 % 23 / 8 + i % 3 + i % 5 / 4},{'ab'[(i * 7 % 23 + i % 5) > 13]},"
            f"{'pqr'[(i * 5 % 17 + i % 4) // 7]},"
            f"{1 + i % 7},{('low', 'high')[i * 7 % 23 > 11]} tide on day {i % 5},2024-{1 + i // 4:02}-{13 + i % 4 * 5}"
            for i in range(48)]
    (folder / "rows.csv").write_text("u,v,colour,number,two,three,years,note,day\n" + "\n".join(rows) + "\n")
    (folder / "new.csv").write_text("colour,v,u,years,note,day\nred,1,2.5,1,high tide,2024-03-20\n"
                                    "blue,-7,,2,low tide on day 3,2025-01-15\n"
                                    "mauve,30,0,3,storm,\n,4,5,9,,2024-12-31\n")
    (folder / "cost.csv").write_text(",a,b\na,0,1\nb,4,0\n")


def freeze_models(folder: Path) -> None:
    cases = dict(SPECIAL_MODELS)
    for model in json.loads(output("plugin list --json"))["components"]:
        for task, target in (("regression", "number"), ("multiclass", "three")):
            if model["kind"] == "model" and task in model["capabilities"]:
                cases[f"{model['name']}-{task}"] = f"{target} --model {SPECS.get(model['name'], model['name'])}"
    (folder / "models").mkdir(exist_ok=True)
    for name, arguments in cases.items():
        further = "".join(f",{column}" for column in re.findall(r"--(?:text|dates) (\w+)", arguments))
        task = " --task regression" if arguments.startswith("years") else ""
        output(f"fit rows.csv --features u,v,colour{further} --target {arguments}{task} --save models/{name}.fwm",
               folder)
    expected = {name: predictions(folder, name) for name in cases}
    (folder / "predictions.json").write_text(json.dumps(expected, indent=0) + "\n")


def freeze_results(folder: Path) -> None:
    for name, target in (("result.json", "two"), ("other_result.json", "three")):
        text = output(f"compare rows.csv --features u,v --target {target} --model lda --split kfold --json", folder)
        (folder / name).write_text(text.replace(f"{BUILD}/", ""))


if __name__ == "__main__":
    release = Path(sys.argv[1]).resolve()
    freeze_headers(release)
    write_tables(release)
    freeze_models(release)
    freeze_results(release)
    (release / "surface.txt").write_text("\n".join(surface()) + "\n")

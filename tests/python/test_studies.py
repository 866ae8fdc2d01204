"""Each study, its keywords and its result."""
import inspect
import io
import json
import pickle
import re
import subprocess
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from conftest import PROGRAM

import foldwise
from foldwise import _options


def printed_by(line):
    return subprocess.run([PROGRAM, *line.split()], check=True, capture_output=True, text=True).stdout


def test_tune_fit_and_curve(examples, same_as_command):
    frame = pd.read_csv(examples / "diabetes.csv")
    tuned = foldwise.tune(frame, "progression", model="ridge:lambda=1,100", criteria=["aic"], split="loo")
    same_as_command(tuned, "tune", frame, "--target progression --model ridge:lambda=1,100 --criterion aic --split loo")
    assert tuned.table.settings.map(lambda setting: setting["lambda"]).tolist() == [1, 100]
    assert tuned.table.aic.tolist() == [one["criteria"]["aic"] for one in tuned.json["candidates"]]

    fitted = foldwise.fit(frame, "progression", model="knn:k=5,25", steps="pca:components=4")
    same_as_command(fitted, "fit", frame, "--target progression --model knn:k=5,25 --step pca:components=4")
    assert fitted.settings["k"] == 25

    curve = foldwise.curve(frame, "progression", models=["linear"], sizes=np.array([50, 200]), split="kfold:k=4")
    same_as_command(curve, "curve", frame, "--target progression --model linear --sizes 50,200 --split kfold:k=4")
    assert curve.table.loc[("linear", 200), "error"] == curve.json["models"][0]["points"][1]["error"]


def test_assess_and_split(customers, command, same_as_command):
    frame = customers.assign(old=customers.age / 80, guess=np.where(customers.plan == "basic", "left", "stayed"))
    found = foldwise.assess(frame, "churn", score="old", prediction="guess", positive="left")
    same_as_command(found, "assess", frame, "--target churn --score old --prediction guess --positive left")
    assert found.table.error["guess"] == pytest.approx((frame.guess != frame.churn).mean())
    expected = pd.read_csv(io.StringIO(command("split", customers, "--target churn --split kfold:k=3 --seed 4")))
    pd.testing.assert_frame_equal(foldwise.split(customers, "churn", split="kfold:k=3", seed=4), expected)


@pytest.mark.parametrize("call, line", [
    (lambda: foldwise.simulate("sine", model="linear:degree=1..3", rows=30, trials=5, test_rows=100),
     "simulate sine --model linear:degree=1..3 --rows 30 --trials 5 --test-rows 100"),
    (lambda: foldwise.bound("vc:dimension=3", rows=1000, error=0.1), "bound vc:dimension=3 --rows 1000 --error 0.1"),
    (lambda: foldwise.shatter("lda", dimensions=1, trials=2), "shatter --model lda --dimensions 1 --trials 2"),
    (lambda: foldwise.methods("knn"), "plugin describe knn"),
])
def test_studies_without_data(call, line):
    def comparable(result):
        return re.sub(r'"library": "[^"]*"', "", json.dumps({**result, "run": None}))
    assert comparable(call().json) == comparable(json.loads(printed_by(line + " --json")))


def test_sample():
    expected = pd.read_csv(io.StringIO(printed_by("simulate sine --rows 7 --seed 2 --write -")))
    pd.testing.assert_frame_equal(foldwise.sample("sine", rows=7, seed=2), expected)


def test_out_writes_the_commands_files_and_rank_reads_them(customers, command):
    options = {"models": ["lda", "knn:k=5"], "split": "kfold:k=3"}
    results = [foldwise.compare(customers[80 * part:][:80], "churn", out=Path(f"run{part}"), **options)
               for part in range(3)]
    command("compare", customers[:80], "--target churn --model lda --model knn:k=5 --split kfold:k=3 --out theirs")
    assert {path.name for path in Path("run0").iterdir()} == {path.name for path in Path("theirs").iterdir()}
    assert Path("run0/predictions.csv").read_text() == Path("theirs/predictions.csv").read_text()
    again = foldwise.compare(customers[:80], "churn", out="run0", **options).json["run"]
    assert again["tasks_reused"] == again["tasks"] > 0

    expected = json.loads(printed_by("rank run0 run1 run2 --json"))["models"]
    assert foldwise.rank(results).json["models"] == foldwise.rank(["run0", "run1", "run2"]).json["models"] == expected
    assert foldwise.rank(results).table.index.tolist() == [model["name"] for model in expected]


def test_the_tables_of_a_comparison(customers):
    frame = customers.assign(churn=customers.churn.map({"left": "=left", "stayed": "NA "}).astype("category"))
    found = foldwise.compare(frame, "churn", models={"a: b, c": "lda", "row": "knn:k=5"}, split="kfold:k=3",
                             metric="auc")
    first = found.json["models"][0]
    assert found.table.index.tolist() == ["a: b, c", "row", "baseline"]
    assert found.table.loc["a: b, c", ["error", "low", "high", "auc"]].tolist() == [
        first["error"], *first["interval"], first["metrics"]["auc"]["value"]]
    assert found.comparisons[["a", "b"]].values.tolist()[0] == ["a: b, c", "row"]
    held_out = found.predictions
    assert held_out.actual.tolist() == frame.churn[held_out.index].tolist()
    wrong = held_out["a: b, c"] != held_out.actual
    assert wrong.groupby(held_out.split).mean().tolist() == pytest.approx(first["split_errors"])

    copy = pickle.loads(pickle.dumps(found))
    assert (repr(copy), copy.html, copy.json) == (repr(found), found.html, found.json)
    pd.testing.assert_frame_equal(copy.predictions, held_out)
    assert (copy.model.predict(frame) == found.model.predict(frame)).all()


def test_a_result_shows_as_the_report_and_leaves_the_notebooks_style_alone(customers):
    from IPython.core.formatters import DisplayFormatter
    frame = customers.replace({"left": "<b>left</style>"})
    found = foldwise.compare(frame, "churn", model="lda", split="kfold:k=3")
    shown, _ = DisplayFormatter().format(found)
    style, body = shown["text/html"].split("</style>")
    assert style.startswith("<style>.foldwise-report {") and not re.search(r":root|\bbody\b", style)
    assert "<svg" in body and "&#60;b&#62;left" in body and "<b>left" not in body
    assert "lda" in shown["text/plain"] and "<svg" not in shown["text/plain"]


def test_notes_and_warnings_point_at_the_callers_line(customers):
    frame = customers.assign(id=range(len(customers)), churn=customers.age % 3)
    with pytest.warns(foldwise.FoldwiseWarning) as caught:
        foldwise.compare(frame, "churn", model="ridge", split="kfold:k=3")
    told = {one.category: str(one.message) for one in reversed(caught.list) if one.filename == __file__}
    assert "Left out id" in told[foldwise.Note] and 'task="classification"' in told[foldwise.FoldwiseWarning]
    with pytest.warns(foldwise.FoldwiseWarning) as caught:
        foldwise.compare(frame, "churn", model="ridge", split="kfold:k=3", quiet=True)
    assert {one.category for one in caught} == {foldwise.FoldwiseWarning}


@pytest.mark.parametrize("options, message", [
    ({"tune_rows": -7}, "tune_rows must be at least 10"),
    ({"level": 95}, "level must lie between 0 and 1"),
    ({"tune_row": 100}, "Did you mean tune_rows"),
    ({"effort": "fast"}, 'unknown effort "fast"'),
    ({"seed": 1.5}, "seed has the wrong type"),
    ({"loss": len}, "loss has the wrong type"),
    ({"model": "lda", "models": ["knn"]}, "are one option"),
    ({"models": []}, "models is empty"),
    ({"models": ["ridge:lambda=-1"]}, "lambda must be"),
    ({"group": "churn"}, "group names the target"),
    ({"drop": 9}, "drop names column 9"),
    ({"out": "/dev/null/run"}, "Choose another out"),
])
def test_an_error_names_the_keyword(customers, options, message):
    with pytest.raises(ValueError, match=message) as caught:
        foldwise.compare(customers, "churn", **options)
    assert "--" not in str(caught.value)


def test_a_dry_run_has_only_its_plan(customers):
    found = foldwise.compare(customers, "churn", dry_run=True)
    assert found.json["plan"]["fits"] > 100
    with pytest.raises(foldwise.InvalidInput, match="dry_run"):
        found.table


@pytest.mark.parametrize("name", ["compare", "explain", "tune", "fit", "curve", "assess", "simulate", "shatter"])
def test_the_typed_keywords_are_the_commands_options(name):
    spelled = {"step": "steps", "metric": "metrics", "criterion": "criteria", "plugin": "plugins",
               "no_shortcuts": "shortcuts"}
    flags = {flag.replace("-", "_") for flag in re.findall(r"^  --([a-z-]+)", printed_by(f"{name} --help"), re.M)}
    expected = {spelled.get(flag, flag) for flag in flags} - {"json", "config", "write", "quiet", "help", "save"}
    typed = {*getattr(_options, f"{name.title()}Options").__annotations__,
             *inspect.signature(getattr(foldwise, name)).parameters}
    assert typed - {"data", "generator", "options", "models", "details", "progress", "quiet", "save"} == expected

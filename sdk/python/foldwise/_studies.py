"""A function for each command."""
import io
import json
import os
import pathlib
from collections.abc import Mapping, Sequence
from typing import Any, Unpack

import pandas as pd

from . import _options
from ._errors import Failure, InvalidInput, Note, warn
from ._library import Handle, new_registry, text_array
from ._model import Model, is_model_file
from ._options import Column, Contestant, Path
from ._results import Candidates, Comparison, Curve, Fit, Ranking, Result
from ._running import in_background
from ._study import Study
from ._tables import table_of


def _on_data(name: str, data: Any, target: Column, options: Mapping[str, Any]) -> Study:
    if data is None:
        raise InvalidInput("the data are None. Pass a data frame, an array, a sparse matrix or a path.")
    return Study(name, data, {"target": target, **options})


def compare(data: Any, target: Column = None, **options: Unpack[_options.CompareOptions]) -> Comparison:
    """Estimates each model's error with its tuning nested inside, tests the differences, and chooses.

    `data` is a DataFrame of pandas or polars, a NumPy array, a SciPy sparse matrix or a path. `target` names one of its
    columns, or has a value for each row; so do `group`, `time`, `weight` and `fold`. `models` is a list, or a dict by
    name, of specs such as "svm:C=1,10", of objects with `fit` and `predict`, and of `Tuned` ones. The other keywords
    are the options of `foldwise compare --help`, with underscores. Bad input raises `InvalidInput`, and a model that
    fails is part of the result.
    """
    return _on_data("compare", data, target, options).result(Comparison)


def explain(data: Any, target: Column = None, **options: Unpack[_options.ExplainOptions]) -> Comparison:
    """What a model relies on and where it goes wrong, from held-out rows. Of several models, it takes the best.

    `by` names columns, for the error in each of their slices. The result's `explanation` has the tables.
    """
    return _on_data("explain", data, target, options).result(Comparison)


def tune(data: Any, target: Column = None, **options: Unpack[_options.TuneOptions]) -> Candidates:
    """The error of each setting. That of the best one is optimistic; `compare` gives an honest one."""
    return _on_data("tune", data, target, options).result(Candidates)


def fit(data: Any, target: Column = None, **options: Unpack[_options.FitOptions]) -> Fit:
    """Tunes one `model` if need be, and fits it on all the rows. It raises `Failure` if the model fails."""
    result = _on_data("fit", data, target, options).result(Fit)
    if result.json.get("status") == "failed":
        raise Failure(f"{result.json['model']} failed: {result.json['message']}")
    return result


def curve(data: Any, target: Column = None, **options: Unpack[_options.CurveOptions]) -> Curve:
    """Training and test error against the number of training rows."""
    return _on_data("curve", data, target, options).result(Curve)


def assess(data: Any, target: Column = None, **options: Unpack[_options.AssessOptions]) -> Comparison:
    """Intervals and paired tests for predictions made elsewhere, whose columns `prediction` and `score` name."""
    return _on_data("assess", data, target, options).result(Comparison)


def split(data: Any, target: Column = None, **options: Unpack[_options.CompareOptions]) -> pd.DataFrame:
    """The outer splits that `compare` would use, in the columns split, row and role. Numbers count from 1."""
    return pd.read_csv(io.StringIO(_on_data("split", data, target, options).csv()))


def simulate(generator: str, **options: Unpack[_options.SimulateOptions]) -> Candidates:
    """With the truth known: bias, variance, true risk, and how well each estimate does."""
    return Study("simulate", None, {"generator": generator, **options}).result(Candidates)


def sample(generator: str, *, rows: int = 100, seed: int = 0,
           **options: Unpack[_options.PluginOptions]) -> pd.DataFrame:
    """One sample from a generator."""
    text = Study("sample", None, {"generator": generator, "rows": rows, "seed": seed, **options}).csv()
    return pd.read_csv(io.StringIO(text), float_precision="round_trip")


def bound(criterion: str, *, rows: int | None = None, error: float = 0, epsilon: float | None = None,
          **options: Unpack[_options.PluginOptions]) -> Result:
    """A bound on the risk for that many `rows`, or the rows that bring it within `epsilon` of the `error`."""
    question = {"criterion": criterion, "rows": rows, "error": error, "epsilon": epsilon}
    return Study("bound", None, {**question, **options}).result(Result)


def shatter(model: Contestant, **options: Unpack[_options.ShatterOptions]) -> Result:
    """Counts the labellings that a model can realize, for a lower bound on its VC dimension."""
    return Study("shatter", None, {"model": model, **options}).result(Result)


def methods(name: str | None = None, **options: Unpack[_options.PluginOptions]) -> Result:
    """Lists every model, step, loss and other method; or describes the one of that name, with its parameters."""
    return Study("plugin list" if name is None else "plugin describe", None, {"name": name, **options}).result(Result)


def _json_of(result: Result | Path) -> bytes:
    if isinstance(result, Result):
        return json.dumps(result.json).encode()
    path = pathlib.Path(result).expanduser()
    try:
        return (path / "result.json" if path.is_dir() else path).read_bytes()
    except OSError as error:
        raise InvalidInput(f"cannot read {error.filename}: {error.strerror}.") from None


def rank(results: Sequence[Result | Path] | Mapping[str, Result | Path], *, level: float = 0.95,
         out: Path | None = None) -> Ranking:
    """Ranks models over several data sets. Each entry is a result of `compare` or `assess`, or its file or folder."""
    named = list(results.items()) if isinstance(results, Mapping) else [
        (f"result {place}" if isinstance(one, Result) else os.fspath(one), one) for place, one in enumerate(results, 1)]
    names = text_array([name for name, _ in named])
    texts = text_array([_json_of(one).decode(errors="replace") for _, one in named])
    result = Ranking(Handle("result", "rank", names, texts, len(named), {"level": level, "out": out}))
    warn(result.json["warnings"])
    return result


def inspect(data: Any, **options: Unpack[_options.ReadOptions]) -> Result:
    """Shows how a file or a frame is understood: its columns, their types and their missing cells.

    For a `Model`, or the path of a saved one, it shows its target, features, steps, settings and estimated error.
    """
    if isinstance(data, Model):
        return data.inspect()
    if is_model_file(data):
        return Result(Handle("result", "model_inspect_file", new_registry({}), os.fsencode(os.path.expanduser(data))))
    table = table_of(data)
    result = Result(in_background(lambda: Handle("result", "table_inspect", table.handle, options)))
    warn(result.json["notes"], Note)
    warn(result.json["warnings"])
    return result

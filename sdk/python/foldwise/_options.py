"""The keywords of the studies, for editors and type checkers. docs/python.md says where they differ from the command's
options. The library checks them, and a keyword that is None is left out."""
import os
from collections.abc import Mapping, Sequence
from typing import Any, Literal, TypeAlias, TypedDict

from ._tuned import Estimator, Tuned

Path: TypeAlias = str | os.PathLike[str]
Specs: TypeAlias = str | Sequence[str]
Contestant: TypeAlias = str | Estimator | Tuned
Models: TypeAlias = Contestant | Sequence[Contestant] | Mapping[str, Contestant]
#: A column's label, or its position from 0, or else a value for each row.
Column: TypeAlias = Any
Columns: TypeAlias = str | int | Sequence[Any]


class ReadOptions(TypedDict, total=False):
    format: Literal["csv", "arff", "libsvm"]
    header: bool
    delimiter: str
    decimal: str
    encoding: str
    na: Specs
    na_only: bool
    sheet: str
    date_order: Literal["dmy", "mdy", "ymd"]
    date_format: str
    first_year: int
    jobs: int


class PluginOptions(TypedDict, total=False):
    plugins: Path | Sequence[Path]
    cpu: Literal["baseline", "x86-64-v3", "x86-64-v4"]


class RoleOptions(ReadOptions, total=False):
    group: Column
    time: Column
    weight: Column
    task: Literal["detect", "classification", "regression"]
    positive: Any
    missing: Literal["impute", "drop", "error"]


class OutputOptions(PluginOptions, total=False):
    out: Path
    details: bool
    quiet: bool
    progress: bool


class MethodOptions(OutputOptions, total=False):
    models: Models
    model: Models
    steps: Specs
    search: str
    effort: Literal["quick", "normal", "thorough"]
    loss: str
    select: str
    scale: Literal["standard", "range", "none"]
    seed: int
    dry_run: bool
    executor: Literal["auto", "threads", "processes"]
    timeout: float
    shortcuts: bool


class FittingOptions(RoleOptions, MethodOptions, total=False):
    features: Columns
    drop: Columns
    categorical: Columns
    text: Columns
    dates: Columns
    group_duplicates: bool
    tune_rows: int | Literal["all"]


class FinalFitOptions(TypedDict, total=False):
    metrics: Specs
    inner: str
    save: Path


class FitOptions(FittingOptions, FinalFitOptions, total=False):
    intervals: bool


class SplitOptions(FittingOptions, total=False):
    split: str
    fold: Column
    test: Any
    estimator: str


class CompareOptions(SplitOptions, FinalFitOptions, total=False):
    comparison: str
    level: float


class ExplainOptions(CompareOptions, total=False):
    by: Columns


class TuneOptions(SplitOptions, total=False):
    criteria: Specs


class CurveOptions(SplitOptions, total=False):
    sizes: Sequence[int]
    inner: str
    level: float


class AssessOptions(RoleOptions, OutputOptions, total=False):
    prediction: Columns
    score: Columns
    threshold: float
    fold: Column
    row: Column
    loss: str
    metrics: Specs
    estimator: str
    comparison: str
    level: float
    seed: int


class SimulateOptions(MethodOptions, total=False):
    rows: int
    trials: int
    test_rows: int
    split: str
    inner: str
    criteria: Specs
    estimator: str
    comparison: str
    level: float
    jobs: int


class ShatterOptions(PluginOptions, total=False):
    out: Path
    dimensions: int
    points: int
    trials: int
    seed: int
    jobs: int
    executor: Literal["auto", "threads", "processes"]
    timeout: float

"""Which model, and how wrong will it be on new data?

    found = foldwise.compare(frame, target="churn", models={"mine": my_pipeline, "boost": "boost"})
    found.table
    found.model.predict(new_frame)

Each command of `foldwise` is a function here, and each of its options a keyword.
"""
from ._errors import Failure, FoldwiseWarning, InvalidInput, Note
from ._explanation import Explanation
from ._library import library as _loaded_library
from ._model import Model, load
from ._results import Candidates, Comparison, Curve, Fit, Ranking, Result
from ._studies import (assess, bound, compare, curve, explain, fit, inspect, methods, rank, sample, shatter, simulate,
                       split, tune)
from ._tuned import Tuned

__all__ = ["Candidates", "Comparison", "Curve", "Explanation", "Failure", "Fit", "FoldwiseWarning", "InvalidInput",
           "Model", "Note", "Ranking", "Result", "Tuned", "assess", "bound", "compare", "curve", "explain", "fit",
           "inspect", "load", "methods", "rank", "sample", "shatter", "simulate", "split", "tune"]


def __getattr__(name: str) -> str:
    if name == "__version__":
        return str(_loaded_library().fw_version().decode())
    raise AttributeError(f"module 'foldwise' has no attribute {name!r}")

"""The public names of the Python package.

python3 python_surface.py FOLDER adds them, and a pickled model, to the folder in which freeze.py has frozen a release.
"""
import inspect
import pickle
import sys
import typing
from pathlib import Path

import pandas as pd

import foldwise
import foldwise.sklearn


def keywords(function):
    names = []
    for parameter in inspect.signature(function).parameters.values():
        unpacked = typing.get_args(parameter.annotation) if parameter.kind is parameter.VAR_KEYWORD else None
        names += [parameter.name] if unpacked is None else unpacked[0].__annotations__
    return [name for name in names if name != "self"]


def surface():
    """Each public function, class, method and property, and each keyword of theirs, as in "Model.predict:threshold"."""
    functions, names = {}, set()
    for module in (foldwise, foldwise.sklearn):
        for name in module.__all__:
            value = getattr(module, name)
            own_classes = [base for base in getattr(value, "__mro__", ()) if base.__module__.startswith("foldwise")]
            members = {f"{name}.{key}": member for base in own_classes for key, member in vars(base).items()
                       if not key.startswith("_") and not key.endswith("_request")}
            names |= {name, *members}
            functions.update({key: one for key, one in {name: value, **members}.items() if inspect.isfunction(one)})
    functions.update(Tuned=foldwise.Tuned, Classifier=foldwise.sklearn.Classifier, Regressor=foldwise.sklearn.Regressor)
    return names | {f"{name}:{keyword}" for name, function in functions.items() for keyword in keywords(function)}


if __name__ == "__main__":
    release = Path(sys.argv[1])
    (release / "python.txt").write_text("\n".join(sorted(surface())) + "\n")
    model = foldwise.fit(pd.read_csv(release / "rows.csv"), "three", features=["u", "v", "colour"], model="lda").model
    (release / "model.pickle").write_bytes(pickle.dumps(model))

"""Advice for keywords and values that are right in scikit-learn, but not here."""
from collections.abc import Mapping
from typing import Any

from ._errors import InvalidInput

_KEYWORDS = {"cv": 'split="kfold:k=5"', "scoring": 'loss="auc"', "random_state": "seed=1", "n_jobs": "jobs=2",
             "groups": 'group="customer"', "sample_weight": 'weight="size"'}


def refuse_habits(options: Mapping[str, Any]) -> None:
    for keyword, example in _KEYWORDS.items():
        if keyword in options:
            raise InvalidInput(f"there is no option {keyword}. Use {example.partition('=')[0]}, as in {example}.")
    for keyword in ("split", "inner"):
        if not isinstance(options.get(keyword, ""), str):
            own = " For splits of your own, pass each row's fold as fold." if keyword == "split" else ""
            raise InvalidInput(f'{keyword} takes a spec such as "kfold:k=5", and not {options[keyword]!r}.{own}')
    steps = options.get("steps", [])
    for step in steps if isinstance(steps, list | tuple) else [steps]:
        if hasattr(step, "transform"):
            raise InvalidInput(f'steps takes specs such as "pca", and not {step!r}. Put a transformer of your own in a '
                               "Pipeline with its model, and pass that in models.")

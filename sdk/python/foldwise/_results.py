"""What the studies return."""
import contextlib
import csv
import functools
import io
import json
import re
from typing import Any

import numpy as np
import pandas as pd

from ._errors import Failure, InvalidInput
from ._explanation import Explanation
from ._library import Handle, text_of
from ._model import Model


def _row(entry: dict[str, Any]) -> dict[str, Any]:
    """An entry of the JSON, with its interval as two numbers, and with a column for each metric and criterion."""
    row: dict[str, Any] = {}
    for key, value in entry.items():
        if key == "interval":
            row["low"], row["high"] = value or (np.nan, np.nan)
        elif key in ("metrics", "criteria"):
            numbers = {name: found["value"] if key == "metrics" else found for name, found in value.items()}
            row.update({name: np.nan if number is None else number for name, number in numbers.items()})
        elif key == "settings" or not isinstance(value, list | dict):
            row[key] = np.nan if value is None and key in ("error", "se") else value
    return row


def _table(entries: list[dict[str, Any]]) -> pd.DataFrame:
    table = pd.DataFrame(map(_row, entries)).rename(columns={"name": "model"})
    first = [key for key in ("model", "rows", "error", "low", "high", "se") if key in table]
    return table[first + [key for key in table if key not in first]]


class Result:
    """What the command would print and write. `print` shows its text, and a notebook its report. It can be pickled."""

    def __init__(self, handle: Handle) -> None:
        self._source: Handle | dict[str, str] = handle
        self._choices: dict[str, dict[str, dict[str | float, Any]]] = {}  # Guest.plain_choices, by model.
        #: All of the result, with the keys of the command's --json.
        self.json: dict[str, Any] = json.loads(self._render("json"))

    @property
    def html(self) -> str:
        """The report, as one page that needs no network."""
        return self._render("html")

    def __repr__(self) -> str:
        return self._render("text").rstrip()

    def _repr_html_(self) -> str:
        """The page's style is nested in a rule of its own, so that it leaves the notebook's alone."""
        style, body = re.split(r"</?style>|</?body>", self.html)[1:4:2]
        style = re.sub(r"(?<![\w-])(:root|body)\b", "&", style)
        return f'<style>.foldwise-report {{{style}}}</style><div class="foldwise-report">{body}</div>'

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_source": {form: self._render(form) for form in ("text", "html")}}

    def _render(self, form: str) -> str:
        if isinstance(self._source, Handle):
            return text_of("result_text", self._source, form)
        if form not in self._source:
            raise InvalidInput(f"this result has no {form}.")
        return self._source[form]

    def _part(self, key: str) -> Any:
        if key not in self.json:
            raise InvalidInput("a dry run has only its plan. Run the study without dry_run.")
        return self.json[key]

    def _settings(self, entry: dict[str, Any]) -> dict[str, Any]:
        """The JSON has the values of a `Tuned` as text, such as "None". This gives back the caller's own."""
        choices = self._choices.get(entry.get("name") or entry["model"], {})
        return {name: choices.get(name, {}).get(value, value) for name, value in entry["settings"].items()}

    def _entries(self, key: str) -> list[dict[str, Any]]:
        return [{**one, "settings": self._settings(one)} if one.get("settings") else one for one in self._part(key)]


class ResultWithModel(Result):
    _model: Model | None = None

    @property
    def model(self) -> Model:
        """The chosen model, fitted on all the rows."""
        if self._model is not None:
            return self._model
        causes = [note for note in self.json["run"]["notes"] if "is not saved" in note]
        raise Failure(causes[0] if causes else "there is no model: none completed, or none was fitted on all the rows, "
                                               "as in assess, with dry_run=True or with details=False.")


class Comparison(ResultWithModel):
    """The result of `compare`, `explain` and `assess`."""

    _labels: Any = ()
    _index: Any = None

    @property
    def chosen(self) -> str | None:
        """The name of the winner, or None if every model failed."""
        name: str | None = self._part("chosen")
        return name

    @property
    def table(self) -> pd.DataFrame:
        """A row for each model. The errors are in the loss's own units, so a squared error is not shown as its root."""
        return _table(self._entries("models")).set_index("model")

    @property
    def comparisons(self) -> pd.DataFrame:
        """A row for each pair of models."""
        return pd.DataFrame(map(_row, self._part("comparisons")))

    @functools.cached_property
    def explanation(self) -> Explanation:
        """From `explain`; or a brief one from `compare`, if a model beat the baseline."""
        labels = dict(zip(self.json["data"]["classes"], self._labels))
        return Explanation(json.loads(self._render("explanation")), labels, self._index)

    @functools.cached_property
    def predictions(self) -> pd.DataFrame:
        """The columns of predictions.csv, for each test row of each split. The index is the data's own."""
        text = self._render("csv")
        titles = next(csv.reader(io.StringIO(text)))
        classes, names = self.json["data"]["classes"], [model["name"] for model in self.json["models"]]
        # The file has an apostrophe before text that a spreadsheet would run.
        titles = [title[1:] if title.startswith("'") and title not in names else title for title in titles]
        label_of = {prefix + word: place for prefix in ("'", "") for place, word in enumerate(classes)}
        labelled = [2, *(titles.index(name, 3) for name in names if name in titles[3:])] if classes else []
        table = pd.read_csv(io.StringIO(text), header=0, names=range(len(titles)), dtype=dict.fromkeys(labelled, str),
                            keep_default_na=False, float_precision="round_trip")
        for place in labelled:
            table[place] = self._labels[table[place].map(label_of).to_numpy(np.intp)]
        positions = table[0].to_numpy() - 1
        table.index = positions if self._index is None else self._index[positions]
        return table.set_axis(titles, axis=1)

    def __getstate__(self) -> dict[str, Any]:
        for part in ("predictions", "explanation"):
            with contextlib.suppress(InvalidInput):
                getattr(self, part)  # Fills the cached property, which is then pickled.
        return super().__getstate__()


class Fit(ResultWithModel):
    """The result of `fit`."""

    @property
    def settings(self) -> dict[str, Any]:
        """The value of each parameter, whether it was typed, tuned or a default."""
        self._part("settings")
        return self._settings(self.json)

    @property
    def coefficients(self) -> pd.DataFrame:
        """A row for each coefficient, with its `value`, `standard_error` and `standardized` value, or NaN for one that
        it lacks; `json["coefficient_notes"]` says why. A model without coefficients has no rows."""
        self._part("status")
        keys = {"value": "coefficients", "standard_error": "standard_errors",
                "standardized": "standardized_coefficients"}
        names = pd.Index(list(self.json.get("coefficients", {})), name="coefficient", dtype=object)
        return pd.DataFrame({title: [self.json.get(key, {}).get(name) for name in names]
                             for title, key in keys.items()}, index=names, dtype=float)


class Candidates(Result):
    """The result of `tune` and `simulate`."""

    @property
    def table(self) -> pd.DataFrame:
        """A row for each setting of each model. `json["best"]` is the row that `tune` chose."""
        return _table(self._entries("candidates"))


class Curve(Result):
    """The result of `curve`."""

    @property
    def table(self) -> pd.DataFrame:
        """A row for each model and each number of training rows."""
        points = [{"name": model["name"], **point} for model in self._part("models") for point in model["points"]]
        return _table(points).set_index(["model", "rows"])


class Ranking(Result):
    """The result of `rank`."""

    @property
    def table(self) -> pd.DataFrame:
        """The mean rank of each model, the best first."""
        return _table(self.json["models"]).set_index("model")

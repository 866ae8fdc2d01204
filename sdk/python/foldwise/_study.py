"""One run of one study: from the caller's keywords to the library's result."""
import json
import os
from collections.abc import Mapping
from typing import Any, TypeVar

from ._data import Data
from ._errors import InvalidInput, Note, warn
from ._guests.line_up import LineUp
from ._habits import refuse_habits
from ._library import Handle, new_registry, text_of
from ._model import model_of
from ._progress import Monitor
from ._results import Comparison, Result, ResultWithModel
from ._running import in_background

R = TypeVar("R", bound=Result)


def _failures(result: Mapping[str, Any]) -> dict[str, str]:
    """The first failure of each model."""
    failures: dict[str, str] = {}
    for entry in [*result.get("models", []), *result.get("candidates", [])]:
        for part in entry.get("points", [entry]):
            if part.get("status") == "failed":
                failures.setdefault(entry.get("name") or entry["model"], part["message"])
    return failures


class Study:
    """The constructor runs the study. `data` is None for a study that takes none."""

    def __init__(self, name: str, data: Any, keywords: Mapping[str, Any]) -> None:
        options = {key: value for key, value in keywords.items() if value is not None}
        refuse_habits(options)
        if options.get("jobs") == -1:
            del options["jobs"]
        options.update({key: os.path.expanduser(options[key]) for key in ("out", "save")
                        if isinstance(options.get(key), str | os.PathLike)})
        self._quiet = options.pop("quiet", False)
        monitor = Monitor(options.pop("progress", False if self._quiet else None))
        self._registry_options = {key: options.pop(key) for key in ("plugins", "plugin", "cpu") if key in options}
        registry = new_registry(self._registry_options)
        self._line_up = line_up = LineUp(options)
        if name == "fit" and "save" in options and line_up.guests:
            raise InvalidInput("save writes a model file, which cannot hold your own estimator. Pickle the model.")
        self._data = None if data is None else Data(name, registry, data, options)
        dataset = self._data and self._data.handle

        def run() -> Handle:
            with line_up.entered(registry, self._data) as components:
                result = Handle("result", "study", registry, name, dataset, options, monitor.handle)
            result.borrowed.extend(components)
            return result

        try:
            self._handle = in_background(run, monitor.tick, monitor.cancel)
        finally:
            monitor.close()

    def result(self, kind: type[R]) -> R:
        result = kind(self._handle)
        result._choices = {guest.label: guest.plain_choices() for guest in self._line_up.guests}
        found = result.json
        failures = [f"{name} failed {message}" for name, message in _failures(found).items()]
        self._tell(found.get("run", {}).get("notes", []), found["warnings"] + failures)
        if isinstance(result, ResultWithModel) and self._data is not None:
            guests = self._line_up.descriptions
            result._model = model_of(self._handle, self._registry_options, self._data.labels, guests, self._data.zones)
        if isinstance(result, Comparison) and self._data is not None:
            result._labels, result._index = self._data.labels, self._data.index
        return result

    def csv(self) -> str:
        self._tell([], [])
        return text_of("result_text", self._handle, "csv")

    def _tell(self, notes: list[str], warnings: list[str]) -> None:
        further = json.loads(text_of("result_text", self._handle, "remarks"))
        warn([] if self._quiet else notes + further["notes"], Note)
        warn(warnings + further["warnings"])

"""The keyword `models`, whose entries are specs and estimators."""
import contextlib
import math
import numbers
import re
from collections.abc import Iterator, Mapping
from typing import Any

from .._data import Data
from .._errors import InvalidInput
from .._library import Handle
from .._tables import Texts
from .._tuned import Tuned
from .component import Component, Description
from .guest import Guest, escaped
from .spellings import spellings_of


def _free(wanted: str, taken: list[str], pattern: str) -> str:
    candidates = (wanted, *(pattern.format(wanted, copy) for copy in range(2, len(taken) + 3)))
    return next(candidate for candidate in candidates if candidate not in taken)


class LineUp:
    """Rewrites `options` in place, so that each model is a spec, and keeps a Guest for each estimator."""

    def __init__(self, options: dict[str, Any]) -> None:
        self._options = options
        self.guests: list[Guest] = []
        self.descriptions: list[Description] = []
        for key in ("models", "model"):
            if key not in options:
                continue
            models = options[key]
            if isinstance(models, Mapping):
                options[key] = [self._spec(str(label), entry) for label, entry in models.items()]
            else:
                entries = models if isinstance(models, list | tuple) else [models]
                options[key] = [self._spec("", entry) for entry in entries]
            if not options[key]:
                raise InvalidInput(f"{key} is empty. Name some, or leave it out for the default ones.")

    def _spec(self, label: str, entry: Any) -> str:
        if not isinstance(entry, str):
            kind = type(entry.estimator if isinstance(entry, Tuned) else entry)
            label = label or _free(kind.__name__, [guest.label for guest in self.guests], "{} ({})")
            name = "python." + re.sub(r"[^A-Za-z0-9_.+-]", "_", label)
            self.guests.append(Guest(entry, label, _free(name, [guest.name for guest in self.guests], "{}.{}")))
            entry = self.guests[-1].spec
        return f"{entry}:label={escaped(label)}" if label else str(entry)

    @contextlib.contextmanager
    def entered(self, registry: Handle, data: Data | None) -> Iterator[list[Component]]:
        """Adds the guests to the registry, and keeps their workers for as long as it lasts."""
        if not self.guests:
            yield []
            return
        # Only a study with guests pays for importing these.
        from . import pickling
        from .crew import Crew, RemoteLearner
        from .worker import Briefing

        columns, tables = data.for_estimators() if data else ([], None)
        labels = data.labels if data else None
        own = tables and tables.own
        spellings = spellings_of(own)
        recipes = {}
        for guest in self.guests:
            guest.recipe.takes_texts = data is not None and isinstance(data.table, Texts)
            try:
                recipes[guest.name] = pickling.dumps(guest.recipe)
            except Exception as error:
                raise InvalidInput(f"{guest.label} cannot be pickled, as a worker needs it: {error}") from error
            self.descriptions.append(Description(guest.name, guest.label, guest.capabilities, guest.parameters, columns,
                                                 hasattr(own, "columns"), spellings))
        digest = pickling.digest_of((tables, labels)) if "out" in self._options else None
        timeout = self._options.get("timeout")
        seconds = float(timeout) if isinstance(timeout, numbers.Real) and float(timeout) > 0 else math.inf
        with contextlib.closing(Crew(Briefing(recipes, tables, labels), seconds)) as crew:
            yield [Component(registry, description, RemoteLearner(crew, guest.name),
                             pickling.fingerprint(guest.recipe, digest) if digest else "")
                   for guest, description in zip(self.guests, self.descriptions)]

"""What runs in a worker process. It answers each message by calling the method of `Worker` that it names."""
import contextlib
import faulthandler
import fcntl
import os
import pickle
import resource
import signal
import warnings
from multiprocessing.connection import Connection
from multiprocessing.reduction import recv_handle
from typing import Any, NamedTuple

import numpy as np

from . import pickling, sharing
from .fitting import FittedEstimator, Outputs, Training, explanation
from .rows import Tables

IDLE_SECONDS = 300


class Briefing(NamedTuple):
    """What all the fits of a study share. In a simulation there are no tables and no labels."""
    recipes: dict[str, bytes]
    tables: Tables | None
    labels: Any


class Worker:
    _fitted: FittedEstimator

    def __init__(self, briefing: Briefing) -> None:
        self._briefing = briefing

    def prepare(self, name: str) -> None:
        """Imports what the estimator needs, which does not count against a timeout."""
        pickle.loads(self._briefing.recipes[name])

    def fit(self, name: str, training: Training) -> None:
        """An estimator that refuses the caller's labels, as XGBoost does, is given codes."""
        vars(self).pop("_fitted", None)
        labels = np.arange(training.class_count) if self._briefing.labels is None else self._briefing.labels

        def fit_with(as_codes: bool) -> None:
            recipe = pickle.loads(self._briefing.recipes[name])
            self._fitted = FittedEstimator(recipe, training, self._features(training.rows), labels, as_codes)

        try:
            fit_with(False)
        except ValueError:
            present = np.unique(training.targets).astype(np.intp) if training.class_count else []
            if set(labels[present].tolist()) != set(range(len(present))):
                with contextlib.suppress(Exception):
                    return fit_with(True)
            raise

    def predict(self, rows: Any, scores: bool, probabilities: bool) -> Outputs:
        return self._fitted.predict(self._features(rows), scores, probabilities)

    def state(self) -> bytes:
        return pickling.dumps(self._fitted)

    def _features(self, rows: Any) -> Any:
        return rows if self._briefing.tables is None else self._briefing.tables.rows(rows)


def _answer(work: Any, *arguments: Any) -> tuple[bool, Any, list[str]]:
    """Whether it succeeded, its value or else the reason, and its warnings."""
    with warnings.catch_warnings(record=True) as caught:
        try:
            succeeded, value = True, work(*arguments)
        except BaseException as error:
            succeeded, value = False, explanation(error)
    lines = {f"{one.category.__name__}: {str(one.message).strip().partition(os.linesep)[0]}" for one in caught}
    return succeeded, value, sorted(lines)


def _end_with_parent(lifeline: int) -> None:
    """The kernel kills this process and its children when the pipe's other end closes, whatever they are doing."""
    fcntl.fcntl(lifeline, fcntl.F_SETOWN, -os.getpid())
    fcntl.fcntl(lifeline, fcntl.F_SETSIG, signal.SIGKILL)
    fcntl.fcntl(lifeline, fcntl.F_SETFL, os.O_ASYNC)


def _serve_study(channel: Connection) -> None:
    succeeded, briefing, messages = _answer(sharing.mapped, recv_handle(channel))
    channel.send((succeeded, None if succeeded else briefing, messages))
    worker = Worker(briefing)
    while (message := channel.recv()) is not None:
        channel.send(_answer(getattr(worker, message[0]), *message[1:]))


def serve(channel_descriptor: int, lifeline: int, last_words: int) -> None:
    _end_with_parent(lifeline)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    faulthandler.enable(last_words, all_threads=False)
    with Connection(channel_descriptor) as channel, contextlib.suppress(EOFError, ConnectionError):
        while channel.poll(IDLE_SECONDS):
            _serve_study(channel)

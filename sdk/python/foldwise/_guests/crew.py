"""The workers of one study."""
import collections
import threading
import time
from typing import Any

from . import sharing
from .component import Call, Learner, Refusal
from .fitting import Outputs, Training
from .pool import pool, surroundings
from .process import Lost, Process
from .worker import Briefing

_MOST_LOSSES = 3
_SECONDS_TO_IMPORT = 60


class Crew:
    """It has as many workers as the library has fits under way. `timeout` is for a fit with its predictions."""

    def __init__(self, briefing: Briefing, timeout: float) -> None:
        self.timeout = timeout
        self._briefing = sharing.shared(briefing)
        self._surroundings = surroundings()
        self._idle: list[Process] = []
        self._lock = threading.Lock()

    def lease(self, call: Call) -> Process:
        with self._lock:
            if self._idle:
                return self._idle.pop()
        process = pool.take(self._surroundings)
        try:
            process.begin_study(self._briefing.fileno(), call)
        except BaseException:
            process.stop()
            raise
        return process

    def give_back(self, process: Process) -> None:
        if not process.is_alive:
            return process.stop()
        with self._lock:
            self._idle.append(process)

    def close(self) -> None:
        self._briefing.close()
        while self._idle:
            process = self._idle.pop()
            process.end_study()
            pool.give_back(process, self._surroundings)


class Record:
    """The crashes and timeouts of one setting. A setting that has lost several workers and has never predicted is given
    up, since each further try costs a new worker, and perhaps a whole timeout."""

    def __init__(self) -> None:
        self.losses: list[Lost] = []
        self.has_predicted = False

    def raise_if_hopeless(self) -> None:
        if len(self.losses) >= _MOST_LOSSES and not self.has_predicted:
            raise Refusal(*self.losses[0].args)


class RemoteFit:
    """An estimator in a worker, which it holds until it is released."""

    def __init__(self, crew: Crew, record: Record, call: Call) -> None:
        self._crew = crew
        self._record = record
        self._process = crew.lease(call)
        self._seconds = 0.0

    def fit(self, name: str, training: Training, call: Call) -> None:
        if name not in self._process.prepared:
            self._ask(("prepare", name), call, self._crew.timeout + _SECONDS_TO_IMPORT)
            self._process.prepared.add(name)
        self._seconds = 0.0
        self._ask(("fit", name, training), call, self._crew.timeout)

    def predict(self, rows: Any, scores: bool, probabilities: bool, call: Call) -> Outputs:
        outputs: Outputs = self._ask(("predict", rows, scores, probabilities), call, self._crew.timeout)
        self._record.has_predicted = True
        return outputs

    def state(self, call: Call) -> bytes:
        return bytes(self._ask(("state",), call, self._crew.timeout))

    def release(self) -> None:
        self._crew.give_back(self._process)

    def _ask(self, message: tuple[Any, ...], call: Call, timeout: float) -> Any:
        started = time.monotonic()
        try:
            return self._process.ask(message, call, timeout, self._seconds)
        except Lost as loss:
            self._record.losses.append(loss)
            raise
        finally:
            self._seconds += time.monotonic() - started


class RemoteLearner(Learner):
    def __init__(self, crew: Crew, name: str) -> None:
        self._crew = crew
        self._name = name
        self._records: dict[str, Record] = collections.defaultdict(Record)

    def fit(self, training: Training, call: Call) -> RemoteFit:
        record = self._records[repr(training.setting)]
        record.raise_if_hopeless()
        fitted = RemoteFit(self._crew, record, call)
        try:
            fitted.fit(self._name, training, call)
        except BaseException:
            fitted.release()
            raise
        return fitted

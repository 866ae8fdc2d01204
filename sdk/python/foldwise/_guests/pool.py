"""Keeps idle workers for the next study, which then need not wait for Python to start and to import."""
import atexit
import os
import sys
import threading
import time
from typing import Any

from .pickling import local_modules
from .process import Process
from .worker import IDLE_SECONDS


class _Pool:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._idle: list[tuple[Process, Any, float]] = []  # With its surroundings, and since when it has been idle.
        self._owner: int | None = None

    def take(self, surroundings: Any) -> Process:
        with self._lock:
            while self._idle and self._owner == os.getpid():
                process, earlier, since = self._idle.pop()
                # One that has been idle for long may be about to end.
                if earlier == surroundings and time.monotonic() - since < IDLE_SECONDS - 30 and process.is_alive:
                    return process
                process.stop()
        return Process()

    def give_back(self, process: Process, surroundings: Any) -> None:
        with self._lock:
            if self._owner != os.getpid():  # The workers of the process that this one was forked from are not its own.
                self._idle, self._owner = [], os.getpid()
                atexit.register(self._stop_all)
            self._idle.append((process, surroundings, time.monotonic()))

    def _stop_all(self) -> None:
        while self._idle and self._owner == os.getpid():
            self._idle.pop()[0].stop()


pool = _Pool()


def surroundings() -> Any:
    """What a new worker would inherit. An idle worker that started with anything else is stale, and is not reused."""
    edits = {file: os.stat(file).st_mtime_ns for file in local_modules().values()}
    return list(sys.path), os.getcwd(), dict(os.environ), edits

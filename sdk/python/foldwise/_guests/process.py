"""One worker process, as the caller's process sees it."""
import contextlib
import math
import os
import signal
import subprocess
import sys
import tempfile
import time
from multiprocessing.connection import Pipe
from multiprocessing.reduction import send_handle
from typing import Any

from .component import Call, Refusal

# The library gives each worker one core, and a fit must not depend on how many there are.
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "NUMBA_NUM_THREADS",
                             "POLARS_MAX_THREADS", "LOKY_MAX_CPU_COUNT"), "1")
_START = ("import sys; sys.path[:] = sys.argv[4:]; from foldwise._guests.worker import serve; "
          "serve(*map(int, sys.argv[1:4]))")
_TICK_SECONDS = 0.05


class Lost(Refusal):
    """The worker crashed, or was stopped for taking too long."""


class Process:
    """It leads a group of processes, so that Ctrl-C does not reach it, and so that its children end with it."""

    def __init__(self) -> None:
        self._channel, far_end = Pipe()
        listening_end, self._lifeline = Pipe(duplex=False)
        self._last_words = tempfile.TemporaryFile("w+", errors="replace")
        with far_end, listening_end:
            descriptors = [far_end.fileno(), listening_end.fileno(), self._last_words.fileno()]
            self._child = subprocess.Popen(
                [sys.executable, "-u", "-c", _START, *map(str, descriptors), *map(str, sys.path)], pass_fds=descriptors,
                stdin=subprocess.DEVNULL, env={**_ONE_THREAD, **os.environ}, start_new_session=True)
        self.prepared: set[str] = set()  # The estimators of this study that it has imported.

    @property
    def is_alive(self) -> bool:
        return not self._channel.closed and self._child.poll() is None

    def begin_study(self, briefing: int, call: Call) -> None:
        self.prepared = set()
        with contextlib.suppress(OSError):  # If it has died, waiting for its answer finds out.
            send_handle(self._channel, briefing, self._child.pid)
        self._answer(call, math.inf, math.inf)

    def end_study(self) -> None:
        with contextlib.suppress(OSError):
            self._channel.send(None)

    def ask(self, message: tuple[Any, ...], call: Call, timeout: float = math.inf, used: float = 0) -> Any:
        """`used` of the `timeout` seconds have passed already."""
        with contextlib.suppress(OSError):
            self._channel.send(message)
        return self._answer(call, timeout, time.monotonic() + timeout - used)

    def stop(self) -> None:
        if self._child.poll() is None:
            os.killpg(self._child.pid, signal.SIGKILL)
        self._child.wait()
        self._channel.close()
        self._lifeline.close()
        self._last_words.close()

    def _answer(self, call: Call, timeout: float, deadline: float) -> Any:
        try:
            while not self._channel.poll(_TICK_SECONDS) and self.is_alive:
                call.raise_if_cancelled()
                if time.monotonic() > deadline:
                    self._child.send_signal(signal.SIGABRT)  # It writes its traceback, and ends.
                    raise self._lost(f"it passed the timeout of {timeout:g} s")
            if not self._channel.poll():
                raise self._lost()
            try:
                succeeded, value, warnings = self._channel.recv()
            except (EOFError, OSError):
                raise self._lost() from None
        except BaseException:
            self.stop()
            raise
        for warning in warnings:
            call.warn(warning)
        if not succeeded:
            raise Refusal(value)
        return value

    def _lost(self, fate: str = "") -> Lost:
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._child.wait(1)
        status = self._child.returncode
        if not fate:
            fate = ("it closed its channel" if status is None else f"it exited with status {status}" if status >= 0
                    else "it was killed, perhaps for want of memory" if status == -signal.SIGKILL
                    else f"it crashed ({signal.strsignal(-status)})")
        self._last_words.seek(0)
        frames = [line for line in self._last_words if line.startswith("  File ")]
        own = next((place for place, line in enumerate(frames) if os.path.dirname(__file__) in line), len(frames))
        stack = "".join(reversed(frames[:own])).rstrip()
        return Lost(f"{fate}\n\nTraceback (most recent call last):\n{stack}" if stack else fate)

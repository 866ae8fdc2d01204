"""Runs the library on another thread, since only the main one hears Ctrl-C, and only while it is in Python."""
import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import TypeVar

T = TypeVar("T")

_TICK_SECONDS = 0.1
_GRACE_SECONDS = 0.5


def in_background(work: Callable[[], T], tick: Callable[[], None] = lambda: None,
                  cancel: Callable[[], None] = lambda: None) -> T:
    """Calls `tick` while it waits. On Ctrl-C it calls `cancel`, waits a moment, and leaves `work` to end by itself."""
    outcome: Future[T] = Future()

    def run() -> None:
        try:
            outcome.set_result(work())
        except BaseException as error:
            outcome.set_exception(error)

    try:
        threading.Thread(target=run, name="foldwise").start()
        while not wait([outcome], _TICK_SECONDS).done:
            tick()
    except BaseException:
        cancel()
        wait([outcome], _GRACE_SECONDS)
        raise
    return outcome.result()

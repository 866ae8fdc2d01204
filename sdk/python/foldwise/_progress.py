"""The progress bar, for a notebook and for a terminal."""
import ctypes
import math
import sys
import time

from . import _abi
from ._library import Handle, library

_SILENT_SECONDS = 0.5


def _caption(progress: _abi.Progress) -> str:
    text = f"{progress.tasks_done:,} of {progress.tasks_known:,} tasks"
    left = progress.seconds_left
    if math.isnan(left):
        return text
    return f"{text}, about {f'{math.ceil(left)} s' if left < 100 else f'{round(left / 60)} min'} left"


class _Line:
    def draw(self, progress: _abi.Progress) -> None:
        bar = "#" * int(30 * progress.share_done)
        print(f"\r[{bar:.<30}] {_caption(progress):<45}", end="", file=sys.stderr, flush=True)

    def clear(self) -> None:
        print(f"\r{'':<78}\r", end="", file=sys.stderr, flush=True)


class _Cell:
    def __init__(self) -> None:
        from IPython.display import display
        self._output = display({"text/plain": ""}, raw=True, display_id=True)

    def draw(self, progress: _abi.Progress) -> None:
        bar = f'<progress value="{progress.share_done:.3f}"></progress> {_caption(progress)}'
        self._output.update({"text/html": bar, "text/plain": _caption(progress)}, raw=True)

    def clear(self) -> None:
        self._output.update({"text/plain": ""}, raw=True)


def _in_notebook() -> bool:
    return "IPython" in sys.modules and hasattr(sys.modules["IPython"].get_ipython(), "kernel")


class Monitor:
    """Follows one study. If `shown` is None, the bar shows in a notebook and on a terminal."""

    def __init__(self, shown: bool | None) -> None:
        self.handle = Handle("monitor", "monitor_new", None)
        self._shown = (_in_notebook() or (sys.stderr is not None and sys.stderr.isatty())) if shown is None else shown
        self._started = time.monotonic()
        self._bar: _Cell | _Line | None = None

    def tick(self) -> None:
        if not self._shown or time.monotonic() - self._started < _SILENT_SECONDS:
            return
        progress = _abi.Progress(seconds_left=math.nan)
        library().fw_monitor_read(self.handle, ctypes.byref(progress))
        if self._bar is None:
            self._bar = _Cell() if _in_notebook() else _Line()
        self._bar.draw(progress)

    def cancel(self) -> None:
        library().fw_monitor_cancel(self.handle)

    def close(self) -> None:
        if self._bar is not None:
            self._bar.clear()

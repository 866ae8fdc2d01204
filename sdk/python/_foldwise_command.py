"""The `foldwise` console script. It lies outside the package, so that it starts without importing NumPy."""
import os
import signal
import sys
from typing import NoReturn


def main() -> NoReturn:
    """Replaces this process with the bundled command."""
    # Python ignores these two, and the command would inherit that.
    for number in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(number, signal.SIG_DFL)
    program = os.path.join(os.path.dirname(__file__), "foldwise/native/bin/foldwise")
    os.execv(program, [program, *sys.argv[1:]])

"""What the package raises and warns of."""
import sys
import warnings
from collections.abc import Iterable
from types import FrameType


class InvalidInput(ValueError):
    """The data or an option cannot work. The message names the cause and the remedy."""


class Failure(RuntimeError):
    """The work could not be done, although the input was sound."""


class FoldwiseWarning(UserWarning):
    """Something that may make a result wrong, or a model that failed."""


class Note(FoldwiseWarning):
    """Something that was decided for you, such as a column that was left out."""


for _public in (InvalidInput, Failure, FoldwiseWarning, Note):
    _public.__module__ = "foldwise"


def warn(messages: Iterable[str], category: type[Warning] = FoldwiseWarning) -> None:
    """Warns of each message, naming as its source the caller's first line outside this package."""
    level = 1
    frame: FrameType | None = sys._getframe()
    while frame is not None and frame.f_globals.get("__name__", "").partition(".")[0] == "foldwise":
        frame, level = frame.f_back, level + 1
    for message in messages:
        warnings.warn(message, category, stacklevel=level)

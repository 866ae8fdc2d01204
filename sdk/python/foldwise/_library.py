"""Calls the functions of foldwise/handles.h. The library is loaded by the first call, and not by the import."""
import ctypes
import functools
import json
import os
import weakref
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from . import _abi
from ._errors import Failure, InvalidInput, warn


@functools.cache
def library() -> ctypes.CDLL:
    loaded = ctypes.CDLL(str(Path(__file__).parent / "native/lib/libfoldwise.so.1"))
    loaded.fw_last_error.restype = loaded.fw_version.restype = ctypes.c_char_p
    return loaded


def encoded(text: str) -> bytes:
    """C's text ends at a zero byte, so one inside it is replaced, as is half a surrogate pair."""
    return text.replace("\0", "\ufffd").encode(errors="replace")


def text_array(texts: Sequence[str]) -> Any:
    return (ctypes.c_char_p * len(texts))(*map(encoded, texts))


def _plain(value: Any) -> Any:
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, np.generic | np.ndarray | range) or hasattr(value, "tolist"):
        return np.asarray(value).tolist()
    raise TypeError


def _options_text(options: Mapping[str, Any]) -> bytes:
    entries = []
    for key, value in options.items():
        if value is None:
            continue
        try:
            entries.append(json.dumps({key: value}, default=_plain, allow_nan=False, ensure_ascii=False)[1:-1])
        except (TypeError, ValueError):
            raise InvalidInput(f"the option {key} has the wrong type or range: {value!r}.") from None
    return encoded("{" + ", ".join(entries) + "}")


def _argument(value: Any) -> Any:
    if isinstance(value, str):
        return encoded(value)
    if isinstance(value, int):
        return ctypes.c_int64(value)
    if isinstance(value, Mapping):
        return _options_text(value)
    if isinstance(value, np.ndarray):
        return ctypes.c_void_p(value.ctypes.data)
    return ctypes.byref(value) if isinstance(value, ctypes.Structure) else value


def call(function: str, *arguments: Any) -> None:
    """Calls fw_FUNCTION, and raises what its status stands for. A mapping is passed as JSON."""
    status = getattr(library(), f"fw_{function}")(*map(_argument, arguments))
    if status != _abi.OK:
        kind = {_abi.INVALID: InvalidInput, _abi.OUT_OF_MEMORY: MemoryError}.get(status, Failure)
        raise kind(library().fw_last_error().decode(errors="replace"))


def text_of(function: str, *arguments: Any) -> str:
    """For a function whose last argument takes new text."""
    text = ctypes.c_void_p()
    call(function, *arguments, ctypes.byref(text))
    try:
        return ctypes.string_at(text).decode(errors="replace")
    finally:
        library().fw_free(text)


def _free(function: Any, pointer: ctypes.c_void_p, _borrowed: list[Any]) -> None:
    function(pointer)


class Handle:
    """Owns the handle that `function` makes. What is put into `borrowed` lives until the handle has been freed."""

    def __init__(self, kind: str, function: str, *arguments: Any) -> None:
        self._as_parameter_ = ctypes.c_void_p()
        self.borrowed: list[Any] = []
        call(function, *arguments, ctypes.byref(self._as_parameter_))
        free = getattr(library(), f"fw_{kind}_free")
        weakref.finalize(self, _free, free, self._as_parameter_, self.borrowed).atexit = False

    def __bool__(self) -> bool:
        return self._as_parameter_.value is not None


def new_registry(options: Mapping[str, Any]) -> Handle:
    """It has the plugins that the command would find."""
    registry = Handle("registry", "registry_new", {"user_plugins": True, **options})
    warn(json.loads(text_of("registry_json", registry))["warnings"])
    return registry

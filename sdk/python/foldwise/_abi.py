"""The structs and constants of the C headers. Each class has the name of its struct, without fw_."""
import ctypes
from collections.abc import Sequence
from ctypes import CFUNCTYPE, POINTER, c_char_p, c_double, c_int32, c_int64, c_uint64, c_void_p
from typing import Any

import numpy as np
from numpy.typing import NDArray

OK, FAILED, INVALID, CANCELLED, OUT_OF_MEMORY = range(5)
HOST_VERSION = 2
REAL, INTEGER, TEXT = 0, 1, 3
CAN_REGRESSION, CAN_BINARY, CAN_MULTICLASS, CAN_WEIGHTS, CAN_SCORES, CAN_PROBABILITIES = (1 << bit for bit in range(6))
NUMBER_TYPES = [np.dtype(code) for code in ("f8", "f4", "i1", "i2", "i4", "i8", "u1", "u2", "u4", "u8")]

Doubles = POINTER(c_double)


def doubles_at(pointer: Any, *shape: int) -> NDArray[np.float64]:
    """A view of the library's memory."""
    return np.ctypeslib.as_array(pointer, shape) if all(shape) else np.empty(shape)


class Growable(ctypes.Structure):
    _fields_: Sequence[tuple[str, Any]] = [("size", c_uint64)]

    def __init__(self, *fields: Any, **named: Any) -> None:
        super().__init__(ctypes.sizeof(self), *fields, **named)


class Numbers(ctypes.Structure):
    _fields_ = [("first", c_void_p), ("rows", c_int64), ("type", c_int64), ("stride", c_int64)]


class Matrix(Growable):
    _fields_ = [("values", Doubles), ("rows", c_int64), ("columns", c_int64),
                ("starts", c_void_p), ("ends", c_void_p), ("entry_columns", c_void_p), ("entries", c_void_p),
                ("offsets", c_void_p), ("factors", c_void_p), ("texts", c_void_p), ("sides", c_void_p * 3)]


class Predictions(Growable):
    _fields_ = [("count", c_int64), ("class_count", c_int64),
                ("values", Doubles), ("scores", Doubles), ("probabilities", Doubles)]


class Intervals(Growable):
    _fields_ = [("count", c_int64), ("class_count", c_int64),
                ("low", Doubles), ("high", Doubles), ("in_set", POINTER(ctypes.c_uint8))]


class Progress(Growable):
    _fields_ = [("tasks_done", c_int64), ("tasks_known", c_int64), ("share_done", c_double), ("seconds_left", c_double)]


ColumnVisitor = CFUNCTYPE(None, c_void_p, c_char_p, Doubles, c_int64, POINTER(c_char_p), c_int64)

# The rest is for models of the caller's own. A struct that only the host makes ends with the last field that is read.


class Context(Growable):
    _fields_ = [("host", c_void_p), ("seed", c_uint64), ("fail", CFUNCTYPE(None, c_void_p, c_char_p)),
                ("failure", c_void_p), ("warn", CFUNCTYPE(None, c_void_p, c_char_p)),
                ("is_cancelled", CFUNCTYPE(c_int32, c_void_p))]


class Rows(Growable):
    _fields_ = [("count", c_int64), ("targets", Doubles), ("weights", Doubles), ("ids", c_void_p),
                ("groups", POINTER(c_int64)), ("times", Doubles), ("class_count", c_int64)]


class TrainingSet(Growable):
    _fields_ = [("features", POINTER(Matrix)), ("rows", POINTER(Rows))]


class Value(Growable):
    _fields_ = [("name", c_char_p), ("number", c_double), ("text", c_char_p)]


class Setting(Growable):
    _fields_ = [("values", POINTER(POINTER(Value))), ("count", c_int64)]


class ByteSink(Growable):
    _fields_ = [("self", c_void_p), ("put", CFUNCTYPE(c_int32, c_void_p, c_char_p, c_int64))]


class State(Growable):
    _fields_ = [("version", c_int64), ("bytes", c_void_p), ("byte_count", c_int64)]


class Parameter(Growable):
    _fields_ = [("name", c_char_p), ("summary", c_char_p), ("type", c_int32), ("simpler", c_int32), ("flags", c_uint64),
                ("low", c_double), ("high", c_double), ("choices", c_char_p), ("default_value", c_char_p),
                ("default_search", c_char_p), ("active_when", c_char_p)]


Configure = CFUNCTYPE(c_int32, c_void_p, POINTER(Context), POINTER(Setting), POINTER(c_void_p))
Release = CFUNCTYPE(None, c_void_p)
Query = CFUNCTYPE(c_void_p, c_void_p, c_char_p)
Fit = CFUNCTYPE(c_int32, c_void_p, POINTER(Context), POINTER(TrainingSet), POINTER(c_void_p))
Predict = CFUNCTYPE(c_int32, c_void_p, POINTER(Context), POINTER(Matrix), POINTER(Predictions))
Save = CFUNCTYPE(c_int32, c_void_p, POINTER(Context), POINTER(ByteSink))
Load = CFUNCTYPE(c_int32, c_void_p, POINTER(Context), POINTER(State), POINTER(c_void_p))
Open = CFUNCTYPE(c_int32, POINTER(Context), POINTER(c_void_p), POINTER(c_int64))


class Model(Growable):
    _fields_ = [("fit", Fit), ("predict", Predict), ("release", Release)]


class ModelState(Growable):
    _fields_ = [("version", c_int64), ("save", Save), ("load", Load)]


class ModelGuest(Growable):
    _fields_ = [("fingerprint", c_char_p), ("takes_swaps", c_int64)]


class Component(Growable):
    _fields_ = [("own", c_void_p), ("kind", c_char_p), ("name", c_char_p), ("summary", c_char_p), ("details", c_char_p),
                ("revision", c_int64), ("capabilities", c_uint64), ("parameters", POINTER(POINTER(Parameter))),
                ("parameter_count", c_int64), ("most_rows", c_int64), ("most_columns", c_int64),
                ("tuning_rows", c_int64), ("tolerance", c_double),
                ("configure", Configure), ("release", Release), ("query", Query)]


class Plugin(Growable):
    _fields_ = [("oldest_host", c_int64), ("open", Open)]

"""Calls fw_run through ctypes. Usage: python3 ctypes_user.py PREFIX/lib/libfoldwise.so"""
import ctypes
import json
import math
import sys
from typing import Any

DOUBLES = ctypes.POINTER(ctypes.c_double)


class Arrays(ctypes.Structure):
    _fields_ = [("size", ctypes.c_uint64), ("rows", ctypes.c_int64), ("columns", ctypes.c_int64),
                ("features", DOUBLES), ("targets", DOUBLES), ("weights", DOUBLES),
                ("groups", ctypes.POINTER(ctypes.c_int64)), ("times", DOUBLES)]


def doubles(values: list[float]) -> Any:
    return (ctypes.c_double * len(values))(*values)


def run(library: ctypes.CDLL, study: str, rows: list[list[float]], targets: list[float], **options: Any) -> Any:
    data = Arrays(ctypes.sizeof(Arrays), len(rows), len(rows[0]), doubles([x for row in rows for x in row]),
                  doubles(targets))
    text = ctypes.c_char_p()
    status = library.fw_run(study.encode(), ctypes.byref(data), json.dumps(options).encode(), None, ctypes.byref(text))
    result = json.loads(text.value or b"{}")
    library.fw_free(text)
    if status != 0:
        raise RuntimeError(result.get("error"))
    return result


if __name__ == "__main__":
    inputs = [[step / 10] for step in range(100)]
    outcome = run(ctypes.CDLL(sys.argv[1]), "compare", inputs, [math.sin(x) for x, in inputs],
                  models=["linear", "knn:k=2"], pin_blas=True)
    for model in outcome["models"]:
        print(f"{model['name']}: {model['error']:.4f}")
    print("chosen:", outcome["chosen"])

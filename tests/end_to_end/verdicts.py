"""What the tests of the verdict share."""
import csv
import random
from collections.abc import Iterable
from typing import Any


def write(name: str, header: str, rows: Iterable[Iterable[Any]]) -> None:
    with open(name, "w", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows([header.split(","), *rows])


def model(result: Any, name: str) -> Any:
    return next(entry for entry in result["models"] if entry["name"] == name)


def normal(seed: int, rows: int, columns: int) -> list[list[float]]:
    draw = random.Random(seed)
    return [[round(draw.gauss(0, 1), 4) for _ in range(columns)] for _ in range(rows)]

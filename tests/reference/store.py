"""Stores a peer's answers, so that the tests need no peer.

NAME.txt has a line for each key: the key, then its numbers in row-major order, separated by single spaces. Lines that
start with # say where the numbers came from. A script in R writes the same form.
"""
from collections.abc import Mapping
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike


def store(name: str, source: str, values: Mapping[str, ArrayLike]) -> None:
    """`source` names the peer and its version."""
    lines = [f"# Written by {name}.py with {source}."]
    for key, numbers in values.items():
        lines.append(" ".join([key, *(repr(float(number)) for number in np.ravel(numbers))]))
    Path(__file__).with_name(f"{name}.txt").write_text("\n".join(lines) + "\n")

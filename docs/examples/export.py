"""Writes the two example files from the copies that scikit-learn ships. README.md credits their makers."""
import csv
from pathlib import Path
from typing import Any

from sklearn import datasets


def write(name: str, header: list[str], rows: Any, targets: Any) -> None:
    with open(Path(__file__).with_name(name), "w", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(header)
        writer.writerows([*(f"{value:.10g}" for value in row), target] for row, target in zip(rows, targets))


cancer = datasets.load_breast_cancer()
write("wdbc.csv", [*(name.replace(" ", "_") for name in cancer.feature_names), "diagnosis"], cancer.data,
      cancer.target_names[cancer.target])
diabetes = datasets.load_diabetes(scaled=False)
write("diabetes.csv", [*diabetes.feature_names, "progression"], diabetes.data, diabetes.target.astype(int))

"""Free text, dates, side columns and sparse rows, from a file to a saved model's predictions."""
import csv
import datetime
import io
import os
import random
import shlex
import subprocess
import unittest
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from program import BUILD, PROGRAM, ProgramTest
from workbooks import Cell, parts, sheet, styled, write_zip

DAYS = [datetime.date(2023, 1, 2) + datetime.timedelta(days=day * 11 % 140) for day in range(140)]


def write(name: str, header: str, rows: Iterable[Sequence[Any]]) -> None:
    with open(name, "w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([header.split(","), *rows])


def weekend_bonus(day: datetime.date) -> float:
    return 10 * (day.weekday() > 4) + day.day / 1000


class ColumnsTest(ProgramTest):
    def predictions(self, line: str) -> list[str]:
        return [row["prediction"] for row in csv.DictReader(io.StringIO(self.foldwise("predict " + line).stdout))]

    def rounded(self, line: str) -> list[int]:
        return [round(float(value)) for value in self.predictions(line)]


class TextAndDates(ColumnsTest):
    def test_free_text_alone_reaches_a_saved_model(self) -> None:
        write("d.csv", "id,review,y", [(row, f"a {('dull', 'great')[row % 2]} film, number {row}", "ny"[row % 2])
                                       for row in range(60)])
        self.foldwise("fit d.csv --target y --model logistic:lambda=0.1 --save m.fwm")
        write("new.csv", "review", [["simply GREAT"], ["dull,\nso dull"], ["great 7"]])
        self.assertEqual(self.predictions("m.fwm new.csv"), ["y", "n", "y"])
        write("numbers.csv", "review,other", [(12, 1), ("", 2)])
        self.assertEqual(len(self.predictions("m.fwm numbers.csv")), 2)

    def test_a_saved_model_reads_dates_as_its_training_file_wrote_them(self) -> None:
        # 4 May 2024 was a Saturday, and 5 April a Friday.
        write("new.csv", "day", [["04/05/2024"]])
        for pattern, expected in (("%d/%m/%Y", 10), ("%m/%d/%Y", 0)):
            write("d.csv", "day,y", [(day.strftime(pattern), weekend_bonus(day)) for day in DAYS])
            self.foldwise("fit d.csv --target y --dates day --model tree --save m.fwm")
            self.assertEqual(self.rounded("m.fwm new.csv"), [expected])
        self.assertEqual(self.rounded("m.fwm new.csv --date-order dmy"), [10])
        write("new.csv", "day", [["2024-05-04"], ["soon"]])
        self.refused("predict m.fwm new.csv", "line 3", "soon", "--na")

    def test_a_workbook_gives_what_its_csv_gives(self) -> None:
        table = [(day, f"note {day:%A} {row}", weekend_bonus(day)) for row, day in enumerate(DAYS)]
        write("d.csv", "day,note,y", table)
        day_0 = datetime.date(1899, 12, 30)
        rows: list[list[Cell]] = [[styled((day - day_0).days, 1), note, y] for day, note, y in table]
        write_zip("d.xlsx", parts({"Data": sheet([["day", "note", "y"], *rows])}, formats=[14]))
        study = "--target y --dates day --text note --model ridge:lambda=1 --split kfold:k=3"
        found, expected = (self.result(f"compare {name} {study}")["models"] for name in ("d.xlsx", "d.csv"))
        self.assertEqual(found, expected)

    def test_steps_repeat_in_a_config_file_and_bring_their_columns(self) -> None:
        write("d.csv", "day,note,x,y", [(day, f"note number {row}", row % 7, weekend_bonus(day))
                                        for row, day in enumerate(DAYS)])
        Path("study.cfg").write_text("target = y\nmodel = ridge:lambda=1\nstep = calendar\nstep = text:on=note\n")
        self.assertIn("--text note or --dates day", self.foldwise("fit d.csv --target y --model ridge").stderr)
        typed = self.result("tune d.csv --target y --model ridge:lambda=1 --step calendar --step text:on=note")
        self.assertEqual(self.result("tune d.csv --config study.cfg")["candidates"], typed["candidates"])
        self.assertLess(typed["candidates"][0]["error"], 1)
        self.refused("tune d.csv --target y --step text:on=nose", "on= of the step text", "Did you mean note")

    def test_scores_that_are_text_are_refused(self) -> None:
        write("d.csv", "score,y", [(f"about {row} or so", row % 2) for row in range(40)])
        self.refused("assess d.csv --target y --score score", "holds text")


class SideColumns(ColumnsTest):
    def setUp(self) -> None:
        super().setUp()
        write("d.csv", "x,years,y", [(row % 2, 1 + row % 5, (2, 6)[row % 2] * (1 + row % 5)) for row in range(40)])

    def test_a_saved_model_needs_its_side_column_in_every_row(self) -> None:
        self.foldwise("fit d.csv --target y --model glm:family=poisson:lambda=0:exposure=2 --save m.fwm")
        write("new.csv", "years,x", [(10, 0), (100, 1)])
        self.assertEqual(self.rounded("m.fwm new.csv"), [20, 600])
        write("new.csv", "x,other", [(0, 1)])
        self.refused("predict m.fwm new.csv", "lacks the column \"years\"")
        write("new.csv", "x,years", [(0, 1), (1, "")])
        self.refused("predict m.fwm new.csv", "line 3", "years", "Fill it in")

    def test_every_command_finds_the_columns_that_specs_name(self) -> None:
        for command in ("compare", "tune", "fit", "curve", "split"):
            self.refused(f"{command} d.csv --target y --model glm:exposure=yeras", "exposure= of the model glm",
                         "Did you mean years")


class SparseRows(ColumnsTest):
    def write_libsvm(self, name: str, rows: int, columns: int) -> None:
        """The first two columns give the class, and ten others are noise."""
        draws = random.Random(rows)
        with open(name, "w") as file:
            for row in range(rows):
                noise = " ".join(f"{column}:0.25" for column in sorted(draws.sample(range(3, columns), 10)))
                file.write(f"{row % 2} {1 + row % 2}:1 {noise} {columns}:0.5\n")

    def peak_bytes(self, line: str) -> int:
        with subprocess.Popen([PROGRAM, *shlex.split(line)], stdout=subprocess.DEVNULL,
                              stderr=subprocess.DEVNULL) as process:
            _, status, usage = os.wait4(process.pid, 0)
        self.assertEqual(status, 0)
        return 1024 * usage.ru_maxrss

    def test_a_model_predicts_alike_from_a_sparse_file_and_from_a_dense_one(self) -> None:
        self.write_libsvm("large.svm", 400, 300)
        lines = Path("large.svm").read_text().splitlines(keepends=True)
        Path("small.svm").write_text("".join(lines[:20]))
        for training, model in (("large", "ridge:lambda=1"), ("large", "knn:k=3"), ("small", "ridge:lambda=1")):
            self.foldwise(f"fit {training}.svm --task regression --model {model} --save m.fwm")
            for sparse, dense in zip(self.predictions("m.fwm large.svm"), self.predictions("m.fwm small.svm")):
                self.assertAlmostEqual(float(sparse), float(dense), 10)

    @unittest.skipIf("sanitize" in BUILD.name, "a sanitizer has memory of its own")
    def test_a_wide_file_is_fitted_and_predicted_in_little_memory(self) -> None:
        """Held dense, it would take 170 GB. It has more rows than one piece of `predict`."""
        self.write_libsvm("d.svm", 70_000, 300_000)
        for line in ("fit d.svm --model logistic:lambda=1 --scale none --save m.fwm", "predict m.fwm d.svm"):
            self.assertLess(self.peak_bytes(line + " --jobs 2"), 600e6)
        self.assertEqual(self.predictions("m.fwm d.svm"), ["0", "1"] * 35_000)

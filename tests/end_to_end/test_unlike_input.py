"""predict warns of rows that are unlike the training rows, and inspect describes a saved model."""
import math
import random
from pathlib import Path

from program import BUILD, DIABETES, ROOT, ProgramTest

HEADER = "age,income,claims,town"


def people(count, seed):
    """Income is log-normal, and the claims are mostly 0, with a Pareto tail."""
    source = random.Random(seed)
    return [[round(source.gauss(45, 12)), round(math.exp(source.gauss(10, 1))),
             round(100 * source.paretovariate(1.5)) if source.random() < 0.2 else 0, source.choice(["Ulm", "Bonn"])]
            for _ in range(count)]


def write(name, header, rows):
    Path(name).write_text(header + "\n" + "".join(",".join(map(str, row)) + "\n" for row in rows))


def changed(rows, column, change):
    return [[change(cell) if place == column else cell for place, cell in enumerate(row)] for row in rows]


class UnlikeInput(ProgramTest):
    def setUp(self):
        super().setUp()
        write("old.csv", HEADER + ",y", [[*row, row[0] + place % 7] for place, row in enumerate(people(500, 0))])
        self.foldwise("fit old.csv --target y --model linear --save format-1.fwm")
        self.foldwise("fit old.csv --target y --model linear --intervals --save format-2.fwm")

    def warnings(self, rows, model):
        write("new.csv", HEADER, rows)
        done = self.foldwise(f"predict {model} new.csv")
        self.assertEqual(len(done.stdout.splitlines()), len(rows) + 1)
        return [" ".join(text.split()) for text in done.stderr.split("warning:")[1:]]

    def expect_one(self, rows, *words, models=("format-1.fwm", "format-2.fwm")):
        for model in models:
            [warning] = self.warnings(rows, model)
            for word in words:
                self.assertIn(word, warning)

    def test_rows_like_the_training_rows_pass_in_silence(self):
        for seed, count in enumerate([1, 1, 2, 5, 30, 30, 1000, 1000, 50_000], 1):
            for model in ("format-1.fwm", "format-2.fwm"):
                self.assertEqual(self.warnings(people(count, seed), model), [], (model, count))

    def test_gaps(self):
        self.expect_one(changed(people(40, 1), 0, lambda _: ""), '"age"', "missing in 40 rows", "never was")

    def test_a_column_that_had_some_gaps_arrives_empty(self):
        rows = people(500, 0)
        write("old.csv", HEADER + ",y", [["" if k % 10 == 0 else row[0], *row[1:], k] for k, row in enumerate(rows)])
        self.foldwise("fit old.csv --target y --model linear --save format-1.fwm")
        self.foldwise("fit old.csv --target y --model linear --intervals --save format-2.fwm")
        self.expect_one(changed(people(40, 1), 0, lambda _: ""), '"age"', "all 40 rows")
        with_some_gaps = changed(people(40, 1), 0, lambda age: age if age % 5 else "")
        self.assertEqual(self.warnings(with_some_gaps, "format-2.fwm"), [])

    def test_another_unit(self):
        self.expect_one(changed(people(200, 1), 1, lambda income: 100 * income), '"income"', "100 times larger")
        self.expect_one(changed(people(200, 1), 1, lambda income: income / 1000), '"income"', "1,000 times smaller")
        self.expect_one(changed(people(200, 1), 2, lambda claims: 100 * claims), '"claims"', models=["format-2.fwm"])

    def test_one_wild_value(self):
        self.expect_one([[4500, 20_000, 0, "Ulm"]], '"age"', "4500 in row 1")

    def test_a_column_is_warned_of_once_however_long_the_stream(self):
        rows = people(1000, 1) * 400
        rows[0], rows[300_000], rows[-1] = ["", 1, 0, "Ulm"], [-9_999_999, 1, 0, "Ulm"], [999, 1, 0, "Ulm"]
        self.expect_one(rows, '"age"', "missing in 1 row", "in 2 rows", "row 300,001")

    def test_a_row_of_totals(self):
        rows = people(30, 1)
        totals = [*(sum(row[column] for row in rows) for column in range(3)), "Ulm"]
        self.expect_one([*rows, totals], "Row 31", "totals")
        self.expect_one([totals, *rows], "Row 1 ", "totals")

    def test_a_row_of_units_is_refused_as_such(self):
        write("new.csv", HEADER, [["years", "EUR", "EUR", ""], *people(30, 1)])
        self.refused("predict format-1.fwm new.csv --header yes", "line 2", "row of units")


class Inspect(ProgramTest):
    def test_it_tells_what_compare_found(self):
        found = self.result(f"compare {DIABETES} --model ridge --step pca:components=3 --split kfold:k=4 --out run")
        about = self.result("inspect run/model.fwm")
        self.assertEqual((about["model"], about["target"], about["rows"]), ("ridge", "progression", 442))
        self.assertEqual(about["settings"]["lambda"], found["models"][0]["settings"]["lambda"])
        self.assertEqual([(step["name"], step["settings"]["components"]) for step in about["steps"]], [("pca", 3)])
        self.assertEqual({key: about["estimate"][key] for key in ("error", "interval")}, found["selection"])
        self.assertEqual(about["release"], found["run"]["version"])
        self.assertEqual([feature["name"] for feature in about["features"]], found["data"]["features"])
        self.assertEqual(about["features"][0]["range"], [19, 79])
        text = self.foldwise("inspect run/model.fwm").stdout
        for word in ("ridge", "pca components=3", "RMSE", "442 held-out rows", about["release"]):
            self.assertIn(word, text)

    def test_a_blend_lists_its_members(self):
        fitted = self.result(f"fit {DIABETES} --model blend --model linear --model knn:k=9 --save m.fwm")
        members = self.result("inspect m.fwm")["members"]
        self.assertEqual({member["name"]: member["weight"] for member in members}, fitted["members"])

    def test_the_models_of_1_0_say_what_they_can(self):
        release = ROOT / "tests/compatibility/1.0"
        for file in (release / "models").iterdir():
            about = self.result(f"inspect {file}")
            self.assertEqual([about[key] for key in ("model_format", "release", "estimate", "intervals")],
                             [1, None, None, None])
            self.refused(f"predict {file} {release}/new.csv --interval 0.9", "--intervals")

    def test_it_needs_no_plugin(self):
        plugin = BUILD / "tests/compatibility/steps_1_1.so"
        self.foldwise(f"fit {DIABETES} --model linear --step frozen --plugin {plugin} --save m.fwm")
        self.assertEqual(self.result("inspect m.fwm")["steps"][0]["name"], "frozen")

    def test_a_damaged_model_is_called_so(self):
        self.foldwise(f"fit {DIABETES} --model linear --save m.fwm")
        Path("m.fwm").write_bytes(Path("m.fwm").read_bytes()[:-5])
        self.refused("inspect m.fwm", "m.fwm", "damaged")

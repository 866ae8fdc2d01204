"""`split` and `assess` let a model from elsewhere get the verdict that `compare` gives."""
import csv
from pathlib import Path
from statistics import linear_regression

from program import WDBC, ProgramTest
from verdicts import normal, write


def held_out():
    return list(csv.DictReader(Path("run/predictions.csv").read_text().splitlines()))


class Assess(ProgramTest):
    def check_agreement(self, study, columns):
        ours = self.result(f"compare {study} --out run")
        again = self.result(f"assess run/predictions.csv --target actual --fold split --row row {columns}")

        def figures(result):
            pair = result["comparisons"][0]
            return [pair["p"], *pair["interval"], *(value for entry in result["models"][:2]
                                                    for value in (entry["error"], *entry["interval"]))]
        for found, expected in zip(figures(again), figures(ours), strict=True):
            self.assertAlmostEqual(found, expected, 9, study)
        self.assertNotIn("look like", " ".join(again["warnings"]))

    def test_it_agrees_with_compare_on_repeated_stratified_folds(self):
        self.check_agreement(f"{WDBC} --model lda --model knn:k=5", "--prediction lda --prediction knn")

    def test_it_agrees_with_compare_under_groups_weights_and_time(self):
        for generator, role in (("grouped:groups=25", "group"), ("weighted", "weight"), ("drifting", "time")):
            self.foldwise(f"simulate {generator} --rows 200 --write rows.csv")
            self.check_agreement(f"rows.csv --target y --model linear --model knn:k=5 --{role} {role}",
                                 f"--prediction linear --prediction knn --{role} {role}")

    def test_dates_and_the_names_of_rows_survive_the_round_trip(self):
        rows = [(f"2024-03-{1 + i // 4:02} {i % 4 * 6:02}:00", x, x + noise + 90 * (i == 70))
                for i, (x, noise) in enumerate(normal(3, 120, 2))]
        write("hours.csv", "when,x,y", rows)
        self.check_agreement("hours.csv --target y --model linear --time when",
                             "--prediction linear --prediction baseline --time time")
        result = self.result("assess run/predictions.csv --target actual --prediction linear --fold split --row row "
                             "--time time")
        self.assertEqual(result["data"]["last_time"], "2024-03-30T18:00:00")
        self.assertIn("Row 71 makes", " ".join(result["warnings"]))

    def test_folds_that_are_not_named_bring_a_warning(self):
        self.foldwise(f"compare {WDBC} --model lda --out run")
        line = "assess run/predictions.csv --target actual --prediction lda"
        for options, remedy in (("", "pass --fold split and --row row."), ("--fold split", "pass --row row.")):
            self.assertIn(remedy, self.result(f"{line} {options}")["warnings"][0])
        write("stacked.csv", "y,guess", normal(1, 40, 2) * 3)
        warnings = self.result("assess stacked.csv --target y --prediction guess")["warnings"]
        self.assertIn("repeated cross-validation", warnings[0])
        write("once.csv", "row,split,y,guess", [(i, "test", *x) for i, x in enumerate(normal(1, 40, 2))])
        self.assertEqual(self.result("assess once.csv --target y --prediction guess")["warnings"], [])

    def test_rows_that_contradict_their_columns_are_refused(self):
        write("p.csv", "id,f,g,y,guess", [(1, 1, 1, 5, 4), (2, 1, 1, 6, 4), (1, 1, 2, 5, 3), (3, 2, 2, 7, 1)])
        line = "assess p.csv --target y --prediction guess"
        self.refused(f"{line} --row id --fold f", "rows 1 and 3", "same --fold")
        self.refused(f"{line} --row id", "rows 1 and 3", "with --fold")
        self.refused(f"{line} --row g --fold f", "rows 1 and 2", "differ", "--group")
        self.refused(f"{line} --row id --fold g --estimator bates", "bates")


class Split(ProgramTest):
    def test_it_lists_the_splits_of_compare_by_the_rows_of_the_file(self):
        rows = [(i, i // 3, x, "" if i == 4 else y) for i, (x, y) in enumerate(normal(2, 60, 2))]
        write("rows.csv", "day,site,x,y", rows)
        for options in ("--seed 3", "--group site", "--time day", "--estimator conservative-z", "--comparison 5x2-f",
                        "--split bootstrap:repeats=3"):
            line = f"rows.csv --target y --features x --model linear {options}"
            listed = list(csv.DictReader(self.foldwise("split " + line).stdout.splitlines()))
            self.foldwise(f"compare {line} --out run")
            self.assertEqual([(one["split"], one["row"]) for one in listed if one["role"] == "test"],
                             [(one["split"], one["row"]) for one in held_out()])

            # The training rows are right if least squares on them gives compare's first prediction.
            training = [rows[int(one["row"]) - 1][2:] for one in listed
                        if (one["split"], one["role"]) == ("1", "train")]
            slope, intercept = linear_regression(*zip(*training))
            first = held_out()[0]
            self.assertAlmostEqual(float(first["linear"]), intercept + slope * rows[int(first["row"]) - 1][2])

"""The verdict depends on nothing that it should not, and says what the data show."""
import math
from pathlib import Path

from program import DIABETES, WDBC, ProgramTest, comparable
from verdicts import normal, write


class Invariance(ProgramTest):
    def test_folds_count_by_their_rows_in_tuning_too(self):
        # 1-NN misses the lone row of fold 1 and each of the 9 rows of fold 2 by 30, and none of the 10 of fold 3.
        write("folds.csv", "f,x,y",
              [(1, 0.5, 30)] + [(2, i, 0) for i in range(9)] + [(3, 20 + i % 2, 0) for i in range(10)])
        line = "folds.csv --target y --task regression --fold f --loss absolute --model knn:k=1"
        self.assertEqual(self.result("compare " + line)["models"][0]["split_errors"], [30, 30, 0])
        self.assertAlmostEqual(self.result("compare " + line)["models"][0]["error"], 15)
        self.assertAlmostEqual(self.result("tune " + line)["candidates"][0]["error"], 15)

    def test_default_searches_do_not_depend_on_the_unit_of_the_weights(self):
        rows = normal(4, 80, 4)
        for target, models in ((lambda x: x[0] + x[1] ** 2 + x[2], "ridge lasso huber bayes-linear knn svm nn"),
                               (lambda x: "ab"[x[0] + x[1] ** 2 + x[2] > 1], "logistic lda qda knn svm nn")):
            errors = []
            for unit in (1, 2.0**-12, 2.0**14):
                write("survey.csv", "u,v,w,y", [(x[0], x[1], unit * round(math.exp(x[3]), 2), target(x)) for x in rows])
                result = self.result("compare survey.csv --target y --weight w --split kfold:k=3 --model " +
                                     " --model ".join(models.split()))
                errors.append({entry["name"]: round(entry["error"], 4) for entry in result["models"]})
            self.assertEqual(errors[1:], [errors[0]] * 2)

    def test_a_metric_changes_neither_the_verdict_nor_the_saved_labels(self):
        write("two.csv", "u,v,y", [(u + (i % 3 == 0), v, int(i % 3 == 0)) for i, (u, v) in enumerate(normal(5, 90, 2))])
        results, labels = [], []
        for metrics in ("--metric auc", "--metric auc --metric brier"):
            line = f"two.csv --target y --model svm:C=0.1:gamma=0.5 {metrics}"
            results.append(comparable(self.result(f"compare {line} --split kfold:k=5")))
            self.foldwise(f"fit {line} --save m.fwm")
            labels.append(self.foldwise("predict m.fwm two.csv").stdout)
        self.assertLess(results[1]["models"][0]["metrics"].pop("brier")["value"], 2 / 9)
        results[1]["models"][1]["metrics"].pop("brier")
        self.assertEqual(results[0], results[1])
        self.assertEqual(labels[0], labels[1])

    def test_the_repeats_taper_and_no_fold_lacks_a_rare_class(self):
        for rows, positives, split in ((2001, 500, "k=10:repeats=5"), (3000, 500, "k=10:repeats=4"),
                                       (11999, 500, "k=10:repeats=2"), (12000, 500, "k=10"), (300, 6, "k=6:repeats=5")):
            write("rows.csv", "x,y", [(i % 17 / 3, int(i < positives)) for i in range(rows)])
            self.assertEqual(self.result("compare rows.csv --target y --dry-run")["plan"]["split"], "kfold:" + split)


class Words(ProgramTest):
    def text(self, line):
        done = self.foldwise(line)
        return " ".join((done.stdout + done.stderr).split())

    def test_squared_errors_are_shown_as_their_roots_and_json_keeps_them(self):
        write("train.csv", "x,y", [(i % 5, 1e6 + 1000 * (i % 2 * 2 - 1)) for i in range(40)])
        write("test.csv", "x,y", [(i % 5, 1e6 + 26000 * (i % 2 * 2 - 1) + i) for i in range(40)])
        line = "compare train.csv --test test.csv --target y --task regression --model baseline --out run"
        self.assertRegex(self.text(line), r"Expect an RMSE of 26,00\d")
        self.assertRegex(Path("run/report.html").read_text(), r"Expect an RMSE of 26,00\d")
        self.assertAlmostEqual(self.result(line)["models"][0]["error"] / 26000**2, 1, 3)

    def test_the_best_set_and_its_simplest_model_do_not_depend_on_the_order_typed(self):
        line = f"compare {WDBC} --model svm:C=1:gamma=0.03 --model nearest-mean --model logistic:lambda=1"
        result = self.result(line)
        self.assertEqual((result["best_set"], result["simplest"]), (["svm", "logistic"], "logistic"))
        self.assertTrue(result["beats_baseline"]["distinct"])
        against = next(pair for pair in result["comparisons"]
                       if (pair["a"], pair["b"]) == (result["chosen"], "baseline"))
        self.assertAlmostEqual(result["beats_baseline"]["p"] / against["p"], 3)

    def test_long_settings_are_shown_whole_where_the_line_has_room(self):
        typed = "trees=20 rate=0.08 leaves=4 leaf=4 features=0.75 extra=yes"
        line = f"{DIABETES} --split kfold:k=3 --model boost:{typed.replace(' ', ':')}"
        for command in ("compare", "tune"):
            lines = self.foldwise(f"{command} {line}").stdout.splitlines()
            self.assertIn("boost " + typed, [" ".join(row.split()[:7]) for row in lines], command)

    def test_a_model_that_ranks_a_rare_class_well_is_pointed_out(self):
        write("rare.csv", "x,y", [(x + 1.5 * (i < 15), int(i < 15)) for i, (x,) in enumerate(normal(6, 500, 1))])
        auc = self.result("compare rare.csv --target y --model logistic:lambda=30 --loss auc")["models"][0]["error"]
        text = self.text("compare rare.csv --target y --model logistic:lambda=30 --metric brier")
        for words in ("No model beats the baseline", f"an AUC of {auc:.3f}", "--loss auc", "cost:file"):
            self.assertIn(words, text)

    def test_overlapping_bars_are_a_verdict(self):
        line = f"compare {DIABETES} --model linear --model ridge:lambda=1 --comparison non-overlap"
        self.assertIs(self.result(line)["comparisons"][0]["distinct"], False)
        self.assertNotIn("could not be tested", self.text(line))

    def test_few_groups_and_few_effective_rows_are_owned_up_to(self):
        for generator, role, words in (("grouped:groups=6:spread=0", "--group group", "only 6 groups"),
                                       ("weighted:spread=2", "--weight weight", "effective rows")):
            self.foldwise(f"simulate {generator} --rows 300 --write rows.csv")
            self.assertIn(words, self.text(f"compare rows.csv --target y --model linear {role}"))

    def test_a_skewed_test_set_is_owned_up_to_and_robust_t_reaches_further(self):
        self.foldwise("simulate skewed --rows 1000 --write rows.csv")
        line = "compare rows.csv --target y --model linear --split holdout"
        self.assertIn("--estimator robust-t", self.text(line))
        plain, robust = (self.result(line + more)["models"][0] for more in ("", " --estimator robust-t"))
        self.assertAlmostEqual(plain["error"], robust["error"])
        self.assertGreater(robust["interval"][1], plain["interval"][1])

    def test_the_loss_rmse_gets_about_the_interval_of_the_squared_loss(self):
        self.foldwise("simulate skewed --rows 200 --write rows.csv")
        line = "compare rows.csv --target y --model linear"
        squared, root = (self.result(line + more)["models"][0]["interval"][1] for more in ("", " --loss rmse"))
        self.assertAlmostEqual(root / math.sqrt(squared), 1, delta=0.1)

    def test_forecasts_are_not_compared_without_an_order_in_time(self):
        self.refused(f"compare {DIABETES} --model linear --comparison diebold-mariano", "--time", "timeseries")

    def test_ordinary_data_bring_no_warning_and_no_caveat(self):
        for seed in range(5):
            self.foldwise(f"simulate linear --rows 200 --seed {seed} --write rows.csv")
            done = self.foldwise("compare rows.csv --target y --model ridge")
            self.assertEqual(done.stderr, "")
            self.assertNotIn("narrow", done.stdout)

    def test_wild_rows_are_named(self):
        rows = [(x, x + noise + 60 * (i in (16, 140))) for i, (x, noise) in enumerate(normal(7, 200, 2))]
        write("typo.csv", "x,y", rows)
        self.assertRegex(self.text("compare typo.csv --target y --model linear"), "Rows (17 and 141|141 and 17) make 9")

    def test_errors_that_rise_over_time_are_told_once_with_the_latest(self):
        rows = [(day, x, 30 * x + (1 + day // 50) * (-1) ** day) for day, (x,) in enumerate(normal(8, 300, 1))]
        write("days.csv", "day,x,y", rows)
        result = self.result("compare days.csv --target y --time day --model linear --model ridge --model lasso")
        self.assertEqual(len(result["warnings"]), 1)
        self.assertRegex(result["warnings"][0], r"rises over time.* (6|6\.0\d|5\.9\d) on the latest")
        self.assertEqual(result["plan"]["comparison"], "diebold-mariano")
        self.assertTrue(result["beats_baseline"]["distinct"])

    def test_subjects_are_warned_of_before_any_fit(self):
        write("visits.csv", "patient,f,x,y", [(i // 4, i // 20, *x) for i, x in enumerate(normal(9, 100, 2))])
        line = "compare visits.csv --target y --model ridge --dry-run"
        for options, words in (("--drop f,patient", "Pass --group patient."), ("--fold f", "splits for tuning do not")):
            self.assertIn(words, self.text(f"{line} {options}"))
        self.assertEqual(self.result(f"{line} --fold f --group patient")["warnings"], [])


class Coverage(ProgramTest):
    def test_the_default_interval_covers_where_the_corrected_t_does_not(self):
        for scene in ("skewed --rows 200", "grouped --rows 300"):
            robust, corrected = (
                self.result(f"simulate {scene} --model linear --trials 200 --test-rows 3000 {estimator}")
                ["candidates"][0] for estimator in ("", "--estimator corrected-t"))
            self.assertGreater(robust["coverage"], 0.9)
            self.assertLess(corrected["coverage"], 0.9)

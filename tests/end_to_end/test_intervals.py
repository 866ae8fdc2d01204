"""predict --interval and --threshold."""
import csv
import math
import random
from pathlib import Path

from program import DIABETES, ROOT, WDBC, ProgramTest


def write(name, header, rows):
    Path(name).write_text(header + "\n" + "".join(",".join(map(str, row)) + "\n" for row in rows))


def drawn(count, seed, target):
    source = random.Random(seed)
    return [(x, target(source, x)) for x in (source.gauss(0, 1) for _ in range(count))]


def coverage(rows):
    return sum(float(row["low"]) <= float(row["y"]) <= float(row["high"]) for row in rows) / len(rows)


class PredictionTest(ProgramTest):
    def predicted(self, line):
        return list(csv.DictReader(self.foldwise("predict " + line).stdout.splitlines()))

    def reach(self, model, level):
        Path("one.csv").write_text("x\n7\n")
        [row] = self.predicted(f"{model} one.csv --interval {level}")
        self.assertAlmostEqual(float(row["low"]) + float(row["high"]), 2 * float(row["prediction"]))
        return float(row["high"]) - float(row["prediction"])


class Conformal(PredictionTest):
    def keep_exact_line(self, test_rows, options="", header="x,y"):
        """The model is y = 2 x, so the residuals of the test file are known."""
        extra = [1] * header.count(",w")
        write("train.csv", header, [(x, 2 * x, *extra) for x in range(-10, 10)])
        write("test.csv", header, test_rows)
        self.foldwise(f"compare train.csv --test test.csv --target y --model linear --out run {options}")

    def test_the_half_width_is_the_order_statistic(self):
        self.keep_exact_line([(10 * k, 20 * k + (-1) ** k * k) for k in range(1, 20)])
        for level, rank in ((0.5, 10), (0.8, 16), (0.81, 17), (0.9, 18), (0.95, 19)):  # ceil(level * 20)
            self.assertAlmostEqual(self.reach("run/model.fwm", level), rank)
        self.refused("predict run/model.fwm one.csv --interval 0.96", "24 held-out rows", "has 19", "lower level")

    def test_rows_count_by_their_weights(self):
        # The 20 rows of weight 9 hold 90% of the weight. All 40 are worth 200^2 / 1640 rows, so 0.8 asks for 83.3%.
        self.keep_exact_line([(10 * k, 20 * k + k, 9 if k <= 20 else 1) for k in range(1, 41)], "--weight w", "x,y,w")
        self.assertAlmostEqual(self.reach("run/model.fwm", 0.8), 19)

    def test_fit_uses_the_residuals_of_the_plain_loop(self):
        targets = [(-1.3) ** k for k in range(19)]
        write("rows.csv", "x,y", enumerate(targets))
        self.foldwise("fit rows.csv --target y --model linear:degree=0 --intervals --inner loo --save m.fwm")
        residuals = sorted(abs(y - (sum(targets) - y) / 18) for y in targets)
        self.assertAlmostEqual(self.reach("m.fwm", 0.75), residuals[14])
        self.assertAlmostEqual(self.result("inspect m.fwm")["estimate"]["error"], sum(r * r for r in residuals) / 19)

    def test_repeats_do_not_count_as_more_rows(self):
        write("rows.csv", "x,y", drawn(15, 1, lambda source, x: 5 * x + source.gauss(0, 1)))
        self.foldwise("compare rows.csv --target y --model linear --split kfold:k=3:repeats=10 --out run")
        self.refused("predict run/model.fwm rows.csv --interval 0.95", "19 held-out rows", "has 15")

    def test_models_that_memorize_and_blends_cover(self):
        for name, count in (("old.csv", 1000), ("new.csv", 3000)):
            write(name, "x,y", drawn(count, count, lambda source, x: x + source.gauss(0, 1)))
        for models in ("knn:k=1", "blend --model knn:k=1,30 --model linear"):
            self.foldwise(f"fit old.csv --target y --model {models} --intervals --save m.fwm")
            self.assertAlmostEqual(coverage(self.predicted("m.fwm new.csv --interval 0.8 --keep y")), 0.8, delta=0.04)
        self.foldwise("fit old.csv --target y --model linear --intervals --save m.fwm")
        self.assertFalse(self.result("inspect m.fwm")["intervals"]["width_varies"])

    def test_the_width_follows_the_prediction(self):
        for name, count in (("old.csv", 2000), ("new.csv", 4000)):
            write(name, "x,y", drawn(count, count, lambda source, x: math.exp(x + source.gauss(0, 0.3))))
        self.foldwise("fit old.csv --target y --model linear --step log-target --intervals --save m.fwm")
        rows = sorted(self.predicted("m.fwm new.csv --interval 0.9 --keep y"), key=lambda row: float(row["prediction"]))
        for quarter in range(4):
            self.assertAlmostEqual(coverage(rows[1000 * quarter:][:1000]), 0.9, delta=0.05)
        self.assertGreaterEqual(min(float(row["low"]) for row in self.predicted("m.fwm new.csv --interval 0.999")), 0)

    def test_groups_are_held_out_whole(self):
        """A neighbour of the same group would predict to within 0.01, and one of another group misses by about 1."""
        source = random.Random(1)
        effects = [source.gauss(0, 1) for _ in range(60)]
        write("rows.csv", "x,g,y", [(g + k / 100, g, effects[g] + k / 1000) for g in range(60) for k in range(5)])
        self.foldwise("fit rows.csv --target y --group g --model knn:k=1 --intervals --save m.fwm")
        self.assertGreater(self.reach("m.fwm", 0.9), 1.5)

    def test_times_are_predicted_from_the_past(self):
        """On y = t, a neighbour in time misses by 1, and a forecast by up to the length of its period."""
        write("rows.csv", "x,t,y", [(t, t, t) for t in range(-100, 100)])
        self.foldwise("fit rows.csv --target y --time t --features x --model knn:k=1 --intervals --save m.fwm")
        self.assertGreater(self.reach("m.fwm", 0.9), 10)

    def test_it_changes_no_prediction_and_does_not_depend_on_the_executor(self):
        study = f"fit {DIABETES} --model ridge"
        self.foldwise(f"{study} --save plain.fwm")
        self.foldwise(f"{study} --intervals --jobs 1 --save a.fwm")
        self.foldwise(f"{study} --intervals --jobs 2 --executor processes --save b.fwm")
        self.assertEqual(Path("a.fwm").read_bytes(), Path("b.fwm").read_bytes())
        rows = ROOT / "docs/examples/diabetes.csv"
        self.assertEqual(self.predicted(f"a.fwm {rows}"), self.predicted(f"plain.fwm {rows}"))
        fits = [self.result(f"fit {DIABETES} --model linear --dry-run {more}")["plan"]["fits"]
                for more in ("", "--intervals")]
        self.assertEqual(fits, [1, 6])

    def test_what_cannot_be_given_is_refused_with_the_remedy(self):
        write("rows.csv", "x,y", drawn(30, 1, lambda source, x: x + source.random()))
        self.foldwise("fit rows.csv --target y --model linear --save m.fwm")
        self.refused("predict m.fwm rows.csv --interval 0.9", "--intervals", "compare")
        for level in (0, 1, 90, -0.5):
            self.refused(f"predict m.fwm rows.csv --interval={level}", "--interval", "below 1")
        self.refused("predict m.fwm rows.csv --interval nan", "--interval")
        self.refused("predict m.fwm rows.csv --threshold 0.5", "--threshold", "predicts numbers")
        write("few.csv", "x,y", drawn(6, 1, lambda source, x: x))
        self.refused("fit few.csv --target y --model linear --intervals", "6 rows", "--intervals")


class Classes(PredictionTest):
    def test_sets_cover_with_probabilities_and_with_scores(self):
        def label(source, x):
            return ("a|b", "c", "d")[sum(x + source.gauss(0, 0.7) > cut for cut in (-0.5, 0.5))]
        write("old.csv", "x,y", drawn(1000, 1, label))
        write("new.csv", "x,y", drawn(3000, 2, label))
        for model in ("lda", "linear:degree=3"):
            self.foldwise(f"fit old.csv --target y --model {model} --intervals --save m.fwm")
            rows = self.predicted("m.fwm new.csv --interval 0.9 --keep y")
            sets = [row["set"].replace("a\\|b", "a").split("|") for row in rows]
            self.assertAlmostEqual(sum(row["y"][0] in one for row, one in zip(rows, sets)) / 3000, 0.9, delta=0.03)
            self.assertTrue(all(row["prediction"][0] in one for row, one in zip(rows, sets)))
        self.refused("predict m.fwm new.csv --threshold 0.5", "two classes", "has 3")

    def test_no_set_is_empty(self):
        self.foldwise(f"fit {WDBC} --model lda --intervals --save m.fwm")
        rows = self.predicted(f"m.fwm {ROOT}/docs/examples/wdbc.csv --interval 0.5")
        self.assertEqual([row["set"] for row in rows], [row["prediction"] for row in rows])

    def test_a_threshold_cuts_the_probability_of_the_positive_class(self):
        self.foldwise(f"fit {WDBC} --model lda --intervals --save m.fwm")
        about = self.result("inspect m.fwm")
        negative, positive = about["classes"]
        line = f"m.fwm {ROOT}/docs/examples/wdbc.csv --probabilities --interval 0.99"
        usual = self.predicted(line)
        for threshold in (0, 0.02, 0.9, 1):
            expected = [{**row, "prediction": positive if float(row[f"p_{positive}"]) > threshold else negative}
                        for row in usual]
            self.assertEqual(self.predicted(f"{line} --threshold {threshold}"), expected)
        self.refused(f"predict {line} --threshold 30", "--threshold", "from 0 to 1")
        self.foldwise(f"fit {WDBC} --model linear --save m.fwm")
        self.refused(f"predict m.fwm {ROOT}/docs/examples/wdbc.csv --threshold 0.3", "no probabilities", "logistic")


class Predictive(PredictionTest):
    def test_the_intercept_alone_gives_the_textbook_interval(self):
        """The mean is 3 and the variance 2.5; Student's t on 4 degrees has its 95% point at 2.131847."""
        write("rows.csv", "x,y", enumerate([1, 4, 2, 5, 3]))
        for model in ("bayes-linear:degree=0", "bayes-average:degree=0", "bayes-average:degree=0:by=bic"):
            self.foldwise(f"fit rows.csv --target y --model {model} --save m.fwm")
            self.assertAlmostEqual(self.reach("m.fwm", 0.9), 2.131847 * math.sqrt(2.5 * 1.2), places=5)
            self.assertEqual(self.result("inspect m.fwm")["intervals"]["method"], "predictive")

    def test_it_passes_through_a_step_on_the_target(self):
        write("rows.csv", "x,y", enumerate(map(math.exp, [1, 4, 2, 5, 3])))
        self.foldwise("fit rows.csv --target y --model bayes-linear:degree=0 --step log-target --save m.fwm")
        row = self.predicted("m.fwm rows.csv --interval 0.9")[0]
        self.assertAlmostEqual(math.log(float(row["low"])), 3 - 2.131847 * math.sqrt(3), places=5)

    def test_held_out_errors_come_first(self):
        self.foldwise(f"fit {DIABETES} --model bayes-linear --intervals --save m.fwm")
        self.assertEqual(self.result("inspect m.fwm")["intervals"]["method"], "conformal")

    def test_two_rows_are_enough(self):
        write("rows.csv", "x,y", [(1, 2), (2, 5)])
        self.foldwise("fit rows.csv --target y --task regression --model bayes-average --save m.fwm")
        self.assertEqual(len(self.predicted("m.fwm rows.csv --interval 0.9")), 2)

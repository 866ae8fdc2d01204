"""The standard errors and standardized coefficients of fit. The expected values are R's, or worked by hand."""
import csv
import math
import shlex
import statistics
from pathlib import Path

from program import BUILD, DIABETES, ROOT, WDBC, ProgramTest

SHIPS = f"{shlex.quote(str(ROOT / 'docs/examples/ships.csv'))} --target incidents --task regression --features type"
OUTSIDE = BUILD / "tests/faulty/sample_mean.so"
STORED = (ROOT / "tests/reference/standard_errors.txt").read_text().splitlines()[1:]
REFERENCE = {key: [float(word) for word in words] for key, *words in map(str.split, STORED)}


class Coefficients(ProgramTest):
    def fit(self, line, status=0):
        return self.result(f"fit {line} --save m.fwm", status)

    def assert_close(self, found, expected, tolerance=1e-6):
        self.assertEqual(len(found), len(expected), found)
        for one, other in zip(found.values(), expected):
            self.assertAlmostEqual(one / other, 1, delta=tolerance, msg=found)

    def assert_noted(self, result, words):
        self.assertIn(words, " ".join(result["coefficient_notes"]))

    def test_standard_errors_are_those_of_r_under_every_scaling(self):
        for key, line in {
            "linear": f"{DIABETES} --features age,bmi,s5 --model linear",
            "cubic": f"{DIABETES} --features bmi,s5 --model linear:degree=3",
            "waves": f"{DIABETES} --features bmi --model linear:basis=trigonometric:period=50",
            "logarithm": f"{DIABETES} --features bmi --model linear --step log-target",
            "levels": f"{SHIPS} --model linear",
            "logistic": f"{WDBC} --features mean_radius,mean_texture --model logistic:lambda=0",
            "poisson": f"{SHIPS} --model glm:lambda=0:exposure=months",
            "quasipoisson": f"{DIABETES.replace('progression', 'bmi')} --features age,s5 --model glm:lambda=0",
            "gamma": f"{DIABETES} --features bmi,s5 --model glm:family=gamma:lambda=0",
        }.items():
            for options in ("--scale standard", "--scale none --executor processes"):
                with self.subTest(key, options=options):
                    self.assert_close(self.fit(f"{line} {options}")["standard_errors"], REFERENCE[key])

    def test_many_classes_are_measured_from_their_mean(self):
        with open(ROOT / "docs/examples/diabetes.csv") as source:
            rows = [(row["bmi"], row["s5"], float(row["progression"])) for row in csv.DictReader(source)]
        Path("bands.csv").write_text("bmi,s5,twin,band\n" + "".join(
            f"{bmi},{s5},{bmi},{'abc'[(value > 100) + (value > 200)]}\n" for bmi, s5, value in rows))
        result = self.fit("bands.csv --target band --model logistic:lambda=0")
        self.assert_close(result["standard_errors"], REFERENCE["multinomial"], 1e-5)
        self.assert_noted(result, "a:twin, b:twin and c:twin")
        self.assertAlmostEqual(result["standardized_coefficients"]["c:bmi"] / result["coefficients"]["c:bmi"],
                               statistics.stdev(float(row[0]) for row in rows))

    def test_a_standardized_coefficient_is_that_of_a_scaled_column(self):
        for scale in ("standard", "none"):
            result = self.fit(f"{DIABETES} --features age,bmi,s5 --model linear --scale {scale}")
            self.assert_close(result["standardized_coefficients"], REFERENCE["standardized"])
        result = self.fit(f"{DIABETES} --features bmi --weight age --model ridge:lambda=1")
        self.assert_close(result["standardized_coefficients"],
                          [result["coefficients"]["bmi"] * REFERENCE["weighted_deviation"][0]])
        self.assertNotIn("standardized_coefficients", self.fit(f"{DIABETES} --model linear:degree=2"))

    def test_sparse_rows_give_what_dense_ones_do(self):
        rows = [(int(i * 7 % 11 < 4 + i % 3), i % 3, (i % 5 == 0) * i) for i in range(60)]
        Path("d.csv").write_text("y,u,v\n" + "".join(f"{y},{u},{v}\n" for y, u, v in rows))
        Path("s.libsvm").write_text("".join(f"{y}{f' 1:{u}' * (u > 0)}{f' 2:{v}' * (v > 0)}\n" for y, u, v in rows))
        for model in ("logistic:lambda=0", "glm:lambda=0 --task regression"):
            dense, sparse = self.fit(f"d.csv --target y --model {model}"), self.fit(f"s.libsvm --model {model}")
            for key in ("standard_errors", "standardized_coefficients"):
                self.assert_close(sparse[key], list(dense[key].values()))

    def test_a_feature_called_intercept_keeps_its_own_numbers(self):
        """The line through (0, 0), (1, 2) and (2, 1) has the slope 1/2 and leaves RSS = 3/2."""
        Path("d.csv").write_text("intercept,y\n0,0\n1,2\n2,1\n")
        result = self.fit("d.csv --target y --task regression --model linear")
        self.assertEqual(list(result["standard_errors"]), ["intercept", "intercept_"])
        self.assert_close(result["standard_errors"], [math.sqrt(1.5 * (1 / 3 + 1 / 2)), math.sqrt(1.5 / 2)])
        self.assertEqual(list(result["standardized_coefficients"]), ["intercept_"])

    def test_those_that_would_mislead_are_left_out_with_the_reason(self):
        Path("few.csv").write_text("u,v,w,line,y,class\n1,5,2,3,1,a\n2,3,9,5,7,a\n3,4,4,7,2,b\n")
        Path("pure.csv").write_text("shop,y\n" + "a,0\na,1\nb,0\nb,0\n" * 10)
        for line, reason in {
            f"{DIABETES} --model ridge:lambda=1": "penalty", f"{DIABETES} --model lasso:lambda=1": "penalty",
            f"{WDBC} --model logistic:lambda=1": "penalty", f"{WDBC} --model logistic:lambda=1:l1=1": "penalty",
            f"{SHIPS} --model glm:lambda=1": "penalty", f"{WDBC} --model linear": "class indicator",
            f"{DIABETES} --model linear --weight age": "weight", f"{DIABETES} --model linear --group age": "group",
            f"{DIABETES} --model linear --time age": "time", f"{DIABETES} --model linear --step select:k=2": "select",
            "few.csv --target y --task regression --features u,v --model linear": "no row is left",
            "few.csv --target y --task regression --features u,v,w --model linear": "more coefficients than rows",
            "few.csv --target line --task regression --features u --model linear": "exact",
            "few.csv --target class --features u --model logistic:lambda=0": "no finite value",
            "pure.csv --target y --model logistic:lambda=0": "no finite value",
            "pure.csv --target y --task regression --model glm:lambda=0": "no maximum",
        }.items():
            with self.subTest(line):
                result = self.fit(line)
                self.assertNotIn("standard_errors", result)
                self.assert_noted(result, reason)

    def test_those_that_need_care_come_with_a_note(self):
        Path("gaps.csv").write_text("u,y\n1,1.5\n2,2.5\n,2\n4,3.1\n5,6\n")
        Path("rare.csv").write_text("u,y\n" + "".join(f"{i},{int(i % 9 == 4)}\n" for i in range(60)))
        for line, words in {
            f"{DIABETES} --features bmi --model linear:degree=1,2": "chose the setting",
            "gaps.csv --target y --model linear": "gaps in u", f"{SHIPS} --model linear": "error: type=E.",
            f"{SHIPS} --model glm:lambda=0:exposure=months": f"by {math.sqrt(REFERENCE['dispersion'][0]):.3g}.",
            "rare.csv --target y --model logistic:lambda=0": "fewer than ten",
        }.items():
            with self.subTest(line):
                result = self.fit(line)
                self.assertIn("standard_errors", result)
                self.assert_noted(result, words)
        self.assertEqual(len(self.fit(f"{DIABETES} --model linear")["coefficient_notes"]), 1)

    def test_an_outside_model_can_give_them(self):
        line = f"{DIABETES} --plugin {OUTSIDE} --model sample-mean"
        result = self.fit(line)
        self.assert_close(result["standard_errors"], [1 / math.sqrt(442)])
        self.assertEqual(result["coefficient_notes"], ["The noise is taken to have the variance 1."])
        self.assertNotIn("standard_errors", self.fit(line + " --group age"))
        self.foldwise(f"plugin check {OUTSIDE}")
        for fault in ("name", "sign"):
            self.assertIn("standard error", self.fit(f"{line}:fault={fault}", status=1)["message"])
            self.assertIn("standard error",
                          self.foldwise(f"plugin check {OUTSIDE} --with sample-mean:fault={fault}", status=1).stdout)

import csv
import json
import random
import shlex
from pathlib import Path

from program import BUILD, DIABETES, ROOT, ProgramTest, comparable

IN_ORDER = "--split kfold:k=3:shuffle=no:stratify=no"


def write(name, header, rows):
    Path(name).write_text(header + "\n" + "".join(",".join(map(str, row)) + "\n" for row in rows))


def write_signal(count=1500):
    """y = 3 strong + 2 [kind = q] + noise, whose variance is 1 in the east and 4 in the west."""
    draw = random.Random(1)
    rows = [(draw.gauss(0, 1), draw.choice("pqr"), draw.gauss(0, 1), draw.choice(("east", "west")))
            for _ in range(count)]
    write("d.csv", "strong,kind,idle,site,y",
          [(*row, 3 * row[0] + 2 * (row[1] == "q") + draw.gauss(0, 1 + (row[3] == "west"))) for row in rows])


def importance_of(result):
    return {entry["feature"]: entry for entry in result["importance"]}


class Explain(ProgramTest):
    def assert_covers(self, entry, truth):
        low, high = entry["interval"]
        self.assertTrue(low <= truth <= high, f"{truth} is outside {entry}")

    def test_importance_agrees_with_scikit_learn(self):
        lines = (ROOT / "tests/reference/importance.txt").read_text().splitlines()[1:]
        reference = {key: list(map(float, numbers)) for key, *numbers in map(str.split, lines)}
        header, *rows = csv.reader((ROOT / "docs/examples/diabetes.csv").read_text().splitlines())
        write("high.csv", ",".join(header), [(*row[:-1], int(float(row[-1]) > 140)) for row in rows])
        for key, line in (("squared", f"{DIABETES} --model linear"),
                          ("log", "high.csv --target progression --model logistic:lambda=0 --loss log")):
            found = importance_of(self.result(f"explain {line} {IN_ORDER}"))
            for name, expected in zip(header, reference[key]):
                # Thirty shuffles leave an error of about 3%.
                allowed = 0.05 * expected + 0.01 * max(reference[key])
                self.assertAlmostEqual(found[name]["value"], expected, delta=allowed)

    def test_a_known_truth(self):
        write_signal()
        result = self.result("explain d.csv --target y --model linear --by site --split kfold:k=5 --level 0.999")
        found = importance_of(result)
        self.assertEqual(list(found)[:2], ["strong", "kind"])
        # Shuffling a term adds twice its variance.
        for name, truth in (("strong", 18), ("kind", 16 / 9), ("idle", 0), ("site", 0)):
            self.assertAlmostEqual(found[name]["value"], truth, delta=0.1 * truth + 0.02)
        self.assert_covers(found["strong"], 18)
        strong, kind = result["effects"][:2]
        slope = (strong["values"][-1] - strong["values"][0]) / (strong["points"][-1] - strong["points"][0])
        self.assertAlmostEqual(slope, 3, delta=0.15)
        self.assertEqual(kind["points"], ["p", "q", "r"])
        self.assertAlmostEqual(kind["values"][1] - kind["values"][0], 2, delta=0.3)
        for entry, level, truth in zip(result["slices"], ("east", "west"), (1, 4), strict=True):
            self.assertEqual(entry["level"], level)
            self.assert_covers(entry, truth)
        for entry in result["calibration"]:
            self.assert_covers(entry, entry["predicted"])

    def test_slices_and_worst_rows_are_those_of_the_held_out_predictions(self):
        write_signal(300)
        result = self.result("explain d.csv --target y --model linear --drop site --by site,idle --split kfold:k=5 "
                             "--out run")
        data = list(csv.DictReader(Path("d.csv").read_text().splitlines()))
        losses = {int(row["row"]): (float(row["actual"]) - float(row["linear"])) ** 2
                  for row in csv.DictReader(Path("run/predictions.csv").read_text().splitlines())}
        self.assertEqual([entry["row"] for entry in result["worst"]], sorted(losses, key=losses.get)[:-11:-1])
        west = [loss for row, loss in losses.items() if data[row - 1]["site"] == "west"]
        lowest = [losses[row] for row in sorted(losses, key=lambda row: float(data[row - 1]["idle"]))[:60]]
        for entry, expected in zip(result["slices"][1:], (west, lowest)):
            self.assertEqual(entry["rows"], len(expected))
            self.assertAlmostEqual(entry["error"], sum(expected) / len(expected))
        self.assertEqual([entry["column"] for entry in result["slices"]], ["site"] * 2 + ["idle"] * 5)

    def test_a_model_that_learns_noise_by_heart_relies_on_nothing(self):
        draw = random.Random(2)
        write("noise.csv", "u,v,y", [(draw.random(), draw.random(), "ab"[i % 2]) for i in range(400)])
        for split in ("kfold:k=5", "loo"):
            result = self.result(f"explain noise.csv --target y --model knn:k=1 --split {split} --level 0.99")
            for entry in result["importance"]:
                self.assert_covers(entry, 0)
                self.assertLess(entry["interval"][0], entry["interval"][1])
        done = self.foldwise("explain noise.csv --target y --model knn:k=1")
        self.assertIn("No single column", done.stdout)
        self.assertIn("knn is not shown to beat the baseline", done.stderr)

    def test_correlated_columns_are_warned_of(self):
        draw = random.Random(3)
        rows = [(x, x ** 3 + draw.gauss(0, 0.01), draw.random(), "high" if x > 0 else "low", x + draw.gauss(0, 1))
                for x in (draw.uniform(-1, 1) for _ in range(300))]
        write("twins.csv", "x,cube,apart,side,y", rows)
        warning, = self.result("explain twins.csv --target y --model ridge --split kfold:k=10")["warnings"]
        self.assertEqual(set(warning.rpartition(": ")[2].rstrip(".").replace(" and", ",").split(", ")),
                         {"x", "cube", "side"})

    def test_any_model_on_any_executor(self):
        write_signal(300)
        plugin = shlex.quote(str(next((BUILD / "tests/end_to_end/examples").rglob("smoother.so"))))
        for models, name in (("--model blend --model ridge --model knn:k=9", None),
                             ("--model boost:trees=30 --step pca:on=strong,idle:components=2", "boost"),
                             (f"--plugin {plugin} --model example.smoother", "example.smoother")):
            line = f"explain d.csv --target y {models} --split kfold:k=3"
            result = self.result(line + " --executor threads --jobs 1")
            self.assertEqual(result["model"], name or result["chosen"])
            self.assertEqual(result["importance"][0]["feature"], "strong")
            self.assertEqual(comparable(self.result(line + " --executor processes --jobs 2")), comparable(result))

    def test_a_blend_is_explained_as_the_mixture_that_it_is(self):
        write_signal(300)
        blend, linear = (self.result(f"explain d.csv --target y --features strong,idle {models} {IN_ORDER}")
                         for models in ("--model blend --effort quick", "--model linear"))
        self.assertEqual(blend["model"], "blend")
        self.assertAlmostEqual(blend["importance"][0]["value"] / linear["importance"][0]["value"], 1, delta=0.2)

    def test_a_score_that_is_to_be_high_and_a_test_file(self):
        draw = random.Random(4)
        for name in ("a.csv", "b.csv"):
            write(name, "x,idle,part,y", [(x, draw.random(), name[0] + "uv"[x > 1], int(x + draw.gauss(0, 0.5) > 0))
                                          for x in (draw.gauss(0, 1) for _ in range(400))])
        result = self.result("explain a.csv --test b.csv --target y --model lda --loss auc --drop part --by part")
        # Without its one signal the model is down to chance.
        self.assertAlmostEqual(result["importance"][0]["value"], result["models"][0]["error"] - 0.5, delta=0.03)
        self.assertEqual([entry["level"] for entry in result["slices"]], ["bu", "bv"])
        self.assertEqual(sum(entry["rows"] for entry in result["calibration"]), 400)
        self.assertEqual(result["effects"][0]["class"], "1")

    def test_wide_sparse_rows_are_screened(self):
        draw = random.Random(5)
        rows = [sorted({*draw.sample(range(1, 3000), 8), *([1234] if i % 2 else [])}) for i in range(600)]
        Path("wide.svm").write_text("".join(f"{int(1234 in row)} " + " ".join(f"{index}:1" for index in row) + "\n"
                                            for row in rows))
        result = self.result("explain wide.svm --model logistic:lambda=1 --scale none --split kfold:k=3 --effort quick")
        self.assertEqual((len(result["importance"]), result["importance"][0]["feature"]), (100, "x1234"))
        self.assertAlmostEqual(result["importance"][0]["value"], 0.5, delta=0.07)
        self.assertTrue(any("Only 100 of" in warning for warning in result["warnings"]))

    def test_the_error_over_time_shows_a_change(self):
        draw = random.Random(6)
        write("t.csv", "t,x,y", [(t, x, x + draw.gauss(0, 1 if t < 800 else 5))
                                 for t, x in ((t, draw.gauss(0, 5)) for t in range(1000))])
        periods = self.result("explain t.csv --target y --time t --model linear")["periods"]
        self.assertTrue(all(entry["error"] < 2 for entry in periods if int(entry["from"]) < 740))
        self.assertGreater(periods[-1]["error"], 12)

    def test_the_json_of_compare_does_not_depend_on_its_report(self):
        line = f"compare {DIABETES} --model ridge --split kfold:k=3"
        self.foldwise(line + " --out run")
        self.assertEqual(comparable(json.loads(Path("run/result.json").read_text())), comparable(self.result(line)))

    def test_refusals(self):
        self.refused(f"explain {DIABETES} --by sexx", "--by", "Did you mean sex")
        self.refused(f"explain {DIABETES} --model baseline", "nothing to explain")

"""The blend: what it mixes, that it sees no test row, and that it is saved and applied like any model."""
import csv
import io
import math
import random
from pathlib import Path

from program import BUILD, DIABETES, WDBC, ProgramTest, comparable
from test_steps import MIXED, by_name, write, write_mixed

BLENDS = BUILD / "tests/faulty/blends.so"
THREE = "--model ridge --model knn --model forest:trees=20"
CLASSIFIERS = "--model logistic --model knn --model forest:trees=20"


def rows_of(text):
    return list(csv.DictReader(io.StringIO(text)))


def write_classes(name, count, seed, flip=False):
    """A rare class, of which one model sees the linear part and another the ring."""
    draw = random.Random(seed)
    points = [(draw.gauss(0, 1), draw.gauss(0, 1), draw.gauss(0, 1)) for _ in range(count)]
    write(name, "u,v,y", [[round(u, 3), round(v, 3), "yes" if (u + v * v + noise > 2) != flip else "no"]
                          for u, v, noise in points])


class Mixing(ProgramTest):
    def held_out(self, line):
        result = self.result(f"compare {line} --out run")
        return result, rows_of(Path("run/predictions.csv").read_text())

    def test_it_is_the_weighted_mean_of_the_other_models(self):
        write_classes("train.csv", 300, 1)
        write_classes("test.csv", 50, 2)
        # With a test file, the one split trains on all the rows, and so has the weights that are reported.
        result, rows = self.held_out(f"train.csv --target y --test test.csv --loss log {CLASSIFIERS} --model blend")
        weights = by_name(result)["blend"]["members"]
        self.assertGreater(len(weights), 1)
        self.assertAlmostEqual(sum(weights.values()), 1)
        self.assertEqual(list(weights.values()), sorted(weights.values(), reverse=True))
        for row in rows:
            mean = sum(weight * float(row[f"{name}_p_yes"]) for name, weight in weights.items())
            self.assertAlmostEqual(float(row["blend_p_yes"]), mean, 12)
            self.assertEqual(row["blend"], "yes" if mean > 0.5 else "no")
        loss = -sum(math.log(abs((row["actual"] == "no") - float(row["blend_p_yes"]))) for row in rows) / len(rows)
        self.assertAlmostEqual(by_name(result)["blend"]["error"], loss)

    def test_the_targets_of_test_rows_change_no_prediction(self):
        write_classes("train.csv", 200, 1)
        predictions = []
        for flip in (False, True):
            write_classes("test.csv", 60, 2, flip)
            rows = self.held_out(f"train.csv --target y --test test.csv {CLASSIFIERS} --model blend")[1]
            predictions.append([row["blend_p_yes"] for row in rows])
        self.assertEqual(*predictions)

    def test_the_weights_are_chosen_again_in_each_split(self):
        """Each fold's predictions are those of a blend that has never been given that fold."""
        draw = random.Random(3)
        table = [[round(x, 3), row % 3, round(x + math.sin(3 * x) + draw.gauss(0, 0.5), 3)]
                 for row, x in enumerate(draw.gauss(0, 1) for _ in range(150))]
        table.sort(key=lambda row: row[1] == 0)  # Seeds follow the numbers of the rows, which must stay the same.
        write("all.csv", "x,fold,y", table)
        write("others.csv", "x,fold,y", table[:100])
        write("fold.csv", "x,fold,y", table[100:])
        rows = self.held_out(f"all.csv --target y --fold fold {THREE} --model blend")[1]
        self.foldwise(f"fit others.csv --target y --drop fold {THREE} --model blend --save m.fwm")
        alone = [float(row["prediction"]) for row in rows_of(self.foldwise("predict m.fwm fold.csv").stdout)]
        nested = [float(row["blend"]) for row in rows if int(row["row"]) > 100]
        self.assertEqual(len(nested), 50)
        for one, other in zip(alone, nested):
            self.assertAlmostEqual(one, other, 6)

    def test_it_changes_nothing_of_its_members(self):
        line = f"compare {WDBC} --split kfold:k=3 {CLASSIFIERS}"
        alone, blended = by_name(self.result(line)), by_name(self.result(line + " --model blend"))
        self.assertEqual(alone, {name: blended[name] for name in alone})

    def test_alone_it_mixes_the_default_line_up(self):
        line = f"compare {DIABETES} --split holdout --effort quick"
        default, alone = self.result(line), self.result(line + " --model blend")
        self.assertEqual(list(by_name(default)), ["ridge", "knn", "svm", "nn", "forest", "boost", "blend", "baseline"])
        self.assertEqual(list(by_name(alone)), ["blend", "baseline"])
        self.assertEqual(by_name(alone)["blend"], by_name(default)["blend"])

    def test_an_svm_joins_only_if_the_loss_made_it_calibrate(self):
        def members(options):
            plan = self.result(f"compare {WDBC} --model svm --model lda --model blend --dry-run {options}")["plan"]
            return plan["models"][2]["members"]
        self.assertEqual([members(""), members("--metric log"), members("--loss log")],
                         [["lda"], ["lda"], ["svm", "lda"]])
        self.refused(f"compare {WDBC} --model svm --model blend", "probabilities", "--loss log")

    def test_a_member_that_fails_is_left_out(self):
        result = self.result(f"compare {DIABETES} --split kfold:k=3 --model ridge --model knn:k=1000 --model blend")
        self.assertEqual(by_name(result)["knn"]["status"], "failed")
        self.assertEqual(by_name(result)["blend"]["members"], {"ridge": 1})
        self.assertEqual(by_name(result)["blend"]["split_errors"], by_name(result)["ridge"]["split_errors"])
        self.assertIn("it does without knn, which failed", " ".join(result["warnings"]))
        self.assertFalse([warning for warning in result["warnings"] if "not vary" in warning])

    def test_a_member_can_be_chosen_over_the_blend(self):
        """The truth is linear, so the weights that the other models get are noise, which held-out rows show up."""
        self.foldwise("simulate linear:features=5 --rows 100 --write linear.csv")
        result = self.result(f"compare linear.csv --target y --split kfold:k=10 {THREE} --model blend")
        self.assertNotEqual(result["selection"]["error"], by_name(result)["blend"]["error"])

    def test_fit_tells_of_its_members_settings(self):
        result = self.result(f"fit {DIABETES} --model ridge:lambda=1000,2000 --model knn:k=300 --model blend")
        self.assertEqual(result["member_settings"]["ridge"]["lambda"], 1000)
        self.assertIn("edge", " ".join(result["warnings"]))

    def test_an_outside_blend_gives_the_weights_and_a_taken_name_is_not_run_by_default(self):
        line = f"compare {DIABETES} --split holdout --effort quick --plugin {BLENDS}"
        result = self.result(f"{line} --model ridge --model knn --model even --model blend:label=other")
        self.assertEqual(by_name(result)["even"]["members"], {"ridge": 0.5, "knn": 0.5})
        default = self.result(line)
        self.assertEqual(list(by_name(default)), ["ridge", "knn", "svm", "nn", "forest", "blend", "baseline"])
        self.assertIn("Left out boost", " ".join(default["run"]["notes"]))
        self.refused(f"{line} --model ridge --model knn --model boost", "do not sum to 1", status=1)
        checks = self.result(f"plugin check {BLENDS}", status=1)["checks"]
        self.assertEqual([(one["component"], one["name"]) for one in checks if one["verdict"] == "fail"],
                         [("model/boost", "weights")])

    def test_it_gives_the_same_bits_on_any_executor(self):
        line = f"compare {DIABETES} --split kfold:k=3 {THREE} --model blend"
        self.assertEqual(comparable(self.result(line + " --jobs 1")),
                         comparable(self.result(line + " --jobs 2 --executor processes")))

    def test_commands_that_list_settings_refuse_it(self):
        self.refused(f"tune {DIABETES} --model blend", "compare")
        self.refused("shatter --model blend", "compare")
        self.refused(f"compare {DIABETES} --model blend --step pca:for=blend", "no steps")
        self.refused(f"compare {DIABETES} --model blend:rounds=5,10", "one value")

    def test_a_curve_and_a_simulation_take_it(self):
        curve = self.result(f"curve {DIABETES} {THREE} --model blend --sizes 30,300 --split holdout")
        few, many = by_name(curve)["blend"]["points"]
        self.assertLess(many["error"], few["error"])
        simulated = self.result("simulate sine --rows 40 --trials 10 --test-rows 500 --split kfold:k=4 --model ridge "
                                "--model knn --model blend")
        risks = {one["model"]: one["risk"] for one in simulated["candidates"]}
        self.assertEqual(list(risks), ["ridge", "knn", "blend"])
        for risk in (risks["blend"], simulated["selection"]["risk"]):
            self.assertTrue(simulated["bayes_risk"] < risk < max(risks["ridge"], risks["knn"]), risks)


class Saving(ProgramTest):
    def assert_saved_as_tested(self, options, column="prediction"):
        """The blend that `fit` saves predicts a test file as the one that `compare` tested on it."""
        self.foldwise(f"compare {options} --model blend --test test.csv --out run")
        members = self.result(f"fit {options} --model blend --save m.fwm")["members"]
        tested = rows_of(Path("run/predictions.csv").read_text())
        saved = rows_of(self.foldwise("predict m.fwm test.csv").stdout)
        self.assertEqual(len(saved), len(tested))
        return members, [row[column] for row in saved], [row["blend"] for row in tested]

    def test_members_keep_their_own_steps(self):
        write_mixed()
        write_mixed("test.csv", 30, 1)
        members, saved, tested = self.assert_saved_as_tested(f"{MIXED} {THREE} --step log-target:for=ridge")
        self.assertGreater(len(members), 1)
        for one, other in zip(saved, tested):
            self.assertAlmostEqual(float(one), float(other), 6)

    def test_a_rule_or_a_threshold_decides_its_labels(self):
        write_classes("train.csv", 300, 1)
        write_classes("test.csv", 200, 2)
        positives = {}
        for loss in ("zero-one", "balanced-accuracy", "f1"):
            _, saved, tested = self.assert_saved_as_tested(f"train.csv --target y --loss {loss} {CLASSIFIERS}")
            self.assertEqual(saved, tested, loss)
            positives[loss] = saved.count("yes")
        self.assertGreater(positives["balanced-accuracy"], positives["zero-one"])

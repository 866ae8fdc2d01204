"""Steps in front of the models: how they are chosen, tuned, run and saved; and sparse data."""
import csv
import io
import json
import math
import random
import shlex
import shutil
import statistics
from pathlib import Path

from program import BUILD, DIABETES, PROGRAM, ProgramTest, comparable
from test_long_runs import MPIRUN

UNRULY = BUILD / "tests/faulty/unruly.so"
MIXED = "mixed.csv --target y --text note --dates when"


def write(name, header, rows):
    with open(name, "w", newline="") as file:
        csv.writer(file).writerows([header.split(","), *rows])


def write_mixed(name="mixed.csv", count=120, seed=0):
    """The target doubles with the word "urgent" and again at the weekend."""
    draw = random.Random(seed)
    words = "please send the report when you have some time today".split()
    rows = []
    for row in range(count):
        day, urgent = draw.randrange(1, 29), draw.random() < 0.5
        note = " ".join(draw.sample(words, 6) + ["urgent"] * urgent)
        rows.append(["" if row % 11 == 3 else round(draw.gauss(0, 1), 3), f"s{draw.randrange(9)}", note,
                     f"2024-01-{day:02}", round(10.5 * 2 ** (urgent + (day % 7 in (6, 0))) + draw.random(), 3)])
    write(name, "u,shop,note,when,y", rows)


def write_sparse(name, count, width):
    draw = random.Random(width)
    rows = [(row % 2, {draw.randrange(2, width): round(draw.random() + 0.1, 2) for _ in range(4)}
             | {row % 2 ^ (draw.random() < 0.1): 1} | ({width - 1: 1} if row == 0 else {})) for row in range(count)]
    Path(name).write_text("".join(
        f"{label} " + " ".join(f"{column + 1}:{cells[column]}" for column in sorted(cells)) + "\n"
        for label, cells in rows))
    return rows


def by_name(result):
    return {model["name"]: model for model in result["models"]}


class Choosing(ProgramTest):
    def test_selection_inside_the_folds_finds_nothing_in_noise(self):
        draw = random.Random(5)
        errors = []
        for _ in range(6):
            write("noise.csv", ",".join(f"x{column}" for column in range(1000)) + ",y",
                  [[round(draw.gauss(0, 1), 2) for _ in range(1000)] + ["ab"[row % 2]] for row in range(40)])
            result = self.result("compare noise.csv --target y --model lda --step select:k=10 --split kfold:k=5")
            errors.append(result["models"][0]["error"])
        self.assertAlmostEqual(statistics.mean(errors), 0.5, delta=0.12)

    def test_all_the_components_give_the_fit_without_the_step(self):
        line = f"tune {DIABETES} --model ridge:lambda=1,100 --split kfold:k=3"
        plain = self.result(line)["candidates"]
        stepped = self.result(line + " --step pca:components=2,10")["candidates"]
        self.assertEqual([one["settings"] for one in stepped],
                         [{"pca.components": size, "lambda": penalty} for size in (2, 10) for penalty in (1, 100)])
        for one, other in zip(plain, stepped[2:]):
            self.assertAlmostEqual(one["error"], other["error"], places=7)

    def test_one_fit_of_a_step_serves_every_setting_of_the_model(self):
        result = self.result(f"tune {DIABETES} --plugin {UNRULY} --step unruly:fault=counts --split kfold:k=3 "
                             "--model knn:k=1,2,3,4 --no-shortcuts")
        self.assertIn("knn (3 times): it was fitted", result["warnings"])

    def test_a_step_goes_only_to_its_models_and_its_columns(self):
        result = self.result(f"compare {DIABETES} --model linear --model linear:label=few --model knn:k=5 "
                             "--step select:k=1:on=bmi,age:for=few --split kfold:k=3")
        self.assertEqual([one["steps"] for one in result["plan"]["models"]],
                         [[], ['select on "bmi" and "age"'], [], []])
        without_age = self.result(f"compare {DIABETES} --model linear --drop age --split kfold:k=3")
        self.assertAlmostEqual(by_name(result)["few"]["error"], without_age["models"][0]["error"], places=7)

    def test_coefficients_behind_a_step_are_in_the_files_units(self):
        write("line.csv", "a,b,y", [(row * 7 % 13 + 100, row * 5 % 3, 2.5 * (row * 7 % 13 + 100) - 3)
                                    for row in range(39)])
        found = self.result("fit line.csv --target y --model linear --step select:k=1")["coefficients"]
        self.assertEqual({name: round(value, 6) for name, value in found.items()}, {"intercept": -3, "a": 2.5})

    def test_a_users_column_keeps_its_name_beside_a_new_one(self):
        write("twins.csv", "a,pc1,y", [(row * 7 % 13, row * 5 % 3, 2.5 * (row * 5 % 3) + 0.1) for row in range(39)])
        found = self.result("fit twins.csv --target y --model linear --step pca:on=a")["coefficients"]
        self.assertEqual({name: round(value, 6) for name, value in found.items()},
                         {"intercept": 0.1, "pca:pc1": 0, "pc1": 2.5})

    def test_a_name_that_is_also_a_label_means_that_model_alone(self):
        line = f"compare {DIABETES} --dry-run --step robust:for=knn --model knn:k=1 --model "
        for second, steps in (("knn:label=other", []), ("knn:k=2", ["robust"])):
            self.assertEqual([one["steps"] for one in self.result(line + second)["plan"]["models"]],
                             [["robust"], steps, []])

    def test_a_default_search_is_sized_by_what_the_steps_leave(self):
        """On the logarithm of this target, a margin or a C in the target's own units would be absurd."""
        write("wide.csv", "x,y", [(row / 20, 1e6 * math.exp(row / 20)) for row in range(60)])
        write("logs.csv", "x,y", [(row / 20, math.log(1e6) + row / 20) for row in range(60)])
        stepped, by_hand = (self.result(f"tune {data} --target y --model svm --split kfold:k=3")["candidates"]
                            for data in ("wide.csv --step log-target", "logs.csv"))
        for one, other in zip(stepped, by_hand, strict=True):
            self.assertAlmostEqual(one["settings"]["C"], other["settings"]["C"])

    def test_a_log_target_is_scored_in_its_own_units_with_and_without_the_path(self):
        write("two.csv", "x,y", [(0, 1.5), (0, 6), (1, 2), (1, 50)])
        write("test.csv", "x,y", [(0, 4), (1, 7)])  # The geometric means are 3 and 10.
        for shortcuts in ("", "--no-shortcuts"):
            result = self.result(f"tune two.csv --test test.csv --target y --task regression --step log-target "
                                 f"--model ridge:lambda=1e-10,1e-9 {shortcuts}")
            self.assertAlmostEqual(result["candidates"][0]["error"], (1 + 9) / 2, places=5)

    def test_criteria_do_not_rate_a_model_behind_steps(self):
        result = self.result(f"tune {DIABETES} --model linear --step select:k=2,3 --criterion aic")
        self.assertIsNone(result["candidates"][0]["criteria"]["aic"])
        self.assertIn("steps", result["candidates"][0]["reasons"]["aic"])

    def test_faults_are_refused_before_the_first_fit(self):
        write_mixed()
        write("zero.csv", "x,y", [(row % 7, row / 2) for row in range(30)])
        for line, words in ((f"{MIXED} --step robust:on=shop", ("robust", '"shop"', "category", "on=")),
                            (f"{MIXED} --step robust:on=shpo", ('"shpo"', "Did you mean shop")),
                            (f"{MIXED} --step robust:for=rigde", ('"rigde"', "Did you mean ridge")),
                            (f"{MIXED} --step robust:for=baseline", ("baseline", "for=")),
                            (f"{MIXED} --step log-target:on=u", ("target", "on=")),
                            (f"{MIXED} --step pca --step robust:on=u", ('"u"', "earlier step", "Put robust first")),
                            (f"{MIXED} --step pca --step target-encode", ("earlier steps", "Put target-encode first")),
                            ("mixed.csv --target y --step target-encode:on=note", ("left out", "--categorical")),
                            (f"{MIXED} --model glm:exposure=when", ("exposure=", "holds dates")),
                            (f"{MIXED} --model ridge --select bic", ("--select bic", "steps")),
                            (f"{MIXED} --step pac", ('"pac"', "pca")),
                            (f"{MIXED} --step pca:components=0", ("components",)),
                            ("mixed.csv --target shop --step log-target", ("log-target", "classes")),
                            ("zero.csv --target y --step target-encode", ("categories", "--categorical")),
                            ("zero.csv --target y --step text", ("free text", "--text")),
                            ("zero.csv --target y --step log-target", ("shift",)),
                            ("zero.csv --target y --model linear --step log-target:shift=1,0,2", ("shift",))):
            with self.subTest(line):
                self.refused(f"compare {line} --dry-run", *words)


class Counts(ProgramTest):
    def setUp(self):
        super().setUp()
        write("claims.csv", "x,years,kind,y", [(row % 7, row % 30, "ab"[row % 2], row % 5) for row in range(1, 41)])

    def test_a_bad_exposure_or_target_is_refused_before_the_first_fit(self):
        line = "compare claims.csv --target y --task regression --dry-run "
        self.refused(line + "--model glm:exposure=years", "exposure=", "above 0", '"years" has 0 in row 30')
        self.refused(line + "--model glm:exposure=kind", "exposure=", '"b"')
        self.refused(line + "--loss gamma", "gamma", "above 0")
        self.refused("simulate sine --model glm:exposure=years", "no side column")

    def test_a_step_on_the_target_is_named_where_it_meets_the_model(self):
        line = "compare claims.csv --target y --task regression --split holdout --features x --step log-target:shift="
        write("claims.csv", "x,years,y", [(row % 7, row, row % 5) for row in range(1, 41)])
        self.assertIn("exposure= applies to the target as log-target leaves it",
                      " ".join(self.result(line + "1 --model glm:exposure=years")["warnings"]))
        self.assertIn("A step has changed the target",
                      self.result(line + "0.5 --model glm:lambda=1", status=1)["models"][0]["message"])

    def test_the_default_linear_model_fits_the_loss(self):
        result = self.result("compare claims.csv --target y --task regression --loss poisson --dry-run")
        self.assertEqual(result["plan"]["models"][0]["name"], "glm")

    def test_the_verdict_under_blocks_speaks_of_places(self):
        text = " ".join(self.foldwise("compare claims.csv --target y --task regression --model linear "
                                      "--split blocks:x=x:y=years:side=3:k=3").stdout.split())
        self.assertIn("at new places", text)
        self.assertNotIn("Rows are taken as independent", text)


class Running(ProgramTest):
    LINE = (f"compare {MIXED} --model ridge --model boost:trees=10 --step target-encode:on=shop --step log-target "
            "--step select:k=5,20:for=ridge --split kfold:k=3 --inner kfold:k=3")

    def test_every_executor_gives_the_same_bits(self):
        write_mixed()
        expected = comparable(self.result(self.LINE + " --jobs 1"))
        self.assertLess(expected["models"][0]["error"], expected["models"][2]["error"] / 2)
        for options in ("--jobs 3", "--executor processes"):
            self.assertEqual(comparable(self.result(f"{self.LINE} {options}")), expected)
        if shutil.which("mpirun") and (BUILD / "lib/foldwise/mpi.so").exists():
            done = self.call(*MPIRUN, "-n", "3", PROGRAM, *shlex.split(self.LINE), "--executor", "mpi", "--json")
            self.assertEqual(comparable(json.loads(done.stdout)), expected)

    def test_the_journal_tells_steps_apart(self):
        line = f"tune {DIABETES} --model linear --split kfold:k=3 --step "
        self.result(line + "select:k=1:on=age,bmi --out run")
        again = self.result(line + "select:k=1:on=age,bmi --out run")["run"]
        self.assertEqual(again["tasks_reused"], again["tasks"])
        for other in ("select:k=1:on=sex,bmi", "select:k=2:on=age,bmi", "robust:on=age,bmi"):
            changed = self.result(f"{line}{other} --out run")
            self.assertEqual(changed["run"]["tasks_reused"], 0)
            self.assertEqual(changed["candidates"], self.result(line + other)["candidates"])

    def test_a_step_that_crashes_or_hangs_fails_only_its_models(self):
        for fault, options in (("segfault", ""), ("hang", "--timeout 1")):
            result = self.result(f"compare {DIABETES} --plugin {UNRULY} --model linear --model knn:k=5 {options} "
                                 f"--step unruly:in=fit:fault={fault}:for=knn --split holdout")
            self.assertEqual([one["status"] for one in result["models"]], ["ok", "failed", "ok"])
            self.assertIn("step", result["models"][1]["message"])


class Saving(ProgramTest):
    def predictions(self, line):
        rows = csv.DictReader(io.StringIO(self.foldwise("predict " + line).stdout))
        return [float(row["prediction"]) for row in rows]

    def test_a_saved_model_predicts_what_the_study_did(self):
        write_mixed()
        write_mixed("test.csv", 30, seed=1)
        with open("test.csv", "a") as file:
            file.write(",Aachen,zebra zebra,,12.5\n")
        for model, steps in (("ridge", "--step target-encode:on=shop --step log-target"),
                             ("knn", "--step robust --step pca:components=8"),
                             ("boost:trees=30", "--step select:k=9:on=note")):
            self.foldwise(f"compare {MIXED} --test test.csv --model {model}:label=m {steps} --out run")
            held_out = [float(row["m"]) for row in csv.DictReader(Path("run/predictions.csv").read_text().splitlines())]
            for found, expected in zip(self.predictions("run/model.fwm test.csv"), held_out, strict=True):
                self.assertAlmostEqual(found, expected, places=9)
            self.assertNotRegex(Path("run/model.fwm").read_bytes(), b"Aachen|zebra")

    def test_only_the_models_own_side_columns_are_needed_to_predict(self):
        write("claims.csv", "x,years,east,north,y",
              [(row % 2, 1 + row % 3, row % 10, row // 10, (1 + row % 3) * (2 + 4 * (row % 2))) for row in range(100)])
        self.foldwise("compare claims.csv --target y --task regression --model glm:lambda=0:exposure=years "
                      "--split blocks:x=east:y=north:side=2 --out run")
        write("new.csv", "years,x", [(10, 0), (0.5, 1)])
        self.assertEqual([round(one, 5) for one in self.predictions("run/model.fwm new.csv")], [20, 3])

    def test_a_prediction_that_overflows_names_the_step(self):
        write("line.csv", "x,y", [(row, 1.5 * math.exp(row)) for row in range(9)])
        self.foldwise("fit line.csv --target y --model linear --step log-target --save m.fwm")
        write("new.csv", "x", [[1], [5000]])
        self.refused("predict m.fwm new.csv", "log-target", "far outside", status=1)

    def test_a_step_that_cannot_be_saved_is_named(self):
        line = f"{DIABETES} --plugin {UNRULY} --model linear --step unruly"
        self.refused(f"fit {line} --save m.fwm", "the step unruly cannot be saved")
        self.assertIn("its step unruly cannot save", self.foldwise(f"compare {line} --split holdout --out run").stderr)


class Sparse(ProgramTest):
    def test_sparse_and_dense_files_give_the_same_errors(self):
        rows = write_sparse("rows.svm", 600, 400)
        write("rows.csv", ",".join(f"x{column}" for column in range(400)) + ",y",
              [[cells.get(column, 0) for column in range(400)] + [label] for label, cells in rows])
        for options in ("--model logistic:lambda=30 --model logistic:l1=1:lambda=10 --model knn:k=9 --loss brier",
                        "--model ridge:lambda=30 --model lasso:lambda=5 --task regression",
                        "--model ridge:lambda=30 --task regression --step select:k=20 --step pca:components=3"):
            sparse, dense = (self.result(f"compare {data} {options} --split kfold:k=2:shuffle=no:stratify=no")["models"]
                             for data in ("rows.svm", "rows.csv --target y"))
            for one, other in zip(sparse, dense, strict=True):
                self.assertAlmostEqual(one["error"], other["error"], delta=1e-4, msg=one["name"])

    def test_models_that_need_a_dense_copy_are_left_out_with_a_note(self):
        write_sparse("wide.svm", 900, 3000)
        result = self.result("compare wide.svm --split holdout --scale none")
        self.assertEqual(list(by_name(result)), ["logistic", "svm", "baseline"])
        self.assertEqual(by_name(result)["svm"]["settings"]["kernel"], "linear")
        self.assertLess(result["models"][0]["error"], 0.2)
        self.assertRegex(" ".join(result["run"]["notes"]), "Left out knn.*--model knn")

    def test_a_dense_copy_that_cannot_fit_is_not_tried(self):
        write_sparse("vast.svm", 200_000, 900_000)
        result = self.result("compare vast.svm --model knn --model logistic --dry-run")
        self.assertEqual([one["name"] for one in result["plan"]["models"]], ["logistic", "baseline"])
        self.assertRegex(" ".join(result["run"]["notes"]), "Left out knn.*memory.*--step select")
        self.refused("compare vast.svm --model knn", "knn takes no sparse rows", "--step select")

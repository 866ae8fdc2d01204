"""What the author of a step, or of a component with sparse rows or side columns, meets."""
from pathlib import Path

from program import BUILD, DIABETES, FAULTY, ProgramTest

STEPS = FAULTY.with_name("faulty_steps.so")
FAIRNESS = BUILD / "tests/end_to_end/examples/fairness.so"
PROJECTION = FAIRNESS.with_name("projection.so")


class Validator(ProgramTest):
    def checks(self, line="", status=0):
        return self.result(f"plugin check {STEPS} {line}", status)["checks"]

    def faults(self, line):
        return {(check["component"].split("/")[1], check["name"], check["verdict"]) for check in self.checks(line, 1)
                if check["verdict"] not in ("pass", "skip")}

    def test_sound_components_pass_every_check_that_applies_without_a_warning(self):
        passed = [check for check in self.checks() if check["verdict"] == "pass"]
        self.assertEqual([check for check in passed if check["message"]], [])
        for name, owners in {"side-columns": "numbers codes indicators texts dates target exposed region place",
                             "sparse": "numbers exposed", "inverse": "target", "gaps": "numbers dates",
                             "categories": "codes indicators", "texts": "texts", "dates": "dates"}.items():
            self.assertEqual([check["component"].split("/")[1] for check in passed if check["name"] == name],
                             owners.split())

    def test_each_fault_fails_its_own_check_and_no_other(self):
        """A run tries one fault of each component."""
        for run in (
            {"numbers:gaps": "gaps", "codes:unseen-codes": "categories", "indicators:unseen-indicators": "categories",
             "texts:texts": "texts", "dates:dates": "dates", "target:inverse": "inverse",
             "exposed:first-side": "side-columns", "region:first-side": "side-columns",
             "place:first-side": "side-columns"},
            {"numbers:unscaled": "unscaled", "codes:width": "columns", "indicators:source": "columns",
             "texts:scribbles": "inputs-untouched", "dates:training-rows": "training-rows",
             "target:forgets": "save-and-load", "exposed:no-factors": "sparse"},
            {"numbers:sparse": "sparse", "codes:order": "row-by-row", "indicators:weights": "unit-weights",
             "texts:batch": "row-by-row", "dates:no-row": "no-row", "target:lenient": "damaged-state",
             "exposed:in-order": "sparse"},
            {"numbers:constant-columns": "constant-columns", "codes:borrows": "keeps-no-pointer",
             "indicators:deaf": "cancellation", "texts:one-class": "one-class", "dates:racy": "concurrent-use",
             "target:first-side": "side-columns"},
        ):
            line = " ".join("--with " + case.replace(":", ":fault=") for case in run)
            self.assertEqual(self.faults(line), {(case.split(":")[0], check, "fail") for case, check in run.items()})

    def test_crashes_and_unseeded_numbers_are_found(self):
        found = self.faults("--with numbers:fault=one-row --with codes:fault=trusting --with texts:fault=unseeded")
        self.assertLessEqual({("numbers", "one-row", "crash"), ("codes", "damaged-state", "crash"),
                              ("texts", "same-seed", "fail")}, found)

    def test_a_step_that_hands_on_its_training_targets_passes_with_a_warning(self):
        line = "--with codes:fault=memorizes"
        self.assertEqual([(check["component"], check["name"]) for check in self.checks(line)
                          if check["verdict"] == "pass" and check["message"]], [("step/codes", "cross-fitting")])
        self.assertIn("Warning for step/codes cross-fitting", self.foldwise(f"plugin check {STEPS} {line}").stdout)

    def test_a_step_that_leaks_only_in_the_earliest_rows_passes_with_a_warning(self):
        [warned] = [check for check in self.checks("--with codes:fault=untested-rows")
                    if check["verdict"] == "pass" and check["message"]]
        self.assertEqual((warned["component"], warned["name"]), ("step/codes", "cross-fitting"))
        self.assertRegex(warned["message"], "earliest .* correlation of 1.00 .* neutral value")

    def test_the_bundled_steps_leak_nothing(self):
        library = self.result("plugin describe step/target-encode")["components"][0]["library"]
        found = {check["component"]: (check["verdict"], check["message"] or "")
                 for check in self.result(f"plugin check {library}")["checks"] if check["name"] == "cross-fitting"}
        del found["step/log-target"]
        self.assertEqual(set(found.values()), {("pass", "")})

    def test_rows_too_few_for_a_steps_own_splits_are_named_without_a_k_that_nobody_typed(self):
        Path("rows.csv").write_text("x,pair,y\n" + "".join(f"{x % 7},{x // 20},{x}.5\n" for x in range(40)))
        line = f"compare rows.csv --target y --model linear --plugin {STEPS} --step numbers:fault=untested-rows"
        for role, unit in (("--group", "1 group"), ("--time", "1 distinct time")):
            done = self.result(f"{line} {role} pair", status=1)
            self.assertIn(f"only {unit}, too few to cross-validate", done["models"][0]["message"])
            self.assertNotIn("Lower k", done["models"][0]["message"])

    def test_a_side_column_comes_from_the_users_file(self):
        Path("rows.csv").write_text("years,debt,y\n" + "".join(f"{1 + x % 4},{x % 7 - 3},{x}.5\n" for x in range(40)))
        line = "--data rows.csv --target y --with exposed:column="
        self.checks(line + "years")
        for column, cause in (("debt", "it needs positive exposures"), ("yaers", 'names the column "yaers"')):
            self.assertIn(cause, "".join(check["message"] or "" for check in self.checks(line + column, 1)))

    def test_a_choice_that_takes_sparse_rows_is_found(self):
        library = self.result("plugin describe model/svm")["components"][0]["library"]
        checks = self.result(f"plugin check {library}")["checks"]
        self.assertIn("pass", [check["verdict"] for check in checks if check["name"] == "sparse"])

    def test_a_step_is_described_with_what_it_works_on(self):
        described = self.foldwise(f"plugin describe step/dates --plugin {STEPS}").stdout
        self.assertRegex(described, r"(?s)works on +dates\n.*:on=.*:for=")
        self.assertRegex(described, r"offers +save and sparse\n")
        self.assertNotIn(":on=", self.foldwise(f"plugin describe step/target --plugin {STEPS}").stdout)


class Projection(ProgramTest):
    def test_it_passes_the_checks_on_sparse_rows(self):
        checks = self.result(f"plugin check {PROJECTION}")["checks"]
        self.assertEqual([check["verdict"] for check in checks if check["name"] == "sparse"], ["pass"])

    def test_as_many_directions_as_columns_lose_nothing_for_least_squares(self):
        line = f"tune {DIABETES} --model linear --split kfold:k=3 --plugin {PROJECTION}"
        plain, full, few = (self.result(line + step)["candidates"][0]["error"] for step in (
            "", " --step example.projection:directions=10", " --step example.projection:directions=1"))
        self.assertAlmostEqual(full / plain, 1)
        self.assertGreater(few, plain)


class Fairness(ProgramTest):
    def test_it_passes_the_checks_on_a_made_up_category(self):
        verdicts = {check["name"]: check["verdict"] for check in self.result(f"plugin check {FAIRNESS}")["checks"]}
        self.assertEqual((verdicts["range"], verdicts["side-columns"]), ("pass", "pass"))

    def test_the_gaps_are_those_of_a_count_by_hand(self):
        """The model predicts yes where x is 1: for 3 of 4 in the north and 1 of 4 in the south, and among the rows
        that are truly yes, for 2 of 2 and 1 of 3."""
        Path("train.csv").write_text("x,region,y\n" + "0,north,no\n1,north,yes\n0,south,no\n1,south,yes\n" * 10)
        Path("test.csv").write_text("x,region,y\n1,north,yes\n1,north,yes\n1,north,no\n0,north,no\n"
                                    "1,south,yes\n0,south,yes\n0,south,yes\n0,south,no\n")
        for among, gap in (("all", 3 / 4 - 1 / 4), ("positives", 2 / 2 - 1 / 3)):
            result = self.result(f"compare train.csv --test test.csv --target y --positive yes --model knn:k=1 "
                                 f"--plugin {FAIRNESS} --metric example.gap:by=region:among={among}")
            model = next(model for model in result["models"] if model["name"] == "knn")
            self.assertAlmostEqual(next(iter(model["metrics"].values()))["value"], gap)

    def test_the_column_follows_the_rows_into_the_bootstrap(self):
        Path("rows.csv").write_text("x,region,y\n" + "".join(
            f"{row % 7},{'ns'[row % 2]},{'ab'[row % 7 + row % 3 > 4]}\n" for row in range(120)))
        result = self.result(f"compare rows.csv --target y --model lda --plugin {FAIRNESS} "
                             "--loss example.gap:by=region --split bootstrap --estimator 632+")
        self.assertEqual({model["status"] for model in result["models"]}, {"ok"})

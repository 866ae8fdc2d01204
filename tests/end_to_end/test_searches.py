"""Ranges, searches and the effort, as the studies use them."""
import random
import sqlite3
import statistics
from pathlib import Path

from program import DIABETES, WDBC, ProgramTest, comparable
from test_steps import by_name, write

RANGES = f"{DIABETES} --split kfold:k=3 --model svm:C=1..1000@log:gamma=0.001..1@log"
GRID = f"{WDBC} --loss hinge --split kfold:k=10 --model svm:C=0.01..1e3@6log:gamma=1e-4..10@6log"


def values(result, name):
    return [candidate["settings"][name] for candidate in result["candidates"]]


class Ranges(ProgramTest):
    def test_a_range_is_searched_by_tpe_and_a_list_by_the_grid(self):
        plan = self.result(f"compare {RANGES} --model knn:k=1,5 --model linear --dry-run")["plan"]
        self.assertEqual([(model["method"], model["settings"]) for model in plan["models"][:3]],
                         [("tpe", 50), ("grid", 2), (None, 1)])

    def test_draws_cover_their_range_on_its_scale(self):
        line = f"tune {DIABETES} --split holdout --search random:trials=200 --model ridge:lambda=0.0001..100@"
        self.assertAlmostEqual(statistics.median(values(self.result(line + "any"), "lambda")), 50, delta=12)
        self.assertTrue(0.02 < statistics.median(values(self.result(line + "log"), "lambda")) < 0.5)
        whole = self.result(f"tune {DIABETES} --split holdout --model knn:k=3..9@any")
        self.assertEqual(sorted(values(whole, "k")), [3, 4, 5, 6, 7, 8, 9])

    def test_a_candidate_has_the_error_that_its_setting_has_alone(self):
        for candidate in self.result(f"tune {RANGES} --search tpe:trials=12")["candidates"][-2:]:
            spec = "svm:C={C!r}:gamma={gamma!r}".format(**candidate["settings"])
            alone = self.result(f"tune {DIABETES} --split kfold:k=3 --model {spec}")["candidates"][0]
            self.assertAlmostEqual(candidate["error"] / alone["error"], 1, 3)

    def test_a_score_that_is_maximized_leads_the_search_upward(self):
        line = f"tune {WDBC} --split kfold:k=3 --loss auc --model svm:C=1:gamma=0.001..1000@log --search tpe:trials=40"
        self.assertLess(statistics.median(values(self.result(line), "gamma")[20:]), 0.3)

    def test_a_step_is_searched_with_its_model(self):
        result = self.result(f"tune {DIABETES} --split holdout --step pca:components=1..8@any "
                             "--model ridge:lambda=0.1..100@log --search random:trials=30")
        self.assertEqual(len(set(values(result, "lambda"))), 30)
        self.assertTrue(4 < len(set(values(result, "pca.components"))) <= 8)

    def test_what_cannot_be_searched_is_refused_with_a_remedy(self):
        for options, words in {
            "--model ridge:lambda=0..1@log": ["above 0"],
            "--model ridge:lambda=5,0.1..1@any": ["part of a list"],
            "--model knn:k=1.5..9@any": ["k must be"],
            "--model svm:C=0..1@any": ["C must be"],
            "--model ridge:lambda=0.1..1@log --search grid": ["lambda", "tpe"],
            "--model ridge:lambda=0.1..1@log --select bic": ["--select bic", "list"],
            "--model ridge --search tpee": ["tpe"],
            "--model ridge --split kfold:k=2..9@any": ["a range"],
            "--model ridge --effort lots": ["thorough"],
        }.items():
            self.refused(f"compare {DIABETES} {options}", *words)

    def test_settings_that_fail_draw_one_warning(self):
        result = self.result(f"compare {DIABETES} --split kfold:k=5 --model knn:k=1..900@any --search random")
        self.assertEqual(sum("failed in tuning" in warning for warning in result["warnings"]), 1)

    def test_a_search_with_nothing_to_search_is_warned_of(self):
        self.assertIn("no effect", self.foldwise(f"tune {DIABETES} --model linear --search tpe").stderr)


class Nesting(ProgramTest):
    def test_a_search_finds_nothing_in_noise(self):
        draw = random.Random(2)
        nested, picked = [], []
        for _ in range(8):
            write("noise.csv", "a,b,c,y", [[draw.random(), draw.random(), draw.random(), "ab"[row % 2]]
                                           for row in range(60)])
            line = "noise.csv --target y --split kfold:k=5 --model svm:C=0.1..1e3@log:gamma=0.1..100@log"
            nested.append(self.result(f"compare {line} --search tpe:trials=25")["models"][0]["error"])
            picked.append(min(one["error"] for one in self.result(f"tune {line}")["candidates"]))
        self.assertAlmostEqual(statistics.mean(nested), 0.5, delta=0.06)
        self.assertLess(statistics.mean(picked), 0.44)

    def test_every_search_gives_the_same_bits_on_any_executor_and_after_a_stop(self):
        for search in ("random:trials=8", "tpe:trials=14", "race:trials=8"):
            line = f"compare {RANGES} --search {search}"
            whole = self.result(f"{line} --jobs 1 --out {search}")
            self.assertEqual(comparable(self.result(f"{line} --jobs 2 --executor processes")), comparable(whole))
            with sqlite3.connect(f"{search}/journal.sqlite") as journal:
                table, key = journal.execute("select m.name, c.name from sqlite_master m, pragma_table_info(m.name) c "
                                             "where m.type = 'table' and c.pk").fetchone()
                journal.execute(f"delete from {table} where hex({key}) < '8'")
            journal.close()
            resumed = self.result(f"{line} --out {search}")
            self.assertEqual(comparable(resumed), comparable(whole))
            self.assertTrue(0 < resumed["run"]["tasks_reused"] < resumed["run"]["tasks"])

    def test_another_seed_draws_other_settings(self):
        first, second = (self.result(f"tune {RANGES} --search random:trials=3 --seed {seed}") for seed in (0, 1))
        self.assertFalse(set(values(first, "C")) & set(values(second, "C")))


class Racing(ProgramTest):
    def test_a_dropped_candidate_has_no_error_and_the_others_have_the_grids(self):
        raced, whole = self.result(f"tune {GRID} --search race"), self.result(f"tune {GRID}")
        for one, other in zip(raced["candidates"], whole["candidates"], strict=True):
            self.assertEqual(one["settings"], other["settings"])
            if one["status"] == "dropped":
                self.assertIsNone(one["error"])
            else:
                self.assertAlmostEqual(one["error"], other["error"], 2)
        self.assertLessEqual(sum(one.get("dropped_after", 10) for one in raced["candidates"]), 360 / 2)
        self.assertEqual(raced["candidates"][raced["best"]]["status"], "ok")
        self.assertIn("dropped", self.foldwise(f"tune {GRID} --search race").stdout)

    def test_nobody_is_dropped_on_splits_that_do_not_define_the_score(self):
        draw = random.Random(1)
        write("few.csv", "x,y", [[draw.gauss(row % 2, 1), "ab"[row % 2]] for row in range(30)])
        result = self.result("tune few.csv --target y --split loo --loss auc --model knn:k=1..6 --search race")
        self.assertEqual({one["status"] for one in result["candidates"]}, {"ok"})

    def test_the_report_shows_the_best_error_against_the_trials(self):
        for command in ("tune", "compare"):
            self.foldwise(f"{command} {RANGES} --search random:trials=12 --out {command}")
            self.assertIn("Best error against the number of trials", Path(command, "report.html").read_text())


class Defaults(ProgramTest):
    def test_a_default_search_goes_on_beyond_its_end(self):
        """The target is the small difference of two nearly equal columns, which any real penalty shrinks away."""
        draw = random.Random(4)
        rows = [(draw.gauss(0, 1), draw.gauss(0, 1)) for _ in range(100)]
        write("fine.csv", "a,b,y", [[u, u + 0.002 * v, v + draw.gauss(0, 0.05)] for u, v in rows])
        line = "compare fine.csv --target y --split kfold:k=5 --model ridge"
        default, typed = by_name(self.result(line)), by_name(self.result(line + ":lambda=0.01..1e3@11log"))
        self.assertLess(default["ridge"]["settings"]["lambda"], 1e-4)
        self.assertLess(default["ridge"]["error"], 0.01)
        self.assertEqual(typed["ridge"]["settings"]["lambda"], 0.01)
        self.assertGreater(typed["ridge"]["error"], 0.5)

    def test_the_effort_scales_the_defaults_and_nothing_that_was_typed(self):
        def plans(options):
            return [self.result(f"compare {WDBC} {options} --effort {effort} --dry-run")
                    for effort in ("quick", "normal", "thorough")]
        quick, normal, thorough = (result["run"]["seconds_expected"] for result in plans(""))
        self.assertTrue(1 / 10 < quick / normal < 1 / 3 and 4 < thorough / normal < 20, (quick, normal, thorough))
        self.assertEqual([result["plan"]["splits"] for result in plans("")], [20, 50, 100])
        typed = plans("--split kfold:k=4 --model knn:k=1..7")
        self.assertEqual(len({(result["plan"]["fits"], result["plan"]["inner"]) for result in typed}), 1)

    def test_many_rows_get_fewer_inner_splits_unless_a_search_is_typed_or_a_class_is_rare(self):
        def inner(share, model):
            write("many.csv", "x,y", [[row * 37 % 1001, "ab"[row < 10_000 * share]] for row in range(10_000)])
            return self.result(f"compare many.csv --target y --model {model} --dry-run")["plan"]["inner"]
        self.assertEqual([inner(0.5, "logistic"), inner(0.5, "logistic:lambda=1,2"), inner(0.01, "logistic")],
                         ["subsample:test=0.2:repeats=3", "kfold:k=5", "kfold:k=5"])

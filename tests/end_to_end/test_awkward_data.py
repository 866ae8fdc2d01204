"""Tables that are read rightly, and could still lead to a wrong number."""
import random
from pathlib import Path

from program import ProgramTest


def write(name, header, rows):
    Path(name).write_text("\n".join([header, *(",".join(map(str, row)) for row in rows)]) + "\n")


def noisy_line(count):
    draws = random.Random(1)
    return [(x, 2 * x + draws.gauss(0, 0.1)) for x in (draws.uniform(-1, 1) for _ in range(count))]


class Columns(ProgramTest):
    def predictions(self, model, data):
        return [float(line) for line in self.foldwise(f"predict {model} {data}").stdout.split()[1:]]

    def test_a_column_that_is_constant_up_to_rounding_has_no_effect(self):
        write("d.csv", "x,k,y", [(x, (0.3, 0.1 + 0.2)[row % 2], y) for row, (x, y) in enumerate(noisy_line(60))])
        write("new.csv", "x,k", [(0.5, 0.3), (0.5, 0.31), (0.5, -1e6)])
        for model in ("linear", "ridge:lambda=0.001", "knn:k=3", "svm:C=10:gamma=0.5"):
            for scale in ("standard", "range", "none"):
                self.foldwise(f"fit d.csv --target y --model {model} --scale {scale} --save m.fwm")
                found = self.predictions("m.fwm", "new.csv")
                self.assertEqual(len(set(found)), 1, (model, scale))
                self.assertAlmostEqual(found[0], 1, delta=0.2)

    def test_large_whole_numbers_are_not_taken_for_rounding(self):
        write("d.csv", "stamp,y", [(1_700_000_000_000_000 + step, step) for step in range(60)])
        self.assertLess(self.result("tune d.csv --target y --model linear")["candidates"][0]["error"], 0.1)

    def test_a_decimal_comma_in_one_column_alone_is_warned_of(self):
        write("d.csv", "age,boxes,y", [(row, ("1", "2", '"1,3"')[row % 3], row % 2) for row in range(30)])
        line = "compare d.csv --target y --model lda --dry-run"
        self.refused(line, '"1,3"', "--categorical boxes", status=0)
        self.assertNotIn("1,3", self.foldwise(line + " --decimal ,").stderr)

    def test_a_column_that_only_the_test_rows_fill_has_no_effect(self):
        rows = [(x, 1000 if row >= 80 else "", row // 80, y) for row, (x, y) in enumerate(noisy_line(100))]
        write("d.csv", "x,late,t,y", rows)
        for model in ("svm:C=10:gamma=0.5", "knn:k=3"):
            line = f"tune d.csv --target y --time t --split holdout --model {model}"
            with_it, without = (self.result(line + more)["candidates"][0]["error"] for more in ("", " --drop late"))
            self.assertAlmostEqual(with_it, without, places=5)

    def test_the_shortcut_agrees_where_one_row_gives_a_column_all_its_variation(self):
        write("d.csv", "x,once,y", [(x, 500 * (row == 7), y) for row, (x, y) in enumerate(noisy_line(40))])
        for model in ("ridge:lambda=0.1", "knn:k=3"):
            line = f"tune d.csv --target y --split loo --model {model}"
            fast, plain = (self.result(line + more)["candidates"][0]["error"] for more in ("", " --no-shortcuts"))
            self.assertAlmostEqual(fast, plain, places=10)

    def test_a_saved_model_warns_of_a_level_that_only_the_test_file_had(self):
        write("train.csv", "x,shop,y", [(x, "abc"[row % 3], y) for row, (x, y) in enumerate(noisy_line(60))])
        write("test.csv", "x,shop,y", [(x, ("a", "Zanzibar")[row % 2], y) for row, (x, y) in enumerate(noisy_line(30))])
        self.foldwise("compare train.csv --test test.csv --target y --model linear --out run")
        self.assertNotIn(b"Zanzibar", Path("run/model.fwm").read_bytes())
        self.refused("predict run/model.fwm test.csv", "Zanzibar", status=0)

    def test_a_lost_shortcut_is_noted(self):
        rows = noisy_line(50)
        line = "tune d.csv --target y --model linear --split kfold"
        write("d.csv", "x,y", rows)
        self.assertNotIn("shortcut", " ".join(self.result(line)["run"]["notes"]))
        write("d.csv", "x,y", [("", 0), *rows])
        self.assertIn("shortcut", " ".join(self.result(line)["run"]["notes"]))
        self.assertNotIn("shortcut", " ".join(self.result(line.replace("linear", "ridge"))["run"]["notes"]))

    def test_the_shortcut_agrees_on_a_column_whose_squares_underflow(self):
        write("d.csv", "x,y", [(1e-170 * x, y) for x, y in noisy_line(60)])
        line = "tune d.csv --target y --split kfold --scale range --model ridge:lambda=0.1"
        fast, plain = (self.result(line + more)["candidates"][0]["error"] for more in ("", " --no-shortcuts"))
        self.assertAlmostEqual(fast, plain, places=10)

    def test_the_shortcut_agrees_among_gaps_and_pooled_levels(self):
        write("d.csv", "x,z,shop,w,y", [("" if row % 11 == 0 else x, "" if row % 7 == 0 else row * 37 % 101,
                                         f"s{row * row % 127}", 1 + row % 3, y)
                                        for row, (x, y) in enumerate(noisy_line(300))])
        for options in ("--split loo", "--split kfold:repeats=2 --weight w", "--split kfold --scale range"):
            for model in ("ridge:lambda=0.01,1,100", "linear", "baseline"):
                line = f"tune d.csv --target y --categorical shop {options} --model {model}"
                fast, plain = (self.result(line + more)["candidates"] for more in ("", " --no-shortcuts"))
                for one, other in zip(fast, plain, strict=True):
                    self.assertAlmostEqual(one["error"] / other["error"], 1, places=9, msg=line)


class Targets(ProgramTest):
    def test_intervals_scale_with_huge_targets(self):
        intervals = []
        for unit in (1, 1e80):
            write("d.csv", "x,y", [(x, y * unit) for x, y in noisy_line(80)])
            model = self.result("compare d.csv --target y --model linear")["models"][0]
            intervals.append([end / unit**2 for end in model["interval"]])
        for small, huge in zip(*intervals, strict=True):
            self.assertAlmostEqual(huge / small, 1, places=6)

    def test_a_last_row_that_sums_the_others_is_warned_of(self):
        rows = [(row % 7, 3 + row % 5) for row in range(30)]
        for last, expected in (([], False), ([(85, 150)], True), ([(85, 149)], False)):
            write("d.csv", "x,y", rows + last)
            self.assertEqual("totals" in self.foldwise("compare d.csv --target y --dry-run").stderr, expected)

    def test_a_cost_file_may_spell_an_accent_either_way(self):
        for in_data, in_costs in (("e\u0301", "e\u0301"), ("\u00e9", "e\u0301"), ("e\u0301", "\u00e9")):
            write("d.csv", "x,y", [(row, in_data if row % 4 == 0 else "b") for row in range(40)])
            write("cost.csv", f",{in_costs},b", [(in_costs, 0, 2), ("b", 1, 0)])
            result = self.result("tune d.csv --target y --model baseline --loss cost:file=cost.csv --split kfold")
            self.assertAlmostEqual(result["candidates"][0]["error"], 2 / 4)


class Times(ProgramTest):
    def test_many_rows_for_each_of_a_few_times_need_no_options(self):
        for times in (24, 6):
            write("d.csv", "x,month,y", [(x, row // 50, y) for row, (x, y) in enumerate(noisy_line(50 * times))])
            ridge = self.result("compare d.csv --target y --time month --model ridge")["models"][0]
            self.assertAlmostEqual(ridge["error"], 0.1**2, delta=0.003)

    def test_a_dry_run_refuses_what_the_run_would(self):
        write("d.csv", "x,month,y", [(x, row // 50, y) for row, (x, y) in enumerate(noisy_line(1200))])
        line = "compare d.csv --target y --time month --model ridge --inner timeseries:k=15"
        real, dry = (self.foldwise(line + more, status=2).stderr for more in ("", " --dry-run"))
        self.assertEqual(dry, real)

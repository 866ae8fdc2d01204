"""Models that take gaps, categories and unscaled numbers, portfolios, and names that shadow bundled ones."""
import ctypes
import json
import math
import os
import random
import shlex
import subprocess
from pathlib import Path

from program import BUILD, DIABETES, PROGRAM, ProgramTest, comparable
from test_long_runs import MPIRUN

OUTSIDE = f"--plugin {BUILD}/tests/faulty/outside.so"
XGBOOST = BUILD / "tests/end_to_end/examples/xgboost.so"


def write_towns():
    Path("towns.csv").write_text("u,town,y\n" + "".join(
        f"{'' if row == 7 else 1000 + row % 9},{('Bonn', 'Ulm', 'Wien')[row % 3]},{2 * (row % 3) + 1}.01\n"
        for row in range(60)))


class Saved(ProgramTest):
    def test_new_levels_and_gaps_reach_the_model_as_nan_with_a_warning(self):
        write_towns()
        Path("new.csv").write_text("town,u\nWien,1e6\nAachen,\n,5\nBonn,-2\n")
        for column, expected in ((0, ["1000000", "-1", "5", "-2"]), (1, ["2", "-1", "-1", "0"])):
            self.foldwise(f"fit towns.csv --target y {OUTSIDE} --model echo:column={column}:times=1:add=0 --save m.fwm")
            done = self.foldwise(f"predict m.fwm new.csv {OUTSIDE}")
            self.assertEqual([float(cell) for cell in done.stdout.split()[1:]], [float(cell) for cell in expected])
            self.assertIn('never saw in 1 row, such as "Aachen"; the model takes it for a missing value', done.stderr)

    def test_the_levels_of_a_test_file_stay_out_of_the_model(self):
        write_towns()
        Path("test.csv").write_text("u,town,y\n" + "1,Aachen,1.5\n2,Ulm,2.5\n" * 5)
        self.foldwise(f"compare towns.csv --test test.csv --target y {OUTSIDE} --model echo --out run")
        self.assertNotIn(b"Aachen", Path("run/model.fwm").read_bytes())

    def test_the_c_api_predicts_with_it(self):
        class Arrays(ctypes.Structure):
            _fields_ = [("size", ctypes.c_uint64), ("rows", ctypes.c_int64), ("columns", ctypes.c_int64),
                        ("features", ctypes.POINTER(ctypes.c_double)), ("rest", ctypes.c_void_p * 4)]
        write_towns()
        self.foldwise(f"fit towns.csv --target y {OUTSIDE} --model echo:column=1:times=1:add=0 --save m.fwm")
        data = Arrays(ctypes.sizeof(Arrays), 3, 1, (ctypes.c_double * 3)(1, math.nan, 3))
        options = {"plugins": [OUTSIDE.split()[1]], "names": ["u"], "words": {"town": ["Ulm", "Graz", ""]}}
        answer = ctypes.c_char_p()
        ctypes.CDLL(str(BUILD / "lib/libfoldwise.so")).fw_predict(
            b"m.fwm", ctypes.byref(data), json.dumps(options).encode(), ctypes.byref(answer))
        result = json.loads(answer.value or b"")
        self.assertEqual(result.get("predictions"), [1, -1, -1], result)
        self.assertIn('"Graz"', result["warnings"][0])


class Portfolio(ProgramTest):
    def test_it_is_searched_through_one_path_call_a_split_and_drawn_as_lines(self):
        write_towns()
        result = self.result(f"tune towns.csv --target y {OUTSIDE} --model echo --split kfold:k=4 --out run")
        self.assertEqual(result["plan"]["models"][0]["search"], "add=0,1,2 in a portfolio of 2")
        self.assertEqual(result["candidates"][result["best"]]["settings"], {"column": 1, "times": 2, "add": 1})
        self.assertEqual([text for text in result["warnings"] if text.startswith("echo")],
                         ["echo (4 times): path was given 6 settings"])
        report = Path("run/report.html").read_text()
        self.assertIn("echo against add", report)
        self.assertIn("</i>column=1 times=2<", report)

    def test_only_a_typed_list_has_an_edge(self):
        write_towns()
        warnings = self.result(f"tune towns.csv --target y {OUTSIDE} --model echo:add=2,3")["warnings"]
        self.assertEqual([text for text in warnings if "edge" in text],
                         ["echo: the best add, 2, is at the edge of its search; try lower values too"])

    def test_every_executor_and_the_journal_give_the_same_result_and_model(self):
        write_towns()
        line = f"compare towns.csv --target y {OUTSIDE} --model echo --split kfold:k=3"
        first = self.result(line + " --executor threads --out threads")
        mpi = self.call(*MPIRUN, "-n", 2, PROGRAM, *shlex.split(line), "--executor", "mpi", "--out", "mpi", "--json")
        others = [self.result(line + " --out processes"), json.loads(mpi.stdout), self.result(line + " --out threads")]
        self.assertEqual([comparable(other) for other in others], [comparable(first)] * 3)
        self.assertEqual(others[2]["run"]["tasks_reused"], first["run"]["tasks"])
        self.assertEqual(len({Path(out, "model.fwm").read_bytes() for out in ("threads", "processes", "mpi")}), 1)

    def test_describe_names_what_it_declares(self):
        text = " ".join(self.foldwise(f"plugin describe echo {OUTSIDE}").stdout.split())
        self.assertIn("gaps, categories, unscaled and scattered_rows", text)
        self.assertIn("portfolio", text)


class Memory(ProgramTest):
    def test_training_rows_are_not_copied_and_a_dry_run_knows_it(self):
        draws = random.Random(1)
        rows = [",".join(str(draws.randrange(10)) for _ in range(200)) + f",{draws.random()}\n" for _ in range(1000)]
        Path("d.csv").write_text(",".join(f"x{column}" for column in range(200)) + ",y\n" + "".join(rows) * 100)
        line = f"tune d.csv --target y {OUTSIDE} --model echo --split kfold:k=5 --executor threads --jobs 2"
        with subprocess.Popen([PROGRAM, *shlex.split(line)], stdout=subprocess.DEVNULL,
                              stderr=subprocess.DEVNULL) as process:
            _, status, usage = os.wait4(process.pid, 0)
        data_bytes, peak = 8 * 200 * 100_000, 1024 * usage.ru_maxrss
        self.assertEqual(status, 0)
        self.assertLess(peak, 2 * data_bytes)
        self.assertTrue(0.5 < self.result(line + " --dry-run")["run"]["memory_bytes"] / peak < 2)


class Shadowing(ProgramTest):
    def test_an_outside_loss_keeps_its_name_on_every_executor_and_in_the_journal(self):
        line = f"tune {DIABETES} --model linear --loss pinball --split kfold:k=3 --out run"
        self.assertGreater(self.result(line)["candidates"][0]["error"], 20)
        for executor in ("processes", "threads"):
            result = self.result(f"{line} {OUTSIDE} --executor {executor}")
            self.assertEqual(result["candidates"][0]["error"], 7)
            self.assertIn("not for the bundled loss", " ".join(result["run"]["notes"]))

    def test_it_is_listed_once_with_a_note_and_passes_the_checks(self):
        done = self.foldwise(f"plugin list {OUTSIDE} --json")
        self.assertEqual([one["summary"] for one in json.loads(done.stdout)["components"] if one["name"] == "pinball"],
                         ["Always 7"])
        self.assertIn("note: The name pinball", done.stderr)
        self.foldwise(f"plugin check {OUTSIDE.split()[1]}")


class Xgboost(ProgramTest):
    def error(self, line):
        line = f"tune d.csv --target y --plugin {XGBOOST} --split kfold:k=3 --model example.xgboost:{line}"
        return self.result(line)["candidates"][0]["error"]

    def test_it_passes_every_check_of_what_it_declares(self):
        checks = self.result(f"plugin check {XGBOOST}")["checks"]
        self.assertEqual({check["name"]: check["verdict"] for check in checks if check["verdict"] != "pass"},
                         {"folds": "skip", "side-columns": "skip", "sparse": "skip", "time": "skip",
                          "quantiles": "skip"})

    def test_one_cut_parts_a_category_of_many_levels_and_another_the_gaps(self):
        sides = random.Random(1).choices("ab", k=120)
        stump = "depth=1:trees=1:rate=1:features=1:rows=1"
        Path("d.csv").write_text("shop,y\n" + "".join(f"s{row % 120},{sides[row % 120]}\n" for row in range(4800)))
        self.assertEqual(self.error(stump), 0)
        Path("d.csv").write_text("x,y\n" + "0,a\n1,a\n,b\n2,a\n" * 100)
        self.assertEqual(self.error(stump), 0)

    def test_a_saved_model_predicts_the_quantile_of_its_loss(self):
        draws = random.Random(2)
        rows = [(x := draws.random(), draws.gauss(3 * x, 0.2 + x)) for _ in range(8000)]
        for name, part in (("d.csv", rows[:4000]), ("new.csv", rows[4000:])):
            Path(name).write_text("x,y\n" + "".join(f"{x},{y}\n" for x, y in part))
        self.foldwise(f"fit d.csv --target y --plugin {XGBOOST} --model example.xgboost:depth=2:rate=0.15:features=1 "
                      "--loss pinball:tau=0.9 --save m.fwm")
        predictions = self.foldwise(f"predict m.fwm new.csv --plugin {XGBOOST}").stdout.split()[1:]
        below = sum(y < float(prediction) for (_, y), prediction in zip(rows[4000:], predictions, strict=True))
        self.assertAlmostEqual(below / 4000, 0.9, delta=0.03)

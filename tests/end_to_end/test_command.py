import gzip
import json
import os
import pty
import resource
import shlex
import subprocess
from pathlib import Path

from program import DIABETES, FAULTY, PROGRAM, ROOT, WDBC, ProgramTest, comparable

QUICK = "--model knn:k=3 --split kfold:k=5"


def on_terminal(line, **environment):
    ours, theirs = pty.openpty()
    process = subprocess.Popen([PROGRAM, *shlex.split(line)], stdout=theirs, stderr=theirs,
                               env={**os.environ, "TERM": "xterm", "NO_COLOR": "", **environment})
    os.close(theirs)
    text = b""
    try:
        while True:
            text += os.read(ours, 4096)
    except OSError:
        process.wait()
        os.close(ours)
    return text.decode()


class Command(ProgramTest):
    def test_the_default_run_gives_a_verdict(self):
        result = self.result(f"compare {WDBC}")
        self.assertEqual([model["name"] for model in result["models"]],
                         ["logistic", "knn", "svm", "nn", "forest", "boost", "blend", "baseline"])
        self.assertLess(max(model["error"] for model in result["models"][:-1]), 0.05)
        self.assertAlmostEqual(result["models"][-1]["error"], 212 / 569, delta=0.001)
        self.assertEqual(len(result["comparisons"]), 8 * 7 / 2)
        self.assertEqual(result["data"]["positive"], "malignant")

    def test_mistakes_are_named_with_their_remedy(self):
        self.refused("compaer", "Did you mean compare")
        self.refused("compare", "DATA is missing")
        self.refused("compare absent.csv --target y", "absent.csv")
        self.refused(f"compare {WDBC} --modle knn", "Did you mean --model")
        self.refused(f"compare {WDBC} --js", "no option --js")
        self.refused(f"compare {WDBC} --model knn svm", '"svm" is one word too many')
        self.refused(f"compare {WDBC} --seed 1 --seed 2", "twice")
        self.refused(f"compare {WDBC} --level 95", "--level")
        self.refused(f"compare {WDBC} --drop mean_raduis", "Did you mean mean_radius")
        self.refused(f"compare {WDBC.split(' --')[0]}", "--target", "diagnosis")

    def test_slips_of_the_shell_are_named(self):
        self.refused("compare d.csv --target Sale price", '"price" is one word too many', "quotes")
        for line in ("compare d.csv -target y", "compare -target y d.csv", "compare d.csv -target=y"):
            self.refused(line, "Write --target in place of -target")

    def test_the_names_of_other_tools_get_a_hint(self):
        for option, meanings in {
            "--loss": {"mae": "absolute", "MSE": "squared", "logloss": "log", "roc_auc": "auc",
                       "neg_mean_squared_error": "squared", "balanced_accuracy": "balanced-accuracy"},
            "--model": {"random-forest": "forest", "RandomForestClassifier": "forest", "rf": "forest",
                        "linear-regression": "linear", "neural_network": "nn", "poisson": "glm"},
        }.items():
            for typed, meant in meanings.items():
                self.refused(f"compare {WDBC} {option} {typed}", f"Did you mean {meant}?")
        self.assertNotIn("Did you mean", self.foldwise(f"compare {WDBC} --model the", 2).stderr)

    def test_a_component_of_another_kind_is_sent_to_its_option(self):
        self.refused(f"compare {WDBC} --model pca", "The step of that name goes in --step.")
        self.refused(f"compare {WDBC} --step tpe", "The search of that name goes in --search.")

    def test_a_saved_model_its_folder_and_the_data_are_told_apart(self):
        self.foldwise(f"fit {WDBC} --model lda --out run")
        self.refused("explain run/model.fwm", "is a saved model", "foldwise inspect run/model.fwm")
        self.refused("predict run/model.fwm run/model.fwm", "is a saved model")
        self.refused("predict run new.csv", "pass run/model.fwm")
        self.refused("inspect run/", "pass run/model.fwm")
        self.refused("predict run/model.fwm new.csv --out p.csv", "standard output", "> FILE.csv")

    def test_ranks_that_each_run_the_whole_study_are_warned_once(self):
        def warns(rank, size, line=f"compare {WDBC} --model lda --dry-run"):
            ranks = {"OMPI_COMM_WORLD_RANK": str(rank), "OMPI_COMM_WORLD_SIZE": str(size)}
            return "MPI ranks" in self.foldwise(line, env=os.environ | ranks).stderr

        self.assertEqual([warns(0, 4), warns(1, 4), warns(0, 1)], [True, False, False])
        self.assertFalse(warns(0, 4, f"compare {WDBC} --model lda --dry-run --executor auto"))
        self.assertFalse(warns(0, 4, "plugin list"))

    def test_a_run_in_which_every_model_fails_saves_nothing(self):
        self.assertIsNone(self.result(f"compare {WDBC} --model knn:k=999 --out run", status=1)["chosen"])
        self.foldwise(f"fit {WDBC} --model knn:k=999 --save m.fwm", status=1)
        self.assertEqual([path.name for path in Path().rglob("*.*")], ["journal.sqlite"])

    def test_a_config_file_stands_for_options_that_are_not_typed(self):
        Path("run.conf").write_text("# a remark\nmodel = knn:k=3\nmodel = lda\nseed = 9\nno-shortcuts = no\n")
        self.assertEqual(comparable(self.result(f"tune {WDBC} --config run.conf --seed 4")),
                         comparable(self.result(f"tune {WDBC} --model knn:k=3 --model lda --seed 4")))
        Path("run.conf").write_text("modle = lda\n")
        self.refused(f"tune {WDBC} --config run.conf", "run.conf, line 1", "modle")
        Path("run.conf").write_text("model = lda\nseed = x\n")
        self.refused(f"tune {WDBC} --config run.conf", "run.conf, line 2", "--seed")

    def test_a_config_file_keeps_a_hash_inside_a_value_and_is_spelled_out_in_the_result(self):
        Path("run.conf").write_text("model = lda:label=C#1  # a remark\r\nquiet = yes\r\n")
        result = self.result(f"tune {WDBC} --config run.conf")
        self.assertEqual(result["candidates"][0]["model"], "C#1")
        self.assertTrue(result["run"]["command"].endswith("diagnosis --json --model 'lda:label=C#1' --quiet"))

    def test_a_failed_run_says_that_the_files_are_of_an_earlier_one(self):
        self.foldwise(f"compare {WDBC} {QUICK} --out run")
        self.refused(f"compare {WDBC} --model knn:k=999 --out run", "result.json", "earlier run", status=1)

    def test_a_tie_is_called_one(self):
        self.assertIn("a shares the lowest error",
                      self.foldwise(f"compare {WDBC} --model lda:label=a --model lda:label=b").stdout)

    def test_gzipped_standard_input_is_the_same_table(self):
        Path("z").write_bytes(gzip.compress((ROOT / "docs/examples/wdbc.csv").read_bytes()))
        with open("z", "rb") as stream:
            piped = self.result(f"compare - --target diagnosis {QUICK}", stdin=stream)
        self.assertEqual(comparable(piped), comparable(self.result(f"compare {WDBC} {QUICK}")))

    def test_a_gzip_bomb_and_too_little_memory_are_refused(self):
        Path("bomb.gz").write_bytes(gzip.compress(b"1,2\n" * 1_000_000) * 100)
        self.refused("inspect bomb.gz", "expands")
        Path("wide").write_text("1 200000:1\n-1 1:1\n" * 500)
        self.refused("compare wide --model knn", "memory",
                     preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (2**30,) * 2))

    def test_a_dry_run_counts_the_fits_and_writes_nothing(self):
        result = self.result(f"tune {DIABETES} --model knn:k=1..7 --split kfold:k=4 --dry-run --out run")
        self.assertEqual((result["plan"]["fits"], result["run"]["tasks"]), (28, 0))
        self.assertFalse(Path("run").exists())

    def test_text_fits_100_columns(self):
        Path("long.csv").write_text("x" * 150 + ",y\n" + "".join(f"{i % 7},{'ab'[i % 2] * 90}\n" for i in range(40)))
        for line in ("--help", "compare --help", "simulate --help", "plugin list", "inspect long.csv",
                     f"tune {DIABETES} --model ridge --criterion all",
                     "compare long.csv --target y --model knn:k=1:label=" + "m" * 70):
            self.assertLessEqual(max(map(len, self.foldwise(line).stdout.splitlines())), 100, line)

    def test_colour_is_only_for_a_terminal_and_never_the_users(self):
        Path("odd.csv").write_text("x,y\n" + "".join(f"{i % 7},{('a', chr(27) + '[2J')[i % 2]}\n" for i in range(40)))
        line = f"compare odd.csv --target y {QUICK}"
        self.assertIn("\x1b[1m", on_terminal(line))
        self.assertNotIn("\x1b", on_terminal(line, NO_COLOR="1"))
        self.assertNotIn("\x1b", self.foldwise(line).stdout)

    def test_progress_shows_on_a_terminal_only(self):
        line = f"compare {WDBC} --model nn:epochs=60 --split kfold:k=10:repeats=2 --jobs 1"
        self.assertRegex(on_terminal(line), r"\[#+\.+\] \d+ of \d+ tasks, about \d+ s left")
        self.assertEqual(self.foldwise(line).stderr, "")

    def test_assess_gives_the_published_forms(self):
        rows = zip([0] * 4 + [1] * 4, [1, 2, 3, 5, 4, 6, 7, 8], [1, 4, 6, 7, 2, 3, 5, 8])
        Path("p.csv").write_text("y,a,b\n" + "".join(f"{y},{a},{b}\n" for y, a, b in rows))
        result = self.result("assess p.csv --target y --score a --score b --loss auc")
        self.assertEqual([model["error"] for model in result["models"]], [0.9375, 0.5])
        self.assertAlmostEqual(result["comparisons"][0]["p"], 0.049203, places=6)

    def test_rank_reads_results_and_refuses_one_data_set_twice(self):
        for seed in range(3):
            self.foldwise(f"simulate sine --rows 60 --seed {seed} --write {seed}.csv")
            self.foldwise(f"compare {seed}.csv --target y --model knn:k=5 --out run{seed}")
        result = self.result("rank run0/result.json run1/result.json run2")
        self.assertEqual(result["models"], [{"name": "knn", "mean_rank": 1}, {"name": "baseline", "mean_rank": 2}])
        self.refused("rank run0 run0", "same data")
        Path("other.json").write_text(json.dumps({"a": 1}))
        self.refused("rank run0 other.json", "other.json")

    def test_completion_offers_commands_options_and_components(self):
        def complete(*words):
            script = (f'source "{ROOT}/framework/cli/completion.bash"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); '
                      '_foldwise "$1" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; echo "${COMPREPLY[@]}"')
            return self.call("bash", "-c", script, "bash", PROGRAM, *words).stdout.split()
        self.assertEqual(complete("com"), ["compare"])
        self.assertEqual(complete("compare", "--tun"), ["--tune-rows"])
        self.assertEqual(complete("compare", "--model", "kn"), ["knn"])
        self.assertEqual(complete("compare", "--model", "=", "kn"), ["knn"])
        self.assertEqual(complete("compare", "--plugin", FAULTY, "--model", "fau"), ["faulty"])
        self.assertEqual(complete("compare", "--step", "pca", "--step", "cal"), ["calendar"])
        self.assertEqual(complete("compare", "--scale", ""), ["none", "range", "standard"])
        self.assertEqual(complete("plugin", "d"), ["describe"])
        self.assertEqual(complete("plugin", "new", "x", "--kind", "c"), ["comparison", "criterion"])
        self.assertEqual(complete("simulate", "si"), ["sine"])
        self.assertEqual(complete("compare", "--test", ""), [])

"""A component of any kind that crashes, throws or answers nonsense is named, and no finished work is lost."""
import json
import math
import os
import shlex
import signal
import subprocess
import time
from pathlib import Path

from program import BUILD, PROGRAM, ProgramTest, comparable

UNRULY = BUILD / "tests/faulty/unruly.so"
DATA = f"rows.csv --target y --features x --plugin {UNRULY}"
COMPARE = f"compare {DATA} --model linear"
SIMULATE = f"simulate --plugin {UNRULY} --trials 2 --model linear"

# How to make a study use the component of each kind that a spec names.
USES = {"model": f"compare {DATA} --executor threads --model", "loss": f"{COMPARE} --executor threads --loss",
        "search": f"tune {DATA} --model ridge:lambda=1,2 --search",
        "splitter": f"{COMPARE} --split", "criterion": f"tune {DATA} --model linear --criterion",
        "estimator": f"{COMPARE} --estimator", "comparison": f"{COMPARE} --comparison", "generator": SIMULATE}


def title(kind):
    return f"the {kind} unruly in {UNRULY.resolve()}"


def environment(**variables):
    return {**os.environ, **variables}


class UnrulyTest(ProgramTest):
    def setUp(self):
        super().setUp()
        # Neighbours share a group, time follows the rows, and the counts in y are 1, 2, 3, 4, 1...
        Path("rows.csv").write_text("x,y,signed,pair,day,fold\n" + "".join(
            f"{row * 7 % 11},{1 + row % 4},{row % 4 - 1},{row // 2},{row},{row % 3}\n" for row in range(40)))


class Crashes(UnrulyTest):
    def test_a_crash_in_any_call_in_the_main_process_names_the_component(self):
        for kind, calls in {"model": "configure fit loop release", "loss": "configure range evaluate",
                            "splitter": "configure split", "criterion": "rate", "estimator": "plan estimate",
                            "comparison": "compare", "generator": "shape draw truth",
                            "search": "configure forecast start ask tell"}.items():
            for call in calls.split():
                for fault, cause in (("segfault", "Segmentation fault"), ("abort", "Aborted"),
                                     ("overflow", "Segmentation fault")):
                    with self.subTest(kind=kind, call=call, fault=fault):
                        self.refused(f"{USES[kind]} unruly:in={call}:fault={fault}",
                                     f"error: {title(kind)} crashed ({cause})", status=1)

    def test_so_does_a_metric_an_exit_and_a_thread_of_the_components_own(self):
        self.refused(f"{COMPARE} --metric unruly:in=evaluate:fault=overflow", title("loss"), status=1)
        self.refused(f"{COMPARE} --split unruly:in=split:fault=exit", title("splitter"), "exit", status=1)
        self.refused(f"{COMPARE} --split unruly:in=split:fault=own-thread", title("splitter"), "Aborted", status=1)

    def test_so_do_search_load_and_predict(self):
        fit = f"fit {DATA} --model unruly --save m.fwm"
        predict = f"predict m.fwm rows.csv --plugin {UNRULY}"
        self.foldwise(fit)
        for line, variable in ((fit, "UNRULY_SEARCH"), (predict, "UNRULY_LOAD"), (predict, "UNRULY_PREDICT")):
            self.refused(line, title("model") + " crashed", status=1, env=environment(**{variable: "overflow"}))
            message = subprocess.run([PROGRAM, *shlex.split(line)], capture_output=True, text=True,
                                     env=environment(**{variable: "throws"})).stderr
            self.assertIn(title("model") + " failed: out of luck", message)

    def test_a_worker_that_dies_in_a_loss_does_not_blame_the_model(self):
        for fault, fate in (("segfault", "crashed (Segmentation fault)"), ("overflow", "crashed (Segmentation fault)"),
                            ("own-thread", "crashed (Aborted)"), ("vanish", "exited with status 3"),
                            ("hang --timeout 0.5", "passed the timeout")):
            line = f"{COMPARE} --split holdout --loss unruly:in=evaluate:fault={fault}"
            message = self.result(line, status=1)["models"][0]["message"]
            self.assertIn(f"{title('loss')} {fate}", message)
            self.assertNotIn("linear.so", message)

    def test_nor_does_one_that_dies_in_a_splitter_which_the_model_asked_for(self):
        result = self.result(f"{COMPARE} --split holdout --model unruly:fault=splits")
        self.assertIn(title("splitter") + " crashed", result["models"][1]["message"])

    def test_a_child_that_a_component_forks_is_left_alone(self):
        self.assertNotIn("error:", self.foldwise(f"{COMPARE} --split unruly:in=split:fault=forks").stderr)

    def test_a_workers_crash_is_told_even_if_sigchld_was_ignored(self):
        result = self.result(f"{COMPARE} --split holdout --model unruly:in=fit:fault=segfault",
                             preexec_fn=lambda: signal.signal(signal.SIGCHLD, signal.SIG_IGN))
        self.assertIn(title("model") + " crashed (Segmentation fault)", result["models"][1]["message"])

    def test_every_task_that_finished_before_a_crash_on_threads_is_in_the_journal(self):
        line = f"tune {DATA} --model unruly --split kfold:k=10:repeats=1 --executor threads --jobs 1 --out run"
        self.refused(line, title("model"), status=1, env=environment(UNRULY_EIGHTH_FIT="abort"))
        self.assertEqual(self.result(line)["run"]["tasks_reused"], 7)

    def test_the_fits_before_an_estimators_crash_are_in_the_journal(self):
        line = f"tune {DATA} --model knn:k=1,3 --split kfold:k=5:repeats=1 --out run --estimator unruly"
        self.refused(line + ":in=estimate:fault=segfault", title("estimator"), status=1)
        self.assertGreaterEqual(self.result(line)["run"]["tasks_reused"], 5)


class Answers(UnrulyTest):
    def test_what_a_component_throws_carries_its_name(self):
        for kind, call in (("splitter", "split"), ("criterion", "rate"), ("estimator", "plan"),
                           ("estimator", "estimate"), ("comparison", "compare"), ("generator", "draw"),
                           ("generator", "truth"), ("search", "forecast"), ("search", "ask"), ("search", "tell")):
            spec = f"{USES[kind]} unruly:in={call}"
            self.refused(spec + ":fault=throws", f"{title(kind)} failed: out of luck", status=1)
            self.refused(spec + ":fault=cancels", title(kind), "nobody asked for", status=1)
        result = self.result(f"{COMPARE} --loss unruly:in=evaluate:fault=throws", status=1)
        self.assertIn(title("loss") + " failed: out of luck", result["models"][0]["message"])

    def test_nonsense_is_refused_and_nothing_is_saved(self):
        for kind, faults in {
            "estimator": {"nan": "estimate of nan", "reversed": "reversed", "negative": "standard error",
                          "auxiliary": "only auxiliary"},
            "comparison": {"negative": "p of -0.5", "large": "p of 1.5", "nan": "difference of nan",
                           "reversed": "reversed"},
            "search": {"outside": "coordinate 0.5 for lambda", "split-twice": "a split twice",
                       "empty": "without a point", "no-fits": "forecast 0 fits"},
            "criterion": {"more": "rated 2 of 1", "posterior": "probability of 2"},
            "generator": {"columns": "column count of -1", "classes": "class count of 1", "feature": "feature of inf",
                          "target": "target of nan", "variance": "variance of -1"},
        }.items():
            for fault, cause in faults.items():
                self.refused(f"{USES[kind]} unruly:fault={fault} --out run", title(kind), cause, status=1)
                self.assertFalse(Path("run/model.fwm").exists())

    def test_a_criterion_without_a_value_or_a_reason_is_named(self):
        self.assertIn(title("criterion"), self.foldwise(f"{USES['criterion']} unruly:fault=nan").stderr)

    def test_a_loss_is_held_to_its_range(self):
        for executor in ("threads", "processes"):
            self.refused(f"{COMPARE} --loss unruly:fault=negative --executor {executor}",
                         title("loss") + " gave values outside its range", status=0)
            result = self.result(f"{COMPARE} --loss unruly:fault=nan --executor {executor}", status=1)
            self.assertIn("unruly is undefined", result["models"][0]["message"])
        self.refused(f"{COMPARE} --loss unruly:fault=reversed", "loss unruly", "from 1 to 0", status=1)

    def test_a_metric_without_a_value_or_an_interval_is_warned_of(self):
        for metric in ("never", "unruly:fault=nan"):
            self.refused(f"{COMPARE} --metric {metric}", f"the metric {metric.split(':')[0]} is undefined", status=0)
        self.refused(f"{COMPARE} --metric absolute --estimator unruly:fault=only-squared", "absolute has no interval",
                     title("estimator"), status=0)

    def test_a_saved_model_that_predicts_nan_is_named(self):
        self.foldwise(f"fit {DATA} --model unruly --save m.fwm")
        self.refused(f"predict m.fwm rows.csv --plugin {UNRULY}", title("model"), "NaN", status=1,
                     env=environment(UNRULY_NAN="1"))


class Leaks(UnrulyTest):
    def test_splits_and_plans_that_break_groups_or_time_order_are_refused(self):
        for kind, use in (("splitter", "--split unruly"), ("splitter", "--split unruly:fault=lists"),
                          ("splitter", "--model knn:k=1,2 --inner unruly"),
                          ("estimator", "--estimator unruly:fault=deals")):
            self.foldwise(f"{COMPARE} {use}")
            self.refused(f"{COMPARE} {use} --group pair", title(kind), "both sides", status=1)
            self.refused(f"{COMPARE} {use} --time day", title(kind), "later in time", status=1)

    def test_splits_that_happen_to_keep_the_groups_are_accepted(self):
        Path("rows.csv").write_text("x,y,fifth\n" + "".join(f"{row % 7},{row % 3},{row % 5}\n" for row in range(40)))
        self.assertEqual(self.result(f"{COMPARE} --split unruly --group fifth")["plan"]["splits"], 5)

    def test_a_plan_is_not_blamed_for_the_users_own_folds(self):
        self.foldwise(f"{COMPARE} --estimator unruly:fault=keeps --test rows.csv --time day")


class Domains(UnrulyTest):
    def test_the_poisson_deviance_of_a_constant(self):
        Path("test.csv").write_text("x,y\n1,0\n2,5\n")
        # The mean of 1, 2, 3 and 4 is 2.5, so the deviances are 2 * 2.5 and 2 * (5 ln 2 - 5 + 2.5).
        result = self.result(f"compare {DATA} --model baseline --loss poisson --test test.csv")
        self.assertAlmostEqual(result["models"][0]["error"], 5 * math.log(2))

    def test_targets_outside_the_domain_are_refused(self):
        self.refused(f"compare rows.csv --target signed --plugin {UNRULY} --loss poisson",
                     "poisson", "at least 0", "-1")

    def test_predictions_outside_the_domain_fail_only_their_model(self):
        Path("rows.csv").write_text("x,y\n" + "".join(f"{row},{row}\n" for row in range(20)))
        Path("test.csv").write_text("x,y\n-5,1\n3,3\n")
        done = self.foldwise(f"{COMPARE} --model knn:k=2 --loss poisson --test test.csv --json")
        self.assertEqual([model["status"] for model in json.loads(done.stdout)["models"]], ["failed", "ok", "ok"])
        self.assertIn("each prediction to be a number above 0", done.stderr)

    def test_a_regression_loss_that_needs_scores_is_refused(self):
        for option in ("--loss", "--metric"):
            self.refused(f"compare {DATA} --model knn {option} wants-scores", "wants-scores", "regression has neither")


class Checks(UnrulyTest):
    def faults(self, options=""):
        checks = self.result(f"plugin check {UNRULY} {options}", status=1)["checks"]
        return {(check["component"], check["name"]) for check in checks if check["verdict"] not in ("pass", "skip")}

    def test_only_true_faults_fail_and_real_rows_clear_a_loss_without_a_domain(self):
        true_faults = {("splitter/unruly", "groups"), ("splitter/unruly", "times"),
                       ("loss/wants-scores", "declarations")}
        self.assertEqual(self.faults(), true_faults | {("loss/bare-poisson", "range")})
        self.assertEqual(self.faults("--data rows.csv --target y"), true_faults)

    def test_wrong_answers_fail_the_check_of_their_kind(self):
        usual = self.faults()
        self.assertEqual(self.faults("--with unruly:fault=deals") - usual, {("estimator/unruly", "plan")})
        self.assertEqual(self.faults("--with unruly:fault=negative") - usual,
                         {("loss/unruly", "range"), ("estimator/unruly", "interval"),
                          ("comparison/unruly", "symmetry")})

    def test_bundled_plugins_pass_on_real_rows_with_many_classes_and_a_category(self):
        Path("five.csv").write_text("x,colour,y\n" + "".join(
            f"{row * 7 % 13},{'rgb'[row % 3]},class{row % 5}\n" for row in range(60)))
        for component in self.result("plugin list")["components"]:
            if component["name"] in ("knn", "kfold", "zero-one"):
                self.foldwise(f"plugin check {component['library']} --data five.csv --target y")


class Workers(UnrulyTest):
    def test_a_lone_fit_gets_the_idle_cores_and_is_told_so(self):
        if len(os.sched_getaffinity(0)) < 2:
            self.skipTest("there is one core")
        fit = f"fit {DATA} --save m.fwm --model unruly:fault"
        self.foldwise(f"{fit}=meets --jobs 2 --timeout 60")
        # A serial loss holds up no other component.
        self.foldwise(f"{fit}=meets --jobs 2 --executor threads --loss bare-poisson")
        for executor in ("threads", "processes"):
            self.refused(f"{fit}=counts --jobs 2 --executor {executor}", "may use 2 threads", status=0)
            self.refused(f"{fit}=counts --jobs 1 --executor {executor}", "may use 1 threads", status=0)
            many = f"tune {DATA} --model unruly:fault=counts --jobs 2 --executor {executor}"
            self.assertIn("may use 1 threads", self.foldwise(many).stderr)

    def test_an_outside_loss_gives_the_same_bits_on_any_executor(self):
        line = f"compare {DATA} --model ridge --model knn --loss unruly --split kfold:k=4"
        first = comparable(self.result(line + " --executor threads --jobs 1"))
        for options in ("--executor threads --jobs 2", "--jobs 2", "--jobs 3"):
            self.assertEqual(comparable(self.result(f"{line} {options}")), first)

    def test_time_spent_suspended_does_not_count_towards_the_timeout(self):
        line = f"fit {DATA} --model unruly:fault=waits --save m.fwm --timeout 3"
        process = subprocess.Popen([PROGRAM, *shlex.split(line)], stdout=subprocess.DEVNULL,
                                   stderr=subprocess.DEVNULL, start_new_session=True)
        self.addCleanup(process.kill)
        self.wait_until(Path("started").exists)
        os.killpg(process.pid, signal.SIGSTOP)
        time.sleep(3.5)
        Path("go").touch()
        os.killpg(process.pid, signal.SIGCONT)
        self.assertEqual(process.wait(timeout=60), 0)

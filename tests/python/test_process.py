"""What the package does to the process around it. Each test starts an interpreter of its own."""
import os
import pty
import signal
import sys
import textwrap
import time
from pathlib import Path

import pytest

NOTEBOOK = """
    import numpy as np, pandas as pd, foldwise
    from sklearn.base import BaseEstimator
    from shift import shift

    class Mine(BaseEstimator):
        def __init__(self, share=1):
            self.share = share
        def fit(self, x, y):
            self.mean = y.mean() * self.share + shift() + len(x.columns.intersection({{"a", "b", "c"}} | set()))
        def predict(self, x):
            return np.full(len(x), self.mean + {offset})

    rows = np.arange(40)
    frame = pd.DataFrame({{"x": np.sin(rows), "y": np.cos(rows), "name": [f"{name} {{row}}" for row in rows]}})
    models = [foldwise.Tuned(Mine(), {{"share": [0.5, 1]}})]
    run = foldwise.tune(frame, "y", models=models, split="kfold:k=2", out="run", quiet=True).json["run"]
    print(run["tasks_reused"], run["tasks"])
"""


def output_of(process):
    output = process.communicate(timeout=300)[0]
    assert process.returncode == 0
    return output.split()


def is_running(process_id):
    try:
        return Path(f"/proc/{process_id}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)


def test_neither_the_import_nor_a_study_changes_the_process(script, examples):
    assert output_of(script(f"""
        import ctypes, locale, os, signal, sys, threading, warnings
        import numpy as np, pandas, scipy.linalg

        def state():
            environment = ctypes.POINTER(ctypes.c_char_p).in_dll(ctypes.CDLL(None), "environ")
            status = [line for line in open("/proc/self/status") if line.startswith(("SigIgn", "SigBlk"))]
            return (environment[:len(os.environ) + 1], [signal.getsignal(one) for one in signal.Signals], status,
                    list(warnings.filters), locale.setlocale(locale.LC_ALL), np.geterr(), threading.active_count(),
                    np.random.get_state()[1].tolist(), ctypes.CDLL("libopenblas.so.0").openblas_get_num_threads())

        before = state()
        import foldwise
        print(state() == before, "libfoldwise" in open("/proc/self/maps").read(), "sklearn" in sys.modules)
        foldwise.compare({str(examples / "diabetes.csv")!r}, "progression", model="ridge", split="kfold:k=3")
        [thread.join() for thread in threading.enumerate()[1:]]
        print(state() == before)
    """)) == ["True", "False", "False", "True"]


def test_the_journal_knows_an_estimator_in_a_new_process_until_its_code_or_its_rows_change(script):
    def reused(shift=0, offset=0, name="Person"):
        Path("shift.py").write_text(f"def shift():\n    return {shift}\n")
        kept, tasks = map(int, output_of(script(NOTEBOOK.format(offset=offset, name=name))))
        return kept / tasks

    assert [reused(), reused(), reused(offset=1), reused(shift=10), reused(name="Other")] == [0, 1, 0, 0, 0]


def test_a_worker_is_kept_for_the_next_study_unless_a_module_was_edited(script):
    Path("mine.py").write_text("import os\nclass Mine:\n    def fit(self, x, y): pass\n"
                               "    def predict(self, x): return [os.getpid()] * len(x)\n")
    assert output_of(script("""
        import os, numpy as np, foldwise, mine
        def worker():
            rows = np.random.default_rng(0).random((30, 2))
            return foldwise.compare(rows, 1, models=mine.Mine(), split="kfold:k=2", jobs=1).predictions.Mine.iloc[0]
        first, second = worker(), worker()
        os.utime("mine.py", (1, 1))
        print(first != os.getpid(), second == first, worker() == first)
    """)) == ["True", "True", "False"]


WAITING = """
    import os, time, numpy as np, foldwise
    class Slow:
        def fit(self, x, y):
            print(os.getpid(), flush=True)
            sum(range(10 ** 15))
        def predict(self, x): ...
    rows = np.random.default_rng(0).random((3000, 20))
    try:
        foldwise.compare(rows, 0, jobs=1, {options})
    except KeyboardInterrupt:
        print("interrupted", foldwise.fit(rows, 0, model="linear").json["status"])
"""


def test_a_terminal_shows_progress_and_ctrl_c_stops_the_study_and_the_next_one_works(script):
    terminal, far_end = pty.openpty()
    process = script(WAITING.format(options="model='nn', split='kfold:repeats=1000'"), stderr=far_end)
    shown = b""
    while b"tasks" not in shown:
        shown += os.read(terminal, 1000)
    assert shown.startswith(b"\r[")
    process.send_signal(signal.SIGINT)
    assert output_of(process) == ["interrupted", "ok"]


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_a_busy_worker_does_not_outlive_its_study(script, how):
    process = script(WAITING.format(options="model=Slow()"))
    worker = int(process.stdout.readline())
    process.send_signal(how)
    wait_until(lambda: not is_running(worker))
    assert process.communicate(timeout=60)[0].split() == (["interrupted", "ok"] if how == signal.SIGINT else [])


def test_ctrl_c_stops_the_prediction_of_an_estimator(script):
    process = script("""
        import time, numpy as np, foldwise
        class Slow:
            def fit(self, x, y): ...
            def predict(self, x):
                if len(x) == 1:
                    print("predicting", flush=True)
                    time.sleep(1000)
                return np.zeros(len(x))
        rows = np.random.default_rng(0).random((30, 2))
        try:
            foldwise.fit(rows[:, :1], rows[:, 1], model=Slow()).model.predict(rows[:1, :1])
        except KeyboardInterrupt:
            print("interrupted", flush=True)
    """)
    assert process.stdout.readline() == "predicting\n"
    process.send_signal(signal.SIGINT)
    assert process.stdout.readline() == "interrupted\n"


def test_a_notebook_shows_progress_and_then_the_report(examples):
    from jupyter_client.manager import KernelManager
    kernel = KernelManager(transport="ipc")
    kernel.kernel_spec.argv = [sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}"]
    kernel.start_kernel()
    client = kernel.blocking_client()
    client.start_channels()
    shown = []
    try:
        client.wait_for_ready(60)
        reply = client.execute_interactive(textwrap.dedent(f"""
            import time, foldwise
            class Mean:
                def fit(self, x, y):
                    time.sleep(0.3)
                    self.mean = y.mean()
                def predict(self, x):
                    return [self.mean] * len(x)
            foldwise.compare({str(examples / "diabetes.csv")!r}, "progression", models=[Mean()], split="kfold:k=4")
        """), output_hook=lambda message: shown.append(message["content"].get("data")), timeout=120)
    finally:
        client.stop_channels()
        kernel.shutdown_kernel(now=True)
    *_, bar, cleared, report = filter(None, shown)
    assert reply["content"]["status"] == "ok" and "<progress" in bar["text/html"] and cleared == {"text/plain": ""}
    assert "<svg" in report["text/html"] and "Mean" in report["text/plain"]


def test_the_journal_notices_an_edit_to_a_module_that_only_a_fit_imports(script):
    def prediction(answer):
        Path("late.py").write_text(f"ANSWER = {answer}\n")
        return output_of(script("""
            import numpy as np, foldwise
            class Mine:
                def fit(self, x, y):
                    from late import ANSWER
                    self.answer = ANSWER
                def predict(self, x):
                    return [self.answer] * len(x)
            rows = np.random.default_rng(0).random((30, 2))
            print(float(foldwise.compare(rows, 1, models=Mine(), split="kfold:k=2", out="run").predictions.Mine.max()))
        """))

    assert [prediction(1), prediction(20)] == [["1.0"], ["20.0"]]

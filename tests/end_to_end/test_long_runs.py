import json
import os
import random
import resource
import shlex
import shutil
import signal
import sqlite3
import time
from pathlib import Path
from unittest import mock

from program import BUILD, DIABETES, FAULTY, PROGRAM, ROOT, WDBC, ProgramTest, comparable

STUDY = f"compare {WDBC} --split kfold:k=5 --effort quick"
HANGS = f"compare {DIABETES} --plugin {FAULTY} --model faulty:fault=hang --jobs 2"
MPIRUN = ["mpirun", "--oversubscribe", "--bind-to", "none", "--mca", "plm", "isolated", "--mca", "pml", "ob1",
          "--mca", "btl", "self,vader", "--mca", "oob_tcp_if_include", "lo", "--mca", "mpi_yield_when_idle", "1",
          *(["--allow-run-as-root"] if os.geteuid() == 0 else [])]


# Answers every request for a lock as NFS does without its lock service.
LOCKLESS = """
#define _GNU_SOURCE
#include <errno.h>
#include <sys/syscall.h>
#include <unistd.h>
int fcntl(int file, int command, long argument) {
  if (command >= 5 && command <= 7) return errno = ENOLCK, -1;
  return syscall(SYS_fcntl, file, command, argument);
}
int fcntl64(int file, int command, long argument) { return fcntl(file, command, argument); }
"""


def children(process):
    return Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()


def process_file(pid, name):
    """Empty once the process has gone, which can happen between any two reads."""
    try:
        return Path(f"/proc/{pid}/{name}").read_bytes()
    except (FileNotFoundError, ProcessLookupError):
        return b""


def is_alive(pid):
    return process_file(pid, "stat").rpartition(b")")[2].split()[:1] not in ([], [b"Z"])


class Journal(ProgramTest):
    def test_a_run_killed_at_20_moments_resumes_to_the_same_result(self):
        whole = self.result(STUDY + " --out whole")
        moments = random.Random(1)
        partial = 0
        for trial in range(20):
            process = self.start(f"{STUDY} --out run{trial}")
            self.wait_until(Path(f"run{trial}").exists)
            time.sleep(moments.uniform(0, whole["run"]["seconds"]))
            process.kill()
            process.wait()
            resumed = self.result(f"{STUDY} --out run{trial}")
            self.assertEqual(comparable(resumed), comparable(whole))
            for name in ("model.fwm", "predictions.csv"):
                self.assertEqual(Path(f"run{trial}", name).read_bytes(), Path("whole", name).read_bytes())
            partial += 0 < resumed["run"]["tasks_reused"] < resumed["run"]["tasks"]
        self.assertGreater(partial, 0)

    def test_more_models_and_metrics_reuse_the_work_and_other_changes_do_not(self):
        line = f"{STUDY} --model knn --out run"
        first = self.result(line)["run"]["tasks"]
        self.assertEqual(self.result(line + " --metric f1")["run"]["tasks_reused"], first)
        self.assertGreaterEqual(self.result(line + " --model lda")["run"]["tasks_reused"], first - 1)
        for change in ("--seed 1", "--scale range", "--drop mean_area", "--loss brier"):
            self.assertEqual(self.result(f"{line} {change}")["run"]["tasks_reused"], 0, change)

    def test_changed_bytes_of_a_plugin_reuse_nothing(self):
        shutil.copy(FAULTY, "own.so")
        line = f"tune {DIABETES} --plugin own.so --model faulty --out run"
        self.result(line)
        self.assertGreater(self.result(line)["run"]["tasks_reused"], 0)
        with open("own.so", "ab") as library:
            library.write(b"\0")
        self.assertEqual(self.result(line)["run"]["tasks_reused"], 0)

    def test_a_changed_library_that_a_plugin_links_reuses_nothing(self):
        frozen = ROOT / "tests/compatibility/1.0"
        line = f"tune {DIABETES} --plugin own.so --model frozen --split kfold --out run"
        self.c_library("libpart.so", "int part = 1;")
        self.call("cc", "-shared", "-fPIC", f"-I{frozen}/include", frozen / "every_kind.c", "-Wl,--no-as-needed",
                  "-L.", "-lpart", f"-Wl,-rpath,{self.folder}", "-o", "own.so")
        self.result(line)
        self.assertGreater(self.result(line)["run"]["tasks_reused"], 0)
        self.c_library("libpart.so", "int part = 2;")
        self.assertEqual(self.result(line)["run"]["tasks_reused"], 0)
        Path("libpart.so").unlink()
        self.refused(line, "libpart.so", "LD_LIBRARY_PATH")

    def test_a_file_system_without_locks_is_named(self):
        self.c_library("lockless.so", LOCKLESS)
        self.refused(f"{STUDY} --model lda --out run", "no locks", "local disk", env={
            **os.environ, "LD_PRELOAD": f"{self.folder}/lockless.so", "ASAN_OPTIONS": "verify_asan_link_order=0"})

    def test_trouble_with_the_folder_is_named_and_earlier_results_survive(self):
        line = f"{STUDY} --model knn --out run"
        self.foldwise(line)
        Path("run/notes.txt").write_text("mine")

        def results():
            return {path: path.read_bytes() for path in Path("run").iterdir() if "journal" not in path.name}
        kept = results()

        self.refused(line + " --seed 1", "cannot write", status=1,
                     preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000)))
        other = self.start(HANGS + " --out run")
        self.wait_until(lambda: Path("run/journal.sqlite-wal").exists() and children(other))
        self.refused(line, "another run")
        other.kill()
        other.wait()
        for path in Path("run").glob("journal*"):
            path.unlink()
        Path("run/journal.sqlite").write_bytes(b"rubbish" * 1000)
        self.refused(line, "journal.sqlite", "damaged")
        self.assertEqual(results(), kept)

    def test_a_changed_outcome_in_the_journal_is_computed_again(self):
        line = f"{STUDY} --model knn --out run"
        first = self.result(line)
        journal = sqlite3.connect("run/journal.sqlite")
        with journal:
            journal.execute("UPDATE outcomes SET outcome = zeroblob(length(outcome))")
        journal.close()
        self.assertEqual(comparable(self.result(line)), comparable(first))

    def test_a_file_that_is_not_ours_is_left_alone(self):
        Path("predictions.csv").write_text("my own\n")
        self.refused(f"{STUDY} --out .", "predictions.csv")
        self.assertEqual(Path("predictions.csv").read_text(), "my own\n")


class Processes(ProgramTest):
    def test_a_faulty_plugin_fails_only_itself(self):
        line = f"compare {DIABETES} --split kfold:k=3 --plugin {FAULTY} --model knn:k=5"
        expected = self.result(line)["models"][0]
        for fault, cause in (("segfault", "faulty.so crashed (Segmentation fault)"), ("abort", "crashed (Aborted)"),
                             ("exit", "status 3"), ("killed", "memory"), ("greedy", "memory"), ("throws", "threw"),
                             ("hang --timeout 2", "timeout"), ("skips-row", "NaN")):
            knn, faulty, baseline = self.result(f"{line} --model faulty:fault={fault}")["models"]
            self.assertEqual((knn, faulty["status"], baseline["status"]), (expected, "failed", "ok"))
            for word in (cause, "split 1", "fault=" + fault.split()[0]):
                self.assertIn(word, faulty["message"])

    def test_what_a_plugin_prints_stays_out_of_the_json(self):
        done = self.foldwise(f"compare {DIABETES} --plugin {FAULTY} --model faulty:fault=prints --json")
        self.assertEqual(json.loads(done.stdout)["run"]["executor"], "processes")
        self.assertIn("chatter", done.stderr)

    def test_no_worker_outlives_its_parent(self):
        for stop, status in ((signal.SIGKILL, -signal.SIGKILL), (signal.SIGINT, 130)):
            process = self.start(HANGS)
            self.wait_until(lambda: any(b"serve" in process_file(pid, "cmdline") for pid in children(process)))
            workers = children(process)
            process.send_signal(stop)
            self.assertEqual(process.wait(), status)
            self.wait_until(lambda: not any(map(is_alive, workers)))

    def test_ctrl_c_ends_even_a_fit_that_does_not_listen(self):
        process = self.start(HANGS + " --executor threads --out run")
        self.wait_until(Path("run/journal.sqlite").exists)
        process.send_signal(signal.SIGINT)
        self.assertEqual(process.wait(timeout=60), 130)


@mock.patch.dict(os.environ, LSAN_OPTIONS="detect_leaks=0")  # Open MPI leaves memory of its own behind.
class Mpi(ProgramTest):
    def test_three_ranks_give_the_same_bits_and_keep_the_journal(self):
        line = [*MPIRUN, "-n", 3, PROGRAM, *shlex.split(STUDY), "--executor", "mpi", "--out", "run", "--json"]
        result = json.loads(self.call(*line).stdout)
        self.assertEqual((result["run"]["executor"], result["run"]["jobs"]), ("mpi", 2))
        self.assertEqual(comparable(result), comparable(self.result(STUDY)))
        journal = sqlite3.connect("run/journal.sqlite")
        with journal:
            lost = journal.execute("DELETE FROM outcomes WHERE rowid > 40").rowcount
        journal.close()
        resumed = json.loads(self.call(*line).stdout)
        self.assertEqual((comparable(resumed), resumed["run"]["tasks_reused"]),
                         (comparable(result), result["run"]["tasks"] - lost))

    def test_ranks_whose_plugins_differ_are_refused(self):
        line = [PROGRAM, *shlex.split(STUDY), "--executor", "mpi"]
        message = self.call(*MPIRUN, "-n", 2, *line, ":", "-n", 1, *line, "--plugin", FAULTY, status=2).stderr
        self.assertIn("rank 2 and rank 0 differ in the plugin faulty.so", message)

    def test_ranks_with_and_without_avx_512_share_a_job(self):
        if len(list(BUILD.glob("lib/foldwise/plugins/x86-64-v[34]/linear.so"))) < 2:
            self.skipTest("this build lacks one of the two levels")
        line = [PROGRAM, *shlex.split(STUDY), "--model", "lda", "--executor", "mpi"]
        without = ["env", "GLIBC_TUNABLES=glibc.cpu.hwcaps=-AVX512VL", *line]
        self.assertIn("lda", self.call(*MPIRUN, "-n", 2, *line, ":", "-n", 1, *without).stdout)

    def test_an_error_on_rank_zero_is_printed_and_gives_its_status(self):
        line = [PROGRAM, *shlex.split(STUDY), "--executor", "mpi", "--out", "run"]
        # The journal outgrows the limit while the other ranks are at work.
        limited = ["bash", "-c", 'ulimit -f 200; exec "$@"', "-", *line]
        done = self.call(*[word.replace("self,vader", "self,tcp") for word in MPIRUN], "--mca", "btl_tcp_if_include",
                         "lo", "-n", 1, *limited, ":", "-n", 2, *line, status=1)
        self.assertIn("journal", done.stderr)

    def test_an_error_on_a_worker_is_printed_and_ends_the_job(self):
        line = [PROGRAM, *shlex.split(STUDY), "--executor", "mpi"]
        done = self.call(*MPIRUN, "-n", 2, *line, ":", "-n", 1, *line, "--plugin", "absent.so", status=2)
        self.assertIn("absent.so", done.stderr)

    def test_a_second_job_in_one_program_gets_an_exception(self):
        done = self.call(*MPIRUN, "-n", 2, BUILD / "tests/framework/api/api_test", "--no-skip", "--no-colors",
                         "-tc=a second MPI*")
        self.assertRegex(done.stdout, r"assertions: +1 \| +1 passed")

    def test_logs_have_no_colour_codes(self):
        done = self.call(*MPIRUN, "-n", 2, PROGRAM, *shlex.split(STUDY), "--model", "lda", "--executor", "mpi",
                         env={**os.environ, "TERM": "xterm", "NO_COLOR": ""})
        self.assertIn("lda", done.stdout)
        self.assertNotIn("\x1b", done.stdout + done.stderr)

    def test_nothing_else_needs_mpi(self):
        self.assertNotIn("mpi", self.call("ldd", PROGRAM, BUILD / "lib/libfoldwise.so").stdout.replace(str(BUILD), ""))

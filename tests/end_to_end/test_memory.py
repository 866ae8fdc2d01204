"""What a run says it will take, against what it takes."""
import os
import random
import resource
import shlex
import subprocess
import unittest
from pathlib import Path

from program import BUILD, PROGRAM, ProgramTest


def write_table(rows, classes):
    draws = random.Random(1)
    Path("d.csv").write_text("x,y,label\n" + "".join(
        f"{draws.random():.5f},{draws.random():.5f},c{row % classes}\n" for row in range(rows)))


@unittest.skipIf("sanitize" in BUILD.name, "a sanitizer has memory of its own")
class Memory(ProgramTest):
    def peak_bytes(self, line):
        with subprocess.Popen([PROGRAM, *shlex.split(line)], stdout=subprocess.DEVNULL,
                              stderr=subprocess.DEVNULL) as process:
            _, status, usage = os.wait4(process.pid, 0)
        self.assertEqual(status, 0)
        return 1024 * usage.ru_maxrss

    def test_a_dry_run_is_right_within_a_factor_of_two(self):
        write_table(20_000, 5)
        for line in ("compare d.csv --target y --model linear --split kfold:k=2:repeats=100",
                     "compare d.csv --target label --model lda --split kfold:k=2:repeats=30",
                     "tune d.csv --target y --model linear --split bootstrap:repeats=300",
                     "tune d.csv --target y --model svm:C=1:gamma=1:cache=100 --split kfold:k=4 --jobs 2"):
            ratio = self.result(line + " --dry-run")["run"]["memory_bytes"] / self.peak_bytes(line)
            self.assertTrue(0.5 < ratio < 2, (line, ratio))

    def test_what_cannot_fit_is_refused_before_it_is_made(self):
        write_table(20_000, 50)

        def limit():
            resource.setrlimit(resource.RLIMIT_AS, (2_000_000_000,) * 2)
        for splitter in ("kfold", "subsample", "bootstrap"):
            self.refused(f"compare d.csv --target y --split {splitter}:repeats=100000 --jobs 2", "100000 repeats",
                         "Lower repeats", preexec_fn=limit)
        self.refused("compare d.csv --target label --model lda --split kfold:repeats=200 --jobs 2 --dry-run",
                     "predictions", "fewer splits", preexec_fn=limit)

    def test_many_classes_are_predicted_in_little_memory(self):
        write_table(3000, 1000)
        self.foldwise("fit d.csv --target label --model lda --save m.fwm")
        write_table(70_000, 1000)
        self.assertLess(self.peak_bytes("predict m.fwm d.csv --jobs 2"), 250e6)

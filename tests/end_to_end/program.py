"""Runs the built program, each test in an empty folder of its own."""
import json
import os
import shlex
import subprocess
import tempfile
import time
import unittest
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("FOLDWISE_BUILD", ROOT / "build/release"))
PROGRAM = BUILD / "bin/foldwise"
FAULTY = BUILD / "tests/faulty/faulty.so"
WDBC = f"{shlex.quote(str(ROOT / 'docs/examples/wdbc.csv'))} --target diagnosis"
DIABETES = f"{shlex.quote(str(ROOT / 'docs/examples/diabetes.csv'))} --target progression"


def comparable(result: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in result.items() if key != "run"}


class ProgramTest(unittest.TestCase):
    maxDiff = 2000

    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(self.folder)
        self.program = PROGRAM

    def call(self, *command: Any, status: int = 0, **options: Any) -> subprocess.CompletedProcess[str]:
        done = subprocess.run([str(word) for word in command], capture_output=True, text=True, timeout=1800, **options)
        self.assertEqual(done.returncode, status, f"{command}\n{done.stdout[-2000:]}\n{done.stderr[-2000:]}")
        return done

    def foldwise(self, line: str, status: int = 0, **options: Any) -> subprocess.CompletedProcess[str]:
        return self.call(self.program, *shlex.split(line), status=status, **options)

    def result(self, line: str, status: int = 0, **options: Any) -> Any:
        return json.loads(self.foldwise(line + " --json", status, **options).stdout)

    def refused(self, line: str, *words: str, status: int = 2, **options: Any) -> None:
        message = self.foldwise(line, status, **options).stderr
        for word in words:
            self.assertIn(word, message)

    def start(self, line: str) -> subprocess.Popen[bytes]:
        process = subprocess.Popen([self.program, *shlex.split(line)], stdout=subprocess.DEVNULL,
                                   stderr=subprocess.DEVNULL)
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        return process

    def wait_until(self, condition: Callable[[], Any]) -> None:
        deadline = time.monotonic() + 60
        while not condition():
            self.assertLess(time.monotonic(), deadline, "it never happened")
            time.sleep(0.002)

    def c_library(self, name: str, source: str) -> None:
        self.call("cc", "-shared", "-fPIC", "-xc", "-", "-o", name, input=source)

    def install(self) -> Path:
        """Into one folder, and then moved to another."""
        self.call("cmake", "--install", BUILD, "--prefix", self.folder / "first")
        prefix = (self.folder / "first").rename(self.folder / "moved")
        self.program = prefix / "bin/foldwise"
        return prefix

    def build(self, source: Any, folder: Any, *options: str, targets: Iterable[str] = ()) -> None:
        self.call("cmake", "-G", "Ninja", "-S", source, "-B", folder, *options)
        self.call("cmake", "--build", folder, "--parallel", "2", *(f"--target={target}" for target in targets))

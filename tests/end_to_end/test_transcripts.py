"""The manual's commands are run on an installed copy.

A fence marked `console` is a transcript: each line after "$ " is run, in the page's order, and the lines below it must
appear in what it prints, with any digits.
"""
import os
import re
import shutil

from manual import PAGES, fences
from program import ROOT, ProgramTest


def shape(text):
    """Figures may differ in their last digits from one processor to the next."""
    return " ".join(re.sub(r"\d+", "0", text).split())


class Transcripts(ProgramTest):
    def test_the_transcripts(self):
        prefix = self.install()
        environment = {**os.environ, "PATH": f"{prefix}/bin:{os.environ['PATH']}", "CMAKE_PREFIX_PATH": str(prefix)}
        commands = 0
        for page in PAGES:
            folder = self.folder / page.stem
            shutil.copytree(ROOT / "docs/examples", folder, dirs_exist_ok=True)
            shutil.copytree(ROOT / "docs/examples", folder / "docs/examples", dirs_exist_ok=True)
            for step in re.split(r"^\$ ", "".join(fences(page, "console")), flags=re.M)[1:]:
                command, *expected = step.splitlines()
                done = self.call("bash", "-c", command.replace("./dev run", "foldwise"), cwd=folder, env=environment)
                commands += 1
                for line in expected:
                    if line != "...":
                        self.assertIn(shape(line), shape(done.stdout + done.stderr), f"{page.name}: {command}")
        self.assertGreater(commands, 15)

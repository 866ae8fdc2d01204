"""Installs with pip as a user would: offline, into a new virtual environment outside the checkout."""
import os
import subprocess
from pathlib import Path
from typing import Any

from program import WDBC, ProgramTest

PYTHON = os.environ.get("FOLDWISE_PYTHON", "/usr/bin/python3")


class PipTest(ProgramTest):
    """The environment is active, and sees the system's packages, pip among them."""

    def setUp(self) -> None:
        super().setUp()
        self.venv = self.folder / "my venv"
        self.call(PYTHON, "-m", "venv", "--system-site-packages", "--without-pip", self.venv)
        self.environment = {**os.environ, "PATH": f"{self.venv}/bin:{os.environ['PATH']}", "PYTHONPATH": "",
                            "PYTHONDONTWRITEBYTECODE": "1", "PIP_NO_INDEX": "1", "PIP_NO_CACHE_DIR": "1"}
        self.program = Path("foldwise")

    def python(self, *arguments: Any, status: int = 0) -> subprocess.CompletedProcess[str]:
        return self.call(self.venv / "bin/python", *arguments, status=status, env=self.environment)

    def pip(self, *arguments: Any, status: int = 0) -> subprocess.CompletedProcess[str]:
        return self.python("-m", "pip", *arguments, status=status)

    def installed_package(self) -> Path:
        return next(self.venv.glob("lib/python3*/site-packages/foldwise"))

    def check_the_command_on_the_path(self, options: str) -> None:
        result = self.result(f"compare {WDBC} --split kfold:k=3 --executor processes {options}", env=self.environment)
        self.assertEqual({model["status"] for model in result["models"]}, {"ok"})
        self.assertEqual({Path(plugin["library"]).is_relative_to(self.venv) for plugin in result["run"]["plugins"]},
                         {True})

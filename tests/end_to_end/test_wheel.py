import json
import os
import platform
import shutil
import signal
import subprocess
import tarfile
import tempfile
from pathlib import Path

from pip_user import PYTHON, PipTest
from program import BUILD, ROOT

MAIN_JOB = """
import json
import numpy, pandas
from sklearn import linear_model, pipeline, preprocessing
import foldwise

x = numpy.linspace(-3, 3, 90)
frame = pandas.DataFrame({"x": x, "y": x * x})
mine = pipeline.make_pipeline(preprocessing.PolynomialFeatures(2), linear_model.LinearRegression())
found = foldwise.compare(frame, target="y", models={"mine": mine, "ridge": "ridge"}, split="kfold:k=3")
print(json.dumps({"chosen": found.chosen, "ridge": float(found.table.loc["ridge", "error"]),
                  "miss": float(abs(found.model.predict(frame) - frame.y).max())}))
"""


class Wheel(PipTest):
    @classmethod
    def setUpClass(cls):
        folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        subprocess.run([PYTHON, "-m", "pip", "wheel", "--quiet", "--no-index", "--no-deps", "--wheel-dir", folder,
                        "--config-settings", f"build-dir={BUILD}", ROOT], check=True,
                       env={**os.environ, "PYTHONDONTWRITEBYTECODE": "1"})
        cls.wheel, = folder.iterdir()

    def setUp(self):
        super().setUp()
        self.pip("install", f"{self.wheel}[sklearn]")
        self.package = self.installed_package()

    def test_the_command_is_on_the_path_with_both_cpu_levels(self):
        self.check_the_command_on_the_path("--effort quick")
        self.check_the_command_on_the_path("--model ridge --cpu baseline")
        plugins = [{path.relative_to(home) for path in home.rglob("*.so")}
                   for home in (BUILD / "lib/foldwise", self.package / "native/lib/foldwise")]
        self.assertEqual(*plugins)

    def test_the_main_job_runs_from_python(self):
        Path("job.py").write_text(MAIN_JOB)
        found = json.loads(self.python("job.py").stdout)
        self.assertEqual(found["chosen"], "mine")
        self.assertGreater(found["ridge"], 1)  # No line fits a parabola.
        self.assertLess(found["miss"], 1e-6)

    def test_it_has_the_version_of_the_command_and_every_module(self):
        version = self.python("-m", "foldwise", "--version").stdout.split()[1]
        self.assertEqual(self.wheel.name, f"foldwise-{version}-py3-none-linux_{platform.machine()}.whl")
        modules = [{path.relative_to(package) for path in package.rglob("*.py")}
                   for package in (ROOT / "sdk/python/foldwise", self.package)]
        self.assertEqual(*modules)
        self.assertTrue((self.package / "py.typed").exists())

    def test_the_script_does_not_import_the_package_and_leaves_no_trace_of_python(self):
        (self.package / "__init__.py").write_text("raise ImportError")
        self.refused("compare missing.csv --target y", "missing.csv", env=self.environment)
        (self.package / "native/bin/foldwise").write_text("#!/bin/sh\nkill -s PIPE $$\n")
        self.foldwise("--version", status=-signal.SIGPIPE, env=self.environment)

    def test_a_new_plugin_builds_against_it(self):
        self.foldwise("plugin new acme.loss --kind loss", env=self.environment)
        self.build("acme.loss", "build", f"-DCMAKE_PREFIX_PATH={self.package}/native")
        self.foldwise("plugin check build/acme.loss.so", env=self.environment)


class Sources(PipTest):
    def refused_build(self, *settings):
        options = [f"--config-settings={setting}" for setting in settings]
        return self.pip("wheel", "--no-deps", *options, ROOT, status=1).stderr

    def test_the_archive_holds_what_pip_and_cmake_read(self):
        name = self.call(PYTHON, "-Bc", "import build_backend, sys; print(build_backend.build_sdist(sys.argv[1]))",
                         self.folder, cwd=ROOT / "sdk/python").stdout.strip()
        stem = name.removesuffix(".tar.gz")
        self.assertIn(f"Would install {stem}", self.pip("install", "--dry-run", name).stdout)
        with tarfile.open(name) as archive:
            archive.extractall()
        self.call("cmake", "-S", stem, "--preset", "release")

    def test_a_missing_tool_or_library_names_the_remedy(self):
        remedy = r"apt-get install g\+\+ cmake .* libzip-dev"
        self.assertRegex(self.refused_build("cmake-args=-DCMAKE_DISABLE_FIND_PACKAGE_TBB=ON"), remedy)
        self.environment["CXX"] = "missing++"
        self.assertRegex(self.refused_build(), remedy)
        self.environment["PATH"] = str(self.venv / "bin")
        self.assertRegex(self.refused_build(), remedy)

    def test_a_wrong_setting_is_refused(self):
        self.assertIn("no setting build_dir", self.refused_build("build_dir=build"))
        Path("CMakeLists.txt").write_text("cmake_minimum_required(VERSION 3.25)\nproject(Other NONE)\n")
        self.build(".", "other")
        self.assertIn("other sources", self.refused_build(f"build-dir={self.folder}/other"))


class BuildTree(PipTest):
    def test_its_package_follows_the_sources(self):
        shutil.copytree(ROOT / "sdk/python", "python")
        Path("CMakeLists.txt").write_text("cmake_minimum_required(VERSION 3.25)\nproject(Part NONE)\n"
                                          "add_subdirectory(python sdk)\n")
        self.build(".", "build")
        source, built = Path("python/foldwise/new/part.py"), Path("build/python/foldwise/new/part.py")
        source.parent.mkdir()
        source.write_text("first")
        self.call("cmake", "--build", "build")
        source.write_text("second")
        self.assertEqual(built.read_text(), "second")
        shutil.rmtree(source.parent)
        self.call("cmake", "--build", "build")
        self.assertFalse(built.parent.exists())

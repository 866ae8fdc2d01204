import os
import re
import sys
from pathlib import Path

from program import BUILD, DIABETES, ROOT, WDBC, ProgramTest

EXAMPLES = ROOT / "sdk/examples"
KINDS = {"model": "--model", "step": "--step", "loss": "--loss", "splitter": "--split", "criterion": "--select",
         "estimator": "--estimator", "comparison": "--comparison", "generator": "", "search": "--search"}


class Installed(ProgramTest):
    def test_a_new_plugin_of_each_kind_builds_passes_and_runs(self):
        prefix = self.install()
        for kind, option in KINDS.items():
            name = f"acme.{kind}"
            self.foldwise(f"plugin new {name} --kind {kind}")
            self.build(name, f"{name}/build", f"-DCMAKE_PREFIX_PATH={prefix}",
                       "-DCMAKE_CXX_FLAGS=-Wall -Wextra -Werror")
            self.foldwise(f"plugin check {name}/build/{name}.so")
            line = f"compare {DIABETES} {option} {name}" if option else f"simulate {name} --trials 5"
            used = self.result(f"{line} --model ridge --plugin {name}/build")["run"]["plugins"]
            self.assertIn(f"{kind}/{name}", [plugin["component"] for plugin in used])
        self.refused("plugin new acme.model --kind model", "exists")

    def test_a_new_step_builds_with_another_standard_library_and_clips_at_training_quantiles(self):
        prefix = self.install()
        self.foldwise("plugin new acme.clip --kind step")
        self.build("acme.clip", "build", f"-DCMAKE_PREFIX_PATH={prefix}", "-DCMAKE_CXX_COMPILER=clang++",
                   "-DCMAKE_CXX_FLAGS=-stdlib=libc++ -Wall -Wextra -Werror")
        self.foldwise("plugin check build/acme.clip.so")
        Path("rows.csv").write_text("x,y\n" + "".join(f"{x},{min(max(x, 4), 35) / 2}\n" for x in range(40)))
        self.foldwise("fit rows.csv --target y --model linear --step acme.clip:tail=0.1 --plugin build --save m.fwm")
        Path("new.csv").write_text("x\n-100\n20\n100\n")
        predicted = self.foldwise("predict m.fwm new.csv --plugin build").stdout.split()[1:]
        self.assertEqual([round(float(cell), 6) for cell in predicted], [2, 10, 17.5])

    def test_the_examples_build_against_it_and_one_with_another_standard_library(self):
        prefix = self.install()
        self.build(EXAMPLES, "gcc", f"-DCMAKE_PREFIX_PATH={prefix}")
        self.build(EXAMPLES, "clang", f"-DCMAKE_PREFIX_PATH={prefix}", "-DCMAKE_CXX_COMPILER=clang++",
                   "-DCMAKE_CXX_FLAGS=-stdlib=libc++", targets=["tree"])
        self.assertIn("libc++", self.call("ldd", "clang/tree.so").stdout)
        for library in ("gcc/smoother.so", "gcc/pinball.so", "gcc/fairness.so", "gcc/projection.so", "gcc/tree.so",
                        "clang/tree.so", "gcc/xgboost.so"):
            self.foldwise(f"plugin check {library}")

        Path("steps.csv").write_text("x,y\n" + "".join(f"{x % 4},{(1, 5, 2, 9)[x % 4]}\n" for x in range(80)))
        tree = self.result("compare steps.csv --target y --plugin clang/tree.so --model example.tree")["models"][0]
        self.assertEqual((tree["error"], tree["settings"]["depth"]), (0, 3))
        line = f"tune {DIABETES} --plugin gcc --model example.smoother:width=1 --split kfold --loss"
        pinball, absolute = (self.result(f"{line} {loss}")["candidates"][0]["error"]
                             for loss in ("example.pinball", "absolute"))
        self.assertAlmostEqual(2 * pinball, absolute)
        self.assertIn("chosen: logistic", self.call("gcc/embed", ROOT / "docs/examples/wdbc.csv", "diagnosis").stdout)
        self.assertIn("\n75 square metres in the centre: 1250\n", self.call("gcc/handles").stdout)

    def test_pkg_config_and_ctypes_reach_the_library(self):
        prefix = self.install()
        flags = self.call("pkg-config", "--cflags", "--libs", "foldwise",
                          env={**os.environ, "PKG_CONFIG_PATH": prefix / "lib/pkgconfig"}).stdout.split()
        Path("main.c").write_text("#include <foldwise/foldwise.h>\nint main(void) { return *fw_version() - '0'; }\n")
        self.call("cc", "-std=c99", "-Wpedantic", "-Werror", "main.c", *flags)
        self.call("./a.out", status=1, env={"LD_LIBRARY_PATH": prefix / "lib"})
        self.call("cc", "-std=c99", "-Wpedantic", "-Werror", EXAMPLES / "handles.c", *flags)
        self.assertEqual(self.call("./a.out", env={"LD_LIBRARY_PATH": prefix / "lib"}).stderr, "")
        done = self.call(sys.executable, "-B", ROOT / "tests/end_to_end/ctypes_user.py", prefix / "lib/libfoldwise.so")
        self.assertIn("chosen: knn", done.stdout)
        self.assertEqual(done.stderr, "")

    def test_every_link_of_the_installed_manual_leads_to_a_file(self):
        def links_in(folder):
            return [(page, link) for page in folder.rglob("*.md")
                    for link in re.findall(r"\]\((?!\w+:)([^)#]+)", page.read_text())]
        links = links_in(self.install() / "share/doc")
        self.assertEqual(len(links), len(links_in(ROOT / "docs") + links_in(EXAMPLES)))
        self.assertEqual([(page.name, link) for page, link in links if not (page.parent / link).exists()], [])

    def test_the_library_exports_only_its_public_api(self):
        headers = "".join(path.read_text() for path in (ROOT / "framework/include").rglob("*.h*"))
        symbols = self.call("nm", "-DC", "--defined-only", "-j", BUILD / "lib/libfoldwise.so").stdout.splitlines()
        names = {re.split(r"[(\[:@]", symbol.removeprefix("foldwise::"))[0] for symbol in symbols}
        self.assertEqual({name for name in names if not re.search(rf"(_API.*|struct) {name}\b", headers)},
                         {"foldwise_worker_main", "FOLDWISE_PRIVATE", "FOLDWISE_C_1", "FOLDWISE_CXX_1.1"})

    def test_the_debian_package_names_its_dependencies_and_runs_the_main_job(self):
        self.call("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", self.folder)
        package = next(Path().glob("foldwise_*.deb"))
        depends = self.call("dpkg-deb", "--field", package, "Depends").stdout
        for name in ("libopenblas", "libtbb", "libsqlite3", "libboost-program-options", "libfmt", "libxxhash",
                     "libicu", "libmagic", "libelf", "liborcus", "libzip"):
            self.assertIn(name, depends)
        self.assertNotIn("mpi", depends)
        self.call("dpkg-deb", "--extract", package, "root")
        self.program = Path("root/usr/bin/foldwise").resolve()
        result = self.result(f"compare {WDBC} --split kfold:k=3 --executor processes")
        self.assertEqual({model["status"] for model in result["models"]}, {"ok"})
        self.assertTrue(all(plugin["library"].startswith(str(self.folder)) for plugin in result["run"]["plugins"]))

    def test_the_baseline_builds_agree_with_the_vectorized_ones(self):
        line = f"tune {DIABETES} --model ridge --model knn --model svm:C=100:gamma=0.03 --split kfold:k=5"
        plain, best = self.result(line + " --cpu baseline"), self.result(line)
        self.assertEqual(plain["run"]["cpu"], "baseline")
        for one, other in zip(plain["candidates"], best["candidates"], strict=True):
            self.assertAlmostEqual(one["error"] / other["error"], 1, delta=1e-4 if one["model"] == "svm" else 1e-10)

import os
import shutil
from pathlib import Path

from program import BUILD, DIABETES, FAULTY, ProgramTest

BROKEN = BUILD / "tests/faulty/broken"


class Validator(ProgramTest):
    def faults(self, line):
        checks = self.result("plugin check " + line, status=1)["checks"]
        return {(check["component"], check["name"], check["verdict"]) for check in checks
                if check["verdict"] not in ("pass", "skip")}

    def test_every_build_of_every_bundled_plugin_passes(self):
        Path("cost.csv").write_text(",a,b,c\na,0,1,2\nb,3,0,1\nc,2,1,0\n")
        level = self.result(f"tune {DIABETES} --dry-run")["run"]["cpu"]
        folder = BUILD / "lib/foldwise/plugins"
        libraries = [*folder.glob("*.so"), *folder.glob(f"{level}/*.so")]
        self.assertGreaterEqual(len({library.name for library in libraries}), 10)
        for library in libraries:
            setting = "--with cost:file=cost.csv" if library.stem == "losses" else ""
            checks = self.result(f"plugin check {library} {setting}")["checks"]
            self.assertEqual({check["verdict"] for check in checks if check["name"] == "same-seed"}, {"pass"}, library)

    def test_each_fault_of_a_model_fails_its_own_check_and_no_other(self):
        for fault, expected in {
            "none": {}, "racy": {"concurrent-use": "fail"}, "scribbles": {"inputs-untouched": "fail"},
            "one-row": {"one-row": "crash"}, "one-column": {"one-column": "crash"}, "no-column": {"no-column": "crash"},
            "one-class": {"one-class": "crash"}, "weights": {"unit-weights": "fail"}, "path": {"path": "fail"},
            "folds": {"folds": "fail"}, "forgets": {"save-and-load": "fail"}, "deaf": {"cancellation": "fail"},
            "unseeded": {"same-seed": "fail", "unit-weights": "fail"},
        }.items():
            found = self.faults(f"{FAULTY} --with faulty:fault={fault}")
            self.assertEqual({name: verdict for owner, name, verdict in found if owner == "model/faulty"}, expected)

    def test_unsound_outputs_fail(self):
        for fault, check in (("skips-row", "predictions"), ("bad-sum", "probabilities")):
            self.assertIn(("model/faulty", check, "fail"), self.faults(f"{FAULTY} --with faulty:fault={fault}"))

    def test_each_fault_of_the_other_kinds_fails_its_own_check(self):
        named = ("loss/range", "loss/declarations", "loss/decision-rule", "loss/formula", "splitter/splits",
                 "criterion/value-or-reason", "estimator/interval", "comparison/symmetry", "generator/truth")
        self.assertEqual(self.faults(str(FAULTY)),
                         {(component, component.split("/")[1], "fail") for component in named}
                         | {("splitter/careless", check, "fail") for check in ("groups", "times", "one-row")}
                         | {("loss/presumes", "range", "fail")})

    def test_each_false_declaration_fails_its_own_check_and_no_other(self):
        always = {(f"model/portfolio{flaw}", "portfolio", "fail") for flaw in range(3)}
        always |= {(f"model/version{claimed}", "save-and-load", "fail") for claimed in (1, 3)}
        always.add(("loss/objective", "objective", "fail"))
        raw = FAULTY.with_name("raw.so")
        self.assertEqual(self.faults(str(raw)), always)
        for fault in ("gaps", "categories", "unscaled", "scattered-rows", "losses", "time"):
            self.assertEqual(self.faults(f"{raw} --with raw:fault={fault}"), always | {("model/raw", fault, "fail")})
        self.assertEqual(self.faults(f"{raw} --with raw:fault=endless-time"), always | {("model/raw", "time", "fail")})

    def test_each_fault_of_a_search_fails_its_own_check_and_no_other(self):
        library = FAULTY.with_name("faulty_searches.so")
        for harmless in ("none", "refuses-ranges"):
            self.foldwise(f"plugin check {library} --with faulty:fault={harmless}")
        for fault, check in {
            "outside": "proposals", "extra-split": "proposals", "endless": "proposals", "refuses-all": "proposals",
            "skips-split": "every-split", "unseeded": "same-seed", "trips-on-failure": "failed-fits",
            "retries-undefined": "undefined-errors", "boasts": "forecast",
        }.items():
            self.assertEqual(self.faults(f"{library} --with faulty:fault={fault}"), {("search/faulty", check, "fail")})

    def test_a_setting_for_no_component_is_refused(self):
        self.refused(f"plugin check {FAULTY} --with fautly:fault=none", "Did you mean faulty")

    def test_faults_of_a_whole_library_fail(self):
        for name, check, verdict in (("extra_export", "exports", "fail"), ("small_struct", "structs", "fail"),
                                     ("taken_name", "names", "fail"), ("crashes_at_load", "structs", "crash")):
            self.assertIn((None, check, verdict), self.faults(f"{BROKEN}/{name}.so"))


class Loading(ProgramTest):
    def test_a_library_that_cannot_serve_is_refused_with_the_cause(self):
        for name, cause in (("no_entry", "not a Foldwise plugin"), ("newer_host", "newer"), ("small_struct", "size"),
                            ("taken_name", "kfold is taken"), ("crashes_at_load", "crashed"),
                            ("missing_symbol", "nobody_defines_this")):
            self.refused(f"plugin list --plugin {BROKEN}/{name}.so", f"{name}.so", cause)
        Path("cut.so").write_bytes(FAULTY.read_bytes()[:9000])
        Path("text.so").write_text("hello")
        for line in ("plugin list --plugin", "plugin check"):
            self.refused(f"{line} cut.so", "cut.so", "truncated")
            self.refused(f"{line} text.so", "text.so", "not a shared library")

    def test_a_load_error_gives_the_loaders_cause_alone(self):
        message = self.foldwise(f"plugin list --plugin {BROKEN}/missing_symbol.so", status=2).stderr
        self.assertIn("Link it with the library that defines that symbol", message)
        self.assertNotRegex(message, "boost|dlerror|Bad file descriptor")

    def test_a_processor_that_lacks_any_part_of_a_level_does_not_get_it(self):
        for feature in ("AVX2", "BMI1", "LZCNT", "MOVBE"):
            self.refused(f"tune {DIABETES} --cpu x86-64-v3", "--cpu baseline",
                         env={**os.environ, "GLIBC_TUNABLES": f"glibc.cpu.hwcaps=-{feature}"})

    def test_a_plugin_without_a_build_for_the_level_gives_its_highest_below(self):
        if "avx512vl" not in Path("/proc/cpuinfo").read_text():
            self.skipTest("this processor lacks AVX-512")
        self.refused(f"tune {DIABETES} --cpu x86-64-v4", "AVX-512", "--cpu x86-64-v3",
                     env={**os.environ, "GLIBC_TUNABLES": "glibc.cpu.hwcaps=-AVX512VL"})
        for folder in (".", "x86-64-v3", "x86-64-v4"):
            Path(folder).mkdir(exist_ok=True)
            shutil.copy(FAULTY, f"{folder}/own.so")
            plugins = self.result(f"tune {DIABETES} --plugin own.so --model faulty")["run"]["plugins"]
            library, = (entry["library"] for entry in plugins if entry["component"] == "model/faulty")
            self.assertTrue(Path(library).samefile(f"{folder}/own.so"), library)

    def test_a_search_folder_skips_what_is_broken_and_the_working_folder_is_not_one(self):
        shutil.copy(FAULTY, ".")
        shutil.copy(BROKEN / "crashes_at_load.so", ".")
        self.refused("plugin describe faulty", "unknown", env={**os.environ, "FOLDWISE_PLUGIN_PATH": ":"})
        done = self.foldwise("plugin describe model/faulty", env={**os.environ, "FOLDWISE_PLUGIN_PATH": os.getcwd()})
        self.assertIn("Goes wrong", done.stdout)
        self.assertIn("crashes_at_load.so", done.stderr)

    def test_a_saved_model_names_the_plugin_that_it_lacks(self):
        self.foldwise(f"fit {DIABETES} --plugin {FAULTY} --model faulty --save m.fwm")
        data = DIABETES.split(" --")[0]
        self.refused(f"predict m.fwm {data}", "faulty", "--plugin")
        self.assertAlmostEqual(float(self.foldwise(f"predict m.fwm {data} --plugin {FAULTY}").stdout.split()[1]),
                               152.133484, places=5)

    def test_a_cpu_level_that_was_not_built_is_refused_with_the_remedy(self):
        folder = self.install() / "lib/foldwise/plugins"
        if not list(folder.glob("x86-64-*/knn.so")):
            self.skipTest("this build has only the baseline level")
        (folder / "knn.so").unlink(missing_ok=True)
        self.refused(f"tune {DIABETES} --cpu baseline", "not built for the CPU level baseline", "FOLDWISE_CPU_LEVELS")

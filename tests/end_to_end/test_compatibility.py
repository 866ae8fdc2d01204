import json
from pathlib import Path

from program import BUILD, ROOT, ProgramTest
from surface import predictions, surface

# Those whose models, results and names have been frozen by freeze.py.
RELEASES = sorted(path.parent for path in (ROOT / "tests/compatibility").glob("*/surface.txt"))


class Promises(ProgramTest):
    def test_a_plugin_of_each_kind_from_the_frozen_headers_works(self):
        plugin = f"--plugin {BUILD}/tests/compatibility/every_kind_1_0.so"
        self.foldwise(f"simulate frozen --rows 5 --write rows.csv {plugin}")
        self.assertEqual(Path("rows.csv").read_text(), "x1,y\n0,0\n1,2\n2,4\n3,6\n4,8\n")
        study = f"rows.csv --target y --model frozen --loss frozen --split frozen {plugin}"
        result = self.result(f"compare {study} --estimator frozen --comparison frozen --level 0.5")
        self.assertEqual([(model["error"], model["interval"]) for model in result["models"]],
                         [(8 - 0, [7.5, 8.5]), (8 - 3, [4.5, 5.5])])
        pair = result["comparisons"][0]
        self.assertEqual((pair["difference"], pair["p"], pair["extras"]), (3, 0.25, {"splits": 1}))
        self.assertEqual(self.result(f"tune {study} --criterion frozen")["candidates"][0]["criteria"], {"frozen": 5})

    def test_steps_from_the_frozen_headers_work_on_worker_processes(self):
        library = BUILD / "tests/compatibility/steps_1_1.so"
        self.foldwise(f"plugin check {library}")
        Path("rows.csv").write_text("x,y\n" + "".join(f"{x},{100 + x * x}\n" for x in range(30)))
        study = (f"rows.csv --target y --model linear --step frozen --step frozen-target --plugin {library} "
                 "--executor processes --jobs 2")
        errors = {model["name"]: model["error"] for model in self.result(f"compare {study} --split kfold")["models"]}
        self.assertAlmostEqual(errors["linear"], 0)
        self.foldwise(f"fit {study} --save m.fwm")
        Path("new.csv").write_text("x\n-5\n40\n")
        predicted = self.foldwise(f"predict m.fwm new.csv --plugin {library}").stdout.split()[1:]
        self.assertEqual([round(float(cell), 6) for cell in predicted], [125, 1700])

    def test_a_search_from_the_frozen_headers_works(self):
        library = BUILD / "tests/compatibility/search_1_1.so"
        self.foldwise(f"plugin check {library}")
        Path("rows.csv").write_text("x,y\n" + "".join(f"{x},{2 * x}\n" for x in range(30)))
        result = self.result(f"tune rows.csv --target y --model ridge:lambda=100,0,10 --split kfold:k=3 "
                             f"--search frozen --plugin {library}")
        finished = [candidate for candidate in result["candidates"] if candidate["status"] != "dropped"]
        self.assertEqual(len(result["candidates"]), 3)
        self.assertEqual([round(candidate["error"], 9) for candidate in finished], [0])

    def test_a_program_written_against_1_0_works(self):
        # The second number is the baseline's under leave-one-out, around the mean of all eight rows.
        self.assertEqual(self.call(BUILD / "tests/compatibility/program_1_0").stdout,
                         "linear 1.49858 4.25 27.428 0.964286 0.285714 { 0\n")

    def test_programs_written_against_1_1_work(self):
        self.assertEqual(self.call(BUILD / "tests/compatibility/program_1_1").stdout,
                         "0 9 2.25 0.5 linear x 4 2 1e-09 squares 144 9\n")
        self.assertIn("in the centre: 1250\n", self.call(BUILD / "tests/compatibility/handles_1_1").stdout)

    def test_every_saved_model_predicts_as_it_did(self):
        for release in RELEASES:
            for name, expected in json.loads((release / "predictions.json").read_text()).items():
                found = ",".join(predictions(release, name)).split(",")
                for cell, stored in zip(found, ",".join(expected).split(","), strict=True):
                    if cell != stored:  # Single precision differs in its last digits from one processor to the next.
                        self.assertAlmostEqual(float(cell), float(stored), delta=1e-4, msg=f"{release.name} {name}")

    def test_stored_results_open(self):
        for release in RELEASES:
            ranked = self.result(f"rank {release}/result.json {release}/other_result.json")
            self.assertEqual([model["name"] for model in ranked["models"]], ["lda", "baseline"])

    def test_no_option_key_component_or_parameter_has_gone(self):
        def entries(lines):
            return {(line.split(":")[0], word) for line in lines for word in ["", *line.split(":", 1)[1].split()]}
        today = entries(surface())
        for release in RELEASES:
            self.assertEqual(entries((release / "surface.txt").read_text().splitlines()) - today, set())

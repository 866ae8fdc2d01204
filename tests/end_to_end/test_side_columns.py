"""Side columns as the bundled methods use them: the exposure of glm, and the coordinates of blocks."""
import csv
import math
import random
from pathlib import Path

from program import ROOT, ProgramTest

SHIPS = ROOT / "docs/examples/ships.csv"


def write(name, header, rows):
    Path(name).write_text("\n".join([header, *(",".join(map(str, row)) for row in rows)]) + "\n")


def smooth_field(draw):
    """A random surface of variance 1, whose values are alike within a distance of about 5."""
    waves = [(draw.gauss(0, 0.2), draw.gauss(0, 0.2), draw.uniform(0, math.tau)) for _ in range(50)]
    return lambda x, y: sum(math.cos(a * x + b * y + phase) for a, b, phase in waves) / 5


class Exposure(ProgramTest):
    def test_a_saved_model_multiplies_by_the_exposure_of_new_rows(self):
        write("counts.csv", "x,years,y", [(0, 1, 1), (0, 3, 7), (1, 2, 9), (1, 4, 21)])
        self.foldwise("fit counts.csv --target y --task regression --model glm:lambda=0:exposure=years --save m.fwm")
        write("new.csv", "years,x", [(10, 0), (0.5, 1)])
        predictions = [float(line) for line in self.foldwise("predict m.fwm new.csv").stdout.split()[1:]]
        self.assertEqual([round(value, 8) for value in predictions], [10 * 8 / 4, 0.5 * 30 / 6])

    def test_an_exposure_fits_as_a_weighted_rate_does(self):
        header, *rows = csv.reader(SHIPS.read_text().splitlines())
        write("rates.csv", ",".join(header), [[*row[:-1], int(row[-1]) / int(row[-2])] for row in rows])
        line = "--target incidents --task regression --save m.fwm --model glm:lambda=3"
        of_counts = self.result(f"fit {SHIPS} {line}:exposure=months")["coefficients"]
        of_rates = self.result(f"fit rates.csv {line} --weight months")["coefficients"]
        self.assertEqual(len(of_counts), 11)
        for name, value in of_counts.items():
            self.assertAlmostEqual(of_rates[name], value)


class Blocks(ProgramTest):
    def setUp(self):
        """The target is independent of the features, so at a new place nothing beats the baseline."""
        super().setUp()
        draw = random.Random(1)
        fields = [smooth_field(draw) for _ in range(7)]
        places = [(draw.uniform(0, 100), draw.uniform(0, 100)) for _ in range(1500)]
        write("map.csv", "east,north,a,b,c,d,e,f,y", [(x, y, *(field(x, y) for field in fields)) for x, y in places])

    def test_random_folds_find_skill_in_noise_and_blocks_do_not(self):
        def error_over_baseline(split):
            models = self.result(f"compare map.csv --target y --features a,b,c,d,e,f --model knn {split}")["models"]
            errors = {model["name"]: model["error"] for model in models}
            return errors["knn"] / errors["baseline"]

        self.assertLess(error_over_baseline("--split kfold"), 0.6)
        self.assertGreater(error_over_baseline("--split blocks:x=east:y=north:side=25:buffer=5"), 0.95)

    def test_tuning_takes_the_same_blocks(self):
        blocks = "blocks:x=east:y=north:side=25:buffer=2"
        plan = self.result(f"compare map.csv --target y --model knn:k=1,9 --split {blocks}:k=4:repeats=2")["plan"]
        self.assertEqual(plan["inner"], f"{blocks}:k=3")

    def test_blocks_in_a_sorted_file_are_not_taken_for_time(self):
        """Under one of the seeds, the first fold tests the end of the file and trains only on earlier rows."""
        write("line.csv", "east,north,a,y", [(row, 0, row * 7 % 11, row * row % 23 / 7) for row in range(60)])
        line = "compare line.csv --target y --model linear --split blocks:x=east:y=north:side=20:buffer=1:k=3"
        for seed in range(8):
            self.assertEqual(self.result(f"{line} --seed {seed}")["models"][0]["estimand"], "expected-risk")

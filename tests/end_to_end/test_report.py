import csv
import html
import json
import os
import random
import re
import shutil
from pathlib import Path

from program import DIABETES, WDBC, ProgramTest

# Added to a copy of the page, to report what the browser made of it.
PROBE = """<script>
const overlap = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
                          Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
const scrolled = [...document.querySelectorAll(".table")].filter(one => one.scrollWidth > one.clientWidth).length;
const first = document.querySelector(".highlights")?.innerText ?? "";
document.documentElement.style.width = "375px";
const faults = [];
for (const svg of document.querySelectorAll("figure > svg")) {
  const frame = svg.getBoundingClientRect(), labels = [...svg.querySelectorAll("text")];
  labels.forEach((label, index) => {
    const box = label.getBoundingClientRect();
    if (box.left < frame.left - 1 || box.right > frame.right + 1 || box.bottom > frame.bottom + 1 ||
        labels.slice(0, index).some(other => overlap(box, other.getBoundingClientRect())))
      faults.push(svg.ariaLabel + ": " + label.textContent);
  });
}
document.body.dataset.probe = JSON.stringify({
  faults, scrolled, first, width: document.body.scrollWidth, requests: performance.getEntriesByType("resource").length,
  foreign: document.querySelectorAll("img, script").length - 1, text: document.body.innerText,
  figures: [...document.querySelectorAll("figure h3")].map(title => title.textContent)});
</script>"""


class Report(ProgramTest):
    def page(self, line, *figures):
        """Renders the report at a desktop's width and at a phone's, and checks what every report must be."""
        self.foldwise(line + " --out run")
        source = Path("run/report.html").read_text()
        self.assertNotRegex(source, r"\b(nan|inf)\b|https?:")
        Path("probed.html").write_text(source.replace("</body>", PROBE + "</body>"))
        dom = self.call(shutil.which("chromium"), "--headless", "--disable-gpu", "--disable-quic", "--no-first-run",
                        "--disable-background-networking", "--disable-component-update", "--disable-sync",
                        *(["--no-sandbox"] if os.geteuid() == 0 else []), f"--user-data-dir={self.folder}/profile",
                        "--window-size=1100,800", "--dump-dom", Path("probed.html").resolve().as_uri()).stdout
        page = json.loads(html.unescape(re.search(r'data-probe="([^"]*)"', dom)[1]))
        self.assertEqual((page["faults"], page["requests"], page["foreign"], page["scrolled"]), ([], 0, 0, 0))
        self.assertLessEqual(page["width"], 375)
        self.assertIn("To reproduce this", page["text"])
        for figure in figures:
            self.assertTrue(any(figure in title for title in page["figures"]), f"{figure} in {page['figures']}")
        return page

    def test_two_classes(self):
        self.page(f"compare {WDBC} --features 1,2 --split kfold:k=5", "Error on new rows", "Paired differences", "ROC",
                  "Precision against recall", "threshold", "Confusion matrix", "Decision boundary of svm")

    def test_numbers(self):
        self.page(f"compare {DIABETES} --features bmi --split kfold:k=5", "Predicted against", "Residuals", "Fitted")

    def test_the_first_screen_has_the_error_the_gain_and_what_matters(self):
        page = self.page(f"compare {DIABETES} --drop s6 --model linear --split kfold:k=5", "Importance",
                         "Effect of bmi", "Calibration", "The worst rows")
        models = json.loads(Path("run/result.json").read_text())["models"]
        linear, baseline = (model["error"] ** 0.5 for model in models)
        self.assertRegex(page["first"], rf"(?s){linear:.1f}.*units of progression")
        self.assertIn(f"{100 * (1 - linear / baseline):.0f}% less error", page["first"])
        self.assertRegex(page["first"], r"What matters most\s+(s5|s1|bmi)\n")
        self.assertRegex(page["text"], r"Features\s+age, sex, bmi, bp, s1, s2, s3, s4, s5\s+Left out\s+s6")

    def test_noise_is_not_praised(self):
        draw = random.Random(0)
        Path("noise.csv").write_text("u,v,y\n" + "".join(f"{draw.random()},{draw.random()},{draw.random()}\n"
                                                         for _ in range(200)))
        first = self.page("compare noise.csv --target y --model knn:k=3 --split kfold:k=5")["first"]
        self.assertIn("No better", first)
        self.assertNotIn("What matters", first)

    def test_a_forecast_and_an_explanation_with_wide_numbers_and_long_names(self):
        rows = "".join(f"2020-{1 + i // 28:02}-{1 + i % 28:02},{i % 7},the quite long name of site {i % 3},"
                       f"{1e9 * (i % 7 + i % 11)}\n" for i in range(336))
        Path("days.csv").write_text("day,the day of the week as a number from zero,site,y\n" + rows)
        options = "days.csv --target y --time day --model ridge:label=a_model_with_a_name_of_32_letters --model knn"
        self.page(f"compare {options} --metric absolute --metric huber --metric r2", "Error over time")
        self.page(f"explain {options} --dates day --by site", "Error by site", "Effect of day", "Error over time")

    def test_classes_along_one_feature(self):
        self.page(f"compare {WDBC} --features 1 --split kfold:k=5", "Fitted curves")

    def test_shatter_draws_the_growth_function(self):
        self.page("shatter --model svm:kernel=linear:C=1e6 --dimensions 2 --trials 2", "The growth function")
        self.assertIn("bound for dimension 3", Path("run/report.html").read_text())
        self.page("shatter --model knn:k=1 --points 3", "The growth function")
        self.assertNotIn("Sauer", Path("run/report.html").read_text())

    def test_many_classes_with_long_names_all_keep_their_labels(self):
        Path("many.csv").write_text("u,v,y\n" + "".join(
            f"{i % 10 + i / 999},{i % 7},the class with the long name {i % 10}\n" for i in range(200)))
        self.page("compare many.csv --target y --model knn:k=1 --split kfold:k=5", "Confusion matrix")
        matrix = re.search("Confusion matrix.*?</figure>", Path("run/report.html").read_text())[0]
        for label in range(10):
            self.assertEqual(matrix.count(f"me {label}</text>"), 2)

    def test_a_sample_of_the_predictions_keeps_the_worst(self):
        Path("far.csv").write_text("x,y\n" + "".join(f"{i % 97 / 97},{9000 if i == 5 else i % 89 / 89}\n"
                                                     for i in range(30_000)))
        self.page("compare far.csv --target y --model linear", "Residuals")
        self.assertIn(">8000</text>", re.search("Residuals.*?</figure>", Path("run/report.html").read_text())[0])

    def test_tuning(self):
        self.page(f"tune {DIABETES} --model ridge --model svm --split kfold:k=5 --criterion all",
                  "ridge against lambda", "by gamma and C", "Criteria that estimate", "each criterion picks")

    def test_simulation(self):
        self.page("simulate sine --rows 30 --trials 20 --model linear:degree=1..7 --criterion all",
                  "Bias and variance", "against the truth", "Along the input")

    def test_learning_curves_and_ranks(self):
        self.page(f"curve {DIABETES} --model ridge --model knn:k=5", "Learning curves", "Learning curve of ridge")
        for seed in range(3):
            self.foldwise(f"simulate sine --seed {seed} --write {seed}.csv")
            self.foldwise(f"compare {seed}.csv --target y --model linear --model knn:k=5 --out run{seed}")
        self.page("rank run0 run1 run2", "Critical-difference")

    def test_users_text_stays_text(self):
        labels = ("<script>alert(1)</script>", "=1+cmd()", "-3")
        Path("odd.csv").write_text("<img src=x>,\"&amp;\",y\n" + "".join(
            f"{i % 3 + i / 90},{i % 7},{labels[i % 3]}\n" for i in range(60)))
        text = self.page("compare odd.csv --target y --model knn:k=3:label=@sum --split kfold:k=5")["text"]
        self.assertIn(labels[0], text)
        header, *rows = csv.reader(Path("run/predictions.csv").read_text().splitlines())
        self.assertEqual(header[:4], ["row", "split", "actual", "'@sum"])
        self.assertEqual({row[2] for row in rows}, {labels[0], "'=1+cmd()", "-3"})

    def test_the_predictions_give_back_each_splits_error(self):
        ridge = self.result(f"compare {DIABETES} --model ridge --split kfold:k=3 --out run")["models"][0]
        rows = list(csv.DictReader(Path("run/predictions.csv").read_text().splitlines()))
        self.assertEqual(sorted(int(row["row"]) for row in rows), list(range(1, 443)))
        for split, error in enumerate(ridge["split_errors"], 1):
            misses = [(float(row["actual"]) - float(row["ridge"])) ** 2 for row in rows if row["split"] == str(split)]
            self.assertAlmostEqual(sum(misses) / len(misses), error)

    def test_many_rows_make_a_small_page(self):
        self.foldwise("simulate gaussians --rows 200000 --write big.csv")
        self.foldwise("compare big.csv --target y --model lda --out run")
        self.assertLess(Path("run/report.html").stat().st_size, 150_000)

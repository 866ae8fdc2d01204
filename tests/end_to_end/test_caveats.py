"""What the verdict, the plan and the report must say so as not to mislead."""
import datetime
import random
import re
import shlex
from pathlib import Path

from program import DIABETES, ProgramTest
from verdicts import model, normal, write


def flat(text):
    return " ".join(text.split())


class Caveats(ProgramTest):
    def cards(self, line):
        """The page of a study, and the text of the cards at its top."""
        self.foldwise(line + " --out run")
        page = Path("run/report.html").read_text()
        return page, re.sub("<[^>]*>", " ", re.search('<div class="highlights">.*', page)[0])

    def test_a_date_feature_in_shuffled_folds_gets_a_warning_whose_advice_can_be_pasted(self):
        first = datetime.date(2020, 1, 1)
        write("days.csv", "day of sale,x,y", ([first + datetime.timedelta(day), x, day / 10 + noise]
                                              for day, (x, noise) in enumerate(normal(0, 200, 2))))
        study = "compare days.csv --target y --dates 'day of sale' --model ridge:lambda=1"
        shuffled = self.foldwise(study + " --split kfold:k=5")
        self.assertIn("on new rows from the same period", flat(shuffled.stdout))
        advice = re.search(r"To predict those, pass (.*?)\.", flat(shuffled.stderr))[1]
        self.assertEqual(shlex.split(advice), ["--time", "day of sale"])
        for remedy in (advice, "--split timeseries", "--test days.csv"):
            done = self.foldwise(f"{study} {remedy}")
            self.assertNotIn("same period", flat(done.stdout + done.stderr))

    def test_a_fold_of_minus_one_is_not_silently_taken_for_training_rows(self):
        for first, is_warned in (("-1", True), ("2", False)):
            write("folds.csv", "x,y,part", ([x, y, (first, "0", "1")[row % 3]]
                                            for row, (x, y) in enumerate(normal(0, 60, 2))))
            done = self.foldwise("compare folds.csv --target y --fold part --model linear")
            self.assertEqual("The fold -1 is tested like any other" in done.stderr, is_warned)

    def test_a_leak_is_not_praised(self):
        rows = normal(1, 100, 3)
        write("one.csv", "x,z,y", ([x, z, "yes" if x > 0 else "no"] for x, z, _ in rows))
        write("sum.csv", "x,z,y", ([x, z, x + z] for x, z, _ in rows))
        for study in ("one.csv --model tree:depth=1", "sum.csv --model linear"):
            page, cards = self.cards(f"compare {study} --target y --split kfold:k=5")
            self.assertIn("Possible leak", cards)
            self.assertNotIn("less error", cards)
            self.assertLess(page.index('class="warnings"'), page.index('class="highlights"'))
            self.assertIn("points to a leak", page)

    def test_the_page_names_its_data_and_does_not_call_the_rmse_typical(self):
        page, cards = self.cards(f"compare {DIABETES} --model linear --split kfold:k=5")
        self.assertIn("root mean squared error", cards)
        self.assertNotRegex(cards, "typical|leak")
        self.assertIn("<title>progression: ", page)
        self.assertLess(page.index("diabetes"), page.index('class="highlights"'))

    def test_a_good_ranking_shows_although_the_labels_are_no_better(self):
        draw = random.Random(2)
        write("rare.csv", "x,y", ([draw.gauss(row % 20 == 0, 1), int(row % 20 == 0)] for row in range(1000)))
        _, cards = self.cards("compare rare.csv --target y --model lda --loss zero-one --split kfold:k=5")
        # Normal classes that are one standard deviation apart have an AUC of 0.76.
        self.assertRegex(cards, r"Better at ranking +lda ranks the rows with an AUC of 0\.[78]")

    def test_two_folds_that_agree_do_not_make_an_auc_certain(self):
        draw = random.Random(3)
        half = [[draw.gauss(row < 75, 1), int(row < 75)] for row in range(250)]
        write("twice.csv", "score,y,part", ([*row, part] for part in (1, 2) for row in half))
        found = model(self.result("assess twice.csv --target y --score score --fold part --loss auc"), "score")
        # Hanley and McNeil's standard error is 0.025 for an AUC of 0.76 with 150 positive and 350 negative rows.
        self.assertAlmostEqual(found["se"], 0.025, delta=0.003)

    def test_a_missing_level_has_an_effect(self):
        write("gaps.csv", "reason,x,y", ([["", "a", "b"][row % 3], x, 10 * (row % 3 == 0) + noise / 10]
                                         for row, (x, noise) in enumerate(normal(4, 120, 2))))
        effect = self.result("explain gaps.csv --target y --model linear --split kfold:k=3")["effects"][0]
        self.assertEqual(effect["points"], ["a", "b", "(missing)"])
        self.assertEqual([round(value) for value in effect["values"]], [0, 0, 10])

    def test_a_column_of_intervals_has_one_form(self):
        text = self.foldwise(f"explain {DIABETES} --model linear --split kfold:k=5").stdout
        importance = re.search(r"(?s)Importance:.*?\n\n", text)[0]
        self.assertRegex(importance, r"-[\d.]+ to ")
        self.assertNotIn(" - ", importance)

    def test_the_plan_lists_what_is_searched(self):
        def search(spec):
            return self.result(f"tune {DIABETES} --model {spec} --dry-run")["plan"]["models"][0]["search"]

        self.assertNotIn("gamma", search("svm:kernel=linear"))
        self.assertIn("gamma", search("svm"))
        self.assertIn("portfolio", search("boost:rate=0.1"))
        self.assertNotIn("portfolio", search("boost:rate=0.05..0.5@log"))
        self.assertIn("leaves=", search("boost:rate=0.05..0.5@log"))

    def test_the_seed_stays_with_its_word(self):
        for digits in range(1, 16):
            text = self.foldwise(f"compare {DIABETES} --model ridge --split kfold:k=5:repeats=2 --effort quick "
                                 f"--seed {'1' * digits} --dry-run").stdout
            self.assertIn(f"seed {'1' * digits}\n", text)

    def test_fit_names_the_option_for_its_model_and_shows_one_training_error(self):
        self.refused(f"fit {DIABETES}", "--model ridge")
        text = self.foldwise(f"fit {DIABETES} --model linear").stdout
        self.assertIn("training RMSE", text)
        self.assertNotIn("training_error", text)

from pathlib import Path

from program import WDBC, ProgramTest


class CovariancePenalty(ProgramTest):
    def test_a_repeated_column_changes_nothing_and_the_baseline_is_an_intercept(self):
        Path("d.csv").write_text("u,twin,y\n" + "".join(f"{i},{i},{int(i * 7 % 30 < i)}\n" for i in range(31)))

        def covariance(options):
            return self.result(f"fit d.csv --target y {options} --save m.fwm")["facts"]["label_covariance"]

        self.assertAlmostEqual(covariance("--model logistic:lambda=0"),
                               covariance("--model logistic:lambda=0 --features u"))
        self.assertAlmostEqual(covariance("--model baseline"), covariance("--model logistic:lambda=1e12"), places=5)

    def test_it_chooses_a_penalty_and_passes_over_a_fit_that_separates_the_classes(self):
        result = self.result(f"tune {WDBC} --model logistic:lambda=1e-9,1,1e4 --split holdout --select covariance")
        self.assertIn("nearly separates", result["candidates"][0]["reasons"]["covariance"])
        self.assertEqual(result["best"], 1)

"""The baseline is the best constant, and noise does not beat it."""
import math
import statistics
from pathlib import Path

from program import ProgramTest
from verdicts import model, normal, write


class Baseline(ProgramTest):
    def test_leaving_a_subject_or_a_row_out_does_not_tilt_it(self):
        write("noise.csv", "subject,u,v,y",
              [(f"s{i // 8}", *x, "ab"[i // 8 % 2]) for i, x in enumerate(normal(1, 64, 2))])
        for plan in ("--group subject --split loo", "--drop subject --split loo", "--group subject"):
            for loss in ("zero-one", "auc", "balanced-accuracy"):
                result = self.result(f"compare noise.csv --target y --model knn:k=1,3 --loss {loss} {plan}")
                self.assertAlmostEqual(model(result, "baseline")["error"], 0.5, msg=f"{plan} {loss}")
                self.assertFalse(result["beats_baseline"]["distinct"])
                self.assertIn("baseline", result["best_set"])

    def test_noise_is_seldom_told_from_it_under_scores_that_small_folds_bias(self):
        for loss, spec, every in (("average-precision", "lda", 3), ("mcc", "knn:k=1", 20)):
            verdicts = 0
            for seed in range(20):
                write("noise.csv", "u,v,y", [(*x, int(i % every == 0)) for i, x in enumerate(normal(seed, 200, 2))])
                result = self.result(f"compare noise.csv --target y --model {spec} --loss {loss}")
                verdicts += result["beats_baseline"]["distinct"] or spec.split(":")[0] not in result["best_set"]
            self.assertLessEqual(verdicts, 3, loss)

    def test_its_auc_is_one_half_where_time_splits_must_be_pooled(self):
        write("days.csv", "t,x,y", [(t, x, int(t in (1, 9, 45, 50, 70, 110, 111)))
                                    for t, (x,) in enumerate(normal(4, 120, 1))])
        result = self.result("compare days.csv --target y --time t --model lda --loss auc")
        self.assertIn("pooled", " ".join(result["warnings"]))
        self.assertEqual(model(result, "baseline")["error"], 0.5)

    def test_it_is_the_quantile_that_the_loss_rewards(self):
        amounts = [round(math.exp(1.5 * z), 4) for z, in normal(2, 101, 1)]
        write("claims.csv", "x,y", [(i % 7, amount) for i, amount in enumerate(amounts)])
        for loss, best in (("absolute", statistics.median(amounts)), ("pinball:tau=0.9", sorted(amounts)[90]),
                           ("squared", statistics.mean(amounts))):
            self.foldwise(f"compare claims.csv --target y --loss {loss} --model baseline --out run")
            held_out = {line.split(",")[-1] for line in Path("run/predictions.csv").read_text().splitlines()[1:]}
            saved = set(self.foldwise("predict run/model.fwm claims.csv").stdout.splitlines()[1:])
            self.assertEqual((len(held_out), held_out), (1, saved))
            self.assertAlmostEqual(float(saved.pop()), best, 12)

    def test_it_names_the_class_that_the_loss_rewards(self):
        write("rare.csv", "x,y", [(x, "yes" if i % 5 == 0 else "no") for i, (x,) in enumerate(normal(3, 100, 1))])
        Path("costs.csv").write_text("truth,no,yes\nno,0,1\nyes,9,0\n")
        for loss, error, label in (("zero-one", 0.2, "no"), ("f1", 1 / 3, "yes"), ("cost:file=costs.csv", 0.8, "yes"),
                                   ("hinge", 0.4, "no")):
            result = self.result(f"compare rare.csv --target y --loss {loss} --model baseline --out run")
            self.assertAlmostEqual(result["models"][0]["error"], error, msg=loss)
            self.assertEqual(set(self.foldwise("predict run/model.fwm rare.csv").stdout.split()[1:]), {label})

    def test_one_test_set_and_time_splits_hide_their_test_rows_from_it(self):
        write("days.csv", "day,x,y", [(day, day % 3, day) for day in range(1, 13)])
        for plan, errors in (("--time day --split timeseries:k=2", [4, 6]),
                             ("--time day --split holdout:test=0.25", [6]),
                             ("--drop day --split timeseries:k=2", [4, 6])):
            result = self.result(f"compare days.csv --target y --loss absolute --model baseline {plan}")
            self.assertEqual(result["models"][0]["split_errors"], errors)

    def test_a_baseline_that_is_asked_for_by_name_elsewhere_is_the_mean(self):
        write("few.csv", "x,y", [(0, 1), (1, 2), (0, 9)])
        for spec, constant in (("baseline", 4), ("baseline:constant=best", 2)):
            result = self.result(f"fit few.csv --target y --loss absolute --model {spec} --save m.fwm")
            self.assertEqual(result["coefficients"], {"intercept": constant})

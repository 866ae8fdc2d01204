#include <doctest/doctest.h>

#include <cmath>

#include "experiment.hpp"
#include "support/reference.hpp"

namespace foldwise::testing {
namespace {

Experiment on_splits(const Sample& sample, std::string_view spec, const char* loss = "squared") {
  return {sample, splits(spec, sample.rows()), loss};
}

/// Each row is a fold, and its loss is the size of its prediction.
Experiment on_rows(Index count) { return on_splits({.targets = Numbers(count)}, "loo", "absolute"); }

Difference on_known_folds(const char* spec) {
  return on_rows(10).compare(spec, fixed({.12, .15, .09, .13, .14, .1, .16, .11, .12, .13}), fixed(Numbers(10, .1)));
}

TEST_CASE("tests on ten folds give the known answers") {
  check_near({on_known_folds("paired-t").p, on_known_folds("corrected-t").p, on_known_folds("sign").p},
             {0.005417, 0.033648, 0.0390625}, 1e-6);
  const double half_width = 2.262157 * 0.025 / 2.503867;
  const Difference corrected = on_known_folds("corrected-t");
  check_near({corrected.low, corrected.high}, {0.025 - half_width, 0.025 + half_width}, 1e-7);
}

TEST_CASE("the Bayesian t gives the known masses and no p") {
  const Difference found = on_known_folds("bayes-t:rope=0.01");
  const auto mass = [&](const char* name) { return lookup(found.extras, name).value_or(undefined); };
  check_near({mass("below"), mass("within"), mass("above")}, {0.003333, 0.080298, 0.916369}, 1e-6);
  CHECK(std::isnan(found.p));
  CHECK_FALSE(found.distinct);
  CHECK(on_known_folds("bayes-t:rope=0").distinct);
}

TEST_CASE("non-overlap adds standard errors, not variances") {
  const auto against = [](double shift) {
    return on_rows(2).compare("non-overlap", fixed({0.1, 0.3}), fixed({0.1 + shift, 0.3 + shift}));
  };
  CHECK_FALSE(against(0.19).distinct);
  CHECK(against(0.21).distinct);
  CHECK(std::isnan(against(0.21).p));
}

TEST_CASE("the 5x2 tests follow their formulas") {
  for (const char* name : {"5x2-t", "5x2-f"}) {
    Experiment experiment = on_splits({.targets = Numbers(8)}, "kfold:k=2:repeats=5", "absolute");
    const Learner by_fold = [differences = reference("inference", "halves"), &experiment](const Sample&,
                                                                                          const Split& split) {
      return PredictionStore{.values = Numbers(4, 1 + differences[&split - experiment.splits.data()])};
    };
    check_near({experiment.compare(name, by_fold, fixed(Numbers(8, 1))).p}, reference("inference", name));
  }
}

TEST_CASE("standard errors of four folds are the hand-calculated ones, and intervals stay in range") {
  const auto estimate = [](const char* name) { return on_rows(4).estimate(name, fixed({0, 1, 2, 5})); };
  check_near(
      {estimate("naive").standard_error, estimate("corrected-t").standard_error, estimate("wald").standard_error},
      {std::sqrt(14.0 / 3 / 4), std::sqrt(14.0 / 3 * (1.0 / 4 + 1.0 / 3)), std::sqrt(14.0 / 4 / 4)});
  check_near({estimate("naive").low, estimate("naive").high}, {0, 2 + 3.182446 * std::sqrt(14.0 / 12)}, 1e-6);
}

TEST_CASE("weights reach the score of leave-one-out") {
  Experiment experiment = on_rows(3);
  experiment.sample.weights = {1, 1, 2};
  check_near({experiment.estimate("corrected-t", fixed({0, 4, 10})).value}, {6});
}

TEST_CASE("stratified folds get back the variance of the class shares") {
  const Sample sample{.targets = runs({0, 1}, {140, 60}), .class_count = 2};
  const double share_error = std::sqrt(0.3 * 0.7 / 200);
  const Learner never = fixed(Numbers(200, -1));
  const Learner always = fixed(Numbers(200, 1));
  Experiment counting = on_splits(sample, "kfold:repeats=5", "zero-one");
  check_near({counting.estimate("corrected-t", never).standard_error}, {share_error});
  const Difference opposite = counting.compare("corrected-t", never, always);
  check_near({opposite.value, opposite.high}, {-0.4, -0.4 + 2.009575 * 2 * share_error}, 1e-6);

  // Calling every row positive gives F1 = 2 s / (1 + s) for a share s, whose slope is 2 / (1 + s)^2.
  check_near({on_splits(sample, "kfold", "f1").estimate("corrected-t", always).standard_error},
             {2 / (1.3 * 1.3) * share_error}, 1e-4);

  Sample pairs = sample;
  for (Index row = 0; row < 200; ++row) pairs.groups.push_back(row / 2);
  check_near({on_splits(pairs, "kfold", "zero-one").estimate("corrected-t", never).standard_error},
             {std::sqrt(2) * share_error});
}

TEST_CASE("errors that do not vary never look certain") {
  const Sample sample{.targets = runs({0, 1}, {10, 10}), .class_count = 2};
  Experiment counting = on_splits(sample, "kfold:repeats=5", "zero-one");
  const Estimate perfect = counting.estimate("corrected-t", fixed(sample.targets));
  check_near({perfect.low, perfect.high}, reference("inference", "wilson_0_of_20"));
  CHECK(counting.warned("not vary"));

  Experiment numbers = on_splits({.targets = Numbers(30)}, "kfold:repeats=5", "absolute");
  CHECK(std::isnan(numbers.estimate("corrected-t", fixed(Numbers(30, 0.1))).low));
  CHECK(numbers.warned("not vary"));
  const Difference steady = numbers.compare("corrected-t", fixed(Numbers(30)), fixed(Numbers(30, 0.1)));
  CHECK(std::isnan(steady.low));
  check_near({steady.p}, {2.0 / 1024});
}

TEST_CASE("the AUC of a constant score has no interval and needs no warning") {
  Experiment experiment = on_splits({.targets = runs({0, 1}, {10, 10}), .class_count = 2}, "kfold:k=5", "auc");
  CHECK(std::isnan(experiment.estimate("corrected-t", fixed(Numbers(20))).low));
  CHECK(experiment.warnings.empty());
}

TEST_CASE("models that differ by rounding at most have p = 1") {
  const Numbers values = reference("inference", "first");
  Numbers rounded = values;
  for (double& value : rounded) value *= 1 + 1e-15;
  for (const char* name : {"corrected-t", "paired-t", "sign", "5x2-t", "5x2-f"}) {
    Experiment experiment = on_splits({.targets = Numbers(24)}, "kfold");
    experiment.splits_given = false;
    CHECK_MESSAGE(experiment.compare(name, fixed(values), fixed(rounded)).p == 1, std::string(name));
  }
}

TEST_CASE("time splits and bootstrap draws come with a caveat") {
  const Sample sample{.targets = reference("inference", "targets")};
  for (const char* spec : {"timeseries", "bootstrap"}) {
    Experiment experiment = on_splits(sample, spec);
    experiment.compare("corrected-t", training_mean, fixed(Numbers(24)));
    CHECK(experiment.warned("rough guide"));
  }
  Experiment blocks = on_splits(sample, "kfold:shuffle=no");
  blocks.estimate("corrected-t", training_mean);
  CHECK(blocks.warnings.empty());
}

TEST_CASE("pooled predictions count a row once, however often it was tested") {
  const Sample sample{.targets = reference("delong", "labels"), .class_count = 2};
  Experiment pooled = Experiment::on_test_set(sample, "auc");
  for (const Index row : first_indices(40)) pooled.splits[0].test.push_back(row);
  const Estimate found = pooled.estimate("corrected-t", fixed(reference("delong", "first")), true);
  check_near({found.standard_error}, {reference("delong", "auc")[1]});
}

TEST_CASE("Bates's interval equals the plain nested loop") {
  for (const std::string folds : {"3", "6", "12"}) {
    Experiment experiment = on_splits({.targets = reference("inference", "targets")}, "kfold:shuffle=no:k=" + folds);
    const Estimate found = experiment.estimate("bates", training_mean);
    check_near({found.value, found.standard_error}, reference("inference", "bates_" + folds));
    CHECK(found.estimand == Estimand::fitted_risk);
  }
}

TEST_CASE("on all possible draws, the out-of-bag standard error is that of numerical derivatives") {
  Experiment experiment{{.targets = reference("inference", "skewed")}};
  for (Index draw = 0; draw < 3125; ++draw) {
    Split split{first_indices(5), Indices()};
    for (const Index place : {1, 5, 25, 125, 625}) {
      split.training->push_back(draw / place % 5);
      std::erase(split.test, draw / place % 5);
    }
    if (!split.test.empty()) experiment.splits.push_back(split);
  }
  const Estimate found = experiment.estimate("out-of-bag", training_mean);
  const Numbers exact = reference("inference", "out_of_bag");
  check_near({found.value}, {exact[0]});
  // The estimator takes out the noise that random draws would have, which these lack.
  check_near({found.standard_error}, {exact[1]}, 0.005);
}

/// On 20 rows, half of them positive, so that the no-information error is 0.5.
double blended(const char* name, Index wrong_in_training, Index wrong_out_of_bag, const char* loss = "zero-one") {
  Experiment experiment = on_splits({.targets = runs({0, 1}, {10, 10}), .class_count = 2}, "bootstrap", loss);
  const auto with_errors = [](Index wrong) {
    return fixed(runs({1, -1, 1, -1}, {wrong / 2, 10 - wrong / 2, 10 - (wrong + 1) / 2, (wrong + 1) / 2}));
  };
  const Learner learner = [&](const Sample& sample, const Split& split) {
    return with_errors(split.auxiliary ? wrong_in_training : wrong_out_of_bag)(sample, split);
  };
  return experiment.estimate(name, learner).value;
}

TEST_CASE(".632+ keeps its clamps, in either direction") {
  check_near({blended("632", 9, 12), blended("632+", 9, 12), blended("632+", 9, 12, "accuracy")},
             {0.5448, 0.5632, 1 - 0.5632});
  check_near({blended("632+", 0, 10), blended("632+", 6, 4)}, {0.5, 0.368 * 0.3 + 0.632 * 0.2});
  // r = 0.5, so the out-of-bag error has the weight 0.632 / (1 - 0.184).
  check_near({blended("632+", 2, 6)}, {0.1 + 0.2 * 0.632 / 0.816});
}

}  // namespace
}  // namespace foldwise::testing

// The default interval and tests. With targets of 0 and the absolute loss, a row's loss is its prediction.
#include <doctest/doctest.h>

#include <cmath>

#include "experiment.hpp"
#include "support/reference.hpp"

namespace foldwise::testing {
namespace {

Numbers robust(const char* key) { return reference("robust", key); }

Experiment absolute_on(const Sample& sample, std::string_view spec) {
  return {sample, splits(spec, sample.rows()), "absolute"};
}

Sample in_time_order() {
  const Indices rows = first_indices(60);
  return {.targets = Numbers(60), .times = Numbers(rows.begin(), rows.end())};
}

TEST_CASE("robust-t follows its formula on skewed losses, with weights and with groups") {
  constexpr double tolerance = 1e-7;  // SciPy finds quantiles of t to eight digits.
  const Numbers groups = robust("groups");
  const Learner skewed = fixed(robust("first"));
  const auto interval = [&](const Sample& sample, const char* spec) {
    return numbers_of(absolute_on(sample, spec).estimate("robust-t", skewed));
  };
  check_near(interval({.targets = Numbers(60)}, "kfold:shuffle=no"), robust("plain"), tolerance);
  check_near(interval({.targets = Numbers(60), .weights = robust("weights")}, "kfold:shuffle=no"), robust("weighted"),
             tolerance);
  check_near(interval({.targets = Numbers(60), .groups = Indices(groups.begin(), groups.end())}, "loo"),
             robust("grouped"), tolerance);
}

TEST_CASE("on time splits robust-t predicts the next period") {
  const Estimate found = absolute_on(in_time_order(), "timeseries").estimate("robust-t", fixed(robust("first")));
  check_near({found.value, found.low, found.high}, robust("next_period"));
  CHECK(found.estimand == Estimand::next_period_risk);
}

TEST_CASE("an AUC that the folds do not define gets Newcombe's interval") {
  const Sample sample{.targets = runs({1, 0}, {4, 56}), .class_count = 2};
  const Estimate found =
      Experiment{sample, splits("kfold", sample.rows()), "auc"}.estimate("robust-t", fixed(robust("first")));
  check_near({found.value, found.low, found.high}, robust("newcombe"));
}

TEST_CASE("diebold-mariano is Student's test on batches of times") {
  check_near(numbers_of(absolute_on(in_time_order(), "timeseries")
                            .compare("diebold-mariano", fixed(robust("first")), fixed(robust("second")))),
             robust("diebold_mariano"));
}

TEST_CASE("the robust test adds the variance between the repeats") {
  // The differences are 1 and 3 in the first repeat, and 3 and 5 in the second. Their variance is 8/3, and that of the
  // repeats' means is 2. So the squared standard error is (1/4 + 1) 8/3 + 2, on 3 degrees of freedom.
  Experiment experiment{{.targets = Numbers(4)}, {{{0, 1}}, {{2, 3}}, {{0, 2}, {}, 1}, {{1, 3}, {}, 1}}, "absolute"};
  const Learner unstable = [](const Sample& /*sample*/, const Split& split) {
    return PredictionStore{.values = Numbers(2, static_cast<double>(1 + 2 * split.tag + (split.test[0] > 0 ? 2 : 0)))};
  };
  const Difference found = experiment.compare("robust-t", unstable, fixed(Numbers(4)));
  check_near({found.value, found.high}, {3, 3 + 3.182446305 * std::sqrt(16.0 / 3)}, 1e-8);
}

TEST_CASE("test sets count by their size, and a split that comes again counts once") {
  const Sample sample{.targets = Numbers(6), .groups = {0, 1, 2, 2, 2, 2}};
  const Learner learner = fixed({1, 2, 6, 6, 6, 6});
  for (const char* name : {"corrected-t", "robust-t"}) {
    const Estimate once = absolute_on(sample, "kfold:k=3").estimate(name, learner);
    check_near({once.value}, {27.0 / 6});
    check_near(numbers_of(absolute_on(sample, "kfold:k=3:repeats=7").estimate(name, learner)), numbers_of(once));
  }
}

}  // namespace
}  // namespace foldwise::testing

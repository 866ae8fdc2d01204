#include <doctest/doctest.h>

#include <cmath>

#include "experiment.hpp"
#include "support/reference.hpp"

namespace foldwise::testing {
namespace {

Numbers stored(const std::string& key) { return reference("inference", key); }

Sample grouped_and_weighted() {
  const Numbers groups = stored("groups");
  return {.targets = stored("targets"), .weights = stored("weights"), .groups = {groups.begin(), groups.end()}};
}

/// All rows are positive, so a score of -1 is an error.
Experiment on_positives(Index count, const char* loss = "zero-one") {
  return Experiment::on_test_set({.targets = Numbers(count, 1), .class_count = 2}, loss);
}

/// Every row twice, as a group.
Sample doubled(Sample sample) {
  for (const Index row : first_indices(std::ssize(sample.targets))) sample.groups.push_back(row);
  Indices twice = sample.groups;
  twice.insert(twice.end(), sample.groups.begin(), sample.groups.end());
  return sample.subset(twice);
}

Numbers doubled(const Numbers& values) { return doubled(Sample{.targets = values}).targets; }

TEST_CASE("a test set's interval and paired t come from the spread of the losses") {
  Experiment experiment = Experiment::on_test_set({.targets = stored("targets")});
  check_near(numbers_of(experiment.estimate("test-set", fixed(stored("first")))), stored("mean"));
  check_near(numbers_of(experiment.compare("paired-t", fixed(stored("first")), fixed(stored("second")))),
             stored("paired"));
}

TEST_CASE("groups and weights give the sandwich variance of statsmodels") {
  Experiment experiment = Experiment::on_test_set(grouped_and_weighted());
  Numbers mean = stored("clustered_mean");
  mean.pop_back();
  for (const char* name : {"test-set", "wald"}) {
    check_near(numbers_of(experiment.estimate(name, fixed(stored("first")))), mean);
  }
  Numbers difference = stored("clustered_difference");
  difference.erase(difference.begin() + 1);
  check_near(numbers_of(experiment.compare("paired-t", fixed(stored("first")), fixed(stored("second")))), difference);
}

TEST_CASE("zero-one and accuracy get Wilson's interval, also without errors") {
  const Estimate some = on_positives(20).estimate("test-set", fixed(runs({-1, 1}, {5, 15})));
  check_near({some.low, some.high}, stored("wilson_5_of_20"));
  const Estimate right = on_positives(20, "accuracy").estimate("test-set", fixed(runs({1, -1}, {5, 15})));
  check_near({right.low, right.high}, stored("wilson_5_of_20"));
  const Estimate none = on_positives(20).estimate("test-set", fixed(Numbers(20, 1)));
  check_near({none.low, none.high}, stored("wilson_0_of_20"));
}

TEST_CASE("rows of next to no weight do not narrow Wilson's interval") {
  Experiment experiment = on_positives(100);
  experiment.sample.weights = runs({3, 1e-12}, {20, 80});
  const Estimate found = experiment.estimate("test-set", fixed(runs({-1, 1}, {5, 95})));
  check_near({found.low, found.high}, stored("wilson_5_of_20"));
}

TEST_CASE("DeLong's interval and test are pROC's") {
  const Numbers first = reference("delong", "first");
  const Sample sample{.targets = reference("delong", "labels"), .class_count = 2};
  Experiment experiment = Experiment::on_test_set(sample, "auc");
  check_near(numbers_of(experiment.estimate("test-set", fixed(first))), reference("delong", "auc"));
  check_near(numbers_of(experiment.compare("delong", fixed(first), fixed(reference("delong", "second")))),
             reference("delong", "difference"));

  SUBCASE("and copies within groups add no evidence") {
    const Estimate found = Experiment::on_test_set(doubled(sample), "auc").estimate("test-set", fixed(doubled(first)));
    check_near({found.standard_error}, {reference("delong", "auc")[1]});
  }
}

TEST_CASE("DeLong's difference is always a - b") {
  Experiment experiment = Experiment::on_test_set({.targets = runs({0, 1}, {4, 4}), .class_count = 2}, "auc");
  const Learner a = fixed({1, 2, 3, 5, 4, 6, 7, 8});
  const Learner b = fixed({1, 4, 6, 7, 2, 3, 5, 8});
  const Difference forward = experiment.compare("delong", a, b);
  const Difference backward = experiment.compare("delong", b, a);
  check_near({forward.value, forward.p, backward.value, backward.p}, {0.4375, 0.049203, -0.4375, 0.049203}, 1e-6);
}

Difference mcnemar(Index only_a_right, Index only_b_right, const char* spec = "mcnemar") {
  const Indices counts{only_a_right, only_b_right, 4};
  return on_positives(only_a_right + only_b_right + 4)
      .compare(spec, fixed(runs({1, -1, 1}, counts)), fixed(runs({-1, 1, 1}, counts)));
}

TEST_CASE("McNemar's test is exact, at most 1, and knows who leads") {
  check_near({mcnemar(3, 12).p, mcnemar(2, 2).p, mcnemar(3, 2).p, mcnemar(0, 0).p}, {0.03515625, 1, 1, 1});
  check_near({mcnemar(3, 12, "sign").p}, {0.03515625});
  // -4 / 12 +- 1.959964 sqrt((8 / 12 - 1 / 9) / 12)
  check_near(numbers_of(mcnemar(5, 1)), {-0.4, -0.755050, 0.088384, 0.21875}, 1e-6);
  CHECK(mcnemar(0, 0).high > 0.1);
}

TEST_CASE("McNemar's test does not count the rows of a group as independent") {
  const Numbers a = runs({1, -1, 1}, {5, 1, 4});
  const Numbers b = runs({-1, 1, 1}, {5, 1, 4});
  Experiment grouped = Experiment::on_test_set(doubled(on_positives(10).sample), "zero-one");
  check_near(numbers_of(grouped.compare("mcnemar", fixed(doubled(a)), fixed(doubled(b)))),
             numbers_of(on_positives(10).compare("paired-t", fixed(a), fixed(b))));
  CHECK(grouped.warned("groups or weights"));
}

TEST_CASE("the bootstrap of a score finds its known standard error, on small and on large test sets") {
  for (const Index half : {200, 20'000}) {
    Experiment experiment =
        Experiment::on_test_set({.targets = runs({1, 0}, {half, half}), .class_count = 2}, "recall");
    const Numbers scores = runs({1, -1}, {half * 3 / 4, half * 5 / 4});
    const Estimate found = experiment.estimate("test-set", fixed(scores));
    CHECK(found.value == 0.75);
    check_near({found.standard_error / std::sqrt(0.75 * 0.25 / static_cast<double>(half))}, {1}, 0.12);
    // The second model finds a further twentieth of the positives, so pairing leaves little variance.
    const Difference paired =
        experiment.compare("paired-t", fixed(scores), fixed(runs({1, -1}, {half * 4 / 5, half * 6 / 5})));
    check_near({(paired.high - paired.value) / 1.96 / std::sqrt(0.05 * 0.95 / static_cast<double>(half))}, {1}, 0.12);
  }
}

TEST_CASE("a perfect AUC has no interval, and beats chance by no more than its rows can show") {
  Experiment experiment = Experiment::on_test_set({.targets = runs({0, 1}, {20, 6}), .class_count = 2}, "auc");
  const Learner perfect = fixed(experiment.sample.targets);
  CHECK(std::isnan(experiment.estimate("test-set", perfect).low));
  CHECK(experiment.warned("not vary"));
  check_near({experiment.compare("delong", perfect, fixed(Numbers(26))).p}, {2.0 / 64});
}

TEST_CASE("one test row gives a value and nothing more") {
  Experiment experiment = Experiment::on_test_set({.targets = {1}});
  const Estimate found = experiment.estimate("test-set", fixed({3}));
  CHECK(found.value == 4);
  CHECK(std::isnan(found.high));
  CHECK(std::isnan(experiment.compare("paired-t", fixed({3}), fixed({2})).p));
}

}  // namespace
}  // namespace foldwise::testing

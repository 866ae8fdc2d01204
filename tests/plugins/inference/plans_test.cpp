#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "experiment.hpp"

namespace foldwise::testing {
namespace {

Splits planned(const char* kind, const char* name, const char* spec, bool given, const char* loss = "zero-one") {
  const Sample sample{.targets = runs({0, 1}, {50, 50}), .class_count = 2};
  Experiment experiment{sample, splits(spec, sample.rows()), loss, given};
  experiment.plan(kind, name);
  return experiment.splits;
}

Index reported_count(const Splits& all) {
  return std::count_if(all.begin(), all.end(), [](const Split& split) { return !split.auxiliary; });
}

struct Pairing {
  const char* kind;
  const char* name;
  const char* unsuitable;
  Index own_reported;
  Index own_in_all;
};

TEST_CASE("unsuitable splits are refused if the user chose them, and replaced if not") {
  for (const Pairing& pairing : std::vector<Pairing>{{"estimator", "test-set", "kfold", 1, 1},
                                                     {"estimator", "naive", "kfold:repeats=5", 10, 10},
                                                     {"estimator", "naive", "holdout", 10, 10},
                                                     {"estimator", "corrected-t", "holdout", 10, 10},
                                                     {"estimator", "wald", "kfold:repeats=5", 10, 10},
                                                     {"estimator", "conservative-z", "kfold", 15, 315},
                                                     {"estimator", "bates", "loo", 125, 375},
                                                     {"estimator", "out-of-bag", "kfold", 200, 200},
                                                     {"estimator", "632", "subsample", 200, 201},
                                                     {"estimator", "632+", "holdout", 200, 201},
                                                     {"comparison", "paired-t", "kfold:repeats=5", 10, 10},
                                                     {"comparison", "sign", "kfold:repeats=5", 10, 10},
                                                     {"comparison", "non-overlap", "holdout", 10, 10},
                                                     {"comparison", "5x2-t", "kfold", 10, 10},
                                                     {"comparison", "5x2-f", "subsample:test=0.5:repeats=10", 10, 10},
                                                     {"comparison", "mcnemar", "kfold", 1, 1},
                                                     {"comparison", "bayes-t", "holdout", 10, 10}}) {
    CAPTURE(std::string(pairing.name));
    CHECK_THROWS_WITH_AS(planned(pairing.kind, pairing.name, pairing.unsuitable, true),
                         doctest::Contains("Use --split"), InvalidInput);
    const Splits own = planned(pairing.kind, pairing.name, pairing.unsuitable, false);
    CHECK(reported_count(own) == pairing.own_reported);
    CHECK(std::ssize(own) == pairing.own_in_all);
  }
  CHECK_THROWS_AS(planned("estimator", "wald", "bootstrap", true), InvalidInput);
}

TEST_CASE("a method that does not suit the loss is refused") {
  CHECK_THROWS_WITH_AS(planned("estimator", "wald", "kfold", false, "auc"), doctest::Contains("each row"),
                       InvalidInput);
  CHECK_THROWS_WITH_AS(planned("estimator", "bates", "kfold", false, "f1"), doctest::Contains("each row"),
                       InvalidInput);
  CHECK_THROWS_AS(planned("comparison", "mcnemar", "holdout", true, "log"), InvalidInput);
  CHECK_THROWS_WITH_AS(planned("comparison", "delong", "holdout", true), doctest::Contains("--loss auc"), InvalidInput);
}

TEST_CASE("a plan that extends the user's splits keeps them") {
  for (const auto& [name, spec] : {std::pair{"632+", "bootstrap:repeats=7"},
                                   {"bates", "kfold:k=4:repeats=2"},
                                   {"conservative-z", "subsample:repeats=6"}}) {
    const Splits given = planned("estimator", "corrected-t", spec, true);
    Splits extended = planned("estimator", name, spec, true);
    CHECK(extended.size() > given.size());
    std::erase_if(extended, [](const Split& split) { return split.auxiliary; });
    CHECK(extended == given);
  }
}

TEST_CASE("no plan draws splits that ignore time") {
  Sample sample{.targets = Numbers(60)};
  for (const Index row : first_indices(60)) sample.times.push_back(static_cast<double>(row));
  for (const char* name : {"conservative-z", "bates", "632"}) {
    Experiment experiment{sample, splits("timeseries", sample.rows()), "squared", false};
    CHECK_THROWS_WITH_AS(experiment.plan("estimator", name), doctest::Contains("--time"), InvalidInput);
  }
}

TEST_CASE("conservative Z compares disjoint halves, with test sets of the full size") {
  const Splits all = planned("estimator", "conservative-z", "kfold", false);
  std::vector<std::set<Index>> halves(20);
  for (const Split& split : all) {
    CHECK(split.test.size() == 10);
    if (!split.auxiliary) continue;
    halves[split.tag].insert(split.test.begin(), split.test.end());
    halves[split.tag].insert(split.training->begin(), split.training->end());
  }
  for (Index half = 0; half < 20; half += 2) {
    CHECK(halves[half].size() == 50);
    halves[half].merge(halves[half + 1]);
    CHECK(halves[half].size() == 100);
  }

  // Half h has the error h, so each of the ten pairs differs by 1.
  const Learner by_half = [](const Sample&, const Split& split) {
    return PredictionStore{.values = Numbers(10, split.auxiliary ? static_cast<double>(split.tag) : 7)};
  };
  const Estimate found =
      Experiment{{.targets = Numbers(100)}, all, "absolute"}.estimate("conservative-z", by_half, true);
  check_near({found.value, found.standard_error, found.high}, {7, std::sqrt(0.5), 7 + 1.959964 * std::sqrt(0.5)}, 1e-6);
}

}  // namespace
}  // namespace foldwise::testing

// Estimators and comparisons go by what a loss declares, whatever its name and its plugin.
#include <doctest/doctest.h>

#include <cmath>
#include <foldwise/plugin.hpp>

#include "experiment.hpp"
#include "support/reference.hpp"

namespace foldwise::testing {
namespace {

/// Counts wrong labels. Unless it declares so, it borrows the bundled loss's name, which must not help it.
template <Capabilities declared>
struct Misses final : RowLoss<Misses<declared>> {
  static Description describe() {
    return {.name = declared != 0 ? "misses" : "zero-one", .capabilities = can::classification | declared};
  }

  [[nodiscard]] double loss(double target, const Prediction& prediction) const {
    return prediction.value == target ? 0 : 1;
  }
};

/// The AUC of two unweighted classes, by counting pairs. It is named in the same way.
template <Capabilities declared>
struct Concordance final : SetLoss {
  static Description describe() {
    return {.name = declared != 0 ? "concordance" : "auc",
            .capabilities = can::classification | can::scores | can::higher_is_better | declared};
  }

  [[nodiscard]] Range range() const override { return {0, 1}; }

  [[nodiscard]] double score(const Rows& rows, const Predictions& predictions) const override {
    double pairs = 0;
    double concordant = 0;
    for (Index positive = 0; positive < rows.count(); ++positive) {
      for (Index negative = 0; negative < rows.count(); ++negative) {
        if (rows.label(positive) != 1 || rows.label(negative) != 0) continue;
        const double lead = predictions.scores[positive] - predictions.scores[negative];
        pairs += 1;
        concordant += lead > 0 ? 1 : lead == 0 ? 0.5 : 0;
      }
    }
    return concordant / pairs;
  }
};

/// All the rows as one test set, judged by `OutsideLoss` through the C contract.
template <class OutsideLoss>
Experiment judged_by(Numbers labels) {
  static const OutsideLoss loss;
  Experiment experiment = Experiment::on_test_set({.targets = std::move(labels), .class_count = 2});
  experiment.outside_loss.emplace(bridge::ComponentOf<OutsideLoss>::get(), reinterpret_cast<const fw_instance*>(&loss));
  return experiment;
}

TEST_CASE("a loss that declares zero-one gets Wilson's interval, also without errors") {
  Experiment experiment = judged_by<Misses<can::zero_one>>(Numbers(20, 1));
  const Estimate some = experiment.estimate("test-set", fixed(runs({-1, 1}, {5, 15})));
  check_near({some.low, some.high}, reference("inference", "wilson_5_of_20"));
  const Estimate none = experiment.estimate("test-set", fixed(Numbers(20, 1)));
  check_near({none.low, none.high}, reference("inference", "wilson_0_of_20"));
}

TEST_CASE("a loss that does not declare zero-one gets the normal interval, and none without errors") {
  Experiment experiment = judged_by<Misses<0>>(Numbers(20, 1));
  const Estimate some = experiment.estimate("test-set", fixed(runs({-1, 1}, {5, 15})));
  const double half_width = 1.959964 * std::sqrt(0.25 * 0.75 / 19);
  check_near({some.low, some.high}, {0.25 - half_width, 0.25 + half_width}, 1e-6);
  CHECK(std::isnan(experiment.estimate("test-set", fixed(Numbers(20, 1))).high));
}

TEST_CASE("McNemar's test takes any loss that declares zero-one, and no other") {
  const Learner a = fixed(runs({1, -1, 1}, {3, 12, 4}));
  const Learner b = fixed(runs({-1, 1, 1}, {3, 12, 4}));
  // 2 P(Binomial(15, 1/2) <= 3)
  check_near({judged_by<Misses<can::zero_one>>(Numbers(19, 1)).compare("mcnemar", a, b).p},
             {2.0 * (1 + 15 + 105 + 455) / 32'768});
  CHECK_THROWS_WITH_AS(judged_by<Misses<0>>(Numbers(19, 1)).compare("mcnemar", a, b),
                       doctest::Contains("counts wrong labels"), InvalidInput);
}

TEST_CASE("a loss that declares AUC gets pROC's interval and test, and one that does not is refused by DeLong's") {
  const Numbers labels = reference("delong", "labels");
  const Learner first = fixed(reference("delong", "first"));
  const Learner second = fixed(reference("delong", "second"));
  Experiment declared = judged_by<Concordance<can::auc>>(labels);
  check_near(numbers_of(declared.estimate("test-set", first)), reference("delong", "auc"));
  check_near(numbers_of(declared.compare("delong", first, second)), reference("delong", "difference"));
  CHECK_THROWS_WITH_AS(judged_by<Concordance<0>>(labels).compare("delong", first, second),
                       doctest::Contains("is for AUCs"), InvalidInput);
}

}  // namespace
}  // namespace foldwise::testing

// Tests on five runs of 2-fold cross-validation. d_ij is the difference on fold j of run i, and
// s_i^2 = (d_i1 - d_i2)^2 / 2.
#pragma once

#include <fmt/core.h>

#include <cmath>

#include "statistics/distributions.hpp"
#include "statistics/moments.hpp"
#include "statistics/plans.hpp"
#include "statistics/spread.hpp"

namespace foldwise::comparisons {

using namespace statistics;

/// `Derived` has `static double p(std::span<const double> differences, double mean_variance)`.
template <class Derived>
class FiveByTwo : public Comparison {
 public:
  [[nodiscard]] Splits plan(const Design& design, const Context& context) const final {
    if (design.splits.size() == 2 * runs && fold_count(design) == 2) return {};
    // Stratifying hides the sampling variance of the class shares, but a per-set score needs each class in each fold.
    const auto spec = fmt::format("kfold:k=2:repeats=5:stratify={}", design.loss.has(can::per_set) ? "yes" : "no");
    return draw_instead(design, {method(), "five runs of two folds", spec}, context);
  }

  [[nodiscard]] Difference compare(const Design& design, Outcomes a, Outcomes b, const Context& context) const final {
    if (design.splits.size() != 2 * runs) {
      throw InvalidInput(method() + " needs a score that is defined on every fold. Use corrected-t.");
    }
    const Quantity difference(design, a, b);
    const std::vector<double> values = difference.on_splits();
    double mean_variance = 0;
    for (Index run = 0; run < runs; ++run) mean_variance += square(values[2 * run] - values[2 * run + 1]) / (2 * runs);
    const Spread spread{difference.value(), std::sqrt(mean_variance)};
    if (is_degenerate(spread, difference)) return to_difference(spread, difference, context);
    return {.value = spread.value, .p = Derived::p(values, mean_variance)};
  }

 protected:
  static constexpr Index runs = 5;

 private:
  static std::string method() { return "the comparison " + Derived::describe().name; }
};

class FiveByTwoT final : public FiveByTwo<FiveByTwoT> {
 public:
  static Description describe() {
    return {.name = "5x2-t",
            .summary = "Dietterich's t test on five runs of two folds",
            .details =
                "t = d_11 / sqrt(sum s_i^2 / 5) on 5 degrees of freedom (Dietterich 1998). It compares learners "
                "trained on half the rows. The difference shown is the mean of all ten; there is no interval."};
  }

  static double p(std::span<const double> differences, double mean_variance) {
    return 2 * student_below(-std::abs(differences.front()) / std::sqrt(mean_variance), runs);
  }
};

class FiveByTwoF final : public FiveByTwo<FiveByTwoF> {
 public:
  static Description describe() {
    return {.name = "5x2-f",
            .summary = "Alpaydin's F test on five runs of two folds",
            .details =
                "F = sum d_ij^2 / (2 sum s_i^2) on 10 and 5 degrees of freedom (Alpaydin 1999). It compares learners "
                "trained on half the rows; there is no interval."};
  }

  static double p(std::span<const double> differences, double mean_variance) {
    return fisher_above(sum_of_squares(differences) / (2 * runs * mean_variance), 2 * runs, runs);
  }
};

}  // namespace foldwise::comparisons

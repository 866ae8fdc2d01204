#pragma once

#include <foldwise/abi/inference.h>

#include <foldwise/loss.hpp>
#include <foldwise/named_numbers.hpp>
#include <foldwise/split.hpp>

namespace foldwise {

/// How models are tested.
struct Design {
  Rows rows;  ///< All of them; splits point into these.
  std::span<const Split> splits;
  bool splits_given;  ///< The user chose the splits, so that a plan must keep or refuse them.
  LossHandle loss;
  double level;  ///< Of intervals, such as 0.95.
};

/// One model on one split. Arrays follow the split's test rows.
struct Outcome {
  Predictions predictions{};
  std::span<const double> losses{};  ///< Empty for a per-set loss.
  double error = undefined;          ///< The weighted mean of the losses, or the set's score.
};

/// One for each split of a Design.
using Outcomes = std::span<const Outcome>;

/// What Estimator and Comparison share.
class Planner {
 public:
  virtual ~Planner() = default;

  /// Called before any fit. Throw InvalidInput to refuse the design, return no split to accept it, or return all the
  /// splits that are wanted instead, drawn through Context::split.
  [[nodiscard]] virtual Splits plan(const Design& /*design*/, const Context& /*context*/) const { return {}; }
};

enum class Estimand : std::int64_t {
  expected_risk = FW_ESTIMAND_EXPECTED_RISK,  ///< The mean risk over training sets of the size that the splits use.
  fitted_risk = FW_ESTIMAND_FITTED_RISK,      ///< The risk of the one model fitted to all the rows.
  split_risk = FW_ESTIMAND_SPLIT_RISK,        ///< The mean risk of the particular models fitted on the splits.
  next_period_risk = FW_ESTIMAND_NEXT_PERIOD_RISK,  ///< As `fitted_risk`, in the period after the last row.
};

struct Estimate {
  double value = undefined;
  double standard_error = undefined;
  double low = undefined;
  double high = undefined;
  Estimand estimand = Estimand::expected_risk;
};

class Estimator : public Planner {
 public:
  static constexpr const char* kind = "estimator";

  /// Also called with each metric as the design's loss, on the same splits; InvalidInput declines one.
  [[nodiscard]] virtual Estimate estimate(const Design& design, Outcomes outcomes, const Context& context) const = 0;
};

/// Always a - b, in the loss's own units.
struct Difference {
  double value = undefined;
  double low = undefined;
  double high = undefined;
  double p = undefined;   ///< Two-sided, and not adjusted for other pairs.
  bool distinct = false;  ///< Read only if there is no p: whether the method's own rule tells the models apart.
  NamedNumbers extras{};
};

class Comparison : public Planner {
 public:
  static constexpr const char* kind = "comparison";

  [[nodiscard]] virtual Difference compare(const Design& design, Outcomes a, Outcomes b,
                                           const Context& context) const = 0;
};

}  // namespace foldwise

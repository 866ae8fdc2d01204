// What a saved model remembers of its training, besides what it needs to predict.
#pragma once

#include <foldwise/host/result.hpp>

namespace foldwise {

/// The values that one feature had in the training rows. Of any but a number, only the gaps are known.
struct FeatureRange {
  double gap_share = 0;
  double low = undefined;
  double high = undefined;
  double mean = undefined;
  /// Hill's (1975) index of each tail: near 0 for bounded values, and 1 / a for a Pareto tail of exponent a.
  double low_tail = 0;
  double high_tail = 0;
  /// The mean and the standard deviation of log2 |x|, over the `nonzero` values.
  double magnitude = undefined;
  double magnitude_deviation = 0;
  Index nonzero = 0;
};

/// A model's error on held-out rows.
struct ErrorEstimate {
  std::string loss{};  ///< Its spec. It is empty if nothing was estimated.
  Capabilities loss_capabilities = 0;
  Measure error{};
  double level = undefined;
  std::string split{};
};

/// The scores of held-out rows, from which conformal.hpp makes intervals and sets.
struct Calibration {
  Index rows = 0;                ///< That were held out. With none, the rest is empty.
  double effective_rows = 0;     ///< What those are worth, given their weights and groups.
  std::vector<double> scores{};  ///< Rising. Of many, only some are kept.
  std::vector<double> shares{};  ///< Of the weight, at or below each score. The last is 1.
  /// For numbers, the mean absolute residual at some rising predictions. There are none if it does not vary.
  std::vector<double> knots{};
  std::vector<double> spreads{};
  double floor = -infinity;  ///< 0 if no training target was negative.
};

struct TrainingRecord {
  std::string release{};  ///< That wrote it. In format 1 it is empty, as is all the rest.
  Index rows = 0;
  std::vector<FeatureRange> ranges{};  ///< One a feature, or none.
  ErrorEstimate estimate{};
  Calibration calibration{};
};

/// Whether it can be used safely for a model of that many features. A file may be damaged.
bool is_consistent(const TrainingRecord& record, Index feature_count);

/// The version of this library.
std::string this_release();

}  // namespace foldwise

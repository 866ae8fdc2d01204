// What a saved model remembers of its training, besides what it needs to predict.
#pragma once

#include <foldwise/host/result.hpp>

namespace foldwise {

/// A summary of one feature over the training rows. For a category, a text or a date, only `gap_share` is set.
struct FeatureRange {
  double gap_share = 0;
  double low = undefined;
  double high = undefined;
  double mean = undefined;
  /// Hill's (1975) index of each tail: near 0 for bounded values, and 1 / a for a Pareto tail of exponent a.
  double low_tail = 0;
  double high_tail = 0;
  /// The mean and the standard deviation of magnitude_of(x), about log2 |x|, over the `nonzero` values that are not 0.
  double magnitude = undefined;
  double magnitude_deviation = 0;
  Index nonzero = 0;
};

/// A model's error on held-out rows.
struct ErrorEstimate {
  std::string loss{};  ///< The loss's spec. Empty if no error was estimated.
  Capabilities loss_capabilities = 0;
  Measure error{};
  double level = undefined;
  std::string split{};
};

/// The scores of held-out rows, from which conformal.hpp makes intervals and sets.
struct Calibration {
  Index rows = 0;                ///< Distinct held-out rows. If 0, the rest is empty.
  double effective_rows = 0;     ///< Their effective sample size, given weights and groups.
  std::vector<double> scores{};  ///< Ascending. Of many scores, only some are kept.
  std::vector<double> shares{};  ///< The share of the weight at or below each score. The last is 1.
  /// For regression, `spreads[i]` is the mean absolute residual near the prediction `knots[i]`, and the knots ascend.
  /// Both are empty if the residuals' size does not depend on the prediction.
  std::vector<double> knots{};
  std::vector<double> spreads{};
  double floor = -infinity;  ///< The lowest end of an interval: 0 if no target was negative.
};

struct TrainingRecord {
  std::string release{};  ///< The release that wrote the model. Format 1 stores nothing of this struct.
  Index rows = 0;
  std::vector<FeatureRange> ranges{};  ///< One for each feature, or empty.
  ErrorEstimate estimate{};
  Calibration calibration{};
};

/// Whether a record from a file, which may be damaged, is safe to use with a model of that many features.
bool is_consistent(const TrainingRecord& record, Index feature_count);

/// The version of this library.
std::string this_release();

}  // namespace foldwise

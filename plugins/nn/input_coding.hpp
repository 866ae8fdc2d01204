// How a row's features become the inputs of a network.
#pragma once

#include <foldwise/model.hpp>

#include "../numerics/columns.hpp"

namespace foldwise::nn {

/// A soft limit on each column. With z = (feature - median) * slope, the clipped value is z / sqrt(1 + z^2), which lies
/// between -1 and 1 even for a wild outlier.
struct Clip {
  Eigen::VectorXd medians{};
  Eigen::VectorXd slopes{};

  [[nodiscard]] bool is_on() const { return medians.size() > 0; }
  void apply(std::span<const double> features, float* clipped) const;
};

/// An input that rises linearly from -1/2 to 1/2 as a feature goes from `low` to `high`, and is constant outside. The
/// adjacent ramps of one column make a piecewise linear encoding of that feature.
struct Ramp {
  static constexpr Index most_for_a_column = 12;

  Index column = 0;
  double low = 0;
  double slope = 0;  ///< 1 / (high - low)
};

struct InputOptions {
  double clip = 0;  ///< The limit, in interquartile ranges; 0 for none.
  Index ramps = 0;  ///< The most for all the columns together.

  [[nodiscard]] bool is_on() const { return clip > 0 || ramps > 0; }
};

/// There is an input for each column, and then one for each ramp. A column's input is (value - mean) * factor, where
/// the value is the feature or the clipped feature. The factor gives the input the feature's standard deviation, capped
/// at 1. `penalty_factors` compensate for the cap, so it changes the optimizer's path but not the objective.
struct InputCoding {
  Eigen::VectorXd means{};
  Eigen::VectorXd factors{};
  Clip clip{};
  std::vector<Ramp> ramps{};
  /// For each input, what the penalty on its squared weights is multiplied by. Only training needs it, so it is not
  /// saved.
  Eigen::VectorXd penalty_factors{};

  static InputCoding of(const Matrix& features, const InputOptions& options);

  [[nodiscard]] Index input_count() const { return means.size() + std::ssize(ramps); }
  void encode(std::span<const double> features, float* inputs) const;

  /// Saves the clip and the ramps, which a state of version 1 lacks.
  void save_shaping(ByteWriter& state) const;
  void read_shaping(ByteReader& state);
};

}  // namespace foldwise::nn

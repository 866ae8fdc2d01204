// How a row's features become the inputs of a network.
#pragma once

#include <foldwise/model.hpp>

#include "../numerics/columns.hpp"

namespace foldwise::nn {

/// A soft limit on each column. With z = (feature - median) * slope, the
/// clipped value is z / sqrt(1 + z^2), which lies between -1 and 1 however wrong the feature is.
struct Clip {
  Eigen::VectorXd medians{};
  Eigen::VectorXd slopes{};

  [[nodiscard]] bool is_on() const { return medians.size() > 0; }
  void apply(std::span<const double> features, float* clipped) const;
};

/// An input that rises from -1/2 to 1/2 while a feature passes from `low` to `high`, and is constant outside. A row of
/// them is a piecewise linear encoding of the feature.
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
/// the value is the feature or the clipped feature. The factor gives the input the feature's standard deviation, but at
/// most
/// 1. The penalty makes up for that limit, so it changes the optimizer's path and not the objective.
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

  /// The clip and the ramps, which a state of version 1 lacks.
  void save_shaping(ByteWriter& state) const;
  void read_shaping(ByteReader& state);
};

}  // namespace foldwise::nn

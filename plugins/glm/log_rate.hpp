#pragma once

#include "centred_rows.hpp"

namespace foldwise::glm {

/// The logarithm of the rate at x: level + slopes' (x - centre), where the centre is that of some CentredRows.
struct LogRate {
  double level = 0;
  Eigen::VectorXd slopes{};

  [[nodiscard]] Eigen::VectorXd on(const CentredRows& features) const { return features.times(slopes).array() + level; }
};

}  // namespace foldwise::glm

#pragma once

#include "simd.hpp"

namespace foldwise::numerics {

/// Coordinates that suit single precision, whatever the data's offsets and units: (x - origin) * scale.
struct Frame {
  Eigen::VectorXd origin{};
  double scale = 1;  ///< A power of two, so that scaling rounds nothing.

  /// The frame in which the largest coordinate of `features` is between 1 and 2.
  static Frame around(Eigen::VectorXd origin, const Matrix& features) {
    double extent = 0;
    for (Index row = 0; row < features.rows && features.columns > 0; ++row) {
      extent = std::max(extent, (as_eigen(features.row(row)) - origin).cwiseAbs().maxCoeff());
    }
    return {std::move(origin), extent > 0 ? std::ldexp(1.0, -std::ilogb(extent)) : 1.0};
  }

  /// Whether squared distances in the data's own units stay well within the range of a double.
  [[nodiscard]] bool is_moderate() const { return scale > 1e-100 && scale < 1e100 && origin.allFinite(); }

  [[nodiscard]] FloatMatrix points(const Matrix& features) const {
    FloatMatrix result(features.rows, features.columns);
    for (Index row = 0; row < features.rows; ++row) {
      const double* from = features.row(row).data();
      float* to = result.data() + row * features.columns;
      for (Index column = 0; column < features.columns; ++column) {
        to[column] = static_cast<float>((from[column] - origin[column]) * scale);
      }
    }
    return result;
  }
};

}  // namespace foldwise::numerics

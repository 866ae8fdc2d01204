#pragma once

#include <algorithm>
#include <foldwise/model.hpp>

namespace foldwise::linear {

/// The parameters `degree`, `basis` and `period`.
struct Expansion {
  static constexpr Index highest_degree = 100;

  Index degree = 1;
  bool trigonometric = false;
  double period = 0;  ///< In the units of the user's file; 0 to take it from the rows.

  static Expansion from(const Setting& setting);
  static Parameter degree_parameter(const std::string& summary, const std::string& default_value);
  static std::vector<Parameter> parameters();
};

/// Turns a row's features into the terms that a model is linear in. First comes one term for each column: an indicator
/// as it is, and for a numeric column its value or its first cosine. Then come the second terms of all the numeric
/// columns, then their third terms, and so on. The terms of a lower degree are therefore the first terms of a higher
/// one. For example, a numeric x, an indicator d and a numeric z give x, d, z, T_2(x), T_2(z) at degree 2.
///
/// The polynomial terms of x are h T_j((x - m) / h), for Chebyshev's T_j and the training range m +- h.
class Basis {
 public:
  /// A numeric column that is expanded.
  struct Axis {
    Index column = 0;
    double origin = 0;  ///< m, or a point of phase 0.
    double length = 1;  ///< h, or the period.
  };

  /// The features as they are.
  explicit Basis(Index columns) : columns_(columns) {}

  Basis(const Expansion& expansion, const TrainingSet& training);
  Basis(ByteReader& state, Index columns);
  void save(ByteWriter& state) const;
  [[nodiscard]] bool trigonometric() const { return trigonometric_; }
  [[nodiscard]] const std::vector<Axis>& axes() const { return axes_; }
  [[nodiscard]] Index terms_per_axis() const { return trigonometric_ ? 2 * degree_ : degree_; }
  [[nodiscard]] Index terms() const { return degree_ == 0 ? 0 : columns_ + std::ssize(axes_) * (terms_per_axis() - 1); }

  /// The index, among all the terms, of an axis's term number `order`, counted from 0.
  [[nodiscard]] Index position(Index axis, Index order) const {
    return order == 0 ? axes_[axis].column : columns_ + (order - 1) * std::ssize(axes_) + axis;
  }

  /// For each term, the size of the numbers from which it is computed, which sets its rounding error. It is 0 for a
  /// term that is just a feature.
  [[nodiscard]] std::vector<double> amplitudes() const;

  /// Returns the terms of a row. If no column is expanded, that is `features` itself. Otherwise they are written to
  /// `scratch`, which must have room for terms() numbers.
  const double* expand(const double* features, double* scratch) const {
    if (axes_.empty()) return features;
    std::copy_n(features, columns_, scratch);
    for (Index axis = 0; axis < std::ssize(axes_); ++axis) {
      const double place = (features[axes_[axis].column] - axes_[axis].origin) / axes_[axis].length;
      trigonometric_ ? write_waves(axis, place, scratch) : write_polynomials(axis, place, scratch);
    }
    return scratch;
  }

 private:
  void write_polynomials(Index axis, double place, double* terms) const;
  void write_waves(Index axis, double place, double* terms) const;

  Index columns_;
  Index degree_ = 1;
  bool trigonometric_ = false;
  std::vector<Axis> axes_;
};

}  // namespace foldwise::linear

#pragma once

#include <algorithm>
#include <cmath>
#include <foldwise/model.hpp>
#include <numbers>
#include <utility>

namespace foldwise::linear {

/// The parameters `degree`, `basis` and `period`.
struct Expansion {
  static constexpr Index highest_degree = 100;

  Index degree = 1;
  bool trigonometric = false;
  double period = 0;  ///< In the units of the user's file; 0 to take it from the rows.

  static Expansion from(const Setting& setting) {
    return {setting.integer("degree"), setting.text("basis") == "trigonometric",
            setting.has("period") ? setting.real("period") : 0};
  }

  static Parameter degree_parameter(const std::string& summary, const std::string& default_value) {
    return {.name = "degree",
            .summary = summary,
            .type = ParameterType::integer,
            .range = {0, highest_degree},
            .default_value = default_value,
            .simpler = Simpler::lower};
  }

  static std::vector<Parameter> parameters() {
    return {degree_parameter("The highest power or harmonic of each numeric feature; 0 fits the intercept alone", "1"),
            {.name = "basis",
             .summary = "The functions in which each numeric feature is expanded, on its own",
             .type = ParameterType::choice,
             .choices = "polynomial,trigonometric",
             .default_value = "polynomial"},
            {.name = "period",
             .summary = "In the features' own units; if absent, a feature's range plus the mean gap between its values",
             .range = above(0),
             .active_when = "basis=trigonometric"}};
  }
};

/// Turns a row's features into terms. The terms of the columns in order come first: an indicator itself, and of a
/// numeric column its value or its first cosine. Each further term follows for all the numeric columns, so that a lower
/// degree has the leading terms of a higher one.
///
/// The polynomial terms of x are h T_j((x - m) / h), for Chebyshev's T_j and the training range m +- h.
class Basis {
 public:
  struct Axis {
    Index column = 0;
    double origin = 0;  ///< m, or a point of phase 0.
    double length = 1;  ///< h, or the period.
  };

  /// The features as they are.
  explicit Basis(Index columns) : columns_(columns) {}

  Basis(const Expansion& expansion, const TrainingSet& training)
      : columns_(training.features.columns), degree_(expansion.degree), trigonometric_(expansion.trigonometric) {
    if (terms_per_axis() <= 1) return;
    for (Index column = 0; column < columns_; ++column) {
      if (training.columns[column]->kind == FW_COLUMN_NUMERIC) axes_.push_back(measure(training, column, expansion));
    }
  }

  Basis(ByteReader& state, Index columns)
      : columns_(columns), degree_(state.read<Index>()), trigonometric_(state.read<Index>() != 0) {
    ByteReader::require(degree_ >= 0 && degree_ <= Expansion::highest_degree);
    const auto count = state.read<Index>();
    ByteReader::require(count == 0 || (count > 0 && count <= columns && terms_per_axis() > 1));
    while (std::ssize(axes_) < count) {
      const Axis axis{state.read<Index>(), state.read<double>(), state.read<double>()};
      ByteReader::require(axis.column >= 0 && axis.column < columns && std::isfinite(axis.origin) && axis.length > 0);
      axes_.push_back(axis);
    }
  }

  void save(ByteWriter& state) const {
    state.write(degree_);
    state.write<Index>(trigonometric_ ? 1 : 0);
    state.write<Index>(std::ssize(axes_));
    for (const Axis& axis : axes_) {
      state.write(axis.column);
      state.write(axis.origin);
      state.write(axis.length);
    }
  }

  [[nodiscard]] bool trigonometric() const { return trigonometric_; }
  [[nodiscard]] const std::vector<Axis>& axes() const { return axes_; }
  [[nodiscard]] Index terms_per_axis() const { return trigonometric_ ? 2 * degree_ : degree_; }
  [[nodiscard]] Index terms() const { return degree_ == 0 ? 0 : columns_ + std::ssize(axes_) * (terms_per_axis() - 1); }

  /// Where the term of an axis with this `order`, from 0, lies among all the terms.
  [[nodiscard]] Index position(Index axis, Index order) const {
    return order == 0 ? axes_[axis].column : columns_ + (order - 1) * std::ssize(axes_) + axis;
  }

  /// The size of the numbers from which an expanded term is computed, which sets its rounding error; else 0.
  [[nodiscard]] std::vector<double> amplitudes() const {
    std::vector<double> amplitudes(terms());
    for (Index axis = 0; axis < std::ssize(axes_); ++axis) {
      for (Index order = trigonometric_ ? 0 : 1; order < terms_per_axis(); ++order) {
        amplitudes[position(axis, order)] = trigonometric_ ? 1 : axes_[axis].length;
      }
    }
    return amplitudes;
  }

  /// The terms of a row: the features themselves if those are the same, else `scratch`, with room for terms().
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
  static Axis measure(const TrainingSet& training, Index column, const Expansion& expansion) {
    std::vector<double> values(training.features.rows);
    for (Index row = 0; row < std::ssize(values); ++row) values[row] = training.features(row, column);
    const auto [lowest, highest] = std::minmax_element(values.begin(), values.end());
    const double range = *highest > *lowest ? *highest - *lowest : 1;
    const double middle = *lowest + range / 2;
    if (!expansion.trigonometric) return {column, middle, range / 2};

    const Column& units = *training.columns[column];
    double period = expansion.period / units.scale;
    if (expansion.period == 0) {
      std::sort(values.begin(), values.end());
      const Index gaps = std::unique(values.begin(), values.end()) - values.begin() - 1;
      period = range + range / std::max<Index>(gaps, 1);
    }
    // The phase is 0 where the user's file says 0; this is the nearest such point to the rows.
    return {column, middle - std::remainder(middle + units.offset / units.scale, period), period};
  }

  void write_polynomials(Index axis, double place, double* terms) const {
    double previous = axes_[axis].length;
    double current = previous * place;
    for (Index order = 1; order < degree_; ++order) {
      previous = std::exchange(current, 2 * place * current - previous);
      terms[position(axis, order)] = current;
    }
  }

  void write_waves(Index axis, double place, double* terms) const {
    const double angle = 2 * std::numbers::pi * place;
    for (Index harmonic = 1; harmonic <= degree_; ++harmonic) {
      terms[position(axis, 2 * harmonic - 2)] = std::cos(harmonic * angle);
      terms[position(axis, 2 * harmonic - 1)] = std::sin(harmonic * angle);
    }
  }

  Index columns_;
  Index degree_ = 1;
  bool trigonometric_ = false;
  std::vector<Axis> axes_;
};

}  // namespace foldwise::linear

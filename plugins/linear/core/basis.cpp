#include "basis.hpp"

#include <cmath>
#include <numbers>
#include <utility>

namespace foldwise::linear {
namespace {

Basis::Axis measure_axis(const TrainingSet& training, Index column, const Expansion& expansion) {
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
  // The waves have phase 0 where the column is 0 in the user's file, and so at every whole period from there. Of
  // those points, the one nearest to the middle of the rows is the origin.
  return {column, middle - std::remainder(middle + units.offset / units.scale, period), period};
}

}  // namespace

Expansion Expansion::from(const Setting& setting) {
  return {setting.integer("degree"), setting.text("basis") == "trigonometric",
          setting.has("period") ? setting.real("period") : 0};
}

Parameter Expansion::degree_parameter(const std::string& summary, const std::string& default_value) {
  return {.name = "degree",
          .summary = summary,
          .type = ParameterType::integer,
          .range = {0, highest_degree},
          .default_value = default_value,
          .simpler = Simpler::lower};
}

std::vector<Parameter> Expansion::parameters() {
  return {degree_parameter("The highest power or harmonic of each numeric feature; 0 fits the intercept alone", "1"),
          {.name = "basis",
           .summary = "Expand each numeric feature in powers, or in sines and cosines; no interactions",
           .type = ParameterType::choice,
           .choices = "polynomial,trigonometric",
           .default_value = "polynomial"},
          {.name = "period",
           .summary = "The period in the feature's own units; by default its range plus the mean gap between values",
           .range = above(0),
           .active_when = "basis=trigonometric"}};
}

Basis::Basis(const Expansion& expansion, const TrainingSet& training)
    : columns_(training.features.columns), degree_(expansion.degree), trigonometric_(expansion.trigonometric) {
  if (terms_per_axis() <= 1) return;
  for (Index column = 0; column < columns_; ++column) {
    if (training.columns[column]->kind == FW_COLUMN_NUMERIC) axes_.push_back(measure_axis(training, column, expansion));
  }
}

Basis::Basis(ByteReader& state, Index columns)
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

void Basis::save(ByteWriter& state) const {
  state.write(degree_);
  state.write<Index>(trigonometric_ ? 1 : 0);
  state.write<Index>(std::ssize(axes_));
  for (const Axis& axis : axes_) {
    state.write(axis.column);
    state.write(axis.origin);
    state.write(axis.length);
  }
}

std::vector<double> Basis::amplitudes() const {
  std::vector<double> amplitudes(terms());
  for (Index axis = 0; axis < std::ssize(axes_); ++axis) {
    for (Index order = trigonometric_ ? 0 : 1; order < terms_per_axis(); ++order) {
      amplitudes[position(axis, order)] = trigonometric_ ? 1 : axes_[axis].length;
    }
  }
  return amplitudes;
}

void Basis::write_polynomials(Index axis, double place, double* terms) const {
  double previous = axes_[axis].length;
  double current = previous * place;
  for (Index order = 1; order < degree_; ++order) {
    previous = std::exchange(current, 2 * place * current - previous);
    terms[position(axis, order)] = current;
  }
}

void Basis::write_waves(Index axis, double place, double* terms) const {
  const double angle = 2 * std::numbers::pi * place;
  for (Index harmonic = 1; harmonic <= degree_; ++harmonic) {
    terms[position(axis, 2 * harmonic - 2)] = std::cos(harmonic * angle);
    terms[position(axis, 2 * harmonic - 1)] = std::sin(harmonic * angle);
  }
}

}  // namespace foldwise::linear

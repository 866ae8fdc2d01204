#include "coefficients.hpp"

namespace foldwise::linear {
namespace {

/// The sum of weights[j - 1] T_j(start + slope x) for j from 1, as the coefficients of 1, x, x^2...
std::vector<long double> chebyshev_to_powers(std::span<const long double> weights, long double start,
                                             long double slope) {
  std::vector<long double> powers(weights.size() + 1);
  std::vector<long double> previous(powers.size() + 1);
  std::vector<long double> current(powers.size() + 1);
  previous[0] = 1;
  current[0] = start;
  current[1] = slope;
  for (const long double weight : weights) {
    for (std::size_t power = 0; power < powers.size(); ++power) {
      powers[power] += weight * current[power];
      previous[power] = 2 * (start * current[power] + (power > 0 ? slope * current[power - 1] : 0)) - previous[power];
    }
    std::swap(previous, current);
  }
  return powers;
}

class CoefficientList {
 public:
  CoefficientList(const Affine& functions, const Basis& basis, const TrainingSet& training) : basis_(basis) {
    const Index classes = training.rows.class_count();
    for (Index output = 0; output < functions.count(); ++output) {
      prefix_ = classes > 2 ? std::string(training.rows.class_names[output]) + ":" : "";
      slopes_ = functions.slopes.colptr(output);
      intercept_ = functions.levels[output];
      for (Index term = 0; term < basis.terms(); ++term) intercept_ -= slope(term) * functions.centre[term];
      const std::size_t first = numbers_.size();
      add("intercept", 0);
      if (basis.terms() > 0) add_columns(training.columns);
      numbers_[first].second = static_cast<double>(intercept_);
    }
  }

  [[nodiscard]] NamedNumbers numbers() && { return std::move(numbers_); }

 private:
  [[nodiscard]] long double slope(Index term) const { return slopes_[term]; }
  void add(const std::string& name, long double value) {
    numbers_.emplace_back(prefix_ + name, static_cast<double>(value));
  }

  void add_columns(std::span<const Column* const> columns) {
    Index axis = 0;
    for (Index index = 0; index < std::ssize(columns); ++index) {
      const Column& column = *columns[index];
      if (axis < std::ssize(basis_.axes()) && basis_.axes()[axis].column == index) {
        basis_.trigonometric() ? add_waves(axis, column) : add_powers(axis, column);
        ++axis;
      } else {
        add(column.name, slope(index) / column.scale);
        intercept_ -= slope(index) / column.scale * column.offset;
      }
    }
  }

  void add_powers(Index axis, const Column& column) {
    const long double origin = basis_.axes()[axis].origin;
    const long double length = basis_.axes()[axis].length;
    const long double scale = column.scale;
    std::vector<long double> weights(basis_.terms_per_axis());
    for (Index order = 0; order < std::ssize(weights); ++order) {
      weights[order] = slope(basis_.position(axis, order)) * length;
    }
    const auto powers = chebyshev_to_powers(weights, -(column.offset / scale + origin) / length, 1 / (scale * length));
    // The first term is x itself and not h T_1 = x - m, so its slope times m belongs to the intercept.
    intercept_ += powers[0] + slope(basis_.position(axis, 0)) * origin;
    add(column.name, powers[1]);
    for (std::size_t power = 2; power < powers.size(); ++power) {
      add(column.name + ("^" + std::to_string(power)), powers[power]);
    }
  }

  void add_waves(Index axis, const Column& column) {
    const std::string argument = std::string("(") + column.name + ")";
    add("period" + argument, basis_.axes()[axis].length * column.scale);
    for (Index order = 0; order < basis_.terms_per_axis(); ++order) {
      add((order % 2 == 0 ? "cos" : "sin") + std::to_string(order / 2 + 1) + argument,
          slope(basis_.position(axis, order)));
    }
  }

  const Basis& basis_;
  NamedNumbers numbers_;
  std::string prefix_;  ///< These three belong to the output that is being listed.
  const double* slopes_ = nullptr;
  long double intercept_ = 0;
};

}  // namespace

NamedNumbers list_coefficients(const Affine& functions, const Basis& basis, const TrainingSet& training) {
  return CoefficientList(functions, basis, training).numbers();
}

}  // namespace foldwise::linear

// Classes and numbers have one dual problem, with a coefficient c for each row:
//
//     maximize  sum y c - epsilon sum |c| - c'Kc / 2   subject to  sum c = 0  and  low <= c <= high.
//
// For classes y is -1 or +1, epsilon is 0, and c lies between 0 and y C. For numbers |c| <= C.
#pragma once

#include <cmath>
#include <foldwise/rows.hpp>

namespace foldwise::svm {

struct Variable {
  double value = 0;
  double low = 0;
  double high = 0;

  [[nodiscard]] bool is_free() const { return value != 0 && low < value && value < high; }

  /// Adding these to the row's residual y - Kc gives the objective's right and left derivatives in this variable,
  /// called its slopes above and below. At a bound the slope is infinite, with the sign that forbids the move. Raising
  /// variable i and lowering variable j by the same amount improves the objective if i's slope above exceeds j's slope
  /// below.
  [[nodiscard]] double shift_above(double epsilon) const {
    return value >= high ? -infinity : value >= 0 ? -epsilon : epsilon;
  }
  [[nodiscard]] double shift_below(double epsilon) const {
    return value <= low ? infinity : value > 0 ? -epsilon : epsilon;
  }

  /// The next value, upwards or downwards, at which the slope changes: 0 or a bound.
  [[nodiscard]] double stop_above() const { return value < 0 ? 0 : high; }
  [[nodiscard]] double stop_below() const { return value > 0 ? 0 : low; }

  /// Adds `step`. If that ends within rounding error of `stop`, the value becomes exactly `stop`, since the bias is
  /// computed from the variables that are not at a bound.
  void move(double step, double stop) {
    value = std::abs(stop - value) <= std::abs(step) * (1 + 1e-9) ? stop : value + step;
  }
};

/// The highest slope above any variable, and the lowest below any. The solution is optimal when high <= low.
struct Gap {
  double high = 0;
  double low = 0;

  [[nodiscard]] double size() const { return high - low; }
  [[nodiscard]] double centre() const { return (high + low) / 2; }
};

/// The mean slope of the free variables or, if there is none, the middle of the range that is optimal.
inline double optimal_bias(std::span<const Variable> variables, std::span<const double> residuals, double epsilon,
                           const Gap& gap) {
  double sum = 0;
  Index free_count = 0;
  for (Index row = 0; row < std::ssize(variables); ++row) {
    if (!variables[row].is_free()) continue;
    sum += residuals[row] + variables[row].shift_above(epsilon);
    ++free_count;
  }
  return free_count > 0 ? sum / static_cast<double>(free_count) : gap.centre();
}

/// The machine's value at each row of its problem.
inline std::vector<double> decisions_from(std::span<const double> targets, std::span<const double> residuals,
                                          double bias) {
  std::vector<double> decisions(targets.size());
  for (std::size_t row = 0; row < targets.size(); ++row) decisions[row] = targets[row] - residuals[row] + bias;
  return decisions;
}

}  // namespace foldwise::svm

#pragma once

#include <foldwise/description.hpp>

#include "hyperplanes.hpp"
#include "problem.hpp"

namespace foldwise::svm {

/// Solves the problem of dual.hpp for the linear kernel on sparse rows, with the same stopping test as Solver. It keeps
/// w = sum c x in place of kernel values, as Hsieh and others (2008) do, so a step costs only the entries of its rows.
///
/// Each step raises one variable and lowers another by the same amount, which keeps sum c = 0. The bias therefore stays
/// unpenalized, and the columns' offsets cancel, so the rows need no centring.
class SparseSolver {
 public:
  /// Borrows the problem and the features.
  SparseSolver(const Problem& problem, double epsilon, const Matrix& features);

  /// Solves for C = `cost`, starting from the last solution, whose cost must not have been higher. Stops when the gap
  /// is at most `tolerance`.
  void solve(double cost, double tolerance, const Context& context);

  [[nodiscard]] Hyperplane solution() const;
  /// The training rows whose coefficient is not 0.
  [[nodiscard]] Indices support() const;
  /// The solution's value at each row of the problem, whatever that row's weight.
  [[nodiscard]] std::vector<double> decisions() const { return decisions_from(problem_.targets, residuals_, bias()); }

  /// |w|^2
  [[nodiscard]] double squared_norm() const;

 private:
  [[nodiscard]] Index count() const { return std::ssize(variables_); }
  [[nodiscard]] double bias() const {
    return problem_.target_offset + optimal_bias(variables_, residuals_, epsilon_, gap_);
  }
  [[nodiscard]] Matrix::Entries entries(Index row) const { return features_.entries(problem_.rows[row]); }
  [[nodiscard]] double slope_above(Index row) const { return residuals_[row] + variables_[row].shift_above(epsilon_); }
  [[nodiscard]] double slope_below(Index row) const { return residuals_[row] + variables_[row].shift_below(epsilon_); }
  [[nodiscard]] double curvature(Index row) const { return squared_lengths_[row] + least_curvature_; }

  void refresh_residual(Index row);
  Gap survey(std::span<const Index> rows);
  Index narrow(double goal, Index most_visits, const Context& context);
  [[nodiscard]] double balancing_bias(std::span<const Index> rows, const Gap& gap) const;
  void sweep(std::span<const Index> rows, const Gap& gap);
  void trade(Index rising, Index falling);
  double inner_product(Index first, Index second);
  double squared_distance(Index first, Index second);
  void add_to_slopes(Index row, double amount);

  const Problem& problem_;
  double epsilon_;
  const Matrix& features_;
  std::vector<double> squared_factors_;
  std::vector<double> slopes_;  ///< w times the factors, so that they apply to the values as they are stored.
  std::vector<Variable> variables_;
  std::vector<double> residuals_;  ///< y - w'x as of each row's last refresh, and without the offsets.
  std::vector<double> squared_lengths_;
  std::vector<double> scratch_;  ///< A 0 for each column, except within `inner_product`.
  double least_curvature_ = 0;   ///< Keeps the single-coordinate step of an empty row finite.
  Gap gap_;                      ///< Of all the variables.
};

}  // namespace foldwise::svm

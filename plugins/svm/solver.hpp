#pragma once

#include <foldwise/description.hpp>

#include "changes.hpp"
#include "expansions.hpp"
#include "kernel_cache.hpp"
#include "problem.hpp"
#include "shrinking.hpp"
#include "smo.hpp"

namespace foldwise::svm {

/// Solves the problem of dual.hpp in rounds. Each round chooses a working set, lets Smo narrow that set's gap, and then
/// updates the residuals of all the variables. No variable is left out for longer than a round, and the stopping test
/// sees them all.
class Solver {
 public:
  Solver(const Problem& problem, double epsilon, KernelCache& cache);

  /// Solves for C = `cost`, starting from the last solution, whose cost must not have been higher. Stops when the gap
  /// is at most `tolerance`.
  void solve(double cost, double tolerance, const Context& context);

  [[nodiscard]] Expansion solution(const Kernel& kernel) const;

  /// The solution's value at each row of the problem, whatever that row's weight.
  [[nodiscard]] std::vector<double> decisions() const { return decisions_from(problem_.targets, residuals_, bias()); }

  /// |w|^2 = c'Kc
  [[nodiscard]] double squared_norm() const;

 private:
  [[nodiscard]] Index count() const { return std::ssize(variables_); }
  [[nodiscard]] double bias() const {
    return problem_.target_offset + optimal_bias(variables_, residuals_, epsilon_, gap_);
  }
  void raise_cost(double cost);
  [[nodiscard]] bool rounding_shows() const;
  Index run_round(double tolerance, const Context& context);
  void update_residuals(double tolerance);

  const Problem& problem_;
  double epsilon_;
  KernelCache& cache_;
  std::vector<Variable> variables_;
  std::vector<double> residuals_;  ///< y - Kc, padded for the shrinker.
  Shrinker shrinker_;
  Smo smo_;
  std::vector<Change> changes_;
  double cost_ = 0;
  double largest_kernel_ = 0;  ///< The largest kernel value of any variable that has been in a working set.
  Gap gap_;
};

}  // namespace foldwise::svm

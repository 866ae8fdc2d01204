#pragma once

#include "curvature.hpp"
#include "likelihood.hpp"
#include "log_rate.hpp"

namespace foldwise::glm {

/// Minimizes the loss + lambda |slopes|^2 / 2 by Newton's method, and halves a step until it lowers that sum. For the
/// Poisson family this is iteratively reweighted least squares (McCullagh and Nelder 1989).
class Solver {
 public:
  enum class Status {
    settled,
    unbounded,  ///< The rate of some rows tends to 0, so the minimum is at infinity.
    unfinished,
  };

  /// Borrows all three, and starts from the best constant rate.
  Solver(const CentredRows& features, const Likelihood& likelihood, const Context& context);

  /// Warm-starts from the last solution. Without a penalty, the slope of a column that is a linear combination of
  /// earlier ones is held fixed.
  Status minimize(double lambda);

  [[nodiscard]] const LogRate& solution() const { return solution_; }
  /// How many slopes the last call was free to change.
  [[nodiscard]] Index free_count() const { return std::ssize(free_); }
  /// Their columns.
  [[nodiscard]] const Indices& free() const { return free_; }

 private:
  struct Step {
    LogRate change;
    Eigen::VectorXd moves;  ///< Of the rows' scores.
    double descent;         ///< How fast the objective falls at the start of the step: Newton's decrement, squared.
  };

  [[nodiscard]] Indices free_columns(double lambda) const;
  [[nodiscard]] Step newton_step(const Derivatives& derivatives, double lambda) const;
  [[nodiscard]] double step_length(const Step& step, const Derivatives& derivatives, double lambda) const;
  void take(const Step& step, double length);

  const CentredRows& features_;
  const Likelihood& likelihood_;
  const Context& context_;
  LogRate solution_;
  Eigen::VectorXd log_rates_;  ///< Of the rows, at the solution.
  Indices free_;
};

}  // namespace foldwise::glm

#pragma once

#include <deque>
#include <utility>

#include "preconditioner.hpp"

namespace foldwise::linear {

/// Minimizes loss + lambda |slopes|^2 / 2 by L-BFGS (Nocedal 1980) on top of an ageing Hessian. The Hessian is renewed
/// once slow steps have cost as much as that does, which is close to Newton's method when there are few columns and
/// to plain L-BFGS when there are many. Each penalty starts from all that the one before has learned.
class LogisticSolver {
 public:
  LogisticSolver(Likelihood& likelihood, const Context& context)
      : likelihood_(likelihood), context_(context), preconditioner_(likelihood, context), point_(likelihood.start()) {}

  [[nodiscard]] arma::mat minimize(SlopePenalty penalty) {
    if (likelihood_.class_count() == 1) return point_;
    const bool is_warm = !current_.gradient.is_empty();
    begin(std::move(penalty));
    Step step = plan();
    if (!is_warm || step.decrement <= tolerance()) return descend(std::move(step));

    // The first step is the tangent to the path of solutions, and falls short by about the square of its length times
    // the path's bend. The last penalty measured that.
    const arma::mat aim = point_ + step.change;
    const double decrement = step.decrement;
    if (!bend_.is_empty()) {
      const arma::mat bent = step.change + decrement * bend_;
      const double gain = -arma::dot(gradient(), bent);
      if (gain > decrement / 2 && gain < 3 * decrement) step = {bent, gain};
    }
    arma::mat solution = descend(std::move(step));
    bend_ = (solution - aim) / decrement;
    return solution;
  }

  /// Whether the likelihood of the last solution could be raised for ever, by slopes that grow without bound.
  [[nodiscard]] bool found_separation() const { return separated_; }

 private:
  static constexpr int most_steps = 2000;
  static constexpr std::size_t most_pairs = 20;

  /// A step, and the change that it made in the gradient of the loss alone.
  struct Pair {
    arma::mat step;
    arma::mat change;
  };

  struct Step {
    arma::mat change;
    double decrement = 0;  ///< Minus the objective's derivative along it.
  };

  arma::mat descend(Step step) {
    double remaining = step.decrement;
    for (int steps = 0; remaining > tolerance(); ++steps) {
      if (steps == most_steps || !advance(step)) {
        context_.warn("logistic regression did not converge; raise lambda, or scale the features");
        return point_;
      }
      const double previous = step.decrement;
      step = plan();
      const double contraction = step.decrement / previous;
      // The planned step will be taken in any case. After two quick steps it is credited with a part of their pace.
      const double pace = std::max(contraction, std::exchange(last_contraction_, contraction));
      remaining = step.decrement * std::clamp(10 * pace, 1e-3, 1.0);
      if (remaining > tolerance() && contraction > 1e-4) ++slow_steps_;
      if (is_stale()) {
        refresh();
        step = plan();
      }
    }
    return finish(step.change);
  }

  [[nodiscard]] arma::mat gradient() const {
    arma::mat gradient = current_.gradient + penalty_.times(point_);
    penalty_.freeze(gradient);
    return gradient;
  }

  [[nodiscard]] Step plan() const {
    const arma::mat slope = gradient();
    arma::mat change = direction(slope);
    const double decrement = -arma::dot(slope, change);
    return {std::move(change), decrement};
  }

  void begin(SlopePenalty penalty) {
    penalty_ = std::move(penalty);
    if (!current_.gradient.is_empty()) return preconditioner_.set_penalty(penalty_);
    current_ = likelihood_.evaluate(point_);
    refresh();
  }

  /// With no penalty, only true Newton steps tell a minimum from a slope that flattens out.
  [[nodiscard]] bool is_stale() const {
    return (penalty_.lambda == 0 && preconditioner_.is_whole()) || slow_steps_ >= preconditioner_.cost();
  }

  void refresh() {
    preconditioner_.refresh(penalty_);
    pairs_.clear();
    slow_steps_ = 0;
  }

  [[nodiscard]] double objective(const arma::mat& point, double loss) const {
    return loss + arma::dot(point, penalty_.times(point)) / 2;
  }

  /// On the Newton decrement, which is twice the distance to the least objective. The step that meets it is still
  /// taken.
  [[nodiscard]] double tolerance() const {
    return penalty_.lambda == 0 ? 1e-12 * likelihood_.total_weight() : 1e-14 * objective(point_, current_.loss);
  }

  [[nodiscard]] arma::mat direction(arma::mat gradient) const {
    const auto count = std::ssize(pairs_);
    std::vector<arma::mat> changes(count);
    std::vector<double> curvatures(count);
    std::vector<double> shares(count);
    for (Index index = count - 1; index >= 0; --index) {
      const Pair& pair = pairs_[index];
      changes[index] = pair.change + penalty_.times(pair.step);
      curvatures[index] = arma::dot(pair.step, changes[index]);
      shares[index] = arma::dot(pair.step, gradient) / curvatures[index];
      gradient -= shares[index] * changes[index];
    }
    arma::mat step = preconditioner_.solve(std::move(gradient));
    for (Index index = 0; index < count; ++index) {
      step += (shares[index] - arma::dot(changes[index], step) / curvatures[index]) * pairs_[index].step;
    }
    return -step;
  }

  /// Backtracks until the objective falls by Armijo's margin, as far as rounding lets that be seen.
  bool advance(const Step& step) {
    const double decrement = step.decrement;
    const double before = objective(point_, current_.loss);
    // The objective cannot fall below 0; a step that promises more has lost sight of the curvature.
    double length = std::min(1.0, 4 * before / decrement);
    for (int attempt = 0; attempt < 60; ++attempt) {
      arma::mat point = point_ + length * step.change;
      LossAndGradient reached = likelihood_.evaluate(point);
      const double rise = objective(point, reached.loss) - before;
      if (rise <= 1e-12 * before - 1e-4 * length * decrement) {
        remember({length * step.change, reached.gradient - current_.gradient});
        point_ = std::move(point);
        current_ = std::move(reached);
        return true;
      }
      const double parabola_minimum = length * decrement / (2 * (rise + length * decrement));
      length *= std::isfinite(rise) ? std::clamp(parabola_minimum, 0.1, 0.5) : 0.1;
    }
    current_ = likelihood_.evaluate(point_);
    return false;
  }

  void remember(Pair pair) {
    penalty_.freeze(pair.change);
    if (arma::dot(pair.step, pair.change) <= 0) return;
    if (pairs_.size() == most_pairs) pairs_.pop_front();
    pairs_.push_back(std::move(pair));
  }

  /// A step that gains nothing and yet moves some row's score is heading for infinity.
  arma::mat finish(const arma::mat& step) {
    if (penalty_.lambda == 0) {
      const Design& design = likelihood_.design();
      const arma::mat moves = likelihood_.functions(step).on(design.terms(), design.all(), context_);
      separated_ = arma::abs(moves).max() > 0.05 || current_.loss < 1e-9 * likelihood_.total_weight();
      if (separated_) context_.warn("the classes are separable, so logistic has no finite fit; use a lambda above 0");
    }
    return point_ + step;
  }

  Likelihood& likelihood_;
  const Context& context_;
  Preconditioner preconditioner_;
  SlopePenalty penalty_;
  arma::mat point_;
  LossAndGradient current_;
  std::deque<Pair> pairs_;
  arma::mat bend_;
  double last_contraction_ = 1;
  int slow_steps_ = 0;
  bool separated_ = false;
};

}  // namespace foldwise::linear

#pragma once

#include <deque>
#include <utility>

#include "preconditioner.hpp"

namespace foldwise::linear {

struct LogisticSolution {
  enum class Status {
    settled,      ///< Any other start would have led to the same scores.
    unconfirmed,  ///< The objective is at its least, but may be too flat there to fix the scores.
    separated,    ///< The likelihood could be raised for ever, by slopes that grow without bound.
    unfinished
  };

  arma::mat point;
  Status status = Status::settled;
};

/// Minimizes loss + lambda |slopes|^2 / 2 by L-BFGS on top of an ageing Hessian. The Hessian is renewed
/// once slow steps have cost as much as that does, which is close to Newton's method when there are few columns and
/// to plain L-BFGS when there are many. Each penalty starts from all that the one before has learned.
class LogisticSolver {
 public:
  LogisticSolver(Likelihood& likelihood, const Context& context)
      : likelihood_(likelihood), context_(context), preconditioner_(likelihood, context), point_(likelihood.start()) {}

  [[nodiscard]] LogisticSolution minimize(SlopePenalty penalty) {
    if (likelihood_.class_count() == 1) return {point_};
    const bool is_warm = !current_.gradient.is_empty();
    begin(std::move(penalty));
    const std::optional<arma::mat> last_step = is_warm ? follow_path() : descend(plan());
    if (!last_step) return {point_, Status::unfinished};
    if (penalty_.lambda == 0) {
      // A step that gains nothing and yet moves some row's score is heading for infinity.
      const bool separated = largest_move(*last_step) > 0.05 || current_.loss < 1e-9 * likelihood_.total_weight();
      return {point_ + *last_step, separated ? Status::separated : Status::unconfirmed};
    }
    if (!may_be_flat()) return {point_ + *last_step};
    if (preconditioner_.is_whole()) return settle();
    // Along a flat direction the last step can be of any length.
    return {largest_move(*last_step) < 0.01 ? point_ + *last_step : point_, Status::unconfirmed};
  }

 private:
  using Status = LogisticSolution::Status;

  static constexpr int most_steps = 2000;
  static constexpr int most_settling_steps = 100;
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

  /// The first step is the tangent to the path of solutions, and falls short by about the square of its length times
  /// the path's bend. The last penalty measured that.
  std::optional<arma::mat> follow_path() {
    Step step = plan();
    if (step.decrement <= tolerance()) return step.change;
    const arma::mat aim = point_ + step.change;
    const double decrement = step.decrement;
    if (!bend_.is_empty()) {
      const arma::mat bent = step.change + decrement * bend_;
      const double gain = -arma::dot(gradient(), bent);
      if (gain > decrement / 2 && gain < 3 * decrement) step = {bent, gain};
    }
    std::optional<arma::mat> last_step = descend(std::move(step));
    if (last_step) bend_ = (point_ + *last_step - aim) / decrement;
    return last_step;
  }

  /// Returns the last step, which is too small to need checking; none if the objective did not reach its least.
  std::optional<arma::mat> descend(Step step) {
    double remaining = step.decrement;
    for (int steps = 0; remaining > tolerance(); ++steps) {
      if (steps == most_steps || !advance(step)) return std::nullopt;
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
    return std::move(step.change);
  }

  /// The penalty curves the objective along the slopes unless it is faint, and along the levels not at all.
  [[nodiscard]] bool may_be_flat() const {
    if (penalty_.lambda < faint_lambda_) return true;
    return likelihood_.outputs() > 1 && least_level_curvature(likelihood_) < 1e-4 * objective(point_, current_.loss);
  }

  /// Where the objective is flat, the scores of a separated class can be far off while it is exact to its last digit,
  /// and an aged Hessian hides that. So Newton's steps go on until the scores themselves stand still.
  LogisticSolution settle() {
    double previous_move = infinity;
    for (int steps = 0; steps < most_settling_steps; ++steps) {
      refresh();
      const Step step = plan();
      const double move = largest_move(step.change);
      if (move < 1e-7)
        return {point_ + step.change, preconditioner_.is_faithful() ? Status::settled : Status::unconfirmed};
      const bool only_rounding_is_left = move < 1e-3 && move >= std::exchange(previous_move, move);
      if (only_rounding_is_left) return {point_, Status::unconfirmed};
      if (!(step.decrement > 0) || !advance(step)) break;
    }
    return {point_, Status::unfinished};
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
    faint_lambda_ = 1e-5 * preconditioner_.trace() / static_cast<double>(likelihood_.design().count());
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

  /// In any training row's score.
  [[nodiscard]] double largest_move(const arma::mat& step) const {
    const Design& design = likelihood_.design();
    return arma::abs(likelihood_.functions(step).on(design.terms(), design.all(), context_)).max();
  }

  Likelihood& likelihood_;
  const Context& context_;
  Preconditioner preconditioner_;
  SlopePenalty penalty_;
  arma::mat point_;
  LossAndGradient current_;
  std::deque<Pair> pairs_;
  arma::mat bend_;
  double faint_lambda_ = 0;  ///< A small share of the curvature that one row has at the start.
  double last_contraction_ = 1;
  int slow_steps_ = 0;
};

}  // namespace foldwise::linear

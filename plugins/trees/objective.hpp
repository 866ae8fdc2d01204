#pragma once

#include <memory>

#include "ensemble.hpp"
#include "histogram.hpp"

namespace foldwise::trees {

/// The loss that boosting minimizes, with the present scores of the training rows. A row has one score, or one for each
/// of three or more classes. Scores are single precision, in units that suit the targets; the fitted model is double.
class Objective {
 public:
  /// The log loss for classes. For numbers, the objective that the study's loss names, or else the squared error.
  static std::unique_ptr<Objective> of(const TrainingSet& training);

  virtual ~Objective() = default;

  [[nodiscard]] Link link() const { return link_; }
  /// The sums of a model without trees: the best constant.
  [[nodiscard]] const std::vector<double>& start() const { return start_; }
  /// What a step of 1 adds to a sum of the fitted model.
  [[nodiscard]] double unit() const { return unit_; }
  [[nodiscard]] std::span<const float> weights() const { return weights_; }

  /// Computes what the round's derivatives share, such as the probabilities. All its outputs use this moment's scores.
  virtual void start_round() {}
  /// The derivatives of every row, valid until the next call.
  virtual std::span<const Derivative> differentiate(Index output) = 0;
  /// What should be added to the scores of a leaf's rows, for the output that was differentiated last.
  [[nodiscard]] virtual double best_step(std::span<const Row> rows, double lambda) = 0;
  void take_step(Index output, std::span<const Row> rows, double step);

  /// The weighted sum of the rows' losses, up to a constant and a positive factor.
  [[nodiscard]] double loss(std::span<const Row> rows) const;

 protected:
  Objective(const Rows& rows, Link link, Index outputs);

  [[nodiscard]] virtual double row_loss(Row row) const = 0;

  /// Sets the targets to (target - origin) / unit.
  void set_targets(const Rows& rows, double origin, double unit);
  /// -G / (H + lambda), with G and H the summed derivatives of the rows.
  [[nodiscard]] double newton_step(std::span<const Row> rows, double lambda) const;

  /// `of_row` gives the derivatives of a row's loss before it is weighted.
  template <class OfRow>
  std::span<const Derivative> weighted(const OfRow& of_row) {
    for (std::size_t row = 0; row < derivatives_.size(); ++row) {
      const Derivative derivative = of_row(row);
      derivatives_[row] = {weights_[row] * derivative.gradient, weights_[row] * derivative.hessian};
    }
    return derivatives_;
  }

  Link link_;
  std::vector<double> start_;
  double unit_ = 1;
  Index stride_;  ///< From one output's scores to the next one's. It is a whole number of vectors.
  std::vector<float> scores_;
  std::vector<float> targets_;
  std::vector<float> weights_;
  std::vector<Derivative> derivatives_;
};

}  // namespace foldwise::trees

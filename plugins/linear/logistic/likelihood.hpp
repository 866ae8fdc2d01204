#pragma once

#include <numeric>

#include "../core/classes.hpp"
#include "../core/row_kernels.hpp"
#include "log_loss.hpp"

namespace foldwise::linear {

struct LossAndGradient {
  double loss = 0;
  arma::mat gradient;

  LossAndGradient& operator+=(const LossAndGradient& other) {
    loss += other.loss;
    gradient += other.gradient;
    return *this;
  }
};

/// The summed log loss of unexpanded features, as a function of a point: a column [level, slopes] for each output. Two
/// classes share one output. Otherwise each present class has its own, and each row of a point sums to 0.
class Likelihood {
 public:
  Likelihood(const Design& design, const Context& context)
      : design_(design),
        context_(context),
        classes_(design.rows()),
        centre_(design.term_centre()),
        labels_(design.count()),
        weights_(design.count()),
        residuals_(design.count(), is_binary() ? 1 : classes_.count(), arma::fill::none) {
    std::vector<double> outputs(classes_.class_count);
    for (Index index = 0; index < classes_.count(); ++index) outputs[classes_.labels[index]] = index;
    for (Index row = 0; row < design.count(); ++row) {
      labels_[row] = outputs[design.rows().label(row)];
      weights_[row] = design.rows().weight(row);
    }
    total_weight_ = arma::accu(weights_);
  }

  [[nodiscard]] const Design& design() const { return design_; }
  [[nodiscard]] Index class_count() const { return classes_.count(); }
  [[nodiscard]] Index height() const { return 1 + design_.term_count(); }
  [[nodiscard]] Index outputs() const { return static_cast<Index>(residuals_.n_cols); }
  [[nodiscard]] double total_weight() const { return total_weight_; }
  [[nodiscard]] const arma::vec& weights() const { return weights_; }

  /// The best point with no slopes.
  [[nodiscard]] arma::mat start() const {
    arma::mat point(height(), outputs());
    const arma::rowvec levels = arma::log(arma::rowvec(classes_.shares));
    if (is_binary()) {
      point[0] = levels[1] - levels[0];
    } else {
      point.row(0) = levels - arma::accu(levels) / outputs();
    }
    return point;
  }

  /// The functions of a point, a column for each output.
  [[nodiscard]] Affine functions(const arma::mat& point) const {
    return {centre_, rectangle(point, 1, 0, height() - 1, outputs()), point.row(0)};
  }

  /// The same as the scores of all the classes.
  [[nodiscard]] Affine scores(const arma::mat& point) const {
    return is_binary() ? functions(point) : classes_.scores(functions(point));
  }

  /// One pass over the rows.
  LossAndGradient evaluate(const arma::mat& point) {
    // A block is read twice for each output, so it should stay in the cache.
    const Index cached_rows = std::clamp<Index>(3072 / height() / 8 * 8, 16, block_rows);
    return sum_parts(design_.all(), height(), context_, [&](const Selection& part) {
      LossAndGradient sum{0, arma::mat(height(), outputs())};
      for_each_block(
          part, context_, [&](const Selection& block) { add_block(point, block, sum); }, cached_rows);
      return sum;
    });
  }

  /// At the last point evaluated: weight (probability - indicator), a row for each row.
  [[nodiscard]] const arma::mat& residuals() const { return residuals_; }

  /// At the last point evaluated. With one output, that of class 1.
  [[nodiscard]] arma::vec probabilities(Index output) const {
    arma::vec probabilities = residuals_.col(output) / weights_;
    const auto own = static_cast<double>(is_binary() ? 1 : output);
    for (Index row = 0; row < design_.count(); ++row) probabilities[row] += labels_[row] == own ? 1 : 0;
    return probabilities;
  }

  /// At the last point evaluated: weight p (1 - p).
  [[nodiscard]] arma::vec variances(Index output) const {
    const arma::vec sizes = arma::abs(residuals_.col(output));
    return sizes % (1 - sizes / weights_);
  }

 private:
  [[nodiscard]] bool is_binary() const { return classes_.class_count == 2 && classes_.count() == 2; }

  void add_block(const arma::mat& point, const Selection& block, LossAndGradient& sum) {
    const Matrix features = design_.terms().features.slice(block.first, block.count);
    const auto scores = [&](Index output) { return residuals_.colptr(output) + block.first; };
    for (Index output = 0; output < outputs(); ++output) {
      project_rows(features, centre_.memptr(), point.colptr(output) + 1, point.at(0, output), scores(output));
    }
    sum.loss += differentiate_log_loss(
        {scores(0), design_.count(), outputs(), block.count, &labels_[block.first], &weights_[block.first]});
    for (Index output = 0; output < outputs(); ++output) {
      sum.gradient.at(0, output) += std::reduce(scores(output), scores(output) + block.count);
      accumulate_rows(features, centre_.memptr(), scores(output), sum.gradient.colptr(output) + 1);
    }
  }

  const Design& design_;
  const Context& context_;
  PresentClasses classes_;
  arma::vec centre_;
  arma::vec labels_;  ///< Among the present classes.
  arma::vec weights_;
  double total_weight_ = 0;
  arma::mat residuals_;
};

}  // namespace foldwise::linear

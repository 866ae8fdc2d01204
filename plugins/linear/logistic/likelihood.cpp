#include "likelihood.hpp"

#include <algorithm>
#include <numeric>

#include "../core/algebra.hpp"
#include "../core/row_kernels.hpp"
#include "log_loss.hpp"

namespace foldwise::linear {

LossAndGradient& LossAndGradient::operator+=(const LossAndGradient& other) {
  loss += other.loss;
  gradient += other.gradient;
  return *this;
}

Likelihood::Likelihood(const Design& design, const Context& context)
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

arma::mat Likelihood::start() const {
  arma::mat point(height(), outputs());
  const arma::rowvec levels = arma::log(arma::rowvec(classes_.shares));
  if (is_binary()) {
    point[0] = levels[1] - levels[0];
  } else {
    point.row(0) = levels - arma::accu(levels) / outputs();
  }
  return point;
}

Affine Likelihood::functions(const arma::mat& point) const {
  return {centre_, rectangle(point, 1, 0, height() - 1, outputs()), point.row(0)};
}

Affine Likelihood::scores(const arma::mat& point) const {
  return is_binary() ? functions(point) : classes_.scores(functions(point));
}

LossAndGradient Likelihood::evaluate(const arma::mat& point) {
  // A block is read twice for each output, so it should stay in the cache.
  const Index cached_rows = std::clamp<Index>(3072 / height() / 8 * 8, 16, block_rows);
  return sum_parts(design_.all(), height(), context_, [&](const Selection& part) {
    LossAndGradient sum{0, arma::mat(height(), outputs())};
    for_each_block(
        part, context_, [&](const Selection& block) { add_block(point, block, sum); }, cached_rows);
    return sum;
  });
}

arma::vec Likelihood::probabilities(Index output) const {
  arma::vec probabilities = residuals_.col(output) / weights_;
  const auto own = static_cast<double>(is_binary() ? 1 : output);
  for (Index row = 0; row < design_.count(); ++row) probabilities[row] += labels_[row] == own ? 1 : 0;
  return probabilities;
}

arma::vec Likelihood::variances(Index output) const {
  const arma::vec sizes = arma::abs(residuals_.col(output));
  return sizes % (1 - sizes / weights_);
}

bool Likelihood::is_binary() const { return classes_.class_count == 2 && classes_.count() == 2; }

void Likelihood::add_block(const arma::mat& point, const Selection& block, LossAndGradient& sum) {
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

}  // namespace foldwise::linear

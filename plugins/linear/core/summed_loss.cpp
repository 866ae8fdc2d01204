#include "summed_loss.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "algebra.hpp"
#include "row_kernels.hpp"

namespace foldwise::linear {

void Curvature::apply(arma::mat& changes, const Selection& block) const {
  const arma::span rows(block.first, block.first + block.count - 1);
  if (probabilities.is_empty()) {
    changes.rows(rows) %= diagonal.rows(rows);
    return;
  }
  arma::vec means(block.count);
  for (arma::uword output = 0; output < changes.n_cols; ++output) {
    means += probabilities(rows, output) % changes(rows, output);
  }
  for (arma::uword output = 0; output < changes.n_cols; ++output) {
    changes(rows, output) -= means;
    changes(rows, output) %= weights(rows) % probabilities(rows, output);
  }
}

arma::vec Curvature::applied(const arma::mat& changes, Index output) const {
  if (probabilities.is_empty()) return diagonal.col(output) % changes.col(output);
  arma::vec deviations = changes.col(output);
  for (arma::uword other = 0; other < changes.n_cols; ++other)
    deviations -= probabilities.col(other) % changes.col(other);
  return weights % probabilities.col(output) % deviations;
}

SummedLoss::SummedLoss(const Design& design, Index outputs, const Context& context)
    : design_(design),
      context_(context),
      centre_(design.term_centre()),
      weights_(design.count()),
      residuals_(design.count(), outputs, arma::fill::none) {
  for (Index row = 0; row < design.count(); ++row) weights_[row] = design.rows().weight(row);
  total_weight_ = arma::accu(weights_);
}

Affine SummedLoss::functions(const arma::mat& point) const {
  return {centre_, rectangle(point, 1, 0, height() - 1, outputs()), point.row(0)};
}

LossAndGradient SummedLoss::evaluate(const arma::mat& point) {
  if (const SparseColumns* columns = design_.sparse()) {
    const auto step = [&](const Selection& block) { return differentiate(residuals_, block); };
    return columns->round_trip(point, residuals_, step, context_);
  }
  if (rounded_ != nullptr)
    return rounded_->sum_over_panels(context_, [&](const Selection& panels) { return evaluate_panels(point, panels); });
  // A block is read twice for each output, so it should stay in the cache.
  const Index cached_rows = std::clamp<Index>(3072 / height() / 8 * 8, 16, block_rows);
  return sum_parts(design_.all(), height(), context_, [&](const Selection& part) {
    LossAndGradient sum{0, arma::mat(height(), outputs())};
    for_each_block(
        part, context_, [&](const Selection& block) { add_block(point, block, sum); }, cached_rows);
    return sum;
  });
}

double SummedLoss::evaluate_scores(const arma::mat& scores) {
  residuals_ = scores;
  double loss = 0;
  for_each_block(design_.all(), context_, [&](const Selection& block) { loss += differentiate(residuals_, block); });
  return loss;
}

void SummedLoss::add_block(const arma::mat& point, const Selection& block, LossAndGradient& sum) {
  const Matrix features = design_.terms().features.slice(block.first, block.count);
  const auto scores = [&](Index output) { return residuals_.colptr(output) + block.first; };
  for (Index output = 0; output < outputs(); ++output) {
    project_rows(features, centre_.memptr(), point.colptr(output) + 1, point.at(0, output), scores(output));
  }
  sum.loss += differentiate(residuals_, block);
  for (Index output = 0; output < outputs(); ++output) {
    sum.gradient.at(0, output) += std::reduce(scores(output), scores(output) + block.count);
    accumulate_rows(features, centre_.memptr(), scores(output), sum.gradient.colptr(output) + 1);
  }
}

LossAndGradient SummedLoss::evaluate_panels(const arma::mat& point, const Selection& panels) {
  constexpr Index panel_rows = RoundedRows::panel_rows;
  context_.throw_if_cancelled();
  double loss = 0;
  arma::mat sums = rounded_->zero_sums(outputs());
  std::array<double, panel_rows> padded{};
  for (Index panel = panels.first; panel < panels.first + panels.count; ++panel) {
    const Selection block{std::min(panel_rows, design_.count() - panel * panel_rows), panel * panel_rows};
    for (Index output = 0; output < outputs(); ++output) {
      rounded_->project(panel, point.colptr(output), padded.data());
      std::copy_n(padded.begin(), block.count, residuals_.colptr(output) + block.first);
    }
    loss += differentiate(residuals_, block);
    for (Index output = 0; output < outputs(); ++output) {
      std::copy_n(residuals_.colptr(output) + block.first, block.count, padded.begin());
      rounded_->accumulate(panel, padded.data(), sums, output);
    }
  }
  return {loss, arma::reshape(arma::sum(sums, 0), height(), outputs())};
}

}  // namespace foldwise::linear

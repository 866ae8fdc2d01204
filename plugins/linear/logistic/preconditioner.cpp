#include "preconditioner.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

namespace foldwise::linear {

Preconditioner::Preconditioner(const Likelihood& likelihood, const Context& context)
    : likelihood_(likelihood), context_(context), layout_(layout_for(likelihood)) {}

double Preconditioner::trace() const {
  double sum = 0;
  for (const arma::mat& block : blocks_) sum += arma::trace(block);
  return sum;
}

double Preconditioner::cost() const {
  const auto height = static_cast<double>(likelihood_.height());
  const auto outputs = static_cast<double>(likelihood_.outputs());
  const double blocks = layout_ == Layout::shared ? 1 : outputs;
  const double products = is_whole() ? std::max(outputs * (outputs - 1) / 2, 1.0) : blocks;
  const double factorized = is_whole() ? std::pow(outputs, 3) : blocks;
  const Design& design = likelihood_.design();
  const double rows = design.count();
  // A stored entry costs about as much as four cells of a dense row.
  const double width = design.is_mostly_zeros() ? 1 + 4 * design.sparse()->entry_count() / rows : height;
  return (products * (1 + width / 16) + factorized * height * height * (height / width) / (20 * rows)) / outputs;
}

void Preconditioner::refresh(const SlopePenalty& penalty) {
  if (penalty.lambda == 0) precision_ = Precision::full;
  measure();
  set_penalty(penalty);
}

void Preconditioner::set_penalty(const SlopePenalty& penalty) {
  if (factorize(penalty, 0)) return;
  if (precision_ == Precision::single) {
    precision_ = Precision::full;
    return refresh(penalty);
  }
  for (const double damping : {1e-13, 1e-10, 1e-6}) {
    if (factorize(penalty, damping)) return;
  }
  throw Failure("the fit overflowed; scale the features");
}

arma::mat Preconditioner::solve(arma::mat gradient) const {
  if (is_whole()) {
    gradient = arma::reshape(factors_[0].solve(arma::vectorise(gradient)), arma::size(gradient));
  } else if (layout_ == Layout::shared) {
    gradient = factors_[0].solve(std::move(gradient));
  } else {
    for (Index output = 0; output < likelihood_.outputs(); ++output) {
      gradient.col(output) = factors_[output].solve(gradient.col(output));
    }
  }
  if (gradient.n_cols > 1) gradient.each_col() -= arma::vec(arma::sum(gradient, 1) / gradient.n_cols);
  return gradient;
}

Preconditioner::Layout Preconditioner::layout_for(const Likelihood& likelihood) {
  const Index size = likelihood.height() * likelihood.outputs();
  if (likelihood.outputs() == 1 || size <= 400) return Layout::whole;
  return size * likelihood.height() <= Index{1} << 23 ? Layout::block_per_class : Layout::shared;
}

void Preconditioner::measure() {
  const Design& design = likelihood_.design();
  blocks_.clear();
  if (is_whole()) return blocks_.push_back(hessian(likelihood_, precision_, context_));
  arma::vec mean_variances(design.count());
  for (Index output = 0; output < likelihood_.outputs(); ++output) {
    const arma::vec variances = likelihood_.variances(output);
    mean_variances += variances / likelihood_.outputs();
    if (layout_ != Layout::shared) blocks_.push_back(weighted_products(likelihood_, variances, precision_, context_));
  }
  if (layout_ == Layout::shared)
    blocks_.push_back(weighted_products(likelihood_, mean_variances, precision_, context_));
}

/// Returns false if a pivot is so small that it may be rounding error of the precision in use.
bool Preconditioner::factorize(const SlopePenalty& penalty, double damping) {
  const double trusted_pivot = precision_ == Precision::single ? 1e-4 : 1e-14;
  damped_ = damping > 0;
  factors_.clear();
  least_pivot_ = 1;
  for (const arma::mat& block : blocks_) {
    context_.throw_if_cancelled();
    arma::mat matrix = penalty.added_to(block, likelihood_.height());
    const arma::vec diagonal = matrix.diag();
    if (damped_) matrix.diag() += damping * (diagonal + 1e-20 * diagonal.max());
    std::optional<Factor> factor = Factor::of(std::move(matrix));
    if (!factor) return false;
    const arma::vec squares = arma::square(factor->pivots());
    if (arma::any(squares < trusted_pivot * diagonal)) return false;
    least_pivot_ = std::min(least_pivot_, arma::vec(squares / diagonal).min());
    factors_.push_back(std::move(*factor));
  }
  return true;
}

}  // namespace foldwise::linear

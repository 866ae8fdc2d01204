#include "system.hpp"

#include <algorithm>

namespace foldwise::linear {

NewtonSystem::NewtonSystem(const SummedLoss& loss, double lambda, const Context& context)
    : loss_(loss),
      columns_(*loss.design().sparse()),
      context_(context),
      lambda_(lambda),
      curvature_(loss.curvature()),
      means_(loss.height(), loss.outputs(), arma::fill::none),
      inverse_diagonal_(loss.height(), loss.outputs(), arma::fill::none),
      scores_(arma::size(loss.residuals()), arma::fill::none) {
  SparseColumns::Moments moments;
  for (Index output = 0; output < loss.outputs(); ++output) {
    const arma::vec weights = curvature_.diagonal.col(output);
    // The outputs of a quadratic loss all have the same curvature.
    if (output == 0 || !loss.is_quadratic()) moments = columns_.moments(weights, context);
    means_.at(0, output) = 0;
    means_.col(output).tail(moments.means.n_elem) = moments.means;
    inverse_diagonal_.at(0, output) = 1 / std::max(arma::accu(weights), 1e-30 * loss.total_weight());
    inverse_diagonal_.col(output).tail(moments.means.n_elem) =
        1 / (lambda + diagonal_share(moments.squares) * moments.squares);
  }
}

/// The share of the loss's diagonal that goes into the preconditioner. If rows outnumber columns, it is 1. Otherwise
/// the other columns can compensate for a change in one slope, which leaves that slope only the share lambda / (lambda
/// + r) of its curvature, where r is a row's squared norm. A typical r is estimated from the median column, so that a
/// few huge columns do not distort it.
double NewtonSystem::diagonal_share(const arma::vec& squares) const {
  const auto rows = static_cast<double>(loss_.design().count());
  const auto is_varying = [](double square) { return square > 0; };
  const auto varying = static_cast<double>(std::count_if(squares.begin(), squares.end(), is_varying));
  if (varying < rows) return 1;
  std::vector<double> sample;
  const auto stride = static_cast<Index>(varying / 256) + 1;
  Index seen = 0;
  for (const double square : squares) {
    if (is_varying(square) && seen++ % stride == 0) sample.push_back(square);
  }
  const auto median = sample.begin() + std::ssize(sample) / 2;
  std::nth_element(sample.begin(), median, sample.end());
  return lambda_ / (lambda_ + *median * varying / rows);
}

arma::mat NewtonSystem::times(const arma::mat& change) const {
  const auto bend = [&](const Selection& block) {
    curvature_.apply(scores_, block);
    return 0.0;
  };
  arma::mat image = columns_.round_trip(change, scores_, bend, context_).gradient;
  const arma::rowvec levels = image.row(0);
  image += lambda_ * change;
  image.row(0) = levels;
  return image;
}

arma::mat NewtonSystem::precondition(const arma::mat& gradient) const {
  arma::mat step(arma::size(gradient), arma::fill::none);
  for (arma::uword output = 0; output < step.n_cols; ++output) {
    step.col(output) =
        inverse_diagonal_.col(output) % (gradient.col(output) - gradient.at(0, output) * means_.col(output));
    step.at(0, output) -= arma::dot(means_.col(output), step.col(output));
  }
  // A change to the scores of all classes alike changes no probability, so no step goes that way.
  if (!curvature_.probabilities.is_empty()) step.each_col() -= arma::vec(arma::sum(step, 1) / step.n_cols);
  return step;
}

}  // namespace foldwise::linear

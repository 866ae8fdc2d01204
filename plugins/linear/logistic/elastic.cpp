#include "elastic.hpp"

#include <algorithm>
#include <cmath>

#include "facts.hpp"

namespace foldwise::linear {
namespace {

/// Adding a number to a column's slopes for all classes changes no probability, and their absolute values have the
/// least sum when their median is 0. An even number of classes has a range of medians, so the lowest is taken.
void centre_slopes_at_medians(arma::mat& point) {
  for (arma::uword row = 1; row < point.n_rows; ++row) {
    if (point.row(row).is_zero()) continue;
    arma::rowvec slopes = point.row(row);
    double* median = slopes.begin() + (slopes.n_elem - 1) / 2;
    std::nth_element(slopes.begin(), median, slopes.end());
    point.row(row) -= *median;
  }
}

}  // namespace

ElasticLogistic::ElasticLogistic(const Design& design, double l1, const Context& context)
    : likelihood_(design, context), l1_(l1), solver_(likelihood_, l1, context) {
  if (likelihood_.outputs() > 1)
    mean_row_ = design.transposed_times(likelihood_.weights(), context) / likelihood_.total_weight();
}

bool ElasticLogistic::minimize(double lambda) {
  lambda_ = lambda;
  solution_ = solver_.solve(lambda);
  arma::mat& point = solution_.point;
  if (point.n_cols > 1) {
    if (l1_ == 1) centre_slopes_at_medians(point);
    // The levels too are defined only up to a common shift. Choose it so that the scores of the mean row sum to 0.
    point.row(0) -= arma::accu(mean_row_.t() * point) / point.n_cols;
  }
  return solution_.converged;
}

Affine ElasticLogistic::scores() const {
  Affine scores = likelihood_.scores(solution_.point);
  if (scores.count() == likelihood_.outputs()) return scores;
  // The slopes do not sum to 0 over the classes. An absent class follows their mean, and so stays below the best class.
  const arma::vec mean = arma::sum(scores.slopes, 1) / likelihood_.outputs();
  const std::vector<double> shares = likelihood_.design().rows().class_shares();
  for (Index label = 0; label < scores.count(); ++label) {
    if (shares[label] == 0) scores.slopes.col(label) = mean;
  }
  return scores;
}

NamedNumbers ElasticLogistic::facts() {
  const double loss = likelihood_.evaluate(solution_.point).loss;
  const Index nonzero = solution_.nonzero_slopes();
  const double parameters = l1_ == 1 || nonzero == 0 ? static_cast<double>(nonzero + likelihood_.class_count() - 1)
                                                     : solver_.effective_parameters(solution_, lambda_);
  NamedNumbers facts = likelihood_facts(likelihood_.design().rows(), loss, parameters);
  facts.emplace_back("foldwise.nonzero_slopes", nonzero);
  return facts;
}

}  // namespace foldwise::linear

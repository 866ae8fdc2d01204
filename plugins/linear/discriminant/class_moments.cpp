#include "class_moments.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "../core/scatter.hpp"

namespace foldwise::linear {

ClassMoments::ClassMoments(const Design& design, Index label, const Context& context) {
  Indices rows;
  for (Index row = 0; row < design.count(); ++row) {
    if (design.rows().label(row) == label) rows.push_back(row);
  }
  Scatter sums(design, gram_matrix(design, Selection::of(rows), context));
  count = std::ssize(rows);
  weight = sums.means.weight;
  mean = sums.means.terms;
  scatter = std::move(sums.terms);
}

arma::vec inverse_deviations(const Design& design, const Context& context) {
  arma::vec sums(design.width());
  arma::vec squares(design.width());
  for_each_block(design.all(), context, [&](const Selection& block) {
    const arma::mat records = design.weighted_records(block);
    sums += records * records.row(0).t();
    squares += arma::sum(arma::square(records), 1);
  });
  arma::vec inverses(design.term_count());
  for (Index term = 0; term < design.term_count(); ++term) {
    const double variance = squares[term + 1] / sums[0] - std::pow(sums[term + 1] / sums[0], 2);
    if (variance > 0) inverses[term] = 1 / std::sqrt(variance);
  }
  return inverses;
}

Factor shrunken_covariance(const arma::mat& scatter, double divisor, const arma::vec& standardizers, double shrink) {
  arma::mat covariance = scatter % (standardizers * standardizers.t());
  covariance *= divisor > 0 ? (1 - shrink) / divisor : 0;
  covariance.diag() += std::max(shrink, 1e-9);
  std::optional<Factor> factor = Factor::of(std::move(covariance));
  if (!factor) throw Failure("a covariance could not be inverted; raise shrink, such as with shrink=0.01");
  return std::move(*factor);
}

Parameter covariance_shrink_parameter() {
  return {.name = "shrink",
          .summary = "Shrinkage of the covariance towards the columns' overall variances: 0 is none, 1 is diagonal",
          .range = {0, 1},
          .default_value = "0",
          .simpler = Simpler::higher};
}

}  // namespace foldwise::linear

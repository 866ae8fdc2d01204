// What linear and quadratic discriminant analysis share.
#pragma once

#include "../core/classes.hpp"
#include "../core/scatter.hpp"

namespace foldwise::linear {

/// The weight, mean and scatter of one class's rows. The mean is less the design's centre.
struct ClassMoments {
  Index count = 0;
  double weight = 0;
  arma::vec mean;
  arma::mat scatter;

  ClassMoments(const Design& design, Index label, const Context& context) {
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
};

/// 1 / the weighted standard deviation of each term, or 0 if the term is constant.
inline arma::vec inverse_deviations(const Design& design, const Context& context) {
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

/// Of (1 - shrink) S + shrink I, where S is the covariance of the standardized terms. `shrink` is at least 1e-9, which
/// makes a singular covariance usable and changes no other by much.
inline Factor shrunken_covariance(const arma::mat& scatter, double divisor, const arma::vec& standardizers,
                                  double shrink) {
  arma::mat covariance = scatter % (standardizers * standardizers.t());
  covariance *= divisor > 0 ? (1 - shrink) / divisor : 0;
  covariance.diag() += std::max(shrink, 1e-9);
  std::optional<Factor> factor = Factor::of(std::move(covariance));
  if (!factor) throw Failure("a covariance could not be inverted; raise shrink, such as with shrink=0.01");
  return std::move(*factor);
}

inline Parameter covariance_shrink_parameter() {
  return {.name = "shrink",
          .summary = "How far a covariance is moved toward the diagonal matrix of the columns' overall variances",
          .range = {0, 1},
          .default_value = "0",
          .simpler = Simpler::higher};
}

}  // namespace foldwise::linear

// Sums of squares and products, from one pass over the rows.
#pragma once

#include "affine.hpp"

namespace foldwise::linear {

/// The weighted sum of the outer products of some records, in the upper triangle. Such sums add and subtract.
arma::mat gram_matrix(const Design& design, const Selection& rows, const Context& context);

/// The weighted sums of squares and products of some rows, about their means.
struct Scatter {
  Means means;
  arma::mat terms;       ///< Terms by terms.
  arma::mat cross;       ///< Terms by targets.
  arma::vec magnitudes;  ///< The diagonal of `terms` before anything was subtracted; it sets the rounding error.

  Scatter(Means of_rows, arma::mat of_terms, arma::mat with_targets, arma::vec sizes)
      : means(std::move(of_rows)),
        terms(std::move(of_terms)),
        cross(std::move(with_targets)),
        magnitudes(std::move(sizes)) {}
  Scatter(const Design& design, const arma::mat& gram);
  Scatter(const Design& design, const Context& context) : Scatter(design, gram_matrix(design, design.all(), context)) {}
};

}  // namespace foldwise::linear

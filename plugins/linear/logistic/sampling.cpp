#include "sampling.hpp"

#include "../core/label_covariance.hpp"

namespace foldwise::linear {

Affine covariance_root(const Likelihood& likelihood, const SlopePenalty& penalty, const Factor& factor) {
  const arma::mat inverse = factor.inverse_upper();
  const Index outputs = likelihood.outputs();
  arma::mat points(likelihood.height(), inverse.n_cols * outputs, arma::fill::none);
  for (Index column = 0; column < static_cast<Index>(inverse.n_cols); ++column) {
    arma::mat point(inverse.colptr(column), likelihood.height(), outputs);
    if (outputs > 1) point.each_col() -= arma::vec(arma::sum(point, 1) / static_cast<double>(outputs));
    points.cols(column * outputs, (column + 1) * outputs - 1) = point;
  }
  penalty.freeze(points);
  return {likelihood.design().term_centre(),
          rectangle(points, 1, 0, likelihood.height() - 1, static_cast<Index>(points.n_cols)), points.row(0)};
}

double label_covariance(const Likelihood& likelihood, const arma::mat& point, const SlopePenalty& penalty,
                        const arma::mat& hessian, const Factor& factor, const Context& context) {
  const Design& design = likelihood.design();
  // In the coordinates R^-T x, the penalized Hessian is the identity.
  arma::mat root = factor.inverse_upper();
  penalty.freeze(root);
  const arma::mat whitening = root.t();
  const arma::mat curvature = whitening * hessian * root;
  // In simulations the estimate was far too low once the effective parameters exceeded three times the sum of the rows'
  // variances p(1-p), which is the Hessian's first entry.
  if (arma::trace(curvature) > 3 * hessian.at(0, 0)) return undefined;

  arma::vec covariances(design.count());
  for_all_blocks(design.all(), likelihood.height(), context, [&](const Selection& block) {
    arma::mat records(likelihood.height(), block.count, arma::fill::none);
    for (Index index = 0; index < block.count; ++index) design.write_terms(block[index], 1, records.colptr(index));
    const arma::mat whitened = whitening * records;
    const arma::mat curved = curvature * whitened;
    for (Index index = 0; index < block.count; ++index) {
      const RowInfluence row{likelihood.residuals()[block[index]], arma::dot(records.col(index), point.col(0)),
                             arma::dot(whitened.col(index), whitened.col(index)),
                             arma::dot(whitened.col(index), curved.col(index))};
      covariances[block[index]] = row.label_covariance();
    }
  });
  return arma::accu(covariances);
}

}  // namespace foldwise::linear

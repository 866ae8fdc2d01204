#include "solver.hpp"

#include <algorithm>
#include <cmath>
#include <foldwise/random.hpp>
#include <optional>

#include "../core/algebra.hpp"
#include "small_lasso.hpp"

namespace foldwise::linear {

LassoSolver::LassoSolver(const Design& design, const Context& context)
    : design_(design), context_(context), products_(design, context), slopes_(design.term_count()) {
  require_finite(products_.norms());
  require_finite(products_.cross());
}

Affine LassoSolver::solve(double lambda) {
  if (!slopes_.is_empty() && !minimize(lambda)) context_.warn(lasso_unfinished);
  return products_.means().through(design_, slopes_);
}

bool LassoSolver::determines(const Terms& test, double lambda) {
  const Indices columns = at_bound(lambda);
  if (columns.empty()) return true;
  if (std::ssize(columns) > 2 * design_.count()) return false;
  constexpr double shift = 1e-10;
  const auto chosen = arma::conv_to<arma::uvec>::from(columns);
  const arma::vec norms = products_.norms().elem(chosen);
  arma::mat matrix = among(columns) / (norms * norms.t());
  matrix.diag() += shift;
  const std::optional<Factor> factor = Factor::of(std::move(matrix));
  if (!factor) return false;
  arma::vec probe(columns.size());
  Random random(0);
  for (double& value : probe) value = random.normal();
  probe = shift * shift * factor->solve(factor->solve(probe));
  if (arma::abs(probe).max() < 1e-9) return true;

  const Means& means = products_.means();
  arma::vec slopes(design_.term_count());
  slopes.elem(chosen) = std::sqrt(means.weight) * probe / norms;
  const Affine difference{design_.term_centre(), slopes, arma::rowvec{-arma::dot(means.terms, slopes)}};
  return arma::all(arma::abs(arma::vec(difference.on(test, test.all(), context_))) < 1e-6);
}

Index LassoSolver::rank_in_use() {
  const Indices columns = support();
  if (columns.empty()) return 0;
  const arma::mat products = among(columns);
  const arma::vec norms = arma::sqrt(products.diag());
  return static_cast<Index>(arma::accu(arma::eig_sym(arma::symmatu(products / (norms * norms.t()))) > 1e-12));
}

bool LassoSolver::minimize(double lambda) {
  for (int round = 0; round < 1000; ++round) {
    Indices working = support();
    const arma::vec correlations = residual_products();
    const double size = size_of_fit();
    const Indices entering = violators(correlations, lambda, 1e-10 * size, 10 + std::ssize(working) / 2);
    if (round > 0 && entering.empty()) return true;
    working.insert(working.end(), entering.begin(), entering.end());
    const auto chosen = arma::conv_to<arma::uvec>::from(working);
    SmallLasso small{among(working), slopes_.elem(chosen), correlations.elem(chosen), lambda};
    const bool converged = small.descend(1e-12 * size, context_);
    slopes_.elem(chosen) = small.slopes;
    if (!converged) break;
  }
  return false;
}

/// The product of each column with the residuals.
arma::vec LassoSolver::residual_products() {
  arma::vec correlations = products_.cross();
  for (const Index column : support()) correlations -= slopes_[column] * as_armadillo(products_.with(column));
  return correlations;
}

/// The columns that some solution may use: those whose product with the residuals is +-lambda.
Indices LassoSolver::at_bound(double lambda) {
  Indices columns = support();
  if (columns.empty()) return columns;
  const Indices unused = violators(residual_products(), lambda, -1e-9 * size_of_fit(), design_.term_count());
  columns.insert(columns.end(), unused.begin(), unused.end());
  return columns;
}

/// The scale of the rounding errors in the fitted values.
double LassoSolver::size_of_fit() const {
  double largest = 0;
  for (Index column = 0; column < design_.term_count(); ++column) {
    const double norm = products_.norms()[column];
    if (norm > 0) largest = std::max(largest, std::abs(products_.cross()[column]) / norm);
  }
  return largest + arma::dot(arma::abs(slopes_), products_.norms());
}

Indices LassoSolver::support() const { return arma::conv_to<Indices>::from(arma::uvec(arma::find(slopes_))); }

/// Up to `most` unused columns that violate the KKT conditions by more than `tolerance`, the worst first.
Indices LassoSolver::violators(const arma::vec& correlations, double lambda, double tolerance, Index most) const {
  const auto gain = [&](Index column) { return (std::abs(correlations[column]) - lambda) / products_.norms()[column]; };
  Indices columns;
  for (Index column = 0; column < design_.term_count(); ++column) {
    if (slopes_[column] == 0 && products_.norms()[column] > 0 && gain(column) > tolerance) columns.push_back(column);
  }
  std::stable_sort(columns.begin(), columns.end(), [&](Index left, Index right) { return gain(left) > gain(right); });
  columns.resize(std::min(std::ssize(columns), most));
  return columns;
}

/// The matrix of the products of these columns with each other.
arma::mat LassoSolver::among(const Indices& columns) {
  arma::mat products(columns.size(), columns.size());
  for (std::size_t index = 0; index < columns.size(); ++index) {
    context_.throw_if_cancelled();
    products.col(index) = arma::vec(gather<double>(products_.with(columns[index]), columns));
  }
  return products;
}

}  // namespace foldwise::linear

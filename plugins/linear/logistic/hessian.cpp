#include "hessian.hpp"

#include <algorithm>
#include <cmath>

#include "../core/algebra.hpp"

namespace foldwise::linear {
namespace {

/// weighted_products, accumulated as Real. Rows with a negligible factor are skipped.
template <class Real>
arma::mat sum_weighted_products(const Design& design, const arma::vec& factors, const Context& context) {
  const Index height = 1 + design.term_count();
  const Matrix& matrix = design.terms().features;
  const arma::vec centre = design.term_centre();
  const double negligible = 1e-20 * factors.max();
  const arma::Mat<Real> upper = sum_parts(design.all(), height, context, [&](const Selection& part) {
    arma::Mat<Real> sum(height, height);
    arma::Mat<Real> records(height, std::min(block_rows, part.count), arma::fill::none);
    std::vector<double> cells(matrix.is_sparse() ? matrix.columns : 0);
    for_each_block(part, context, [&](const Selection& block) {
      Index count = 0;
      for (Index row = block.first; row < block.first + block.count; ++row) {
        if (factors[row] <= std::max(negligible, 0.0)) continue;
        const double root = std::sqrt(factors[row]);
        if (matrix.is_sparse()) matrix.copy_row(row, cells.data());
        const double* features = matrix.is_sparse() ? cells.data() : matrix.row(row).data();
        Real* record = records.colptr(count++);
        record[0] = static_cast<Real>(root);
        for (Index term = 0; term < height - 1; ++term) {
          record[term + 1] = static_cast<Real>(root * (features[term] - centre[term]));
        }
      }
      add_outer_products(sum, records, count);
    });
    return sum;
  });
  return arma::symmatu(arma::conv_to<arma::mat>::from(upper));
}

}  // namespace

arma::mat weighted_products(const Likelihood& likelihood, const arma::vec& factors, Precision precision,
                            const Context& context) {
  const Design& design = likelihood.design();
  const RoundedRows* rounded = likelihood.rounded();
  if (rounded != nullptr && rounded->is_narrow() && precision == Precision::single)
    return rounded->weighted_products(factors, context);
  if (design.is_mostly_zeros()) return design.sparse()->products(factors, context);
  return precision == Precision::single ? sum_weighted_products<float>(design, factors, context)
                                        : sum_weighted_products<double>(design, factors, context);
}

arma::mat hessian(const Likelihood& likelihood, Precision precision, const Context& context) {
  if (likelihood.outputs() == 1) return weighted_products(likelihood, likelihood.variances(0), precision, context);
  const Index height = likelihood.height();
  arma::mat whole(height * likelihood.outputs(), height * likelihood.outputs());
  const auto block = [&](Index row, Index column) {
    return whole.submat(row * height, column * height, arma::size(height, height));
  };
  for (Index first = 0; first < likelihood.outputs(); ++first) {
    const arma::vec weighted = likelihood.weights() % likelihood.probabilities(first);
    for (Index second = 0; second < first; ++second) {
      const arma::mat pair =
          weighted_products(likelihood, weighted % likelihood.probabilities(second), precision, context);
      block(first, second) -= pair;
      block(second, first) -= pair;
      block(first, first) += pair;
      block(second, second) += pair;
    }
  }
  return whole;
}

bool has_flat_levels(const Likelihood& likelihood, double objective) {
  if (likelihood.outputs() == 1) return false;
  arma::mat roots(likelihood.design().count(), likelihood.outputs(), arma::fill::none);
  for (Index output = 0; output < likelihood.outputs(); ++output) roots.col(output) = likelihood.probabilities(output);
  roots.each_col() %= arma::vec(arma::sqrt(likelihood.weights()));
  arma::mat doubts = roots.t() * roots;
  doubts.diag().zeros();
  arma::vec curvatures;
  return !arma::eig_sym(curvatures, arma::mat(arma::diagmat(arma::sum(doubts, 1)) - doubts)) ||
         curvatures[1] < 1e-4 * objective;
}

}  // namespace foldwise::linear

// Second derivatives of the summed log loss, at the last point evaluated. A point's outputs follow one another.
#pragma once

#include "likelihood.hpp"

namespace foldwise::linear {

enum class Precision { single, full };

/// The sum over the rows of factors[row] x x', with x = [1, centred features], accumulated as Real.
template <class Real>
arma::mat weighted_products(const Design& design, const arma::vec& factors, const Context& context) {
  const Index height = 1 + design.term_count();
  const arma::vec centre = design.term_centre();
  const double negligible = 1e-20 * factors.max();
  const arma::Mat<Real> upper = sum_parts(design.all(), height, context, [&](const Selection& part) {
    arma::Mat<Real> sum(height, height);
    arma::Mat<Real> records(height, std::min(block_rows, part.count), arma::fill::none);
    for_each_block(part, context, [&](const Selection& block) {
      Index count = 0;
      for (Index row = block.first; row < block.first + block.count; ++row) {
        if (factors[row] <= std::max(negligible, 0.0)) continue;
        const double root = std::sqrt(factors[row]);
        const double* features = design.terms().features.row(row).data();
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

inline arma::mat weighted_products(const Design& design, const arma::vec& factors, Precision precision,
                                   const Context& context) {
  return precision == Precision::single ? weighted_products<float>(design, factors, context)
                                        : weighted_products<double>(design, factors, context);
}

/// Off the diagonal, block (k, l) is -sum w p_k p_l x x'. Each row of blocks sums to 0, which gives the rest.
inline arma::mat hessian(const Likelihood& likelihood, Precision precision, const Context& context) {
  const Design& design = likelihood.design();
  if (likelihood.outputs() == 1) return weighted_products(design, likelihood.variances(0), precision, context);
  const Index height = likelihood.height();
  arma::mat whole(height * likelihood.outputs(), height * likelihood.outputs());
  const auto block = [&](Index row, Index column) {
    return whole.submat(row * height, column * height, arma::size(height, height));
  };
  for (Index first = 0; first < likelihood.outputs(); ++first) {
    const arma::vec weighted = likelihood.weights() % likelihood.probabilities(first);
    for (Index second = 0; second < first; ++second) {
      const arma::mat pair = weighted_products(design, weighted % likelihood.probabilities(second), precision, context);
      block(first, second) -= pair;
      block(second, first) -= pair;
      block(first, first) += pair;
      block(second, second) += pair;
    }
  }
  return whole;
}

/// With an output for each class: the least curvature along their levels, a change to all alike aside. It vanishes when
/// no row is in doubt between some of the classes and the rest.
inline double least_level_curvature(const Likelihood& likelihood) {
  arma::mat roots(likelihood.design().count(), likelihood.outputs(), arma::fill::none);
  for (Index output = 0; output < likelihood.outputs(); ++output) roots.col(output) = likelihood.probabilities(output);
  roots.each_col() %= arma::vec(arma::sqrt(likelihood.weights()));
  arma::mat doubts = roots.t() * roots;
  doubts.diag().zeros();
  arma::vec curvatures;
  return arma::eig_sym(curvatures, arma::mat(arma::diagmat(arma::sum(doubts, 1)) - doubts)) ? curvatures[1] : 0;
}

/// The penalty on the slopes, which leaves the levels free.
struct SlopePenalty {
  double lambda = 0;
  Indices frozen{};  ///< Rows of a point that stay 0, since without a penalty the others explain them.

  /// Its gradient.
  [[nodiscard]] arma::mat times(const arma::mat& point) const {
    arma::mat product = lambda * point;
    product.row(0).zeros();
    return product;
  }

  /// Adds its own Hessian to that of one or all outputs, each `height` long. The sum is then made invertible in the
  /// directions that no step takes: frozen slopes, and a change to all outputs alike.
  [[nodiscard]] arma::mat added_to(arma::mat matrix, Index height) const {
    const auto size = static_cast<Index>(matrix.n_rows);
    for (Index first = 0; first < size; first += height) {
      for (Index index = first + 1; index < first + height; ++index) matrix.at(index, index) += lambda;
      for (const Index row : frozen) {
        matrix.row(first + row).zeros();
        matrix.col(first + row).zeros();
        matrix.at(first + row, first + row) = 1;
      }
    }
    if (size == height) return matrix;
    for (Index row = 0; row < height; ++row) {
      double smallest = infinity;
      for (Index index = row; index < size; index += height) smallest = std::min(smallest, matrix.at(index, index));
      for (Index left = row; left < size; left += height) {
        for (Index right = row; right < size; right += height) matrix.at(left, right) += smallest * height / size;
      }
    }
    return matrix;
  }

  void freeze(arma::mat& change) const {
    for (const Index row : frozen) change.row(row).zeros();
  }
};

}  // namespace foldwise::linear

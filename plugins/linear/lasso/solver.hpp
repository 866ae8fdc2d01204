#pragma once

#include "products.hpp"

namespace foldwise::linear {

/// The lasso on a few columns: minimizes w'Gw / 2 - c'w + lambda |w|_1.
struct SmallLasso {
  arma::mat products;      ///< G
  arma::vec slopes;        ///< w
  arma::vec correlations;  ///< c - Gw
  double lambda = 0;

  /// Coordinate descent (Friedman, Hastie and Tibshirani 2010) finds the signs, but crawls among correlated columns.
  /// So every few sweeps the equations for the present signs are solved outright.
  bool descend(double tolerance, const Context& context) {
    const auto sweeps_between_jumps = static_cast<int>(2 + slopes.n_elem / 16);
    for (int sweeps = 1; sweeps <= 10'000; ++sweeps) {
      context.throw_if_cancelled();
      if (sweep() <= tolerance) return true;
      if (sweeps % sweeps_between_jumps != 0) continue;
      while (!jump()) context.throw_if_cancelled();
    }
    return false;
  }

 private:
  void set(arma::uword index, double slope) {
    if (slope != slopes[index]) correlations -= (slope - slopes[index]) * products.col(index);
    slopes[index] = slope;
  }

  /// Returns the norm of the largest change that one slope made to the fitted values.
  double sweep() {
    double largest = 0;
    for (arma::uword index = 0; index < slopes.n_elem; ++index) {
      const double square = products.at(index, index);
      const double pull = correlations[index] + square * slopes[index];
      const double slope = std::abs(pull) <= lambda ? 0 : (pull - std::copysign(lambda, pull)) / square;
      largest = std::max(largest, std::abs(slope - slopes[index]) * std::sqrt(square));
      set(index, slope);
    }
    return largest;
  }

  /// Heads for the minimum with the present signs. Returns false if it had to stop where a slope became 0.
  bool jump() {
    const arma::uvec support = arma::find(slopes);
    arma::mat matrix = products.submat(support, support);
    // Where columns depend on each other, this sends the step along their null direction until one of them leaves.
    matrix.diag() *= 1 + 1e-12;
    const std::optional<Factor> factor = Factor::of(std::move(matrix));
    if (!factor) return true;
    const arma::vec before = slopes.elem(support);
    const arma::vec step = factor->solve(correlations.elem(support) - lambda * arma::sign(before));
    const auto reach = [&](arma::uword index) {
      return before[index] * step[index] < 0 ? -before[index] / step[index] : infinity;
    };
    double length = 1;
    for (arma::uword index = 0; index < support.n_elem; ++index) length = std::min(length, reach(index));
    for (arma::uword index = 0; index < support.n_elem; ++index) {
      set(support[index], reach(index) == length ? 0 : before[index] + length * step[index]);
    }
    return length == 1;
  }
};

/// Solves on a working set of columns, and lets in those that break the conditions for a minimum until none does. Each
/// penalty starts from the solution for the one before.
class LassoSolver {
 public:
  LassoSolver(const Design& design, const Context& context)
      : design_(design), context_(context), products_(design, context), slopes_(design.term_count()) {
    require_finite(products_.norms());
    require_finite(products_.cross());
  }

  /// The functions for each of the falling `lambdas`.
  [[nodiscard]] Affine solve(std::span<const double> lambdas) {
    arma::mat slopes(design_.term_count(), lambdas.size());
    for (std::size_t index = 0; index < lambdas.size() && !slopes.is_empty(); ++index) {
      if (!minimize(lambdas[index])) context_.warn("the lasso did not converge; raise lambda, or scale the features");
      slopes.col(index) = slopes_;
    }
    return products_.means().through(design_, std::move(slopes));
  }

  /// The rank of the columns in use, which estimates the degrees of freedom (Tibshirani and Taylor 2012).
  [[nodiscard]] Index rank_in_use() {
    const Indices columns = support();
    if (columns.empty()) return 0;
    const arma::mat products = among(columns);
    const arma::vec norms = arma::sqrt(products.diag());
    return static_cast<Index>(arma::accu(arma::eig_sym(arma::symmatu(products / (norms * norms.t()))) > 1e-12));
  }

 private:
  bool minimize(double lambda) {
    for (int round = 0; round < 1000; ++round) {
      Indices working = support();
      arma::vec correlations = products_.cross();
      for (const Index column : working) correlations -= slopes_[column] * as_armadillo(products_.with(column));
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

  /// The scale of the rounding errors in the fitted values.
  [[nodiscard]] double size_of_fit() const {
    double largest = 0;
    for (Index column = 0; column < design_.term_count(); ++column) {
      const double norm = products_.norms()[column];
      if (norm > 0) largest = std::max(largest, std::abs(products_.cross()[column]) / norm);
    }
    return largest + arma::dot(arma::abs(slopes_), products_.norms());
  }

  [[nodiscard]] Indices support() const { return arma::conv_to<Indices>::from(arma::uvec(arma::find(slopes_))); }

  /// The unused columns that would gain most by entering.
  [[nodiscard]] Indices violators(const arma::vec& correlations, double lambda, double tolerance, Index most) const {
    const auto gain = [&](Index column) {
      return (std::abs(correlations[column]) - lambda) / products_.norms()[column];
    };
    Indices columns;
    for (Index column = 0; column < design_.term_count(); ++column) {
      if (slopes_[column] == 0 && products_.norms()[column] > 0 && gain(column) > tolerance) columns.push_back(column);
    }
    std::stable_sort(columns.begin(), columns.end(), [&](Index left, Index right) { return gain(left) > gain(right); });
    columns.resize(std::min(std::ssize(columns), most));
    return columns;
  }

  [[nodiscard]] arma::mat among(const Indices& columns) {
    arma::mat products(columns.size(), columns.size());
    for (std::size_t index = 0; index < columns.size(); ++index) {
      context_.throw_if_cancelled();
      products.col(index) = arma::vec(gather<double>(products_.with(columns[index]), columns));
    }
    return products;
  }

  const Design& design_;
  const Context& context_;
  ColumnProducts products_;
  arma::vec slopes_;
};

}  // namespace foldwise::linear

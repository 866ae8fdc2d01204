#pragma once

#include <foldwise/context.hpp>

#include "../core/algebra.hpp"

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

}  // namespace foldwise::linear

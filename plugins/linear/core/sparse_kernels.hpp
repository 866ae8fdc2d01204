// The loops over the stored entries of a block of consecutive rows. They ignore the matrix's offsets and factors.
//
// With several outputs, the numbers that belong to one column of the data lie side by side ("interleaved"), so that an
// entry is read once for a whole SIMD vector of outputs.
#pragma once

#include <foldwise/armadillo.hpp>

#include "selection.hpp"

namespace foldwise::linear {

/// The room that one column of the data takes in an interleaved matrix: 1, or whole SIMD vectors.
Index interleaved_width(Index outputs);

/// Affine functions, restated in terms of the stored values v. Function k is levels[k] plus the sum over the columns j
/// of slopes[k * stride + j] * factors[j] * (v[j] - means[j]).
class InterleavedFunctions {
 public:
  InterleavedFunctions(const arma::rowvec& levels, const double* slopes, Index stride, const arma::vec& factors,
                       const arma::vec& means);

  /// Writes the functions' values into the block's rows of `values`, which has a column for each function.
  void project(const Matrix& stored, const Selection& block, arma::mat& values) const;

 private:
  arma::rowvec levels_;
  arma::mat slopes_;  ///< Interleaved, or a plain vector for a single function.
};

/// Adds values(i, k) v to sums(k, j), for each entry v in row i and column j. `sums` is interleaved.
void accumulate_entries(const Matrix& stored, const Selection& block, const arma::mat& values, arma::mat& sums);

/// Adds weights[i] v to sums(0, j) and weights[i] v^2 to sums(1, j).
void add_entry_powers(const Matrix& stored, const Selection& block, const arma::vec& weights, arma::mat& sums);

/// Adds weights[i] x x' to the upper triangle, where x is 1 followed by row i.
void add_entry_products(const Matrix& stored, const Selection& block, const arma::vec& weights, arma::mat& upper);

}  // namespace foldwise::linear

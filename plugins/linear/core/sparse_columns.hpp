#pragma once

#include <foldwise/armadillo.hpp>
#include <functional>

#include "selection.hpp"

namespace foldwise::linear {

/// Whether under a fifth of the cells are non-zero. SparseColumns::products is then faster than BLAS on dense rows.
inline bool are_mostly_zeros(Index non_zeros, Index cells) { return 5 * non_zeros < cells; }

struct LossAndGradient {
  double loss = 0;
  arma::mat gradient;

  LossAndGradient& operator+=(const LossAndGradient& other);
};

/// The columns of a sparse matrix, centred at their weighted means without storing a zero. Column j is
/// (v - means[j]) * factors[j], where v is a row's stored value or 0. Below, X is the matrix of a column of ones
/// followed by these columns. Its products cost in proportion to the stored entries, which are borrowed.
class SparseColumns {
 public:
  /// Rewrites the scores of a block of rows in place, and returns their loss.
  using BlockStep = std::function<double(const Selection& block)>;

  /// The mean of each column, and its summed squares about that mean, under some weights of the rows.
  struct Moments {
    arma::vec means;
    arma::vec squares;
  };

  SparseColumns(const Matrix& features, const Rows& rows);
  SparseColumns(const SparseColumns&) = delete;
  SparseColumns& operator=(const SparseColumns&) = delete;

  /// The weighted means of the matrix's cells.
  [[nodiscard]] const arma::vec& centre() const { return centre_; }

  [[nodiscard]] Matrix::Entries entries(Index row) const { return stored_.entries(row); }
  [[nodiscard]] const arma::vec& means() const { return means_; }
  /// 0 for a constant column.
  [[nodiscard]] const arma::vec& factors() const { return factors_; }
  /// How many entries each column has.
  [[nodiscard]] const Indices& counts() const { return counts_; }
  [[nodiscard]] Index entry_count() const { return entry_count_; }

  /// Whether a dense columns x columns matrix is cheap compared with the rows, so that the direct solvers can be used.
  [[nodiscard]] bool is_narrow() const;
  [[nodiscard]] bool is_mostly_zeros() const { return are_mostly_zeros(entry_count_, stored_.rows * stored_.columns); }

  /// Sets `scores` to X point, has `step` rewrite them, and returns the summed loss with X' scores. It works block by
  /// block, so that the entries are fetched from memory only once.
  [[nodiscard]] LossAndGradient round_trip(const arma::mat& point, arma::mat& scores, const BlockStep& step,
                                           const Context& context) const;

  /// X' values
  [[nodiscard]] arma::mat transposed_times(const arma::mat& values, const Context& context) const;

  /// X' diag(weights) X
  [[nodiscard]] arma::mat products(const arma::vec& weights, const Context& context) const;

  [[nodiscard]] Moments moments(const arma::vec& weights, const Context& context) const;

 private:
  void shift_entries(const arma::vec& shifts);
  template <class Summarize>
  auto sum_over_parts(Index result_size, const Context& context, const Summarize& summarize) const;
  [[nodiscard]] LossAndGradient sum_rows(const arma::mat& values, const BlockStep& prepare,
                                         const Context& context) const;

  Matrix stored_;  ///< Only its entries are read.
  Index entry_count_;
  Indices counts_;
  arma::vec means_;
  arma::vec factors_;
  arma::vec centre_;
  /// These three are empty unless `shift_entries` has made a copy.
  Indices own_starts_;
  std::vector<std::int32_t> own_columns_;
  std::vector<double> own_values_;
};

}  // namespace foldwise::linear

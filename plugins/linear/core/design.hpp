#pragma once

#include <algorithm>
#include <foldwise/armadillo.hpp>
#include <memory>

#include "basis.hpp"
#include "selection.hpp"
#include "sparse_columns.hpp"

namespace foldwise::linear {

/// How many functions a linear model fits: one for numbers or two classes, else one a class.
inline Index output_count(Index class_count) { return std::max<Index>(scores_per_row(class_count), 1); }

/// The terms of some rows, computed when they are read. It borrows the features. Sparse ones are never expanded.
struct Terms {
  Matrix features;
  Basis basis;

  explicit Terms(const Matrix& matrix) : Terms(matrix, Basis(matrix.columns)) {}
  Terms(const Matrix& matrix, Basis expansion) : features(matrix), basis(std::move(expansion)) {
    // A matrix with no columns is treated as dense, since only the dense code handles that case.
    if (features.columns == 0) features.sparse = {};
  }

  [[nodiscard]] Selection all() const { return {features.rows}; }

  /// Writes `factor` times the terms of a row less `centre`, which has at least one number a term.
  void write(Index row, const double* centre, double factor, double* destination) const {
    if (features.is_sparse()) features.copy_row(row, destination);
    const double* terms = features.is_sparse() ? destination : basis.expand(features.row(row).data(), destination);
    const Index count = basis.terms();
    for (Index term = 0; term < count; ++term) destination[term] = factor * (terms[term] - centre[term]);
  }

  /// Prefetches the row that will be read a few places after `index`. Only a list of rows needs this: the processor
  /// prefetches consecutive rows by itself.
  void prefetch(const Selection& rows, Index index) const {
    constexpr Index ahead = 6;
    if (rows.list == nullptr || features.is_sparse() || index + ahead >= rows.count) return;
    const double* row = features.row(rows[index + ahead]).data();
    for (Index column = 0; column < std::min<Index>(features.columns, 256); column += 8)
      __builtin_prefetch(row + column);
  }

  /// The terms less `centre`, a column for each row.
  [[nodiscard]] arma::mat centred(const Selection& rows, const arma::vec& centre) const;
};

/// The rows of a regression problem, each read as a record [1, terms, targets]. A centre near the mean is subtracted
/// from the terms and the targets, so that large offsets cost no digits. A class becomes the target +1 for its own
/// output and -1 for the others. Records are computed when they are read, and the features are borrowed.
class Design {
 public:
  Design(Terms terms, const Rows& rows);
  explicit Design(const TrainingSet& training) : Design(Terms(training.features), training.rows) {}
  Design(const TrainingSet& training, const Expansion& expansion);
  [[nodiscard]] const Terms& terms() const { return terms_; }
  [[nodiscard]] const Rows& rows() const { return rows_; }
  [[nodiscard]] Selection all() const { return terms_.all(); }
  [[nodiscard]] Index count() const { return rows_.count(); }
  [[nodiscard]] Index term_count() const { return term_count_; }
  [[nodiscard]] Index outputs() const { return output_count(rows_.class_count()); }
  [[nodiscard]] Index width() const { return 1 + term_count_ + outputs(); }
  [[nodiscard]] arma::vec term_centre() const;
  [[nodiscard]] arma::rowvec target_centre() const { return centre_.tail(outputs()).t(); }

  /// Null if the features are dense.
  [[nodiscard]] const SparseColumns* sparse() const { return sparse_.get(); }
  [[nodiscard]] bool is_mostly_zeros() const { return sparse_ && sparse_->is_mostly_zeros(); }
  /// Whether the features are sparse, and have too many columns for a dense Gram matrix or Hessian.
  [[nodiscard]] bool needs_iterative_solver() const { return sparse_ && !sparse_->is_narrow(); }

  [[nodiscard]] double target(Index row, Index output) const {
    if (rows_.class_count() == 0) return rows_.targets[row];
    return rows_.label(row) == (rows_.class_count() == 2 ? 1 : output) ? 1 : -1;
  }

  /// Writes `factor` times the record of a row, without its targets.
  void write_terms(Index row, double factor, double* record) const {
    record[0] = factor;
    terms_.write(row, centre_.memptr(), factor, record + 1);
  }

  void write_record(Index row, double factor, double* record) const {
    write_terms(row, factor, record);
    for (Index output = 0; output < outputs(); ++output) {
      record[1 + term_count_ + output] = factor * (target(row, output) - centre_[term_count_ + output]);
    }
  }

  /// The records, each times the root of its weight, a column for each row.
  [[nodiscard]] arma::mat weighted_records(const Selection& rows) const;

  /// X' values, where a row of X is [1, terms] and `values` has a row for each row. The terms must not be expanded.
  [[nodiscard]] arma::mat transposed_times(const arma::mat& values, const Context& context) const;

 private:
  void move_centre_to_mean(Index stride);
  void centre_sparse_rows();

  Terms terms_;
  Rows rows_;
  Index term_count_;
  arma::vec centre_;
  std::shared_ptr<const SparseColumns> sparse_;
};

}  // namespace foldwise::linear

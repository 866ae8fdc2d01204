#pragma once

#include <foldwise/eigen.hpp>

#include "../numerics/columns.hpp"
#include "../numerics/sparse.hpp"

namespace foldwise::glm {

/// The matrix X whose rows are those of a dense or sparse Matrix less a centre. X is never stored, so a product with
/// it takes one pass over the stored entries.
class CentredRows {
 public:
  /// Borrows the matrix.
  CentredRows(const Matrix& matrix, Eigen::VectorXd centre) : matrix_(matrix), centre_(std::move(centre)) {
    if (!matrix.is_sparse()) return;
    factors_.resize(columns());
    blanks_.resize(columns());
    for (Index column = 0; column < columns(); ++column) {
      factors_[column] = matrix.factor(column);
      blanks_[column] = -matrix.offset(column) * factors_[column] - centre_[column];
    }
  }

  static CentredRows about_mean(const Matrix& matrix) {
    if (!matrix.is_sparse()) return {matrix, numerics::column_means(matrix)};
    const CentredRows plain(matrix, Eigen::VectorXd::Zero(matrix.columns));
    return {matrix, plain.transposed_times(Eigen::VectorXd::Ones(matrix.rows)) / static_cast<double>(matrix.rows)};
  }

  [[nodiscard]] Index rows() const { return matrix_.rows; }
  [[nodiscard]] Index columns() const { return matrix_.columns; }
  [[nodiscard]] bool is_sparse() const { return matrix_.is_sparse(); }
  [[nodiscard]] const Eigen::VectorXd& centre() const { return centre_; }

  /// Some rows of X, written out.
  [[nodiscard]] RowMajorMatrix block(Index first_row, Index count) const {
    RowMajorMatrix cells(count, columns());
    for (Index row = 0; row < count; ++row) matrix_.copy_row(first_row + row, cells.data() + row * columns());
    cells.rowwise() -= centre_.transpose();
    return cells;
  }

  /// X slopes
  [[nodiscard]] Eigen::VectorXd times(const Eigen::VectorXd& slopes) const {
    Eigen::VectorXd sums(rows());
    if (!is_sparse()) {
      for (Index row = 0; row < rows(); ++row) sums[row] = (as_eigen(matrix_.row(row)) - centre_).dot(slopes);
      return sums;
    }
    const Eigen::VectorXd scaled = factors_.cwiseProduct(slopes);
    const double blank = blanks_.dot(slopes);
    for (Index row = 0; row < rows(); ++row) sums[row] = blank + numerics::dot(matrix_.entries(row), scaled.data());
    return sums;
  }

  /// X' weights
  [[nodiscard]] Eigen::VectorXd transposed_times(const Eigen::VectorXd& weights) const {
    Eigen::VectorXd sums = Eigen::VectorXd::Zero(columns());
    if (!is_sparse()) {
      for (Index row = 0; row < rows(); ++row) sums += weights[row] * (as_eigen(matrix_.row(row)) - centre_);
      return sums;
    }
    for (Index row = 0; row < rows(); ++row) numerics::add_multiple(matrix_.entries(row), weights[row], sums.data());
    return factors_.cwiseProduct(sums) + weights.sum() * blanks_;
  }

  /// The weighted sum of the squares in each column of X.
  [[nodiscard]] Eigen::VectorXd column_squares(const Eigen::VectorXd& weights) const {
    if (!is_sparse()) {
      Eigen::VectorXd sums = Eigen::VectorXd::Zero(columns());
      for (Index row = 0; row < rows(); ++row)
        sums += weights[row] * (as_eigen(matrix_.row(row)) - centre_).cwiseAbs2();
      return sums;
    }
    Eigen::VectorXd sums = weights.sum() * blanks_.cwiseAbs2();
    for (Index row = 0; row < rows(); ++row) {
      const Matrix::Entries stored = matrix_.entries(row);
      for (std::size_t entry = 0; entry < stored.values.size(); ++entry) {
        const Index column = stored.columns[entry];
        const double scaled = stored.values[entry] * factors_[column];
        sums[column] += weights[row] * scaled * (scaled + 2 * blanks_[column]);
      }
    }
    return sums;
  }

 private:
  Matrix matrix_;
  Eigen::VectorXd centre_;
  /// For a sparse matrix, a cell of X is blanks_[column] + factors_[column] * entry, with 0 for an entry not stored.
  Eigen::VectorXd factors_;
  Eigen::VectorXd blanks_;
};

}  // namespace foldwise::glm

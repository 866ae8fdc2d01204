#pragma once

#include <foldwise/context.hpp>

#include "eigenpairs.hpp"

namespace foldwise::steps {

/// The matrix Z whose row i is sqrt(share of the weight of row i) (x_i - mean). Z'Z is the covariance matrix. Z is
/// never formed from sparse rows, since it has no zeros.
class CentredRows {
 public:
  /// Borrows the features.
  CentredRows(const Matrix& features, const Rows& rows);

  /// The weighted column means, after a sparse matrix's offsets and factors.
  [[nodiscard]] Eigen::VectorXd means() const;
  /// The trace of Z'Z.
  [[nodiscard]] double total_variance() const { return total_variance_; }

  /// Z'Z and ZZ' have the same eigenvalues, apart from zeros, so the smaller one is used. This tells if that is ZZ'.
  [[nodiscard]] bool is_wide() const { return features_.columns > features_.rows; }
  /// The `count` leading eigenpairs of the smaller of Z'Z and ZZ'.
  [[nodiscard]] Eigenpairs gram_eigenpairs(Index count, const Context& context) const;

  /// Z' times each column.
  [[nodiscard]] Eigen::MatrixXd transposed_times(const Eigen::MatrixXd& vectors) const;

 private:
  /// Some rows of Z, for dense features.
  [[nodiscard]] RowMajorMatrix block(Index first, Index count) const;
  [[nodiscard]] Eigen::MatrixXd dense_gram(const Context& context) const;
  /// Z v and Z' u, for sparse features.
  [[nodiscard]] Eigen::VectorXd sparse_times(const Eigen::VectorXd& vector) const;
  [[nodiscard]] Eigen::VectorXd sparse_transposed_times(const Eigen::VectorXd& vector) const;

  Matrix features_;
  Eigen::VectorXd roots_;        ///< The square root of each row's share of the weight.
  Eigen::VectorXd entry_means_;  ///< Before a sparse matrix's offsets and factors.
  Eigen::VectorXd factors_;
  double total_variance_ = 0;
};

}  // namespace foldwise::steps

#include "centred_rows.hpp"

#include "../../numerics/sparse.hpp"
#include "../entries.hpp"
#include "lanczos.hpp"

namespace foldwise::steps {

CentredRows::CentredRows(const Matrix& features, const Rows& rows) : features_(features), factors_(features.columns) {
  const std::vector<double> shares = weight_shares(rows);
  const std::vector<double> means = entry_means(features, shares);
  const std::vector<double> variances = entry_variances(features, shares, means);
  roots_ = as_eigen(shares).cwiseSqrt();
  entry_means_ = as_eigen(means);
  for (Index column = 0; column < features.columns; ++column) {
    factors_[column] = features.factor(column);
    total_variance_ += variances[column] * factors_[column] * factors_[column];
  }
}

Eigen::VectorXd CentredRows::means() const {
  Eigen::VectorXd means(features_.columns);
  for (Index column = 0; column < features_.columns; ++column)
    means[column] = (entry_means_[column] - features_.offset(column)) * factors_[column];
  return means;
}

Eigenpairs CentredRows::gram_eigenpairs(Index count, const Context& context) const {
  const Index size = std::min(features_.rows, features_.columns);
  const Index vectors = features_.is_sparse() ? lanczos_vectors(size, count) : size;
  context.require_memory(
      2 * (static_cast<double>(size) * vectors + static_cast<double>(features_.columns) * count) * sizeof(double),
      "finding the principal axes", "Ask for fewer components, or put --step select before pca.");
  if (!features_.is_sparse()) return leading_eigenpairs(dense_gram(context), count);

  const auto times = [&](const Eigen::VectorXd& vector) {
    context.throw_if_cancelled();
    return is_wide() ? sparse_times(sparse_transposed_times(vector)) : sparse_transposed_times(sparse_times(vector));
  };
  return leading_eigenpairs(SymmetricOperator{size, times}, count);
}

Eigen::MatrixXd CentredRows::transposed_times(const Eigen::MatrixXd& vectors) const {
  if (!features_.is_sparse()) return block(0, features_.rows).transpose() * vectors;
  Eigen::MatrixXd products(features_.columns, vectors.cols());
  for (Index index = 0; index < vectors.cols(); ++index)
    products.col(index) = sparse_transposed_times(vectors.col(index));
  return products;
}

RowMajorMatrix CentredRows::block(Index first, Index count) const {
  RowMajorMatrix rows(count, features_.columns);
  for (Index row = 0; row < count; ++row)
    rows.row(row) = roots_[first + row] * (as_eigen(features_.row(first + row)) - entry_means_);
  return rows;
}

Eigen::MatrixXd CentredRows::dense_gram(const Context& context) const {
  const Index size = std::min(features_.rows, features_.columns);
  Eigen::MatrixXd gram = Eigen::MatrixXd::Zero(size, size);
  if (is_wide()) {
    gram.selfadjointView<Eigen::Lower>().rankUpdate(block(0, features_.rows));
    return gram;
  }
  constexpr Index block_rows = 256;
  for (Index first = 0; first < features_.rows; first += block_rows) {
    context.throw_if_cancelled();
    gram.selfadjointView<Eigen::Lower>().rankUpdate(
        block(first, std::min(block_rows, features_.rows - first)).transpose());
  }
  return gram;
}

Eigen::VectorXd CentredRows::sparse_times(const Eigen::VectorXd& vector) const {
  const Eigen::VectorXd scaled = vector.cwiseProduct(factors_);
  const double of_mean = entry_means_.dot(scaled);
  Eigen::VectorXd product(features_.rows);
  for (Index row = 0; row < features_.rows; ++row)
    product[row] = roots_[row] * (numerics::dot(features_.entries(row), scaled.data()) - of_mean);
  return product;
}

Eigen::VectorXd CentredRows::sparse_transposed_times(const Eigen::VectorXd& vector) const {
  Eigen::VectorXd sums = -roots_.dot(vector) * entry_means_;
  for (Index row = 0; row < features_.rows; ++row)
    numerics::add_multiple(features_.entries(row), roots_[row] * vector[row], sums.data());
  return sums.cwiseProduct(factors_);
}

}  // namespace foldwise::steps

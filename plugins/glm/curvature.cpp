#include "curvature.hpp"

#include <Eigen/Cholesky>
#include <algorithm>
#include <cmath>
#include <utility>

namespace foldwise::glm {

Curvature::Curvature(const CentredRows& features, const Eigen::VectorXd& hessians, const Context& context)
    : features_(features),
      hessians_(hessians),
      context_(context),
      total_(hessians.sum()),
      mean_(features.transposed_times(hessians) / total_) {}

/// Cholesky elimination without pivoting. After the earlier columns are eliminated, a column's diagonal entry is the
/// sum of squares of its residual on them. A column is dependent if that is a negligible share of its own sum of
/// squares.
Indices Curvature::independent_columns() const {
  constexpr double least_share = 1e-11;
  Eigen::MatrixXd rest = matrix();
  const Eigen::VectorXd squares = rest.diagonal() + total_ * mean_.cwiseAbs2();
  Indices kept;
  for (Index column = 0; column < rest.cols(); ++column) {
    context_.throw_if_cancelled();
    if (rest(column, column) <= least_share * squares[column]) continue;
    kept.push_back(column);
    for (Index later = column + 1; later < rest.cols(); ++later) {
      const Index height = rest.rows() - later;
      rest.col(later).tail(height) -= rest(later, column) / rest(column, column) * rest.col(column).tail(height);
    }
  }
  return kept;
}

Eigen::VectorXd Curvature::solve_directly(const Eigen::VectorXd& right, double lambda, const Indices& free) const {
  Eigen::MatrixXd system = matrix()(free, free);
  system.diagonal().array() += lambda;
  const Eigen::VectorXd solved = system.ldlt().solve(right(free).eval());
  Eigen::VectorXd solution = Eigen::VectorXd::Zero(right.size());
  solution(free) = solved;
  return solution;
}

Eigen::MatrixXd Curvature::inverse(const Indices& free) const {
  const Eigen::MatrixXd system = matrix()(free, free);
  return system.ldlt().solve(Eigen::MatrixXd::Identity(system.rows(), system.cols()));
}

Eigen::VectorXd Curvature::solve_iteratively(const Eigen::VectorXd& right, double lambda) const {
  constexpr Index most_steps = 2'000;
  constexpr double residual_share = 1e-3;
  // The diagonal of S is the preconditioner, which evens out columns of different sizes. Wide data do better without
  // it: the iterates then stay in the span of the rows, so they converge within as many steps as there are rows.
  Eigen::VectorXd diagonal = Eigen::VectorXd::Ones(right.size());
  if (features_.columns() <= features_.rows())
    diagonal = (features_.column_squares(hessians_) - total_ * mean_.cwiseAbs2()).array().max(0) + lambda;

  Eigen::VectorXd solution = Eigen::VectorXd::Zero(right.size());
  Eigen::VectorXd residual = right;
  Eigen::VectorXd direction = residual.cwiseQuotient(diagonal);
  double size = residual.dot(direction);
  const double goal = residual_share * residual_share * size;
  for (Index step = 0; step < most_steps && size > goal; ++step) {
    context_.throw_if_cancelled();
    const Eigen::VectorXd image = times(direction) + lambda * direction;
    const double length = size / direction.dot(image);
    solution += length * direction;
    residual -= length * image;
    const Eigen::VectorXd scaled = residual.cwiseQuotient(diagonal);
    const double previous = std::exchange(size, residual.dot(scaled));
    direction = scaled + size / previous * direction;
  }
  return solution;
}

double Curvature::effective_slopes(double lambda) const {
  if (std::min(features_.rows(), features_.columns()) > largest_matrix) return undefined;
  const Eigen::MatrixXd products = features_.columns() <= features_.rows() ? matrix() : row_products();
  Eigen::MatrixXd penalized = products;
  penalized.diagonal().array() += lambda;
  return penalized.ldlt().solve(products).trace();
}

/// S slopes
Eigen::VectorXd Curvature::times(const Eigen::VectorXd& slopes) const {
  const Eigen::VectorXd scores = features_.times(slopes).array() - mean_.dot(slopes);
  return features_.transposed_times(hessians_.cwiseProduct(scores));
}

/// S = A'A, where a row of A is sqrt(h) (x - c).
Eigen::MatrixXd Curvature::matrix() const {
  constexpr Index block_size = 256;
  Eigen::MatrixXd sum = Eigen::MatrixXd::Zero(features_.columns(), features_.columns());
  for (Index first = 0; first < features_.rows() && sum.size() > 0; first += block_size) {
    context_.throw_if_cancelled();
    RowMajorMatrix block = features_.block(first, std::min(block_size, features_.rows() - first));
    for (Index row = 0; row < block.rows(); ++row)
      block.row(row) = std::sqrt(hessians_[first + row]) * (block.row(row) - mean_.transpose());
    sum.selfadjointView<Eigen::Lower>().rankUpdate(block.transpose());
  }
  return sum.selfadjointView<Eigen::Lower>();
}

/// AA', which has the eigenvalues of S apart from zeros, and is the smaller of the two for wide data.
Eigen::MatrixXd Curvature::row_products() const {
  const Eigen::ArrayXd roots = hessians_.cwiseSqrt();
  Eigen::MatrixXd products(features_.rows(), features_.rows());
  for (Index row = 0; row < features_.rows(); ++row) {
    context_.throw_if_cancelled();
    const Eigen::VectorXd own = roots[row] * (features_.block(row, 1).transpose() - mean_);
    products.col(row) = roots * (features_.times(own).array() - mean_.dot(own));
  }
  return products;
}

}  // namespace foldwise::glm

#include "lanczos.hpp"

#include <foldwise/random.hpp>

namespace foldwise::steps {
namespace {

/// The largest accepted residual, relative to the largest eigenvalue.
constexpr double lanczos_tolerance = 1e-14;
constexpr int most_restarts = 10'000;

Eigen::MatrixXd written_out(const SymmetricOperator& matrix) {
  Eigen::MatrixXd cells(matrix.size, matrix.size);
  for (Index column = 0; column < matrix.size; ++column)
    cells.col(column) = matrix.times(Eigen::VectorXd::Unit(matrix.size, column));
  return cells;
}

/// Removes the part of `vector` that lies along the orthonormal columns of `basis`, and returns its coordinates. A
/// second pass removes what rounding left of it.
Eigen::VectorXd orthogonalize(Eigen::VectorXd& vector, const Eigen::Ref<const Eigen::MatrixXd>& basis) {
  Eigen::VectorXd coordinates = Eigen::VectorXd::Zero(basis.cols());
  for (int pass = 0; pass < 2; ++pass) {
    const Eigen::VectorXd along = basis.transpose() * vector;
    vector.noalias() -= basis * along;
    coordinates += along;
  }
  return coordinates;
}

Eigen::VectorXd random_direction(const Eigen::Ref<const Eigen::MatrixXd>& orthogonal_to, Random& random) {
  Eigen::VectorXd vector(orthogonal_to.rows());
  for (double& entry : vector) entry = random.uniform() - 0.5;
  orthogonalize(vector, orthogonal_to);
  return vector.normalized();
}

/// Lanczos with thick restarts (Wu and Simon 2000) and full reorthogonalization. The tolerance is relative to the
/// largest eigenvalue, or to `scale` if that is larger.
Eigenpairs lanczos(const SymmetricOperator& matrix, Index count, double scale, Random& random) {
  const Index width = lanczos_vectors(matrix.size, count);
  const Index kept = (count + width) / 2;
  Eigen::MatrixXd basis(matrix.size, width + 1);
  Eigen::MatrixXd projected = Eigen::MatrixXd::Zero(width, width);  // The lower triangle of V'AV, for the basis V.
  basis.col(0) = random_direction(basis.leftCols(0), random);
  for (int restart = 0; restart < most_restarts; ++restart) {
    double remainder = 0;
    for (Index last = restart == 0 ? 0 : kept; last < width; ++last) {
      const auto so_far = basis.leftCols(last + 1);
      Eigen::VectorXd next = matrix.times(basis.col(last));
      scale = std::max(scale, next.stableNorm());
      projected.row(last).head(last + 1) = orthogonalize(next, so_far);
      remainder = next.stableNorm();
      // If nothing remains, the basis holds exact eigenvectors, and the search goes on from a new start.
      basis.col(last + 1) = remainder > lanczos_tolerance * scale ? next / remainder : random_direction(so_far, random);
    }
    const Eigenpairs ritz = leading_eigenpairs(projected, kept);
    basis.leftCols(kept) = basis.leftCols(width) * ritz.vectors;
    const double largest_residual = remainder * ritz.vectors.row(width - 1).head(count).cwiseAbs().maxCoeff();
    if (largest_residual <= lanczos_tolerance * scale) return {ritz.values.head(count), basis.leftCols(count)};
    basis.col(kept) = basis.col(width);
    projected.topLeftCorner(kept, kept) = ritz.values.asDiagonal();
  }
  throw Failure("the principal axes did not converge");
}

/// The largest eigenpair that is not among those `found`, whose eigenvalues Hotelling's deflation moves to 0.
Eigenpairs next_eigenpair(const SymmetricOperator& matrix, const Eigenpairs& found, Random& random) {
  const auto deflated = [&](const Eigen::VectorXd& vector) -> Eigen::VectorXd {
    const Eigen::VectorXd along = found.values.cwiseProduct(found.vectors.transpose() * vector);
    return matrix.times(vector) - found.vectors * along;
  };
  return lanczos({matrix.size, deflated}, 1, found.values[0], random);
}

/// Drops the smallest pair to make room for `larger`.
void insert_in_order(const Eigenpairs& larger, Eigenpairs& found) {
  Index place = found.values.size() - 1;
  for (; place > 0 && found.values[place - 1] < larger.values[0]; --place) {
    found.values[place] = found.values[place - 1];
    found.vectors.col(place) = found.vectors.col(place - 1);
  }
  found.values[place] = larger.values[0];
  found.vectors.col(place) = larger.vectors.col(0);
}

}  // namespace

Index lanczos_vectors(Index size, Index count) {
  const Index wanted = 2 * count + 20;
  // Lanczos takes a few products for each basis vector. A matrix this small can be formed in full with no more.
  return size <= 3 * wanted ? size : wanted;
}

Eigenpairs leading_eigenpairs(const SymmetricOperator& matrix, Index count) {
  if (lanczos_vectors(matrix.size, count) == matrix.size) return leading_eigenpairs(written_out(matrix), count);

  Random random(1);  // The answer does not depend on the start, so the study's seed need not change its last bits.
  Eigenpairs found = lanczos(matrix, count, 0, random);
  // From one starting vector, Lanczos finds only one eigenvector of a repeated eigenvalue. So deflate and search again,
  // until the next eigenvalue is no larger than those found.
  while (true) {
    const Eigenpairs next = next_eigenpair(matrix, found, random);
    if (next.values[0] <= found.values[count - 1] + 100 * lanczos_tolerance * found.values[0]) return found;
    insert_in_order(next, found);
  }
}

}  // namespace foldwise::steps

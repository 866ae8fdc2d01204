#include "eigenpairs.hpp"

#include <Spectra/SymEigsSolver.h>

#include <foldwise/random.hpp>

// LAPACK's solver for some of the eigenpairs. Eigen's own finds them all, which takes many times as long.
extern "C" void dsyevr_(const char* job, const char* range, const char* triangle, const int* size, double* matrix,
                        const int* stride, const double* lowest_value, const double* highest_value, const int* first,
                        const int* last, const double* tolerance, int* found, double* values, double* vectors,
                        const int* vector_stride, int* supports, double* work, const int* work_size, int* integer_work,
                        const int* integer_work_size, int* status);

namespace foldwise::steps {
namespace {

/// A SymmetricOperator as Spectra wants it.
struct SpectraOperator {
  using Scalar = double;

  [[nodiscard]] Index rows() const { return matrix.size; }
  void perform_op(const double* vector, double* product) const {
    Eigen::VectorXd::Map(product, matrix.size) = matrix.times(Eigen::VectorXd::Map(vector, matrix.size));
  }

  const SymmetricOperator& matrix;
};

Eigen::MatrixXd written_out(const SymmetricOperator& matrix) {
  Eigen::MatrixXd cells(matrix.size, matrix.size);
  for (Index column = 0; column < matrix.size; ++column)
    cells.col(column) = matrix.times(Eigen::VectorXd::Unit(matrix.size, column));
  return cells;
}

Eigenpairs lanczos(const SymmetricOperator& matrix, Index count, Random& random) {
  SpectraOperator products{matrix};
  Spectra::SymEigsSolver solver(products, count, lanczos_vectors(matrix.size, count));
  std::vector<double> start(matrix.size);
  for (double& entry : start) entry = random.uniform() - 0.5;
  solver.init(start.data());
  solver.compute(Spectra::SortRule::LargestAlge, /*maxit=*/1000, /*tol=*/1e-12);
  if (solver.info() != Spectra::CompInfo::Successful) throw Failure("the principal axes did not converge");
  return {solver.eigenvalues(), solver.eigenvectors()};
}

/// The largest eigenpair that is not among those `found`.
Eigenpairs next_eigenpair(const SymmetricOperator& matrix, const Eigenpairs& found, Random& random) {
  // Hotelling's deflation moves the eigenvalues that were found to 0. Adding the identity keeps a relative tolerance
  // within reach when no other eigenvalue is left.
  const auto times = [&](const Eigen::VectorXd& vector) -> Eigen::VectorXd {
    const Eigen::VectorXd along = found.values.cwiseProduct(found.vectors.transpose() * vector);
    return matrix.times(vector) - found.vectors * along + vector;
  };
  Eigenpairs next = lanczos({matrix.size, times}, 1, random);
  next.values[0] -= 1;
  return next;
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

Eigenpairs leading_eigenpairs(Eigen::MatrixXd matrix, Index count) {
  const auto size = static_cast<int>(matrix.rows());
  const auto first = static_cast<int>(size - count + 1);
  const int work_size = 70 * size;  // At least 26 a row; the rest lets it work in blocks.
  const int integer_work_size = 10 * size;
  std::vector<double> work(work_size);
  std::vector<int> integer_work(integer_work_size);
  std::vector<int> supports(2 * size);
  Eigen::VectorXd values(size);
  Eigen::MatrixXd vectors(size, count);
  const double unused = 0;
  int found = 0;
  int status = 0;
  dsyevr_("V", "I", "L", &size, matrix.data(), &size, &unused, &unused, &first, &size, &unused, &found, values.data(),
          vectors.data(), &size, supports.data(), work.data(), &work_size, integer_work.data(), &integer_work_size,
          &status);
  if (status != 0 || found != count) throw Failure("the principal axes were not found");
  return {values.head(count).reverse(), vectors.rowwise().reverse()};
}

Index lanczos_vectors(Index size, Index count) {
  const Index wanted = 2 * count + 20;
  // Lanczos needs a few products for each of its vectors. Writing out a matrix this small needs no more.
  return size <= 3 * wanted ? size : wanted;
}

Eigenpairs leading_eigenpairs(const SymmetricOperator& matrix, Index count) {
  if (lanczos_vectors(matrix.size, count) == matrix.size) return leading_eigenpairs(written_out(matrix), count);

  Random random(1);  // The answer does not depend on the start, so the study's seed need not change its last bits.
  Eigenpairs found = lanczos(matrix, count, random);
  // From one start, Lanczos sees only one direction of a repeated eigenvalue. So look again until none was missed.
  while (true) {
    const Eigenpairs next = next_eigenpair(matrix, found, random);
    if (next.values[0] <= found.values[count - 1] + 1e-10 * found.values[0]) return found;
    insert_in_order(next, found);
  }
}

}  // namespace foldwise::steps

#include "eigenpairs.hpp"

#include <Spectra/SymEigsSolver.h>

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
  const Index vectors = lanczos_vectors(matrix.size, count);
  if (vectors == matrix.size) return leading_eigenpairs(written_out(matrix), count);

  SpectraOperator products{matrix};
  Spectra::SymEigsSolver solver(products, count, vectors);
  solver.init();
  solver.compute(Spectra::SortRule::LargestAlge, /*maxit=*/1000, /*tol=*/1e-12);
  if (solver.info() != Spectra::CompInfo::Successful) throw Failure("the principal axes did not converge");
  return {solver.eigenvalues(), solver.eigenvectors()};
}

}  // namespace foldwise::steps

#include "eigenpairs.hpp"

#include <optional>

// LAPACK's solver for some of the eigenpairs. Eigen's own finds them all, which takes many times as long.
extern "C" void dsyevr_(const char* job, const char* range, const char* triangle, const int* size, double* matrix,
                        const int* stride, const double* lowest_value, const double* highest_value, const int* first,
                        const int* last, const double* tolerance, int* found, double* values, double* vectors,
                        const int* vector_stride, int* supports, double* work, const int* work_size, int* integer_work,
                        const int* integer_work_size, int* status);

namespace foldwise::steps {
namespace {

std::optional<Eigenpairs> by_lapack(Eigen::MatrixXd matrix, Index count) {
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
  if (status != 0 || found != count) return std::nullopt;
  return Eigenpairs{values.head(count).reverse(), vectors.rowwise().reverse()};
}

}  // namespace

Eigenpairs leading_eigenpairs(const Eigen::MatrixXd& matrix, Index count) {
  if (auto some = by_lapack(matrix, count)) return std::move(*some);
  // For a subset, dsyevr uses bisection, which can fail if the subset ends among equal eigenvalues. For the full
  // spectrum it uses another algorithm.
  const auto all = by_lapack(matrix, matrix.rows());
  if (!all) throw Failure("the principal axes were not found");
  return {all->values.head(count), all->vectors.leftCols(count)};
}

}  // namespace foldwise::steps

#pragma once

#include <foldwise/bytes.hpp>
#include <foldwise/context.hpp>
#include <foldwise/eigen.hpp>

namespace foldwise::svm {

/// f(x) = sum of weights[i] * x[columns[i]] + bias. Weights of 0 are left out: among many classes, the rows of one pair
/// use few of the columns.
struct Hyperplane {
  std::vector<std::int32_t> columns{};
  std::vector<double> weights{};
  double bias = 0;
};

/// Linear machines stored as their weight vectors. Machines trained on sparse rows take this form.
struct Hyperplanes {
  /// The first number of a saved state. A state of Expansions starts with the kernel's family, which is never negative.
  static constexpr std::int32_t tag = -1;

  std::vector<Hyperplane> functions{};

  /// A row for each row of `features`, dense or sparse, and a column for each function.
  [[nodiscard]] RowMajorMatrix evaluate(const Matrix& features, const Context& context) const;

  void save(ByteWriter& state) const;
  static Hyperplanes read(ByteReader& state, Index columns, Index function_count);
};

}  // namespace foldwise::svm

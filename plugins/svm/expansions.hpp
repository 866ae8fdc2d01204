#pragma once

#include <foldwise/context.hpp>

#include "kernel.hpp"

namespace foldwise::svm {

/// f(x) = sum of coefficients[i] * kernel(point support[i], x) + bias
struct Expansion {
  Kernel kernel{};
  Indices support{};
  std::vector<double> coefficients{};
  double bias = 0;
};

/// Expansions over one set of points, with kernels of one family.
struct Expansions {
  numerics::Frame frame{};
  FloatMatrix points{};
  std::vector<Expansion> functions{};

  /// Takes the rows of `features` as the points, and has no function yet.
  static Expansions over(const Matrix& features, Family family);

  /// Removes the points that are in no support, and renumbers the others.
  void drop_unused_points();

  /// A row for each row of `features`, and a column for each function. Each distance is measured once, and functions
  /// with equal kernels share its values.
  [[nodiscard]] RowMajorMatrix evaluate(const Matrix& features, const Context& context) const;

  void save(ByteWriter& state) const;

  /// Reads what `save` wrote. Saved functions all have the same kernel, and every point is used by one of them.
  static Expansions read(ByteReader& state, Index columns, Index function_count);
};

}  // namespace foldwise::svm

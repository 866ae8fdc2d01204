#pragma once

#include <foldwise/context.hpp>

#include "../numerics/large_array.hpp"
#include "kernel.hpp"

namespace foldwise::svm {

/// The training rows as the two operands of `measure`. `left` is empty, and `right` serves as both, unless there are
/// enough rare indicator columns to treat them as sparse.
///
/// Over those columns the squared distance is computed as |x|^2 + |u|^2 - 2 <x, u>, which is exact because the terms
/// are small whole numbers. After the dense columns, the right operand holds [u, |u|^2, 1] and the left operand
/// holds [-2 x, 1, |x|^2].
struct Operands {
  FloatMatrix left{};
  FloatMatrix right{};
  Index depth = 0;  ///< The number of dense columns.

  /// `points` are the rows of `features` in `frame`.
  static Operands of(Family family, const Matrix& features, const numerics::Frame& frame, const FloatMatrix& points);
};

/// The distances or inner products between the points of one problem, which all its kernels share.
class Measures {
 public:
  /// Rows are computed in blocks of this many.
  static constexpr Index block_size = 8 * numerics::tile_height;

  /// The points are those `rows` of the operands.
  Measures(Family family, numerics::Frame frame, const Operands& operands, std::span<const Index> rows);
  [[nodiscard]] Index count() const { return points_.count(); }
  [[nodiscard]] double bytes_per_row() const { return static_cast<double>(padded(count()) * sizeof(float)); }

  /// Whether computing a measure again is quicker than storing it in a table and fetching it from there.
  [[nodiscard]] bool are_cheap() const;

  /// Computes and stores the measures of all pairs of points. `write_rows` gives the same bits either way.
  void tabulate(const Context& context);

  /// Writes the padded rows of the kernel matrix for `points`, of which there may be at most block_size.
  void write_rows(const Kernel& kernel, std::span<const Index> points, std::span<float* const> rows) const;

 private:
  [[nodiscard]] float* table_row(Index point) const { return table_.data() + point * padded(count()); }

  Family family_;
  numerics::Frame frame_;
  Index depth_;
  numerics::MixedRows points_;
  numerics::Panels panels_;
  numerics::LargeArray table_;
};

}  // namespace foldwise::svm

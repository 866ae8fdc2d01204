// Matrix products whose results go from the registers straight to the caller. Unlike a general product they neither
// pack nor allocate, which is most of the work when the inner dimension is a few dozen.
#pragma once

#include "simd.hpp"

namespace foldwise::numerics {

/// Entry (row, k) is values[row * row_step + k * depth_step].
struct Left {
  const float* values = nullptr;
  Index rows = 0;
  Index row_step = 0;
  Index depth_step = 1;

  static Left rows_of(const FloatMatrix& matrix, Index first, Index count) {
    return {matrix.data() + first * matrix.cols(), count, matrix.cols(), 1};
  }
  static Left columns_of(const FloatMatrix& matrix, Index count) { return {matrix.data(), count, 1, matrix.cols()}; }
};

/// Entry (k, column) is values[column / panel_width * panel_step + k * depth_step + column % panel_width].
struct Right {
  const float* values = nullptr;
  Index columns = 0;  ///< A multiple of panel_width.
  Index depth_step = 0;
  Index panel_step = panel_width;

  static Right of(const FloatMatrix& matrix, Index columns) { return {matrix.data(), columns, matrix.cols()}; }

  [[nodiscard]] Index offset(Index column) const { return column / panel_width * panel_step + column % panel_width; }
};

struct Product {
  static Floats add(Floats sum, Floats left, Floats right) { return xsimd::fma(left, right, sum); }
};

struct SquaredDifference {
  static Floats add(Floats sum, Floats left, Floats right) { return xsimd::fma(left - right, left - right, sum); }
};

/// Six rows by two vectors of sums, with their operands, fill sixteen registers.
inline constexpr Index tile_height = 6;
inline constexpr Index tile_vectors = std::min<Index>(2, panel_width / lanes);

template <class Term, Index Height, Index Vectors, class Sink>
void sum_tiles(Left left, Index first_row, Right right, Index depth, Sink sink, Index column = 0) {
  for (; column + Vectors * lanes <= right.columns; column += Vectors * lanes) {
    const float* from_left = left.values + first_row * left.row_step;
    const float* from_right = right.values + right.offset(column);
    std::array<Floats, Height * Vectors> sums;
#pragma GCC unroll 12
    for (Index cell = 0; cell < Height * Vectors; ++cell) sums[cell] = Floats(0.0F);
    for (Index k = 0; k < depth; ++k, from_left += left.depth_step, from_right += right.depth_step) {
#pragma GCC unroll 12
      for (Index cell = 0; cell < Height * Vectors; ++cell) {
        sums[cell] = Term::add(sums[cell], Floats(from_left[cell / Vectors * left.row_step]),
                               load(from_right + right.offset(cell % Vectors * lanes)));
      }
    }
#pragma GCC unroll 12
    for (Index cell = 0; cell < Height * Vectors; ++cell) {
      sink(first_row + cell / Vectors, column + cell % Vectors * lanes, sums[cell]);
    }
  }
  if constexpr (Vectors > tile_vectors)
    sum_tiles<Term, Height, tile_vectors>(left, first_row, right, depth, sink, column);
}

/// Calls sink(row, column, sums), where lane l of `sums` is the sum over k < depth, in rising order, of
/// Term(left(row, k), right(k, column + l)).
template <class Term = Product, Index Height = tile_height, class Sink>
void multiply(Left left, Right right, Index depth, Sink sink, Index row = 0) {
  // A low tile is made wider, or each sum would wait for the one before.
  constexpr Index vectors = tile_vectors * (Height == 1 ? 4 : Height <= 3 ? 2 : 1);
  for (; row + Height <= left.rows; row += Height) sum_tiles<Term, Height, vectors>(left, row, right, depth, sink);
  if constexpr (Height > 1) multiply<Term, std::min<Index>(Height - 1, 4)>(left, right, depth, sink, row);
}

/// The sink that keeps the sums.
inline auto into(FloatMatrix& matrix) {
  return [values = matrix.data(), step = matrix.cols()](Index row, Index column, Floats sums) {
    store(values + row * step + column, sums);
  };
}

/// Points laid out to be the columns of a right operand, with each panel contiguous. Zeros fill the last panel.
class Panels {
 public:
  Panels(Index count, Index depth) : depth_(depth), values_(pieces(count, panel_width) * depth, panel_width) {
    if (count > 0) values_.bottomRows(depth).setZero();
  }

  explicit Panels(const FloatMatrix& points) : Panels(points.rows(), points.cols()) { set(0, points); }

  /// `first` is a multiple of panel_width.
  void set(Index first, const FloatMatrix& points) {
    for (Index row = 0; row < points.rows(); row += panel_width) {
      const Index count = std::min(panel_width, points.rows() - row);
      values_.block((first + row) / panel_width * depth_, 0, depth_, count) = points.middleRows(row, count).transpose();
    }
  }

  /// `first` is a multiple of panel_width.
  [[nodiscard]] Right slice(Index first, Index count) const {
    return {values_.data() + first * depth_, padded(count), panel_width, panel_width * depth_};
  }

 private:
  Index depth_;
  FloatMatrix values_;
};

}  // namespace foldwise::numerics

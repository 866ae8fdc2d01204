// Matrix products that hand each tile of results from the registers straight to a callback, the sink. A general matrix
// product first allocates and packs its operands, which is most of the work when the inner dimension is a few dozen.
// That inner dimension is called the depth, and its index is k.
#pragma once

#include <tuple>

#include "simd.hpp"

namespace foldwise::numerics {

/// An entry of a left operand in a column where most rows have 0, such as an indicator.
struct Lookup {
  std::int32_t k = 0;
  float value = 0;
};

/// The left operand. Entry (row, k) is values[row * row_step + k * depth_step]. A row may also have sparse entries with
/// k beyond the depth, which are lookups[starts[row]] up to lookups[starts[row + 1]].
struct Left {
  const float* values = nullptr;
  Index rows = 0;
  Index row_step = 0;
  Index depth_step = 1;
  const Lookup* lookups = nullptr;
  const Index* starts = nullptr;

  static Left rows_of(const FloatMatrix& matrix, Index first, Index count) {
    return {matrix.data() + first * matrix.cols(), count, matrix.cols(), 1};
  }
  static Left columns_of(const FloatMatrix& matrix, Index count) { return {matrix.data(), count, 1, matrix.cols()}; }
};

/// The right operand, in panels of panel_width columns.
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

/// Six rows by two vectors of sums, with their operands, fill sixteen registers. AVX-512 has room for four vectors.
inline constexpr Index tile_height = 6;
inline constexpr Index tile_vectors = lanes == panel_width ? 4 : 2;

/// Adds the products with one row's lookups to its sums.
template <Index Vectors>
[[gnu::always_inline]] inline void add_lookups(Left left, Index row, Right right, const float* from_right,
                                               Floats* sums) {
  for (Index at = left.starts[row], end = left.starts[row + 1]; at < end; ++at) {
    const Floats value(left.lookups[at].value);
    const float* looked_up = from_right + left.lookups[at].k * right.depth_step;
#pragma GCC unroll 8
    for (Index vector = 0; vector < Vectors; ++vector)
      sums[vector] = xsimd::fma(value, load(looked_up + right.offset(vector * lanes)), sums[vector]);
  }
}

template <class Term, Index Height, Index Vectors, class Sink>
void sum_tiles(const Left& given_left, Index first_row, const Right& given_right, Index depth, Sink sink,
               Index column) {
  // The sink's stores could alias the caller's operands, but not these copies.
  const Left left = given_left;
  const Right right = given_right;
  for (; column + Vectors * lanes <= right.columns; column += Vectors * lanes) {
    const float* from_left = left.values + first_row * left.row_step;
    const float* from_right = right.values + right.offset(column);
    std::array<Floats, Height * Vectors> sums;
#pragma GCC unroll 24
    for (Index cell = 0; cell < Height * Vectors; ++cell) sums[cell] = Floats(0.0F);
    if (left.lookups != nullptr) {
#pragma GCC unroll 6
      for (Index row = 0; row < Height; ++row)
        add_lookups<Vectors>(left, first_row + row, right, from_right, &sums[row * Vectors]);
    }
    for (Index k = 0; k < depth; ++k, from_left += left.depth_step, from_right += right.depth_step) {
#pragma GCC unroll 24
      for (Index cell = 0; cell < Height * Vectors; ++cell) {
        sums[cell] = Term::add(sums[cell], Floats(from_left[cell / Vectors * left.row_step]),
                               load(from_right + right.offset(cell % Vectors * lanes)));
      }
    }
#pragma GCC unroll 24
    for (Index cell = 0; cell < Height * Vectors; ++cell) {
      sink(first_row + cell / Vectors, column + cell % Vectors * lanes, sums[cell]);
    }
  }
  constexpr Index narrowest = std::min<Index>(2, panel_width / lanes);
  if constexpr (Vectors > narrowest) {
    constexpr Index narrower = Vectors > tile_vectors ? tile_vectors : Vectors / 2;
    sum_tiles<Term, Height, narrower>(given_left, first_row, given_right, depth, sink, column);
  }
}

/// Computes the product from (`row`, `column`) on, in tiles of `Height` rows, and the leftover rows in shorter tiles.
template <class Term, Index Height, class Sink>
void sum_rows(const Left& left, Index row, const Right& right, Index column, Index depth, Sink sink) {
  // A tile with few rows takes more columns, so that there are enough independent sums to hide the FMA's latency.
  constexpr Index vectors = std::max<Index>(tile_vectors, Height == 1 ? 8 : Height <= 3 ? 4 : 0);
  for (; row + Height <= left.rows; row += Height)
    sum_tiles<Term, Height, vectors>(left, row, right, depth, sink, column);
  if constexpr (Height > 1) sum_rows<Term, std::min<Index>(Height - 1, 4)>(left, row, right, column, depth, sink);
}

/// Calls sink(row, column, sums). Lane l of `sums` is the sum of value * right(k, column + l) over the row's lookups,
/// and then of Term(left(row, k), right(k, column + l)) over k < depth, in rising order.
template <class Term = Product, class Sink>
void multiply(const Left& left, Right right, Index depth, Sink sink) {
  // Lookups read scattered rows of `right`. Working on a narrow strip of columns at a time keeps those rows in cache.
  const Index end = right.columns;
  const Index strip = left.lookups != nullptr ? 4 * panel_width : end;
  for (Index column = 0; column < end; column += strip) {
    right.columns = std::min(column + strip, end);
    sum_rows<Term, tile_height>(left, 0, right, column, depth, sink);
  }
}

/// Rows that are stored in full up to some depth, and as lookups beyond it.
struct MixedRows {
  FloatMatrix dense{};
  std::vector<Lookup> lookups{};
  Indices starts{0};

  /// Stores the first `depth` columns of `points` densely, and the non-zeros of the other columns as lookups.
  static MixedRows of(const FloatMatrix& points, Index depth) {
    MixedRows rows{FloatMatrix::Zero(points.rows(), padded(depth))};
    rows.dense.leftCols(depth) = points.leftCols(depth);
    for (Index row = 0; row < points.rows(); ++row) {
      for (Index k = depth; k < points.cols(); ++k) {
        if (points(row, k) != 0) rows.add_lookup(k, points(row, k));
      }
      rows.end_row();
    }
    return rows;
  }

  void add_lookup(Index k, float value) { lookups.push_back({static_cast<std::int32_t>(k), value}); }
  void end_row() { starts.push_back(std::ssize(lookups)); }
  void forget_rows() {
    lookups.clear();
    starts.resize(1);
  }

  [[nodiscard]] Index count() const { return std::ssize(starts) - 1; }
  [[nodiscard]] std::span<const Lookup> lookups_of(Index row) const {
    return std::span(lookups).subspan(starts[row], starts[row + 1] - starts[row]);
  }

  /// Appends a row of `other`, whose dense part is padded and no wider. `dense` must have room for it.
  void append(const MixedRows& other, Index row) {
    copy_row(other.dense, row, dense, count());
    if (!other.lookups.empty())
      lookups.insert(lookups.end(), other.lookups_of(row).begin(), other.lookups_of(row).end());
    end_row();
  }

  [[nodiscard]] Left slice(Index first, Index rows) const {
    Left left = Left::rows_of(dense, first, rows);
    if (!lookups.empty()) std::tie(left.lookups, left.starts) = std::pair(lookups.data(), &starts[first]);
    return left;
  }
};

/// A sink that stores the product in `matrix`.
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

  /// Overwrites the points from `first` on, which must be a multiple of panel_width.
  void set(Index first, const FloatMatrix& points) {
    for (Index row = 0; row < points.rows(); row += panel_width) {
      const Index count = std::min(panel_width, points.rows() - row);
      values_.block((first + row) / panel_width * depth_, 0, depth_, count) = points.middleRows(row, count).transpose();
    }
  }

  /// `count` points as an operand, from `first` on, which must be a multiple of panel_width.
  [[nodiscard]] Right slice(Index first, Index count) const {
    return {values_.data() + first * depth_, padded(count), panel_width, panel_width * depth_};
  }

 private:
  Index depth_;
  FloatMatrix values_;
};

}  // namespace foldwise::numerics

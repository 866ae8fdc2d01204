// Views of data. None of them owns what it shows; abi/core.h gives the meaning of each array.
#pragma once

#include <foldwise/abi/core.h>

#include <algorithm>
#include <cstdint>
#include <foldwise/errors.hpp>
#include <limits>
#include <numeric>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace foldwise {

using Index = std::int64_t;
using Indices = std::vector<Index>;

inline constexpr double undefined = std::numeric_limits<double>::quiet_NaN();
inline constexpr double infinity = std::numeric_limits<double>::infinity();

// The public names of these two are Matrix::Sides and Matrix::Entries. They stay out of the namespace foldwise so that
// they cannot clash with the classes of a plugin that says `using namespace foldwise`.
namespace bridge {

/// The columns that parameters of the type `column` name, for some rows.
struct SideColumns {
  /// One side column.
  struct View {
    const double* first = nullptr;
    Index stride = 1;
    std::span<const char* const> levels{};  ///< Empty if it holds numbers. Otherwise its cells are indices into these.

    [[nodiscard]] double operator[](Index row) const { return first[row * stride]; }
  };

  std::span<const fw_side* const> columns{};
  const double* values = nullptr;  ///< Row after row.

  [[nodiscard]] Index count() const { return std::ssize(columns); }
  [[nodiscard]] SideColumns from(Index first_row) const { return {columns, values + first_row * count()}; }

  /// `name` is the text of the parameter's value.
  [[nodiscard]] View named(std::string_view name) const {
    for (Index index = 0; index < count(); ++index) {
      const fw_side& side = *columns[index];
      if (name == side.name)
        return {values + index, count(), {side.level_names, static_cast<std::size_t>(side.level_count)}};
    }
    throw Failure("the column " + std::string(name) + " does not come with these rows");
  }
};

/// The stored entries of one compressed row, in ascending order of column.
struct SparseRow {
  std::span<const std::int32_t> columns{};
  std::span<const double> values{};
};

}  // namespace bridge

/// A row-major matrix. It is dense, unless it is given to a component that asked for sparse rows or for texts.
struct Matrix {
  using Sides = bridge::SideColumns;
  using Entries = bridge::SparseRow;

  const double* values = nullptr;
  Index rows = 0;
  Index columns = 0;
  fw_sparse sparse{};
  const char* const* texts = nullptr;
  Sides sides{};

  /// This and `row` are only for a dense matrix.
  [[nodiscard]] double operator()(Index row, Index column) const { return values[row * columns + column]; }
  [[nodiscard]] std::span<const double> row(Index index) const {
    return {values + index * columns, static_cast<std::size_t>(columns)};
  }

  /// A cell of a sparse matrix is (its entry's value, or 0 if it has none, - offset(column)) * factor(column).
  [[nodiscard]] bool is_sparse() const { return sparse.starts != nullptr; }
  [[nodiscard]] Entries entries(Index row) const {
    const auto count = static_cast<std::size_t>(sparse.ends[row] - sparse.starts[row]);
    return {{sparse.columns + sparse.starts[row], count}, {sparse.values + sparse.starts[row], count}};
  }
  [[nodiscard]] double offset(Index column) const { return sparse.offsets != nullptr ? sparse.offsets[column] : 0; }
  [[nodiscard]] double factor(Index column) const { return sparse.factors != nullptr ? sparse.factors[column] : 1; }

  /// Writes the `columns` cells of one row, whether the matrix is dense or sparse.
  void copy_row(Index index, double* cells) const {
    if (!is_sparse()) {
      std::copy_n(values + index * columns, columns, cells);
      return;
    }
    for (Index column = 0; column < columns; ++column) cells[column] = (0 - offset(column)) * factor(column);
    const Entries stored = entries(index);
    for (std::size_t entry = 0; entry < stored.values.size(); ++entry) {
      const Index column = stored.columns[entry];
      cells[column] = (stored.values[entry] - offset(column)) * factor(column);
    }
  }

  [[nodiscard]] std::string_view text(Index row, Index column) const { return texts[row * columns + column]; }

  [[nodiscard]] Matrix slice(Index first_row, Index count) const {
    Matrix part = *this;
    part.rows = count;
    part.sides = sides.from(first_row);
    if (values != nullptr) part.values += first_row * columns;
    if (texts != nullptr) part.texts += first_row * columns;
    if (is_sparse()) {
      part.sparse.starts += first_row;
      part.sparse.ends += first_row;
    }
    return part;
  }
};

/// All that is known about some rows besides their features. An array that the data lack is empty.
struct Rows {
  std::span<const double> targets{};
  std::span<const double> weights{};
  std::span<const Index> ids{};
  std::span<const Index> groups{};
  std::span<const double> times{};
  std::span<const char* const> class_names{};
  Matrix::Sides sides{};

  [[nodiscard]] Index count() const { return std::ssize(targets); }
  /// 0 for regression.
  [[nodiscard]] Index class_count() const { return std::ssize(class_names); }
  [[nodiscard]] Index label(Index row) const { return static_cast<Index>(targets[row]); }
  [[nodiscard]] double weight(Index row) const { return weights.empty() ? 1.0 : weights[row]; }

  /// The weighted mean of `values`, which has one value for each row.
  [[nodiscard]] double mean(std::span<const double> values) const {
    double sum = 0;
    double total_weight = 0;
    for (Index row = 0; row < count(); ++row) {
      sum += weight(row) * values[row];
      total_weight += weight(row);
    }
    return sum / total_weight;
  }

  /// Each class's share of the weight.
  [[nodiscard]] std::vector<double> class_shares() const {
    std::vector<double> shares(class_names.size());
    if (shares.empty()) return shares;
    double total_weight = 0;
    for (Index row = 0; row < count(); ++row) {
      shares[label(row)] += weight(row);
      total_weight += weight(row);
    }
    for (double& share : shares) share /= total_weight;
    return shares;
  }
};

/// 0, 1 .. count - 1
inline Indices first_indices(Index count) {
  Indices indices(count);
  std::iota(indices.begin(), indices.end(), Index{0});
  return indices;
}

/// The records at `positions`, each `width` values long. An empty array stays empty.
template <class T>
std::vector<T> gather(std::span<const T> values, std::span<const Index> positions, Index width = 1) {
  if (values.empty()) return {};
  std::vector<T> chosen(positions.size() * width);
  auto next = chosen.begin();
  for (const Index position : positions) {
    for (Index offset = 0; offset < width; ++offset) *next++ = values[position * width + offset];
  }
  return chosen;
}

/// A copy of some of the rows.
class RowSubset {
 public:
  RowSubset(const Rows& all, std::span<const Index> positions)
      : targets_(gather(all.targets, positions)),
        weights_(gather(all.weights, positions)),
        ids_(gather(all.ids, positions)),
        groups_(gather(all.groups, positions)),
        times_(gather(all.times, positions)),
        class_names_(all.class_names),
        sides_(all.sides.columns),
        side_values_(
            gather(std::span(all.sides.values, all.count() * all.sides.count()), positions, all.sides.count())) {}

  [[nodiscard]] Rows view() const {
    return {targets_, weights_, ids_, groups_, times_, class_names_, {sides_, side_values_.data()}};
  }

 private:
  std::vector<double> targets_;
  std::vector<double> weights_;
  Indices ids_;
  Indices groups_;
  std::vector<double> times_;
  std::span<const char* const> class_names_;
  std::span<const fw_side* const> sides_;
  std::vector<double> side_values_;
};

}  // namespace foldwise

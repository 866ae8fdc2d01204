// Views of data. None of them owns what it shows; abi/core.h gives the meaning of each array.
#pragma once

#include <cstdint>
#include <limits>
#include <numeric>
#include <span>
#include <vector>

namespace foldwise {

using Index = std::int64_t;
using Indices = std::vector<Index>;

inline constexpr double undefined = std::numeric_limits<double>::quiet_NaN();
inline constexpr double infinity = std::numeric_limits<double>::infinity();

/// Row-major.
struct Matrix {
  const double* values = nullptr;
  Index rows = 0;
  Index columns = 0;

  [[nodiscard]] double operator()(Index row, Index column) const { return values[row * columns + column]; }
  [[nodiscard]] std::span<const double> row(Index index) const {
    return {values + index * columns, static_cast<std::size_t>(columns)};
  }
  [[nodiscard]] Matrix slice(Index first_row, Index count) const {
    return {values + first_row * columns, count, columns};
  }
};

/// All that is known about some rows besides their features. What the data lack is empty.
struct Rows {
  std::span<const double> targets{};
  std::span<const double> weights{};
  std::span<const Index> ids{};
  std::span<const Index> groups{};
  std::span<const double> times{};
  std::span<const char* const> class_names{};

  [[nodiscard]] Index count() const { return std::ssize(targets); }
  /// 0 for regression.
  [[nodiscard]] Index class_count() const { return std::ssize(class_names); }
  [[nodiscard]] Index label(Index row) const { return static_cast<Index>(targets[row]); }
  [[nodiscard]] double weight(Index row) const { return weights.empty() ? 1.0 : weights[row]; }

  /// The weighted mean of one value a row.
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
        class_names_(all.class_names) {}

  [[nodiscard]] Rows view() const { return {targets_, weights_, ids_, groups_, times_, class_names_}; }

 private:
  std::vector<double> targets_;
  std::vector<double> weights_;
  Indices ids_;
  Indices groups_;
  std::vector<double> times_;
  std::span<const char* const> class_names_;
};

}  // namespace foldwise

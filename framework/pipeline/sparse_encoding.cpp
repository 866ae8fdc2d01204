#include "pipeline/sparse_encoding.hpp"

#include <algorithm>
#include <foldwise/transform.hpp>

namespace foldwise {
namespace {

/// A column whose offset is over this many times its scale, such as a year, is centred here and not by the model. The
/// model would subtract the offset from sums of many entries, and lose digits. Nearly every row has an entry in such a
/// column anyway, so centring it adds few.
constexpr double far_offset = 8;

class SparseEncoding {
 public:
  SparseEncoding(const std::vector<Feature>& features, const Preprocessing& learned, FeatureStore cells)
      : features_(features), learned_(learned), cells_(std::move(cells)) {
    for (Index feature = 0; feature < std::ssize(features); ++feature) {
      const bool categorical = features[feature].categorical;
      const bool rewritten = categorical || std::abs(learned.offsets[feature]) > far_offset * learned.scales[feature];
      const Index width = categorical ? learned.one_hots[feature].width : 1;
      if (rewritten) rewritten_.push_back(feature);
      first_columns_.push_back(std::ssize(offsets_));
      offsets_.insert(offsets_.end(), width, rewritten ? 0 : learned.offsets[feature]);
      factors_.insert(factors_.end(), width, rewritten ? 1 : 1 / learned.scales[feature]);
    }
  }

  /// The result points into this object.
  Matrix encode(std::span<const Index> rows, bool has_gaps) {
    Matrix matrix = rewritten_.empty() && !has_gaps ? in_place(rows) : copied(rows);
    const auto equals = [](double wanted) { return [wanted](double value) { return value == wanted; }; };
    if (!std::ranges::all_of(offsets_, equals(0)) || !std::ranges::all_of(factors_, equals(1))) {
      matrix.sparse.offsets = offsets_.data();
      matrix.sparse.factors = factors_.data();
    }
    return matrix;
  }

 private:
  Matrix in_place(std::span<const Index> rows) {
    Matrix matrix = cells_.matrix();
    starts_ = gather(std::span(matrix.sparse.starts, matrix.rows), rows);
    ends_ = gather(std::span(matrix.sparse.ends, matrix.rows), rows);
    matrix.rows = std::ssize(rows);
    matrix.sparse.starts = starts_.data();
    matrix.sparse.ends = ends_.data();
    return matrix;
  }

  Matrix copied(std::span<const Index> rows) {
    NewRows& copy = copy_.emplace(NewRows::sparse(std::ssize(offsets_)));
    for (const Index row : rows) {
      // A rewritten feature needs an entry even where its cell is 0, so `rewritten_` is merged with the row's entries.
      auto next = rewritten_.begin();
      const auto [columns, values] = cells_.matrix().entries(row);
      for (std::size_t entry = 0; entry < values.size(); ++entry) {
        for (; next != rewritten_.end() && *next < columns[entry]; ++next) rewrite(*next, 0, copy);
        if (next != rewritten_.end() && *next == columns[entry]) {
          rewrite(*next++, values[entry], copy);
        } else {
          copy.add(first_columns_[columns[entry]], filled(columns[entry], values[entry]));
        }
      }
      for (; next != rewritten_.end(); ++next) rewrite(*next, 0, copy);
      copy.end_row();
    }
    return copy.view();
  }

  [[nodiscard]] double filled(Index feature, double cell) const {
    return std::isnan(cell) ? learned_.fills[feature] : cell;
  }

  void rewrite(Index feature, double cell, NewRows& copy) const {
    if (!features_[feature].categorical) {
      copy.add(first_columns_[feature], (filled(feature, cell) - learned_.offsets[feature]) / learned_.scales[feature]);
    } else if (const Index column = column_of(learned_.one_hots[feature], slot_of(cell)); column >= 0) {
      copy.add(first_columns_[feature] + column, 1);
    }
  }

  const std::vector<Feature>& features_;
  const Preprocessing& learned_;
  FeatureStore cells_;
  Indices rewritten_;      ///< The features that are encoded here: categories, and those with a far offset.
  Indices first_columns_;  ///< Each feature's first encoded column.
  std::vector<double> offsets_;
  std::vector<double> factors_;
  Indices starts_;
  Indices ends_;
  std::optional<NewRows> copy_;
};

}  // namespace

std::optional<EncodedRows> encode_sparsely(const std::vector<Feature>& features, const Preprocessing& learned,
                                           const FeatureStore& cells, std::span<const Index> rows) {
  const bool has_gaps = std::ranges::any_of(rows, [&](Index row) {
    return std::ranges::any_of(cells.matrix().entries(row).values, [](double value) { return std::isnan(value); });
  });
  if (!learned.codings.empty() || (has_gaps && learned.keeps_gaps)) return std::nullopt;
  const auto encoding = std::make_shared<SparseEncoding>(features, learned, cells);
  return EncodedRows{encoding->encode(rows, has_gaps), encoding};
}

}  // namespace foldwise

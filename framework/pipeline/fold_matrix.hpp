#pragma once

#include <foldwise/split.hpp>

#include "pipeline/encoder.hpp"
#include "pipeline/moments.hpp"

namespace foldwise {

/// Some rows encoded once, without scaling, for the splits of them whose own preprocessing would differ from that by
/// scaling alone. Each split's scaling then costs only a pass over its test rows.
class FoldMatrix {
 public:
  FoldMatrix(const Data& data, std::span<const Index> rows, Scale scale);

  [[nodiscard]] const Matrix& matrix() const { return matrix_; }
  [[nodiscard]] std::span<const Column* const> columns() const { return encoder_.columns(); }

  /// Whether it trains on all that it does not test, and those rows show every level.
  [[nodiscard]] bool serves(const Split& split) const;

  /// Returns false if a column varies among the rows but not among the split's training rows. No scaling would keep
  /// such a column from having an effect, so that split needs a pipeline of its own after all.
  bool scaling(const Split& split, std::span<double> offsets, std::span<double> scales) const;

 private:
  [[nodiscard]] Matrix encoded(const Data& data, std::span<const Index> rows);
  /// False if too few digits would be left, or if a test row is an extreme that the scale depends on.
  [[nodiscard]] bool subtract(const Split& split, Moments& moments) const;

  const Data& data_;
  std::span<const Index> rows_;
  Scale scale_;
  Encoder encoder_;
  EncodedRows copy_;  ///< Unused where the data's own values will do.
  Matrix matrix_;
  std::vector<double> zeros_;
  Moments moments_;
  std::vector<std::pair<Index, Indices>> level_counts_;  ///< For each categorical feature.
  bool levels_are_pooled_ = false;
};

}  // namespace foldwise

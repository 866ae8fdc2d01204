#pragma once

#include <foldwise/split.hpp>

namespace foldwise {

/// Each class's share of the weight in the training rows of any split of some rows, which a loss's decision rule needs.
/// The shortcuts make no Pipeline for a split, so this stands apart from one.
class ClassShares {
 public:
  /// Borrows both. The splits will be of `rows`, which are positions in `all`.
  ClassShares(const Rows& all, std::span<const Index> rows) : all_(all), rows_(rows), weights_(weights_of(rows)) {}

  [[nodiscard]] std::vector<double> in_training(const Split& split) const;

 private:
  [[nodiscard]] std::vector<double> weights_of(std::span<const Index> rows) const;

  Rows all_;
  std::span<const Index> rows_;
  std::vector<double> weights_;
};

}  // namespace foldwise

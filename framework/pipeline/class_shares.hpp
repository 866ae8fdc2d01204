#pragma once

#include <foldwise/split.hpp>

namespace foldwise {

/// Finds each class's share of the weight in a split's training rows, which a loss's decision rule needs. It is not
/// part of Pipeline, because the `folds` shortcut makes no Pipeline for a split.
class ClassShares {
 public:
  /// Borrows both arguments. `rows` are positions in `all`, and the splits' indices are positions in `rows`.
  ClassShares(const Rows& all, std::span<const Index> rows) : all_(all), rows_(rows), weights_(weights_of(rows)) {}

  [[nodiscard]] std::vector<double> in_training(const Split& split) const;

 private:
  [[nodiscard]] std::vector<double> weights_of(std::span<const Index> rows) const;

  Rows all_;
  std::span<const Index> rows_;
  std::vector<double> weights_;
};

}  // namespace foldwise

#pragma once

#include <foldwise/random.hpp>
#include <foldwise/splitter.hpp>

#include "units.hpp"

namespace foldwise::splitters {

/// `kfold`: cross-validation: each of k folds is tested once.
class KFold final : public Splitter {
 public:
  static Description describe();
  explicit KFold(const Setting& setting);
  /// Shuffled, and not stratified.
  KFold(Index folds, Index repeats) : folds_(folds), repeats_(repeats), shuffle_(true), stratify_(false) {}
  [[nodiscard]] Splits split(const Rows& rows, const Context& context) const override;

 private:
  [[nodiscard]] Indices cut_blocks(const Units& units, const Strata& strata, Random& random) const;
  [[nodiscard]] Indices packing_order(const Units& units, Random& random) const;
  [[nodiscard]] Indices pack_groups(const Units& units, const Strata& strata, Random& random,
                                    const Context& context) const;

  Index folds_;
  Index repeats_;
  bool shuffle_;
  bool stratify_;
};

}  // namespace foldwise::splitters

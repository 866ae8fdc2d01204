#pragma once

#include <foldwise/split.hpp>

#include "pipeline/preprocessing.hpp"

namespace foldwise {

/// The fills for gaps and the columns for levels that each of many splits would learn from its training rows. They are
/// found by taking a split's test rows out of a summary of all the rows, so leave-one-out stays linear in the rows.
class FoldEncodings {
 public:
  /// Every split trains on all of the frame's rows that it does not test.
  FoldEncodings(const Frame& all, std::span<const Split> splits);

  /// 0 for a feature without gaps.
  [[nodiscard]] double fill(Index split, Index feature) const;
  [[nodiscard]] const Preprocessing::OneHot& one_hot(Index split, Index feature) const;

  /// The distinct fills of a numeric feature, and the distinct columns of a category, over all the splits.
  [[nodiscard]] std::span<const double> fills(Index feature) const { return features_[feature].fills; }
  [[nodiscard]] std::span<const Preprocessing::OneHot> one_hots(Index feature) const {
    return features_[feature].one_hots;
  }

  /// The preprocessing of a split, but with no scaling.
  [[nodiscard]] Preprocessing unscaled(Index split) const;

  /// The numbers of the splits, in groups that encode every feature alike.
  [[nodiscard]] std::vector<Indices> groups() const;

 private:
  struct Variants {
    std::vector<double> fills{};
    std::vector<Preprocessing::OneHot> one_hots{};
    std::vector<std::int32_t> by_split{};  ///< Which variant each split has. It is empty if there is only one.

    [[nodiscard]] Index of(Index split) const { return by_split.empty() ? 0 : by_split[split]; }
  };

  static Variants of_numbers(const Frame& all, Index feature, std::span<const Split> splits);
  static Variants of_category(const Frame& all, Index feature, std::span<const Split> splits);

  Index split_count_;
  std::vector<Variants> features_;
};

}  // namespace foldwise

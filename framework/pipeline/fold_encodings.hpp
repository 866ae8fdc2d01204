#pragma once

#include <foldwise/split.hpp>

#include "pipeline/preprocessing.hpp"

namespace foldwise {

/// The medians and the one-hot columns that each of many splits would learn from its training rows. Each split's test
/// rows are taken out of a summary of all the rows, so leave-one-out stays linear in the number of rows.
class FoldEncodings {
 public:
  /// Every split must train on all the rows of `all` that it does not test.
  FoldEncodings(const Frame& all, std::span<const Split> splits);

  /// The median that fills the feature's gaps in that split; 0 for a feature without gaps.
  [[nodiscard]] double fill(Index split, Index feature) const;
  [[nodiscard]] const Preprocessing::OneHot& one_hot(Index split, Index feature) const;

  /// The distinct fills of a numeric feature, and the distinct one-hot encodings of a category, over all the splits.
  [[nodiscard]] std::span<const double> fills(Index feature) const { return features_[feature].fills; }
  [[nodiscard]] std::span<const Preprocessing::OneHot> one_hots(Index feature) const {
    return features_[feature].one_hots;
  }

  /// The preprocessing of a split, but with no scaling.
  [[nodiscard]] Preprocessing unscaled(Index split) const;

  /// The indices of the splits, grouped so that all in a group have the same fills and one-hot encodings.
  [[nodiscard]] std::vector<Indices> groups() const;

 private:
  /// The distinct encodings of one feature: `fills` for a number, and `one_hots` for a category.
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

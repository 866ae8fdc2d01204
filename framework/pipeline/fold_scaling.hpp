#pragma once

#include "pipeline/fold_encodings.hpp"
#include "pipeline/moments.hpp"

namespace foldwise {

/// The offsets and the scales that each of many splits would learn from its training rows. They come from sums over all
/// the rows, so a split costs only a pass over its test rows.
class FoldScaling {
 public:
  /// Borrows the frame, the splits and their encodings.
  FoldScaling(const Frame& all, std::span<const Split> splits, const FoldEncodings& encodings, Scale scale);

  struct OfFeature {
    double offset = 0;
    double scale = 1;
    /// The feature is constant in the split's training rows, but may not be in its test rows. A Pipeline sets such a
    /// feature to 0 in every row, which no finite scale can do.
    bool must_be_zeroed = false;
  };

  /// One entry for each feature. A category's has the offset 0 and the scale 1. Thread-safe.
  [[nodiscard]] std::vector<OfFeature> of(Index split) const;

 private:
  /// Takes the split's test rows out of `moments`. Returns false if they must be summed afresh: when cancellation would
  /// leave too few digits, or when Scale::range depends on an extreme that the training rows may lack.
  [[nodiscard]] bool subtract(Index split, Moments& moments) const;

  const Frame& all_;
  std::span<const Split> splits_;
  const FoldEncodings& encodings_;
  Scale scale_;
  std::vector<double> fills_;  ///< The first split's fills, which `moments_` was computed with.
  Moments moments_;
  std::vector<std::pair<Index, Index>> gap_counts_;  ///< (feature, gaps) where the fill differs between splits.
};

}  // namespace foldwise

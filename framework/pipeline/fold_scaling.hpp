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
    /// It is constant in the split's training rows, but perhaps not in its test rows. No scaling would keep it from
    /// having an effect on those, whereas a plain pipeline makes it 0.
    bool must_be_zeroed = false;
  };

  /// An entry for each feature, of which those of the categories mean nothing. Any thread may call it.
  [[nodiscard]] std::vector<OfFeature> of(Index split) const;

 private:
  /// False if too few digits would be left, or if the scale depends on an extreme that the split may not share.
  [[nodiscard]] bool subtract(Index split, Moments& moments) const;

  const Frame& all_;
  std::span<const Split> splits_;
  const FoldEncodings& encodings_;
  Scale scale_;
  std::vector<double> fills_;  ///< Those of the first split, with which `moments_` was taken.
  Moments moments_;
  std::vector<std::pair<Index, Index>> gap_counts_;  ///< For each feature whose fill differs between splits.
};

}  // namespace foldwise

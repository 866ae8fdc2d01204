#include "pipeline/fold_scaling.hpp"

#include <algorithm>
#include <cmath>

namespace foldwise {

FoldScaling::FoldScaling(const Frame& all, std::span<const Split> splits, const FoldEncodings& encodings, Scale scale)
    : all_(all),
      splits_(splits),
      encodings_(encodings),
      scale_(scale),
      fills_(encodings.unscaled(0).fills),
      moments_(all.cells.matrix(), all.rows, fills_) {
  for (Index feature = 0; feature < all.width(); ++feature) {
    if (encodings.fills(feature).size() < 2) continue;
    const auto is_gap = [&](Index row) { return std::isnan(all.cells.at(row, feature)); };
    gap_counts_.emplace_back(feature, std::ranges::count_if(all.rows, is_gap));
  }
}

bool FoldScaling::subtract(Index split, Moments& moments) const {
  const Indices& test = splits_[split].test;
  const Index width = all_.width();
  for (const Index position : test) {
    const double* row = all_.cells.matrix().row(all_.rows[position]).data();
    for (Index feature = 0; feature < width; ++feature) {
      const double fill = fills_[feature];
      const double step = (std::isnan(row[feature]) ? fill : row[feature]) - moments_.origins[feature];
      moments.sums[feature] -= step;
      moments.squares[feature] -= step * step;
    }
    for (Index feature = 0; feature < width && scale_ == Scale::range; ++feature) {
      const bool extreme = row[feature] == moments.lows[feature] || row[feature] == moments.highs[feature];
      if (extreme && !all_.feature(feature).categorical && moments.lows[feature] < moments.highs[feature]) return false;
    }
  }
  moments.count -= static_cast<double>(test.size());

  for (const auto& [feature, gaps] : gap_counts_) {
    // A split whose training rows are all gaps fills with 0, which may lie outside the other splits' range.
    const bool fill_is_extreme = fills_[feature] == moments.lows[feature] || fills_[feature] == moments.highs[feature];
    if (scale_ == Scale::range && fill_is_extreme) return false;
    Index in_training = gaps;
    for (const Index position : test) in_training -= std::isnan(all_.cells.at(all_.rows[position], feature)) ? 1 : 0;
    const double before = fills_[feature] - moments_.origins[feature];
    const double after = encodings_.fill(split, feature) - moments_.origins[feature];
    moments.sums[feature] += static_cast<double>(in_training) * (after - before);
    moments.squares[feature] += static_cast<double>(in_training) * (after * after - before * before);
  }
  for (Index feature = 0; feature < width; ++feature) {
    const double summed = std::max(moments_.squares[feature], moments.squares[feature]);
    if (!all_.feature(feature).categorical && moments.variance(feature) * moments.count < 1e-4 * summed) return false;
  }
  return true;
}

std::vector<FoldScaling::OfFeature> FoldScaling::of(Index split) const {
  thread_local std::optional<Moments> training;  // Assignment reuses its arrays, which matters for leave-one-out.
  training = moments_;
  if (!subtract(split, *training)) {
    const Indices rows = gather<Index>(all_.rows, splits_[split].training_rows(all_.row_count()));
    training = Moments(all_.cells.matrix(), rows, encodings_.unscaled(split).fills);
  }
  std::vector<OfFeature> features(all_.width());
  for (Index feature = 0; feature < all_.width(); ++feature) {
    if (all_.feature(feature).categorical) continue;
    const auto [offset, scale] = training->scaling(scale_, feature);
    const bool varies = moments_.lows[feature] < moments_.highs[feature] || encodings_.fills(feature).size() > 1;
    features[feature] = {offset, scale, varies && training->is_constant(feature)};
  }
  return features;
}

}  // namespace foldwise

#include "pipeline/preview.hpp"

#include <algorithm>

#include "pipeline/moments.hpp"

namespace foldwise {
namespace {

double mean_weight(const Rows& rows) {
  if (rows.weights.empty()) return 1;
  return std::accumulate(rows.weights.begin(), rows.weights.end(), 0.0) / static_cast<double>(rows.count());
}

double deviation(std::span<const double> values) {
  const double no_fill = 0;
  const Index count = std::ssize(values);
  return std::sqrt(Moments({values.data(), count, 1}, first_indices(count), {&no_fill, 1}).variance(0));
}

InputShape shape_of(const std::vector<Feature>& features, const FeatureStore& cells, Intake intake) {
  InputShape shape{.sparse = cells.is_sparse()};
  for (const Feature& feature : features) {
    const Index levels = std::ssize(feature.levels) + (feature.has_gaps ? 1 : 0);
    shape.columns += levels <= 2 || intake.categories ? 1 : std::min(levels, most_levels + 1);
  }
  if (shape.sparse) {
    for (Index row = 0; row < cells.row_count(); ++row)
      shape.entries += static_cast<double>(cells.matrix().entries(row).values.size());
    shape.entries /= static_cast<double>(cells.row_count());
  }
  return shape;
}

}  // namespace

Preview preview_of(const SteppedSplit& split) {
  const Frame& training = split.training();
  const Rows rows = split.training_rows();
  const Intake intake = split.options().intake;
  // The summary needs the variances, which an unscaled intake would skip. Scale::none finds them without scaling.
  const Encoder encoder(training.features,
                        learn_preprocessing(training, intake.unscaled ? Scale::none : split.options().scale, false,
                                            {.gaps = intake.gaps, .categories = intake.categories}));
  return {shape_of(*training.features, training.cells, intake),
          {sizeof(DataSummary), training.row_count(), encoder.width(), rows.class_count(),
           encoder.preprocessing().summed_variance, deviation(rows.targets), mean_weight(rows), FW_EFFORT_NORMAL, 0}};
}

InputShape shape_without_steps(const Data& data, Intake intake) {
  InputShape shape = shape_of(data.schema.features, data.features, intake);
  // A category is never read in place, since a training set that lacks a level numbers the others differently.
  const auto stays = [&](const Feature& one) { return !one.categorical && (intake.gaps || !one.has_gaps); };
  shape.in_place =
      (shape.sparse || (intake.scattered_rows && intake.unscaled)) && std::ranges::all_of(data.schema.features, stays);
  return shape;
}

}  // namespace foldwise

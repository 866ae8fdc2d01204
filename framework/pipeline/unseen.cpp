#include "pipeline/unseen.hpp"

#include <algorithm>
#include <utility>

#include "pipeline/preprocessing.hpp"
#include "pipeline/splicing.hpp"

namespace foldwise {
namespace {

/// `origins` has, for each feature of `learned`, its place in the schema, or -1 if a step made it.
void forget_levels(const Frame& training, const Indices& origins, Schema& schema, Preprocessing& learned) {
  for (std::size_t place = 0; place < origins.size(); ++place) {
    if (origins[place] < 0 || !schema.features[origins[place]].categorical) continue;
    Feature& feature = schema.features[origins[place]];
    const Indices counts = slot_counts(training, origins[place]);
    const std::vector<std::string> levels = std::exchange(feature.levels, {});
    Indices& columns = learned.codings.empty() ? learned.one_hots[place].columns : learned.codings[place].codes;
    Indices kept{columns.front()};
    for (std::size_t slot = 1; slot < counts.size(); ++slot) {
      if (counts[slot] == 0) continue;
      feature.levels.push_back(levels[slot - 1]);
      kept.push_back(columns[slot]);
    }
    columns = std::move(kept);
  }
}

}  // namespace

void forget_unseen(const Data& data, std::span<const Index> training, Schema& schema, PipelineState& learned) {
  for (Index index = 0; index < data.feature_count(); ++index) {
    bool& has_gaps = schema.features[index].has_gaps;
    if (has_gaps)
      has_gaps = std::ranges::any_of(training, [&](Index row) { return std::isnan(data.features.at(row, index)); });
  }
  const Frame frame(data, training);
  Indices origins = first_indices(data.feature_count());
  for (StepState& step : learned.steps) {
    if (step.given.empty()) continue;
    forget_levels(frame, gather<Index>(origins, step.given), schema, step.preprocessing);
    origins = spliced(origins, step.given, Indices(step.made, -1));
  }
  forget_levels(frame, origins, schema, learned.preprocessing);
}

}  // namespace foldwise

#include "study/tuning/held_out_record.hpp"

#include <algorithm>

#include "saved/conformal.hpp"

namespace foldwise {
namespace {

/// The positions in TestSets::pooled of the rows that were really held out. A splitter may test on rows that it also
/// trains on, and their residuals would make the intervals too narrow.
Indices unseen_places(const TestSets& tests) {
  Indices places;
  Index place = 0;
  for (const Split& split : tests.splits()) {
    if (split.auxiliary) continue;
    Indices training = split.training.value_or(Indices());
    std::ranges::sort(training);
    for (const Index row : split.test) {
      if (!std::ranges::binary_search(training, row)) places.push_back(place);
      ++place;
    }
  }
  return places;
}

}  // namespace

TrainingRecord held_out_record(const Problem& problem, const TestSets& tests, std::span<const Predictions> predictions,
                               const Measure& error, const std::string& split) {
  const Indices places = unseen_places(tests);
  const RowSubset rows(tests.pooled(), places);
  const PredictionStore pooled = PredictionStore::subset(tests.pool(predictions).view(), places);
  const double floor = std::ranges::min(problem.data().targets) >= 0 ? 0 : -infinity;
  return {.estimate = {.loss = problem.loss_spec(),
                       .loss_capabilities = problem.loss_capabilities(),
                       .error = error,
                       .level = problem.options().level,
                       .split = split},
          .calibration = calibrate(rows.view(), pooled.view(), floor)};
}

}  // namespace foldwise

#include "study/explanation/explanation.hpp"

#include "study/explanation/errors.hpp"
#include "study/explanation/reliance.hpp"

namespace foldwise {
namespace {

Allowance allowance_for(const Problem& problem, Depth depth) {
  const StudyOptions::Effort effort = problem.options().effort;
  const Index scale = effort == StudyOptions::Effort::quick ? 1 : effort == StudyOptions::Effort::normal ? 3 : 12;
  if (depth == Depth::full)
    return {.rows = 1000 * scale,
            .splits = 100,
            .least_splits = 5,
            .features = 100,
            .predictions = 100'000 * scale,
            .training_rows = 0};
  // A brief explanation must add little time. Wide tables get fewer predictions, since each costs more. Large tables
  // get one refit, on a sample: their study may have a single split, so a full refit would add much to its time.
  const Index features = std::min<Index>(problem.data().feature_count(), 40);
  const Index predictions = (problem.data().feature_count() > 1000 ? 2500 : 8000) * scale;
  return {.rows = std::min(500 * scale, predictions / features),
          .splits = 10,
          .least_splits = problem.data().own_rows <= 20'000 ? 3 : 1,
          .features = features,
          .predictions = predictions,
          .training_rows = std::max<Index>(30'000, problem.data().own_rows / 5)};
}

/// Whether the model can predict rows with a swapped value. A guest, which reads its own table, must declare that.
bool can_be_asked(const Procedure& procedure) {
  const fw_model_guest* guest = procedure.model().guest();
  return (guest == nullptr || (FW_HAS(guest, fw_model_guest, takes_swaps) && guest->takes_swaps != 0)) &&
         std::ranges::all_of(procedure.members, can_be_asked);
}

}  // namespace

CompareResult::Explanation explanation_of(const Study& study, Engine& engine, const Resampling& resampling,
                                          const Procedure& procedure, std::span<const Trial> trials,
                                          std::span<const Predictions> of_baseline, Depth depth) {
  const TestSets& tests = resampling.estimating();
  const std::span<const Trial> own = resampling.estimating_part(trials);
  Indices rows;
  for (const Split& split : tests.splits()) {
    for (const Index position : split.auxiliary ? Indices() : split.test) rows.push_back(resampling.rows()[position]);
  }
  CompareResult::Explanation explanation{procedure.label};
  explain_errors(TestedRows(study.problem, std::move(rows)), tests.pool(predictions_of(own)).view(),
                 (of_baseline.empty() ? PredictionStore() : tests.pool(of_baseline)).view(), explanation);
  if (can_be_asked(procedure)) {
    explain_reliance(study, engine, procedure, own, resampling.rows(), tests.splits(),
                     allowance_for(study.problem, depth), explanation);
  } else {
    explanation.caveats.push_back("There is no importance, since " + procedure.label +
                                  " cannot be given shuffled rows.");
  }
  return explanation;
}

}  // namespace foldwise

#include "study/fit_validation.hpp"

#include "options/messages.hpp"
#include "study/tuning/held_out_record.hpp"
#include "study/tuning/inner_splits.hpp"
#include "study/tuning/workload.hpp"
#include "text/words.hpp"

namespace foldwise {
namespace {

/// The same kind of splits as tuning uses, so they honour groups, times and --inner.
OuterSplits validation_splits(const Study& study) {
  const std::span<const Index> rows = study.problem.own_rows();
  if (rows.size() < 10) {
    throw InvalidInput(compose("the data have only {}, which is too few for [intervals].\nAdd rows, or leave it out.",
                               counted(std::ssize(rows), "row")));
  }
  const InnerSplits drawn(study.problem, {rows.begin(), rows.end()}, 0, rows.size() > 50'000);
  return {rows, drawn.splits, drawn.spec, true};
}

}  // namespace

FitValidation::FitValidation(const Study& study, const Tuner& tuner)
    : study_(study),
      tuner_(tuner),
      outer_(validation_splits(study)),
      methods_(study, outer_),
      resampling_(study, methods_, outer_, false) {}

Cost FitValidation::cost() const {
  PlanInfo unused;
  Cost cost = tuner_.describe(outer_.rows, unused) * std::ssize(resampling_.splits());
  cost += tuner_.cost_of_fits(outer_.rows, resampling_.splits());
  return cost;
}

Workload FitValidation::workload(Cost total) const {
  return workload_of(study_.problem, tuner_.procedures(), resampling_.splits(), std::ssize(outer_.rows),
                     Predicted::test_rows, std::move(total));
}

TrainingRecord FitValidation::run(Engine& engine) const {
  const Problem& problem = study_.problem;
  std::vector<Placement> placements;
  place(outer_.rows, resampling_.splits(), placements);
  const std::vector<Trial> trials = std::move(run_trials(study_, engine, tuner_, placements).front());
  if (const std::string failure = first_failure(trials); !failure.empty()) {
    study_.diagnostics.warn(
        compose("The model can give no intervals, since the cross-validation of [intervals] failed {}", failure));
    return {};
  }
  const std::vector<Predictions> predictions = predictions_of(trials);
  const Call call(problem.services(), problem.seed_for("estimate"));
  const Scored scored(problem.loss(), resampling_.estimating(), predictions, call);
  const Estimate estimate = resampling_.estimate(problem.loss(), scored, call);
  TrainingRecord record = held_out_record(problem, resampling_.estimating(), predictions,
                                          {estimate.value, {estimate.low, estimate.high}}, outer_.name);
  study_.diagnostics.note(fmt::format("Intervals will rest on {}, from {}.",
                                      counted(record.calibration.rows, "held-out row"), outer_.name));
  return record;
}

}  // namespace foldwise

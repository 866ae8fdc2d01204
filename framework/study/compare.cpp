#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "defaults.hpp"
#include "options/messages.hpp"
#include "registry/splitting.hpp"
#include "study/explanation/explanation.hpp"
#include "study/fields.hpp"
#include "study/studies.hpp"
#include "study/tuning/blending.hpp"
#include "study/tuning/final_fit.hpp"
#include "study/tuning/held_out_record.hpp"
#include "study/tuning/line_up.hpp"
#include "study/tuning/planning.hpp"
#include "study/tuning/trials.hpp"
#include "study/tuning/workload.hpp"
#include "study/verdict/comparisons.hpp"
#include "study/verdict/verdict.hpp"
#include "text/names.hpp"
#include "text/words.hpp"

namespace foldwise {
namespace {

/// For each procedure, a trial for each split of the resampling. A last trial holds only the choice on all the rows.
using Trials = std::vector<std::vector<Trial>>;

std::vector<std::string> models_with_baseline(const Study& study) {
  std::vector<std::string> specs = line_up(study);
  std::erase(specs, defaults::baseline);
  specs.emplace_back(defaults::baseline);
  return specs;
}

ModelResult describe_model(const Study& study, const Resampling& resampling, const Procedure& procedure,
                           std::span<const Trial> trials) {
  const Choice& last = *trials.back().choice;
  ModelResult model{.name = procedure.label, .failure = first_failure(trials.first(trials.size() - 1))};
  if (model.failure.empty() && !last.failure.empty()) model.failure = "on all the rows: " + last.failure;
  if (!model.failure.empty()) return model;
  for (Index split = 0; split < resampling.estimating().count(); ++split) {
    if (!resampling.splits()[split].auxiliary) model.split_settings.push_back(trials[split].choice->setting);
  }
  model.setting = last.setting;
  model.setting_text = last.text;
  model.threshold = last.threshold;
  model.members = weights_by_label(procedure, last);
  warn_of_edge(study, procedure, last.setting);
  return model;
}

/// On each split, the predictions of whichever model did best on that split's inner splits.
std::vector<Predictions> predictions_of_choosing(const Problem& problem, const Trials& trials,
                                                 const CompareResult& result) {
  std::vector<Predictions> predictions;
  for (std::size_t split = 0; split + 1 < trials.front().size(); ++split) {
    std::vector<const Trial*> completed;
    for (std::size_t model = 0; model < trials.size(); ++model) {
      if (result.models[model].failure.empty()) completed.push_back(&trials[model][split]);
    }
    if (completed.empty()) return {};
    predictions.push_back(outputs_for_loss(problem, favoured_in_tuning(problem, completed)->predictions()));
  }
  return predictions;
}

/// Adds the models to the result, and returns their predictions.
HeldOutPredictions describe_models(const Study& study, const Resampling& resampling, const Tuner& tuner,
                                   const Trials& trials, CompareResult& result) {
  HeldOutPredictions predictions;
  for (std::size_t index = 0; index < trials.size(); ++index) {
    const ModelResult& model =
        result.models.emplace_back(describe_model(study, resampling, tuner.procedures()[index], trials[index]));
    predictions.of_models.push_back(
        predictions_of(std::span(trials[index]).first(model.failure.empty() ? resampling.splits().size() : 0)));
  }
  if (tuner.ranks_models()) predictions.of_choosing = predictions_of_choosing(study.problem, trials, result);
  return predictions;
}

/// The simplest model of the best set. The baseline is simpler than any other. Without it, the result is empty if the
/// set has an outside plugin's model, whose complexity is unknown.
std::string simplest_of_best(std::span<const Procedure> procedures, const CompareResult& result) {
  if (std::ranges::count(result.best_set, result.baseline) > 0) return result.baseline;
  const std::vector<std::string> order = defaults::models_by_complexity();
  const auto rank = [&](Index model) { return std::ranges::find(order, procedures[model].model().name()); };
  const auto entry = [&](Index model) { return entry_of(procedures[model], result.models[model].setting); };
  const auto is_simpler = [&](Index a, Index b) {
    if (rank(a) != rank(b)) return rank(a) < rank(b);
    const std::size_t steps = procedures[a].steps.uses.size();
    return steps != procedures[b].steps.uses.size() ? steps < procedures[b].steps.uses.size()
                                                    : is_simpler_than(entry(a), entry(b));
  };
  Index simplest = -1;
  for (const std::string& name : result.best_set) {
    const Index model = position_of(result, name);
    if (!procedures[model].model().bundled() || rank(model) == order.end()) return {};
    if (simplest < 0 || is_simpler(model, simplest)) simplest = model;
  }
  return simplest < 0 ? "" : result.models[simplest].name;
}

/// The inner splits keep groups together, but ignore --fold. So tuning can leak subjects that the given folds keep
/// apart.
void warn_of_subjects_in_tuning(const Study& study, const Tuner& tuner) {
  const Repeats& repeats = study.problem.data().repeats;
  if (!repeats.folds_keep_subjects || !tuner.ranks_models()) return;
  study.diagnostics.warn(
      compose("The given folds keep each value of {} whole, but the splits for tuning do not, so tuning favours "
              "settings that recognize it. Pass [group {}] too.",
              in_quotes(repeats.subject), as_argument(repeats.subject)));
}

/// Catches a target that was computed from the features by a formula that warn_of_leaks did not find.
void warn_of_perfect_fit(const Study& study, const CompareResult& result) {
  const LossHandle& loss = study.problem.loss();
  if (result.chosen.empty() || study.problem.data().class_count() > 0 || loss.range().low != 0) return;
  const double share = result.models[position_of(result, result.chosen)].error / result.models.back().error;
  if (!(share < (loss.has(can::squared) ? 1e-3 : 0.02))) return;
  study.diagnostics.warn(
      compose("{} predicts the target almost perfectly. If the target was computed from some of the features, pass "
              "those to [drop].",
              result.chosen));
}

/// The saved model's record. Its error includes the choice among the models, if that was estimated.
TrainingRecord record_of_chosen(const Study& study, const TestSets& tests, const Trials& trials,
                                const CompareResult& result) {
  const Index chosen = position_of(result, result.chosen);
  const ModelResult& model = result.models[chosen];
  return held_out_record(study.problem, tests, predictions_of(std::span(trials[chosen]).first(tests.count())),
                         result.selection.value_or(Measure{model.error, model.interval}), result.plan.split);
}

/// Adds what only the HTML report and the saved model need: the searches' progress, the final fit and the fields.
void add_details(const Study& study, Engine& engine, const TestSets& tests, std::span<const Procedure> procedures,
                 const Trials& trials, CompareResult& result) {
  std::vector<SharedChoice> choices;
  for (const std::vector<Trial>& of_model : trials) {
    result.models[choices.size()].figures.search = of_model.back().choice->progress;
    choices.push_back(of_model.back().choice);
  }
  if (const Index chosen = position_of(result, result.chosen); chosen >= 0) {
    FinalFit fit = fit_on_all_rows(study, engine, procedures[chosen], *choices[chosen], false,
                                   record_of_chosen(study, tests, trials, result));
    result.model = std::move(fit.model);
    if (fit.cell.failed())
      study.diagnostics.note(
          fmt::format("The chosen model, {}, is not saved: {}.", result.chosen, fit.cell.details->failure));
  }
  draw_fields(study, procedures, std::move(choices), result);
}

/// Explains the chosen model. If that is the baseline, `explain` takes the best of the others.
void add_explanation(const Study& study, Engine& engine, const Resampling& resampling,
                     std::span<const Procedure> procedures, const Trials& trials, CompareResult& result) {
  const Index best = best_contestant(study.problem, result);
  if (best < 0 || (result.chosen == result.baseline && !result.explains)) return;
  const std::span<const Trial> of_baseline =
      std::span(trials.back()).first(result.models.back().failure.empty() ? resampling.splits().size() : 0);
  result.explanation = explanation_of(study, engine, resampling, procedures[best], trials[best],
                                      predictions_of(of_baseline), result.explains ? Depth::full : Depth::brief);
  if (!result.explains) return;
  for (const std::string& caveat : result.explanation->caveats) study.diagnostics.warn(caveat);
  if (result.chosen == result.baseline || !result.beats_baseline || !result.beats_baseline->distinct)
    study.diagnostics.warn(procedures[best].label +
                           " is not shown to beat the baseline, so what it relies on may be noise.");
}

CompareResult run_contest(const SharedCatalog& catalog, const Data& data, const StudyOptions& options, bool explains) {
  const Problem problem(catalog, data, options);
  Diagnostics diagnostics(problem);
  const Study study{problem, diagnostics};
  const std::vector<Metric> metrics = plan_metrics(study);
  OuterSplits outer = outer_splits(study);
  share_own_splits(study, outer);
  std::vector<Procedure> procedures = plan_procedures(study, {.specs = models_with_baseline(study),
                                                              .rows = problem.own_rows(),
                                                              .smallest_training = outer.smallest_training(),
                                                              .metric_needs = needs_of(metrics)});
  const Methods methods(study, outer);
  const Resampling resampling(study, methods, std::move(outer), true);
  make_best_constant(study, procedures.back(),
                     take_turns(resampling.estimating().all(), resampling.estimating().splits()));
  const Tuner tuner(study, procedures, true);
  const bool found_giveaway = warn_of_leaks(study);
  warn_of_subjects_in_tuning(study, tuner);
  note_lost_shortcuts(study, procedures);

  const Split no_test_rows{};
  std::vector<Placement> placements;
  place(resampling.rows(), resampling.splits(), placements);
  place(problem.own_rows(), {&no_test_rows, 1}, placements);
  CompareResult result;
  result.explains = explains;
  if (explains && procedures.size() == 1)
    throw InvalidInput(
        compose("the baseline ignores the features, so there is nothing to explain. Name another [model]."));
  resampling.describe(result.plan);
  result.baseline = procedures.back().label;
  Cost cost = tuner.describe(problem.own_rows(), result.plan) * std::ssize(placements);
  cost += tuner.cost_of_fits(resampling.rows(), resampling.splits());
  result.plan.fits = cost.fits;
  Engine engine = start_engine(study, workload_of(problem, procedures, resampling.splits(),
                                                  std::ssize(resampling.rows()), Predicted::test_rows, cost));

  if (options.dry_run) {
    rehearse_trials(study, tuner, placements);
  } else {
    const Trials trials = run_trials(study, engine, tuner, placements);
    reach_verdict(study, resampling, metrics, describe_models(study, resampling, tuner, trials, result), result);
    result.simplest = simplest_of_best(procedures, result);
    if (!found_giveaway) warn_of_perfect_fit(study, result);
    if (options.details) add_details(study, engine, resampling.estimating(), procedures, trials, result);
    if (options.details || explains) add_explanation(study, engine, resampling, procedures, trials, result);
  }
  finish(study, &engine, result);
  return result;
}

}  // namespace

CompareResult run_compare(const SharedCatalog& catalog, const Data& data, const StudyOptions& options) {
  return run_contest(catalog, data, options, false);
}

CompareResult run_explain(const SharedCatalog& catalog, const Data& data, const StudyOptions& options) {
  return run_contest(catalog, data, options, true);
}

}  // namespace foldwise

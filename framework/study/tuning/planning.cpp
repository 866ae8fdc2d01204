#include "study/tuning/planning.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "defaults.hpp"
#include "options/messages.hpp"
#include "study/problem/side_columns.hpp"
#include "study/tuning/blending.hpp"
#include "study/tuning/line_up.hpp"
#include "study/tuning/previews.hpp"
#include "study/tuning/searching.hpp"
#include "study/tuning/selection.hpp"
#include "study/tuning/workload.hpp"
#include "text/words.hpp"

namespace foldwise {
namespace {

void require_able(const Problem& problem, const Procedure& procedure) {
  const Component& model = procedure.model();
  // A guest's component has a name that the user never chose.
  const std::string& name = model.guest() != nullptr ? procedure.label : model.name();
  if ((model.description().capabilities & (can::regression | can::classification)) == 0)
    throw InvalidInput(fmt::format("the model {} declares no task. Its author must set its capabilities.", name));
  if (const auto [task, capability] = task_of(problem.data()); !model.has(capability)) {
    throw InvalidInput(
        compose("the model {} does not apply to {}, which is what the target {} was taken for.\nChoose another, or "
                "check [task].",
                name, task, in_quotes(problem.data().schema.target)));
  }
  if (!problem.data().weights.empty() && !model.has(can::weights)) {
    throw InvalidInput(compose("the model {} takes no weights. Choose another, or leave out [weight].", name));
  }
  const Outputs needs = needs_of(problem.loss_instance().component());
  if (!model.has(can::probabilities) && (needs.probabilities || (needs.scores && !model.has(can::scores)))) {
    throw InvalidInput(
        fmt::format("the loss {} needs {}, which the model {} does not give.\nChoose another model, or another loss.",
                    problem.loss().name(), needs.probabilities ? "probabilities" : "scores", name));
  }
}

/// Decides which outputs the fits must give, and how labels are made. If the loss has a decision rule, that is applied
/// to the model's probabilities. Otherwise, or if those would cost a calibration fit, a loss on two classes may have a
/// threshold tuned on the scores.
void plan_outputs(const Study& study, Outputs metric_needs, Procedure& procedure) {
  const LossHandle& loss = study.problem.loss();
  const Component& model = procedure.model();
  const Index classes = study.problem.data().class_count();
  const Outputs needs = needs_of(study.problem.loss_instance().component());
  const bool has_probabilities = classes > 0 && model.has(can::probabilities);
  const bool free_probabilities = has_probabilities && !model.has(can::calibrates);
  const bool has_scores = classes > 0 && (model.has(can::scores) || has_probabilities);
  const bool can_threshold = classes == 2 && loss.has(can::threshold) && has_scores;

  const bool decides =
      loss.has_rule() && has_probabilities && (free_probabilities || needs.probabilities || !can_threshold);
  procedure.tunes_threshold = can_threshold && !decides;
  if (loss.has_rule() && !decides && !procedure.tunes_threshold) {
    study.diagnostics.warn(
        fmt::format("it gives no probabilities, so its labels are its own and not those that suit {} best",
                    loss.name()),
        procedure.label);
  }
  const bool probabilities = needs.probabilities || decides;
  procedure.for_loss = {.outputs = {needs.scores || procedure.tunes_threshold, probabilities},
                        .decides = decides,
                        .predictions = loss.has(can::per_set) || procedure.tunes_threshold};
  const bool for_metrics = metric_needs.probabilities && has_probabilities && !procedure.tunes_threshold;
  procedure.for_report = {
      .outputs = {has_scores, probabilities || free_probabilities || for_metrics},
      .decides = decides,
      .predictions = true,
      .labels_apart = for_metrics && !probabilities && !free_probabilities && model.has(can::scores)};
}

Index tuning_cap(const StudyOptions& options, const Procedure& procedure) {
  if (options.tune_rows != 0) return options.tune_rows == all_rows ? 0 : options.tune_rows;
  if (procedure.grid.has_typed_search()) return 0;
  const Index declared = procedure.in_sparse_form ? 0 : procedure.model().description().tuning_rows;
  return defaults::tuning_rows(declared, options.effort);
}

/// Configures every setting, so that the plugin refuses a bad one here and not on every split. Also warns of a
/// parameter that the user gave but that is inactive in every setting.
void try_settings(const Study& study, const Procedure& procedure) {
  const Call call(study.problem.services());
  const Component& model = procedure.model();
  for (const Setting& setting : procedure.grid.settings) {
    configure(model, model_setting(procedure.steps.uses, setting), call);
    require_side_columns(study.problem.data(), model.description().parameters, setting, "the model " + model.name());
  }
  for (const Axis& axis : procedure.grid.axes) {
    if (axis.typed && !procedure.grid.uses(axis)) {
      study.diagnostics.warn(
          fmt::format("{} has no effect unless {}", axis.parameter->name, axis.parameter->active_when),
          procedure.label);
    }
  }
}

/// Refuses or warns of options that do not work behind steps: criteria, and side columns after a step on the target.
void review_steps(const Study& study, const Procedure& procedure) {
  const StudyOptions& options = study.problem.options();
  const std::vector<StepUse>& steps = procedure.steps.uses;
  if (steps.empty()) return;
  if (SelectRule(study).criterion && procedure.grid.settings.size() > 1) {
    throw InvalidInput(
        compose("[select {}] cannot choose for {}, since a criterion counts only what the model learns, and not what "
                "its steps do.\nLeave out [select], and cross-validation chooses.",
                options.select, procedure.label));
  }
  if (!options.criteria.empty()) study.diagnostics.note("Criteria do not rate a model that has steps.");

  const auto on_target =
      std::ranges::find_if(steps, [](const StepUse& one) { return one.component->has(can::on_target); });
  for (const Parameter& parameter : procedure.model().description().parameters) {
    if (on_target == steps.end() || parameter.type != ParameterType::column ||
        !procedure.grid.settings.front().has(parameter.name))
      continue;
    study.diagnostics.warn(
        fmt::format("its {}= applies to the target as {} leaves it, and not to the target itself. To "
                    "keep the step from this model, give the step a for=",
                    parameter.name, on_target->label),
        procedure.label);
  }
}

/// Notes that a guest model ignores the steps and the choice of features that the report lists.
void review_guest(const Study& study, const Procedure& procedure) {
  if (procedure.model().guest() == nullptr) return;
  const Data& data = study.problem.data();
  if (!study.problem.options().steps.empty())
    study.diagnostics.note(fmt::format("No step applies to {}, which does its own preprocessing.", procedure.label));
  if (std::ssize(data.open_columns) > data.feature_count())
    study.diagnostics.note(
        compose("{} is also given the columns that were left out, unless [drop] names them.", procedure.label));
  for (const std::string& column : data.left_out_giveaways) {
    study.diagnostics.warn(compose(
        "{} is given the column {}, which alone predicts the target almost perfectly, as an id does in a table that "
        "is sorted by the target. That is a leak: pass [drop] with it.",
        procedure.label, in_quotes(column)));
  }
}

/// Whether the grid has a portfolio, or numbers that the model chose and the user did not. Only those can depend on the
/// training rows.
bool has_untyped_numbers(const Grid& grid) {
  return grid.entries > 0 ||
         std::ranges::any_of(grid.axes, [](const Axis& axis) { return !axis.typed && !std::isnan(axis.low); });
}

std::vector<std::string> labels_of(const std::vector<std::string>& specs) {
  std::vector<Spec> parsed;
  std::transform(specs.begin(), specs.end(), std::back_inserter(parsed), parse_spec);
  std::vector<std::string> labels;
  for (std::size_t index = 0; index < specs.size(); ++index) {
    const Spec& spec = parsed[index];
    const auto is_namesake = [&](const Spec& other) { return other.label.empty() && other.name == spec.name; };
    const std::string wanted = !spec.label.empty()                                            ? spec.label
                               : std::count_if(parsed.begin(), parsed.end(), is_namesake) > 1 ? specs[index]
                                                                                              : spec.name;
    std::string label = wanted;
    for (int copy = 2; std::find(labels.begin(), labels.end(), label) != labels.end(); ++copy) {
      if (!spec.label.empty() || specs[index] == defaults::baseline) {
        throw InvalidInput(fmt::format("two models are called {}. Give each its own label=.", in_quotes(label)));
      }
      label = fmt::format("{} ({})", wanted, copy);
    }
    labels.push_back(label);
  }
  return labels;
}

/// The labels and component names that a step's `for=` may list.
std::vector<std::string> model_names(std::span<const Procedure> procedures) {
  std::set<std::string> names;
  for (const Procedure& one : procedures) {
    if (one.learns_from_features() && one.model().guest() == nullptr) names.insert({one.label, one.model().name()});
  }
  return {names.begin(), names.end()};
}

/// The settings of the steps that are previewed while planning. The first and the last usually show any fault and the
/// widest input, at a fraction of the cost. All are needed if the model's default search depends on its input, or if a
/// step on the target varies, since any of its settings may be refused.
std::vector<Setting> settings_to_try(const Procedure& procedure) {
  const std::vector<Setting>& all = procedure.steps.settings;
  const auto varies_on_target = [&](const StepUse& step) {
    return step.component->has(can::on_target) && !have_same_steps({&step, 1}, all.front(), all.back());
  };
  if (all.size() <= 2 || procedure.space.depends_on_data() ||
      std::ranges::any_of(procedure.steps.uses, varies_on_target))
    return all;
  return {all.front(), all.back()};
}

using PreviewsByLabel = std::map<std::string, std::vector<FitCell>>;

/// Sets each procedure's `input`. That takes a fit of its steps to all the `rows`, so a fault in the data or in a
/// step's options is refused before any model is fitted.
PreviewsByLabel try_steps(const Problem& problem, std::span<Procedure> procedures, std::span<const Index> rows) {
  std::vector<Procedure> trials;
  for (const Procedure& procedure : procedures) {
    if (!procedure.steps.uses.empty()) trials.emplace_back(procedure).steps.settings = settings_to_try(procedure);
  }
  std::vector<Prospect> prospects;
  for (const Procedure& trial : trials) prospects.push_back({&trial, rows});
  PreviewsByLabel previews;
  for (std::vector<FitCell>& cells : run_previews(prospects, while_planning(problem))) {
    const Procedure& procedure = *prospects[previews.size()].procedure;
    previews[procedure.label] = std::move(cells);
  }
  for (Procedure& procedure : procedures) {
    if (procedure.model().guest() != nullptr) {
      procedure.input = {.columns = 1};
    } else if (procedure.steps.uses.empty() && !procedure.is_blend()) {
      procedure.input = shape_without_steps(problem.data(), intake_of(procedure.model().description()));
    }
    for (const FitCell& cell : previews[procedure.label]) {
      if (cell.details->refused) throw InvalidInput(cell.details->failure);
      if (!cell.failed() && cell.details->preview->shape.columns >= procedure.input.columns)
        procedure.input = cell.details->preview->shape;
    }
  }
  return previews;
}

void plan_tuning(const Study& study, const PlanningOptions& planning, std::span<const FitCell> previews,
                 Procedure& procedure) {
  const Problem& problem = study.problem;
  for (const Component* component : procedure.components()) study.diagnostics.record_use(*component);
  procedure.row_bytes = row_bytes_of(problem, procedure);
  procedure.grid = procedure.steps.before(procedure.model(), {procedure.space.grid(nullptr, Call(problem.services()))});
  procedure.depends_on_rows = procedure.space.depends_on_data();
  const Prospect prospect{&procedure, planning.rows, planning.smallest_training};
  procedure.grid = procedure.depends_on_rows && !procedure.steps.uses.empty()
                       ? grid_behind(problem, prospect, previews)
                       : grids_for(study, {&prospect, 1}, nullptr).front();
  procedure.depends_on_rows &= has_untyped_numbers(procedure.grid);
  procedure.tuning_rows = tuning_cap(problem.options(), procedure);
  plan_outputs(study, planning.metric_needs, procedure);
  try_settings(study, procedure);
  review_steps(study, procedure);
  review_guest(study, procedure);
  plan_search(study, procedure, !planning.lists_settings);
}

/// Whether the user has named a blend, and nothing for it to mix.
bool blend_is_alone(const Problem& problem, const std::vector<std::string>& specs) {
  const auto is_blend = [&](const std::string& spec) { return names_blend(problem, spec); };
  const auto is_baseline = [](const std::string& spec) { return parse_spec(spec).name == defaults::baseline; };
  const auto blends = std::ranges::count_if(specs, is_blend);
  return blends > 0 && blends + std::ranges::count_if(specs, is_baseline) == std::ssize(specs);
}

void review_search(const Study& study, std::span<const Procedure> procedures) {
  const std::string& search = study.problem.options().search;
  if (search.empty() || std::ranges::any_of(procedures, [](const Procedure& one) { return one.search.has_value(); }))
    return;
  std::ignore = study.configure("search", search);
  study.diagnostics.warn(compose(
      "[search {}] has no effect, since each model has one setting. Give a parameter several values, or a range.",
      search));
}

}  // namespace

std::vector<Procedure> plan_procedures(const Study& study, const PlanningOptions& planning) {
  const Problem& problem = study.problem;
  std::vector<std::string> specs = planning.specs;
  const bool borrows_members = blend_is_alone(problem, specs);
  if (borrows_members) std::ranges::copy(default_models(study), std::back_inserter(specs));
  const std::vector<std::string> labels = labels_of(specs);
  std::vector<Procedure> procedures;
  for (std::size_t index = 0; index < specs.size(); ++index) {
    procedures.push_back({labels[index], problem.catalog()->search("model", specs[index]), {}});
    require_able(problem, procedures.back());
  }
  const StepPlan steps(study, labels, model_names(procedures));
  for (Procedure& procedure : procedures) procedure.steps = steps.search_for(procedure.model(), procedure.label);
  const PreviewsByLabel previews = try_steps(problem, procedures, planning.rows);
  leave_out_unsuited(study, procedures,
                     planning.largest_training > 0 ? planning.largest_training : std::ssize(planning.rows),
                     borrows_members || problem.options().models.empty());

  for (Procedure& procedure : procedures) plan_tuning(study, planning, previews.at(procedure.label), procedure);
  review_search(study, procedures);
  find_members(study, procedures);
  if (borrows_members) std::erase_if(procedures, std::mem_fn(&Procedure::learns_from_features));
  return procedures;
}

}  // namespace foldwise

#include "study/tuning/final_fit.hpp"

#include "pipeline/guest_rows.hpp"
#include "pipeline/unseen.hpp"
#include "saved/feature_ranges.hpp"
#include "saved/predictor.hpp"
#include "study/tuning/blending.hpp"

namespace foldwise {
namespace {

/// A model that is to be fitted and saved: the chosen one, or a member of the chosen blend.
struct Part {
  const Procedure* procedure;
  const Choice* choice;
  FitCell cell{};
};

std::vector<Part> parts_of(const Procedure& procedure, const Choice& choice) {
  if (!procedure.is_blend()) return {{&procedure, &choice}};
  std::vector<Part> parts;
  for (const Choice::Member& member : choice.members)
    parts.push_back({&procedure.members[member.position], member.choice.get()});
  return parts;
}

std::string obstacle_to_saving(const Procedure& whole, const Procedure& part) {
  const Component* unsavable = part.unsavable();
  if (unsavable == nullptr) return {};
  if (unsavable != &part.model()) return "the plugin of its step " + unsavable->name() + " cannot save";
  return whole.is_blend() ? "the plugin of its member " + part.label + " cannot save" : "its plugin cannot save";
}

void fit_parts(const Study& study, Engine& engine, const Split& whole, bool facts, std::span<Part> parts) {
  const Split* splits = &whole;
  std::vector<Task> tasks;
  std::vector<std::string> labels;
  for (const Part& part : parts) {
    const Request& usual = part.procedure->for_report;
    Request request{.outputs = usual.outputs, .decides = usual.decides, .predictions = facts, .state = true};
    request.outputs.facts = facts;
    tasks.push_back(part.procedure->task({&part.choice->setting, 1}, study.problem.own_rows(), {&splits, 1}, request));
    // Only `fit` reports this fit's warnings. `compare` makes the fit just for --out, and its JSON must be the same
    // with or without that option.
    labels.push_back(facts ? part.procedure->label : "");
  }
  const std::vector<TaskOutcome> outcomes = run_tasks(study, engine, tasks, labels);
  for (std::size_t index = 0; index < parts.size(); ++index) parts[index].cell = outcomes[index].cells.front();
}

/// Whether the part's model or one of its steps reads the side column. Prediction does not need a column that only the
/// loss or a splitter reads.
bool names_column(const Part& part, const Side& side) {
  const Setting& setting = part.choice->setting;
  const auto names_it = [&](const Parameter& one) {
    return one.type == ParameterType::column && setting.has(one.name) && setting.text(one.name) == side.key;
  };
  return std::ranges::any_of(part.procedure->model().description().parameters, names_it) ||
         std::ranges::any_of(*part.procedure->steps.parameters, names_it);
}

/// A model file that still lacks the fitted state and the rule for labels.
ModelFile file_for(const Problem& problem, const Procedure& procedure, const Choice& choice) {
  return {.schema = problem.data().schema,
          .form = problem.data().form,
          .model = {procedure.model().name(), model_setting(procedure.steps.uses, choice.setting)},
          .outputs = procedure.for_report.outputs,
          .model_bundled_after_1_0 = procedure.model().bundled_after_1_0()};
}

ModelFile file_of_part(const Problem& problem, const Part& part) {
  ModelFile file = file_for(problem, *part.procedure, *part.choice);
  file.state = *part.cell.details->state;
  if (part.procedure->has_guest()) {
    file.state = over_features(std::move(file.state), problem.data().feature_count());
  } else {
    forget_unseen(problem.data(), problem.own_rows(), file.schema, file.state);
  }
  return file;
}

ModelFile file_of_blend(const Problem& problem, const Procedure& blend, const Choice& choice,
                        std::span<const Part> parts) {
  ModelFile file = file_for(problem, blend, choice);
  file.state.class_shares = parts.front().cell.details->state->class_shares;
  for (std::size_t index = 0; index < parts.size(); ++index) {
    file.members.push_back(file_of_part(problem, parts[index]));
    file.members.back().label = parts[index].procedure->label;
    file.members.back().weight = choice.members[index].weight;
    // All the members were fitted to the same rows, so their schemas have the same levels.
    if (!parts[index].procedure->has_guest()) file.schema = file.members.back().schema;
  }
  return file;
}

SavedModel saved_model(const Problem& problem, const Procedure& procedure, const Choice& choice,
                       std::span<const Part> parts, TrainingRecord record) {
  ModelFile file =
      procedure.is_blend() ? file_of_blend(problem, procedure, choice, parts) : file_of_part(problem, parts.front());
  std::erase_if(file.schema.sides, [&](const Side& side) {
    return std::ranges::none_of(parts, [&](const Part& part) { return names_column(part, side); });
  });
  file.threshold = choice.threshold;
  if (procedure.for_report.decides) file.rule = {std::string(problem.loss().name()), problem.loss_instance().setting()};
  file.rule_bundled_after_1_0 = file.rule && problem.loss_instance().component().bundled_after_1_0();
  file.record = std::move(record);
  // Format 1 cannot hold these. They are added only if the file needs a later format anyway, so that Foldwise 1.0 can
  // read as many files as possible.
  if (oldest_format(file) > 1) {
    file.record.release = this_release();
    file.record.rows = problem.data().own_rows;
    file.record.ranges = measure_ranges(problem.data());
  }
  return SavedModel(std::make_shared<const Predictor>(problem.catalog(), std::move(file)));
}

}  // namespace

FinalFit fit_on_all_rows(const Study& study, Engine& engine, const Procedure& procedure, const Choice& choice,
                         bool facts, TrainingRecord record) {
  if (!choice.failure.empty()) return {FitCell::failure(choice.failure)};
  std::vector<Part> parts = parts_of(procedure, choice);
  for (const Part& part : parts) {
    if (std::string obstacle = obstacle_to_saving(procedure, *part.procedure); !obstacle.empty())
      return {FitCell::failure(std::move(obstacle))};
  }
  const Split whole = facts ? resubstitution(study.problem.data().own_rows) : Split{};
  fit_parts(study, engine, whole, facts, parts);

  FitCell cell = parts.front().cell;
  if (procedure.is_blend()) {
    std::vector<const FitCell*> cells;
    for (const Part& part : parts) cells.push_back(&part.cell);
    cell = blended_cell(study.problem, procedure, choice, cells, study.problem.own_rows(), whole, procedure.for_report);
  }
  if (cell.failed()) return {cell};
  return {cell, saved_model(study.problem, procedure, choice, parts, std::move(record))};
}

}  // namespace foldwise

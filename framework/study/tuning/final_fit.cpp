#include "study/tuning/final_fit.hpp"

#include "pipeline/unseen.hpp"
#include "saved/predictor.hpp"

namespace foldwise {
namespace {

/// A side column that only the loss or a splitter names is not needed to predict.
bool names_column(const Procedure& procedure, const Setting& setting, const Side& side) {
  const auto names_it = [&](const Parameter& one) {
    return one.type == ParameterType::column && setting.has(one.name) && setting.text(one.name) == side.key;
  };
  return std::ranges::any_of(procedure.model().description().parameters, names_it) ||
         std::ranges::any_of(*procedure.steps.parameters, names_it);
}

}  // namespace

FitCell fit_on_all_rows(const Study& study, Engine& engine, const Procedure& procedure, const Choice& choice,
                        bool facts) {
  if (!choice.failure.empty()) return FitCell::failure(choice.failure);
  const Split whole = facts ? resubstitution(study.problem.data().own_rows) : Split{};
  const Split* splits = &whole;
  Request request{.outputs = procedure.for_report.outputs, .decides = procedure.for_report.decides, .state = true};
  request.outputs.facts = facts;
  const Task task = procedure.task({&choice.setting, 1}, study.problem.own_rows(), {&splits, 1}, request);
  // Only `fit` has this fit as its result; elsewhere its warnings would make result.json depend on --out.
  return run_tasks(study, engine, {&task, 1}, facts ? std::span(&procedure.label, 1) : std::span<const std::string>())
      .front()
      .cells.front();
}

SavedModel saved_model(const Problem& problem, const Procedure& procedure, const Choice& choice, const FitCell& cell) {
  ModelFile file{.schema = problem.data().schema,
                 .form = problem.data().form,
                 .model = {procedure.model().name(), model_setting(procedure.steps.uses, choice.setting)},
                 .outputs = procedure.for_report.outputs,
                 .state = *cell.details->state,
                 .threshold = choice.threshold,
                 .model_bundled_after_1_0 = procedure.model().bundled_after_1_0()};
  forget_unseen(problem.data(), problem.own_rows(), file.schema, file.state);
  std::erase_if(file.schema.sides, [&](const Side& side) { return !names_column(procedure, choice.setting, side); });
  if (procedure.for_report.decides) file.rule = {std::string(problem.loss().name()), problem.loss_instance().setting()};
  file.rule_bundled_after_1_0 = file.rule && problem.loss_instance().component().bundled_after_1_0();
  return SavedModel(std::make_shared<const Predictor>(problem.catalog(), std::move(file)));
}

}  // namespace foldwise

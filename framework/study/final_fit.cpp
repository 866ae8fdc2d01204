#include "study/final_fit.hpp"

#include "saved/predictor.hpp"

namespace foldwise {

FitCell fit_on_all_rows(Study& study, const Procedure& procedure, const Choice& choice, bool facts) {
  if (!choice.failure.empty()) return FitCell::failure(choice.failure);
  const Split whole = facts ? resubstitution(study.data().own_rows) : Split{};
  const Split* splits = &whole;
  Request request = procedure.for_report;
  request.outputs.facts = facts;
  request.predictions = false;
  request.state = true;
  const Task task{&procedure.model(), {&choice.setting, 1}, study.own_rows(), {&splits, 1}, request};
  // Only `fit` has this fit as its result; elsewhere its warnings would make result.json depend on --out.
  return study.run({&task, 1}, facts ? std::span(&procedure.label, 1) : std::span<const std::string>())
      .front()
      .cells.front();
}

SavedModel saved_model(const Study& study, const Procedure& procedure, const Choice& choice, const FitCell& cell) {
  const Data& data = study.data();
  ModelFile file{.schema = data.schema,
                 .preprocessing = learn_preprocessing(data, study.own_rows(), study.options().scale, true),
                 .model = {procedure.model().name(), choice.setting},
                 .outputs = procedure.for_report.outputs,
                 .state_version = procedure.model().query<fw_model_state>(FW_MODEL_STATE)->version,
                 .state = cell.details->state,
                 .threshold = choice.threshold};
  if (procedure.for_report.decides) {
    file.rule = {std::string(study.loss().name()), study.loss_instance().setting()};
    file.class_shares = data.first_rows(data.own_rows).class_shares();
  }
  return SavedModel(std::make_shared<const Predictor>(study.shared_catalog(), std::move(file)));
}

}  // namespace foldwise

#include "saved/predictor.hpp"

#include <cmath>

#include "options/messages.hpp"
#include "pipeline/outputs.hpp"
#include "registry/handles.hpp"
#include "text/words.hpp"

namespace foldwise {
namespace {

/// The stored values, checked as if they were typed, with the defaults of any parameters that were declared since.
Setting checked_setting(const Component& component, const Setting& stored) {
  Setting setting;
  for (const Parameter& parameter : component.description().parameters) {
    const Value* value = stored.find(parameter.name);
    if (value == nullptr) {
      if (!parameter.default_value.empty() && is_active(parameter, setting))
        setting.values.push_back(parse_values(parameter, parameter.default_value).front());
    } else if (parameter.type == ParameterType::real || parameter.type == ParameterType::integer) {
      setting.values.push_back(numeric_value(parameter, value->number));
    } else {
      setting.values.push_back(parameter.type == ParameterType::choice ? parse_values(parameter, value->text).front()
                                                                       : *value);
    }
  }
  return setting;
}

}  // namespace

Predictor::Predictor(SharedCatalog catalog, ModelFile file)
    : catalog_(std::move(catalog)), services_{catalog_.get()}, file_(std::move(file)) {}

Instance Predictor::restore(std::string_view kind, const ModelFile::Named& named) const {
  const Component* component = catalog_->find(kind, named.first);
  if (component == nullptr) {
    throw InvalidInput(compose("it needs the {} {}, which no loaded plugin has. Pass that plugin with [plugin].", kind,
                               in_quotes(named.first)));
  }
  return configure(*component, checked_setting(*component, named.second), Call(services_));
}

void Predictor::load() const {
  const std::lock_guard lock(mutex_);
  if (fitted_) return;
  if (file_.rule) rule_ = restore("loss", *file_.rule);
  const Instance model = restore("model", file_.model);
  asked_ = outputs_to_ask(model.component(), file_.outputs);
  fitted_.emplace(file_.schema, file_.state, ModelHandle(model), Call(services_));
}

PredictionStore Predictor::predict(const FeatureStore& features) const {
  const std::lock_guard lock(mutex_);
  load();
  const Call call(services_);
  PredictionStore predictions = fitted_->predict(features, asked_, call);
  try {
    require_valid(predictions.view(), features.row_count(), std::ssize(file_.schema.classes), asked_);
  } catch (const Failure& fault) {
    throw Failure(fmt::format("{} failed: {}", catalog_->at("model", file_.model.first).title(), fault.what()));
  }

  if (file_.outputs.scores && !asked_.scores) add_scores(predictions);
  if (!std::isnan(file_.threshold)) apply_threshold(file_.threshold, predictions);
  if (rule_ && features.row_count() > 0) {
    std::vector<const char*> names;
    for (const std::string& name : file_.schema.classes) names.push_back(name.c_str());
    apply_rule(as_loss(*rule_), {names, file_.state.class_shares}, predictions, call);
  }
  return predictions;
}

}  // namespace foldwise

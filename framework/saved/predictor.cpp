#include "saved/predictor.hpp"

#include <algorithm>
#include <cmath>

#include "engine/outputs.hpp"
#include "options/messages.hpp"
#include "registry/handles.hpp"
#include "registry/model_handle.hpp"
#include "system/memory.hpp"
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

Predictor::Predictor(std::shared_ptr<const Catalog> catalog, ModelFile file)
    : catalog_(std::move(catalog)),
      services_{catalog_.get()},
      file_(std::move(file)),
      encoder_(file_.schema.features, file_.preprocessing) {}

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
  const ModelHandle model(model_.emplace(restore("model", file_.model)));
  fitted_ = model.load({file_.state, file_.state_version, encoder_.width(), std::ssize(file_.schema.classes)},
                       Call(services_));
}

PredictionStore Predictor::predict(const Matrix& raw) const {
  const std::lock_guard lock(mutex_);
  load();
  const Index classes = std::ssize(file_.schema.classes);
  const Outputs asked = outputs_to_ask(model_->component(), file_.outputs);
  PredictionStore predictions = unfilled_predictions(raw.rows, classes, asked);
  const Call call(services_);
  const Index block = 1 + 4'000'000 / (encoder_.width() + 1);
  const Buffer encoded(std::min(block, raw.rows) * encoder_.width());
  for (Index first = 0; first < raw.rows; first += block) {
    const Index count = std::min(block, raw.rows - first);
    encoder_.encode(raw.slice(first, count), first_indices(count), encoded.data());
    fitted_->predict({encoded.data(), count, encoder_.width()}, predictions.buffers().slice(first, count), call);
  }
  require_valid(predictions.view(), raw.rows, classes, asked);

  if (file_.outputs.scores && !asked.scores) add_scores(predictions);
  if (!std::isnan(file_.threshold)) apply_threshold(file_.threshold, predictions);
  if (rule_ && raw.rows > 0) {
    std::vector<const char*> names;
    for (const std::string& name : file_.schema.classes) names.push_back(name.c_str());
    apply_rule(as_loss(*rule_), {names, file_.class_shares}, predictions, call);
  }
  return predictions;
}

}  // namespace foldwise

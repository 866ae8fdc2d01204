#include "saved/predictor.hpp"

#include <cmath>
#include <foldwise/mixture.hpp>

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
    : catalog_(std::move(catalog)),
      services_{catalog_.get()},
      file_(std::move(file)),
      side_headers_(file_.schema.sides) {}

const Component& Predictor::component(std::string_view kind, const std::string& name, bool bundled_after_1_0) const {
  if (const Component* found = catalog_->find_for_saved(kind, name, bundled_after_1_0)) return *found;
  if (bundled_after_1_0) {
    throw InvalidInput(fmt::format(
        "it needs the bundled {} {}, which this Foldwise lacks. Use the release that saved it, or a newer one.", kind,
        in_quotes(name)));
  }
  if (catalog_->find(kind, name) != nullptr) {
    throw InvalidInput(
        compose("it needs the {} {} of an outside plugin, which is not the bundled one of that name. Pass that plugin "
                "with [plugin].",
                kind, in_quotes(name)));
  }
  throw InvalidInput(compose("it needs the {} {}, which no loaded plugin has. Pass that plugin with [plugin].", kind,
                             in_quotes(name)));
}

const Component& Predictor::model() const {
  return component("model", file_.model.first, file_.model_bundled_after_1_0);
}

const MatrixMatcher& Predictor::matrix_matcher() const {
  std::call_once(matcher_made_, [this] { matcher_.emplace(file_.schema.features, fate_of_new_levels(file_)); });
  return *matcher_;
}

Instance Predictor::restore(const Component& component, const Setting& stored) const {
  return configure(component, checked_setting(component, stored), Call(services_));
}

Predictor::Loaded Predictor::load(const ModelFile& part) const {
  std::vector<StepHandle> steps;
  for (const StepState& step : part.state.steps)
    steps.emplace_back(restore(component("step", step.name, step.bundled_after_1_0), step.setting));
  const Component& model = component("model", part.model.first, part.model_bundled_after_1_0);
  return {
      &model, outputs_to_ask(model, part.outputs),
      FittedPipeline(file_.schema, part.state, ModelHandle(restore(model, part.model.second)), Call(services_), steps),
      part.weight};
}

void Predictor::load() const {
  const std::lock_guard lock(mutex_);
  if (!parts_.empty()) return;
  if (file_.rule)
    rule_ = restore(component("loss", file_.rule->first, file_.rule_bundled_after_1_0), file_.rule->second);
  std::vector<Loaded> parts;
  for (const ModelFile& member : file_.members) parts.push_back(load(member));
  if (parts.empty()) parts.push_back(load(file_));
  parts_ = std::move(parts);
}

PredictionStore Predictor::predict(const Loaded& part, const FeatureStore& features, const FeatureStore& sides,
                                   const Context& context) const {
  PredictionStore predictions = part.pipeline.predict(features, part.asked, context, side_headers_.of(sides));
  try {
    require_valid(predictions.view(), features.row_count(), std::ssize(file_.schema.classes), part.asked);
  } catch (const Failure& fault) {
    throw Failure(fmt::format("{} failed: {}", part.model->title(), fault.what()));
  }
  return predictions;
}

PredictionStore Predictor::predict(const FeatureStore& features, const FeatureStore& sides) const {
  const std::lock_guard lock(mutex_);
  load();
  const Call call(services_);
  std::vector<PredictionStore> of_parts;
  WeightedPredictions weighted;
  for (const Loaded& part : parts_)
    weighted.emplace_back(of_parts.emplace_back(predict(part, features, sides, call)).view(), part.weight);
  PredictionStore predictions = file_.members.empty() ? std::move(of_parts.front()) : mixture_of(weighted);

  if (file_.outputs.scores && predictions.scores.empty()) add_scores(predictions);
  if (!std::isnan(file_.threshold)) apply_threshold(file_.threshold, predictions);
  if (rule_ && features.row_count() > 0) {
    std::vector<const char*> names;
    for (const std::string& name : file_.schema.classes) names.push_back(name.c_str());
    apply_rule(as_loss(*rule_), {names, file_.state.class_shares}, predictions, call);
  }
  return predictions;
}

}  // namespace foldwise

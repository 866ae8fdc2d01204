#include "saved/predictor.hpp"

#include <cmath>
#include <foldwise/mixture.hpp>

#include "options/messages.hpp"
#include "pipeline/guest_rows.hpp"
#include "pipeline/outputs.hpp"
#include "registry/handles.hpp"
#include "text/words.hpp"

namespace foldwise {
namespace {

/// Validates the stored values as if the user had typed them. A parameter that the component has gained since the model
/// was saved gets its default.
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

/// Holds an idle or a new Copy for one call. The number of copies is capped, so that a server with many threads cannot
/// exhaust its memory; further calls wait.
class Predictor::Lease {
 public:
  explicit Lease(const Predictor& owner) : owner_(owner) {
    static const int most_copies = std::max(8, core_count());
    std::unique_lock lock(owner.mutex_);
    owner.copy_returned_.wait(lock, [&] { return owner.busy_copies_ < most_copies; });
    if (owner.idle_copies_.empty()) owner.idle_copies_.emplace_front();
    held_.splice(held_.begin(), owner.idle_copies_, owner.idle_copies_.begin());
    ++owner.busy_copies_;
  }
  Lease(const Lease&) = delete;
  Lease& operator=(const Lease&) = delete;

  ~Lease() {
    const std::lock_guard lock(owner_.mutex_);
    owner_.idle_copies_.splice(owner_.idle_copies_.begin(), held_);
    --owner_.busy_copies_;
    owner_.copy_returned_.notify_one();
  }

  [[nodiscard]] const Copy& loaded() {
    if (held_.front().parts.empty()) owner_.load(held_.front());
    return held_.front();
  }

 private:
  const Predictor& owner_;
  std::list<Copy> held_;
};

Predictor::Predictor(SharedCatalog catalog, ModelFile file)
    : catalog_(std::move(catalog)),
      services_{catalog_.get()},
      file_(std::move(file)),
      guest_schema_(schema_for_guests(file_.schema)),
      side_headers_(file_.schema.sides),
      expectations_(expectations_of(file_)) {}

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

bool Predictor::has_guest() const {
  const auto is_guest = [&](const ModelFile& part) {
    return component("model", part.model.first, part.model_bundled_after_1_0).guest() != nullptr;
  };
  return is_guest(file_) || std::ranges::any_of(file_.members, is_guest);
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
  const ModelHandle handle(restore(model, part.model.second));
  const Call call(services_);
  return {&model, outputs_to_ask(model, part.outputs),
          model.guest() != nullptr ? FittedPipeline(guest_schema_, over_features(part.state, 1), handle, call)
                                   : FittedPipeline(file_.schema, part.state, handle, call, steps),
          part.weight};
}

void Predictor::load(Copy& copy) const {
  if (file_.rule)
    copy.rule = restore(component("loss", file_.rule->first, file_.rule_bundled_after_1_0), file_.rule->second);
  std::vector<Loaded> parts;
  for (const ModelFile& member : file_.members) parts.push_back(load(member));
  if (parts.empty()) parts.push_back(load(file_));
  copy.parts = std::move(parts);
}

void Predictor::load() const { std::ignore = Lease(*this).loaded(); }

PredictionStore Predictor::predict(const Loaded& part, const FeatureStore& features, const FeatureStore& sides,
                                   const Context& context) const {
  const FeatureStore& given = part.model->guest() != nullptr ? new_rows_for_guests(features.row_count()) : features;
  PredictionStore predictions = part.pipeline.predict(given, part.asked, context, side_headers_.of(sides));
  try {
    require_valid(predictions.view(), features.row_count(), std::ssize(file_.schema.classes), part.asked);
  } catch (const Failure& fault) {
    throw Failure(fmt::format("{} failed: {}", part.model->title(), fault.what()));
  }
  return predictions;
}

PredictionStore Predictor::predict(const FeatureStore& features, const FeatureStore& sides) const {
  Lease lease(*this);
  PredictionStore predictions;
  // Without isolation, this thread could steal another call while it holds a copy, and wait for ever for a second.
  without_other_work([&] { predictions = predict(lease.loaded(), features, sides); });
  return predictions;
}

std::vector<double> Predictor::predict_quantile(const FeatureStore& features, const FeatureStore& sides,
                                                double probability) const {
  Lease lease(*this);
  std::vector<double> values;
  without_other_work([&] {
    const Loaded& part = lease.loaded().parts.front();
    const FeatureStore& given = part.model->guest() != nullptr ? new_rows_for_guests(features.row_count()) : features;
    values = part.pipeline.predict_quantile(given, probability, Call(services_), side_headers_.of(sides));
  });
  if (std::ranges::any_of(values, [](double value) { return std::isnan(value); }))
    throw Failure(fmt::format("{} failed: it gave a quantile that is not a number", model().title()));
  return values;
}

PredictionStore Predictor::predict(const Copy& copy, const FeatureStore& features, const FeatureStore& sides) const {
  const Call call(services_);
  std::vector<PredictionStore> of_parts;
  WeightedPredictions weighted;
  for (const Loaded& part : copy.parts)
    weighted.emplace_back(of_parts.emplace_back(predict(part, features, sides, call)).view(), part.weight);
  PredictionStore predictions = file_.members.empty() ? std::move(of_parts.front()) : mixture_of(weighted);

  if (file_.outputs.scores && predictions.scores.empty()) add_scores(predictions);
  if (!std::isnan(file_.threshold)) apply_threshold(file_.threshold, predictions);
  if (copy.rule && features.row_count() > 0) {
    std::vector<const char*> names;
    for (const std::string& name : file_.schema.classes) names.push_back(name.c_str());
    apply_rule(as_loss(*copy.rule), {names, file_.state.class_shares}, predictions, call);
  }
  return predictions;
}

}  // namespace foldwise

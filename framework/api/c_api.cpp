#include <fmt/core.h>
#include <foldwise/foldwise.h>

#include <cstring>
#include <foldwise/foldwise.hpp>
#include <nlohmann/json.hpp>

#include "text/words.hpp"

namespace foldwise {
namespace {

using Json = nlohmann::json;

/// Takes options by name, and refuses any that nobody took.
class JsonOptions {
 public:
  explicit JsonOptions(const char* text)
      : options_(Json::parse(text == nullptr || *text == 0 ? "{}" : text, nullptr, false)) {
    if (!options_.is_object()) throw InvalidInput("the options are not a JSON object.");
  }

  template <class T>
  void take(const char* name, T& value) {
    known_.emplace_back(name);
    const auto found = options_.find(name);
    if (found == options_.end()) return;
    try {
      // An integer that was cut short or wrapped around no longer reads the same.
      found->get_to(value);
      if (!std::is_integral_v<T> || Json(value).dump() == found->dump()) return;
    } catch (const Json::exception&) {
      // Reported below, without the library's wording.
    }
    throw InvalidInput(fmt::format("the option {} has the wrong type or range: {}.", name, found->dump()));
  }

  /// `names` are in the order of the enumerators.
  template <class Enum>
  void take(const char* name, Enum& value, const std::vector<std::string>& names) {
    std::string text = names[static_cast<std::size_t>(value)];
    take(name, text);
    const auto found = std::find(names.begin(), names.end(), text);
    if (found == names.end()) throw InvalidInput(unknown_name(name, text, names));
    value = static_cast<Enum>(found - names.begin());
  }

  void finish() const {
    for (const auto& option : options_.items()) {
      if (std::find(known_.begin(), known_.end(), option.key()) == known_.end())
        throw InvalidInput(unknown_name("option", option.key(), known_));
    }
  }

 private:
  Json options_;
  std::vector<std::string> known_;
};

Registry registry_from(JsonOptions& options) {
  RegistryOptions registry;
  std::vector<std::string> plugins;
  options.take("plugins", plugins);
  options.take("cpu", registry.cpu);
  options.take("pin_blas", registry.pin_blas);
  registry.plugins.assign(plugins.begin(), plugins.end());
  return Registry(registry);
}

StudyOptions study_from(JsonOptions& options) {
  StudyOptions study;
  std::string journal;
  options.take("models", study.models);
  options.take("loss", study.loss);
  options.take("metrics", study.metrics);
  options.take("split", study.split);
  options.take("inner", study.inner);
  options.take("tune_rows", study.tune_rows);
  options.take("estimator", study.estimator);
  options.take("comparison", study.comparison);
  options.take("level", study.level);
  options.take("criteria", study.criteria);
  options.take("select", study.select);
  options.take("scale", study.scale, {"standard", "range", "none"});
  options.take("seed", study.seed);
  options.take("shortcuts", study.shortcuts);
  options.take("dry_run", study.dry_run);
  options.take("jobs", study.run.jobs);
  options.take("executor", study.run.executor, {"auto", "threads", "processes"});
  options.take("timeout", study.run.timeout);
  options.take("journal", journal);
  study.run.journal = journal;
  return study;
}

Matrix features_of(const fw_arrays* data) {
  if (data == nullptr || !FW_HAS(data, fw_arrays, times) || data->features == nullptr || data->rows <= 0 ||
      data->columns <= 0) {
    throw InvalidInput("the fw_arrays need their size, and at least one row and column of features.");
  }
  return {data->features, data->rows, data->columns};
}

Dataset dataset_from(const fw_arrays* data, JsonOptions& options) {
  using bridge::span_of;
  const Matrix features = features_of(data);
  Arrays arrays{features,
                span_of(data->targets, data->rows),
                {},
                span_of(data->weights, data->rows),
                span_of(data->groups, data->rows),
                span_of(data->times, data->rows)};
  options.take("names", arrays.names);
  options.take("categorical", arrays.categorical);
  options.take("task", arrays.task, {"detect", "classification", "regression"});
  options.take("positive", arrays.positive);
  return Dataset(arrays);
}

template <class Result>
std::string json_after_saving(const Result& result, const std::string& file) {
  if (!file.empty() && !result.run.dry_run) {
    if (!result.model) throw Failure("there is no model to save; run the study without \"save\" to see why.");
    result.model->save(file);
  }
  return to_json(result);
}

std::string run(const std::string& name, const fw_arrays* data, JsonOptions options, const fw_observer* observer) {
  const Registry registry = registry_from(options);
  const Dataset dataset = dataset_from(data, options);
  StudyOptions study = study_from(options);
  std::string file;
  if (name != "tune") options.take("save", file);
  options.finish();
  study.details = !file.empty();

  std::atomic<bool> cancel = false;
  if (observer != nullptr && FW_HAS(observer, fw_observer, progress) && observer->progress != nullptr) {
    study.run.cancel = &cancel;
    study.run.progress = [&](const Progress& progress) {
      if (observer->progress(observer->self, progress.tasks_done, progress.share_done) != 0) cancel = true;
      if (cancel) throw Cancelled();
    };
  }
  if (name == "compare") return json_after_saving(compare(registry, dataset, study), file);
  if (name == "fit") return json_after_saving(fit(registry, dataset, study), file);
  if (name == "tune") return to_json(tune(registry, dataset, study));
  throw InvalidInput(unknown_name("study", name, std::vector<std::string>{"compare", "tune", "fit"}));
}

std::string text_of(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace); }

std::string predict(const std::string& file, const fw_arrays* data, JsonOptions options) {
  const SavedModel model = SavedModel::load(registry_from(options), file);
  MatrixOptions columns;
  options.take("names", columns.names);
  options.take("words", columns.words);
  options.finish();
  const PredictResult found = model.predict(features_of(data), columns);
  Json result{
      {"format", 1}, {"warnings", found.warnings}, {"features", model.features()}, {"predictions", found.values}};
  if (found.class_count == 0) return text_of(result);
  result["classes"] = model.classes();
  for (Index row = 0; row < data->rows; ++row) {
    const Prediction one = found.view()[row];
    result["predictions"][row] = model.classes()[static_cast<Index>(one.value)];
    for (const auto& [key, values] : {std::pair{"scores", one.scores}, {"probabilities", one.probabilities}}) {
      if (!values.empty()) result[key].push_back(std::vector(values.begin(), values.end()));
    }
  }
  return text_of(result);
}

/// The SDK's guard turns exceptions into statuses; the context that it needs here only keeps the reason.
template <class Work>
fw_status answer(char** json, const Work& work) noexcept {
  if (json == nullptr) return FW_INVALID;
  *json = nullptr;
  const fw_context context{
      .size = sizeof(fw_context), .host = json, .fail = [](const fw_context* self, const char* reason) {
        *static_cast<char**>(self->host) = strdup(text_of({{"format", 1}, {"error", reason}}).c_str());
      }};
  return bridge::guard(&context, [&] {
    if ((*json = strdup(work().c_str())) == nullptr) throw std::bad_alloc();
  });
}

}  // namespace
}  // namespace foldwise

fw_status fw_run(const char* study, const fw_arrays* data, const char* options, const fw_observer* observer,
                 char** json) {
  using namespace foldwise;
  return answer(json, [&] { return run(bridge::or_empty(study), data, JsonOptions(options), observer); });
}

fw_status fw_predict(const char* model_file, const fw_arrays* data, const char* options, char** json) {
  using namespace foldwise;
  return answer(json, [&] { return predict(bridge::or_empty(model_file), data, JsonOptions(options)); });
}

void fw_free(char* json) { std::free(json); }

// fw_run and fw_predict, which need no handles.
#include <foldwise/foldwise.h>

#include "api/c/handles.hpp"
#include "api/c/json_options.hpp"
#include "text/words.hpp"

namespace foldwise {
namespace {

Matrix features_of(const fw_arrays* data) {
  if (data == nullptr || !FW_HAS(data, fw_arrays, times) || data->features == nullptr || data->rows <= 0 ||
      data->columns <= 0) {
    throw InvalidInput("the fw_arrays need their size, and at least one row and column of features.");
  }
  return {data->features, data->rows, data->columns};
}

Dataset dataset_from(const fw_arrays* data, const std::vector<std::string>& names, const Roles& roles) {
  using bridge::span_of;
  const Matrix features = features_of(data);
  return Dataset({.features = features,
                  .targets = span_of(data->targets, data->rows),
                  .names = names,
                  .weights = span_of(data->weights, data->rows),
                  .groups = span_of(data->groups, data->rows),
                  .times = span_of(data->times, data->rows),
                  .categorical = roles.categorical,
                  .task = roles.task,
                  .positive = roles.positive,
                  .sides = roles.sides,
                  .dates = roles.dates});
}

template <class Result>
std::string json_after_saving(const Result& result, const std::string& file) {
  if (!file.empty() && !result.run.dry_run) {
    if (!result.model) throw Failure(compose("there is no model to save; run the study without [save] to see why."));
    result.model->save(file);
  }
  return to_json(result);
}

std::string run(const std::string& name, const fw_arrays* data, const char* json, const fw_observer* observer) {
  const OptionValues options =
      options_from_json(json, name == "tune" ? taker::c_study : taker::c_study | taker::c_saving);
  const Registry registry(options.registry);
  const Dataset dataset = dataset_from(data, options.matrix.names, registry.roles_for(options.study, options.roles));
  StudyOptions study = options.study;
  study.details = !options.save.empty();

  std::atomic<bool> cancel = false;
  if (observer != nullptr && FW_HAS(observer, fw_observer, progress) && observer->progress != nullptr) {
    study.run.cancel = &cancel;
    study.run.progress = [&](const Progress& progress) {
      if (observer->progress(observer->self, progress.tasks_done, progress.share_done) != 0) cancel = true;
      if (cancel) throw Cancelled();
    };
  }
  if (name == "compare") return json_after_saving(compare(registry, dataset, study), options.save);
  if (name == "fit") return json_after_saving(fit(registry, dataset, study), options.save);
  if (name == "tune") return to_json(tune(registry, dataset, study));
  throw InvalidInput(unknown_name("study", name, std::vector<std::string>{"compare", "tune", "fit"}));
}

std::string predict_arrays(const std::string& file, const fw_arrays* data, const char* json) {
  const OptionValues options = options_from_json(json, taker::c_predict);
  const SavedModel model = SavedModel::load(Registry(options.registry), file);
  const PredictResult found = model.predict(features_of(data), options.matrix);
  nlohmann::json result{
      {"format", 1}, {"warnings", found.warnings}, {"features", model.features()}, {"predictions", found.values}};
  if (!model.sides().empty()) result["side_columns"] = model.sides();
  if (found.class_count == 0) return json_text(result);
  result["classes"] = model.classes();
  for (Index row = 0; row < data->rows; ++row) {
    const Prediction one = found.view()[row];
    result["predictions"][row] = model.classes()[static_cast<Index>(one.value)];
    for (const auto& [key, values] : {std::pair{"scores", one.scores}, {"probabilities", one.probabilities}}) {
      if (!values.empty()) result[key].push_back(std::vector(values.begin(), values.end()));
    }
  }
  return json_text(result);
}

/// Sets `*json` to the result of `work`, or to the reason why it failed.
fw_status answer(char** json, const std::function<std::string()>& work) noexcept {
  if (json == nullptr) return FW_INVALID;
  const fw_status status = make_text(json, [&] {
    const SpellingScope keywords(Spelling::keywords);
    return with_spelled_errors(work);
  });
  if (status != FW_OK) make_text(json, [] { return json_text({{"format", 1}, {"error", fw_last_error()}}); });
  return status;
}

}  // namespace
}  // namespace foldwise

fw_status fw_run(const char* study, const fw_arrays* data, const char* options, const fw_observer* observer,
                 char** json) {
  using namespace foldwise;
  return answer(json, [&] { return run(bridge::or_empty(study), data, options, observer); });
}

fw_status fw_predict(const char* model_file, const fw_arrays* data, const char* options, char** json) {
  using namespace foldwise;
  return answer(json, [&] { return predict_arrays(bridge::or_empty(model_file), data, options); });
}

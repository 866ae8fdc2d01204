#include <fmt/core.h>

#include "api/c/handles.hpp"
#include "api/c/json_options.hpp"
#include "saved/predictor.hpp"
#include "system/blas.hpp"
#include "system/out_folder.hpp"
#include "text/words.hpp"

namespace foldwise {
namespace {

const SavedModel& model_of(const fw_saved_model* model) { return required(model, "the model").model; }

/// The columns of `rows` that come as words, by the names that the model has for them.
MatrixOptions words_of_matrix(const SavedModel& model, const Matrix& rows) {
  MatrixOptions options;
  if (rows.texts == nullptr || rows.rows == 0) return options;
  const Schema& schema = model.predictor().file().schema;
  const Index features = std::ssize(schema.features);
  const std::vector<std::string> sides = model.sides();
  // The model refuses a matrix of another width.
  for (Index column = 0; column < std::min(rows.columns, features + std::ssize(sides)); ++column) {
    if (rows.texts[column] == nullptr) continue;
    std::vector<std::string>& words =
        options.words[column < features ? schema.features[column].name : sides[column - features]];
    for (Index row = 0; row < rows.rows; ++row)
      words.emplace_back(bridge::or_empty(rows.texts[row * rows.columns + column]));
  }
  return options;
}

void copy_output(const std::vector<double>& found, double* wanted, std::string_view name) {
  if (wanted == nullptr) return;
  if (found.empty()) throw InvalidInput(fmt::format("this model gives no {}. Leave that array NULL.", name));
  std::ranges::copy(found, wanted);
}

void predict_matrix(const SavedModel& model, const Matrix& rows, const fw_predictions& wanted, char** warnings) {
  const Index classes = std::ssize(model.classes());
  // The values alone need no room for classes, so a caller who wants only those need not count them.
  const bool is_by_class = classes > 0 && (wanted.scores != nullptr || wanted.probabilities != nullptr);
  if (wanted.count != rows.rows || (is_by_class && wanted.class_count != classes)) {
    throw InvalidInput(fmt::format("the fw_predictions must have room for {}{}.", counted(rows.rows, "row"),
                                   is_by_class ? " and " + counted(classes, "class") : ""));
  }
  if (rows.rows <= 0) return;
  const MatrixOptions options = words_of_matrix(model, rows);
  if (!rows.is_sparse() && std::ssize(options.words) < rows.columns) required(rows.values, "the array of values");
  const OneBlasThread for_now;
  const PredictResult found = model.predict(rows, options);
  copy_output(found.values, wanted.values, "values");
  copy_output(found.scores, wanted.scores, "scores");
  copy_output(found.probabilities, wanted.probabilities, "probabilities");
  std::string lines;
  for (const std::string& warning : found.warnings) lines += warning + '\n';
  if (warnings != nullptr && !lines.empty()) *warnings = copy_for_caller(lines);
}

}  // namespace
}  // namespace foldwise

int32_t fw_is_model_file(const char* file) {
  bool is_model = false;
  foldwise::status_of([&] { is_model = file != nullptr && foldwise::SavedModel::is_model_file(file); });
  return is_model ? 1 : 0;
}

fw_status fw_model_load(const fw_registry* registry, const char* file, fw_saved_model** model) {
  using namespace foldwise;
  return make_handle(model, [&] {
    return fw_saved_model{SavedModel::load(required(registry, "the registry").registry, &required(file, "the file"))};
  });
}

fw_status fw_model_save(const fw_saved_model* model, const char* file) {
  using namespace foldwise;
  return status_of([&] {
    require_place_for_model(&required(file, "the file"), {}, {});
    model_of(model).save(file);
  });
}

fw_status fw_model_from_bytes(const fw_registry* registry, const char* bytes, int64_t count, fw_saved_model** model) {
  using namespace foldwise;
  return make_handle(model, [&] {
    const std::string_view content(&required(bytes, "the array of bytes"), std::max<Index>(count, 0));
    return fw_saved_model{SavedModel::from_bytes(required(registry, "the registry").registry, content)};
  });
}

fw_status fw_model_bytes(const fw_saved_model* model, char** bytes, int64_t* count) {
  using namespace foldwise;
  return make_text(bytes, [&] {
    std::string content = model_of(model).bytes();
    required(count, "the place for the count") = std::ssize(content);
    return content;
  });
}

fw_status fw_model_json(const fw_saved_model* model, char** json) {
  using namespace foldwise;
  return make_text(json, [&] {
    const ModelFile& file = model_of(model).predictor().file();
    std::vector<std::string> members;
    for (const ModelFile& member : file.members) members.push_back(member.model.first);
    return json_text({{"model", file.model.first},
                      {"members", members},
                      {"target", file.schema.target},
                      {"features", model->model.features()},
                      {"side_columns", model->model.sides()},
                      {"classes", file.schema.classes},
                      {"scores", file.outputs.scores},
                      {"probabilities", file.outputs.probabilities}});
  });
}

fw_status fw_model_inspect(const fw_saved_model* model, fw_result** result) {
  using namespace foldwise;
  return make_handle(result, [&] { return fw_result::reporting(model_of(model).inspect()); });
}

fw_status fw_model_inspect_file(const fw_registry* registry, const char* file, fw_result** result) {
  using namespace foldwise;
  return make_handle(result, [&] {
    return fw_result::reporting(
        SavedModel::inspect(required(registry, "the registry").registry, &required(file, "the file")));
  });
}

fw_status fw_model_predict(const fw_saved_model* model, const fw_table* table, const char* options,
                           fw_result** result) {
  using namespace foldwise;
  return make_handle(result, [&] {
    const OneBlasThread for_now;
    OptionValues given = handle_options_from_json(options, taker::predict).values;
    given.predict.read = given.read;
    PredictResult found = predict(model_of(model), required(table, "the table").table, given.predict);
    std::vector<std::string> warnings = std::move(found.warnings);
    return fw_result{.predictions = std::move(found), .warnings = std::move(warnings)};
  });
}

fw_status fw_model_predict_matrix(const fw_saved_model* model, const fw_matrix* rows, const fw_predictions* predictions,
                                  char** warnings) {
  using namespace foldwise;
  if (warnings != nullptr) *warnings = nullptr;
  return status_of([&] {
    predict_matrix(model_of(model), bridge::from_c(required(rows, "the matrix")),
                   required(predictions, "the fw_predictions"), warnings);
  });
}

void fw_model_free(fw_saved_model* model) { delete model; }

#include <fmt/core.h>

#include <algorithm>
#include <foldwise/host/saved_model.hpp>

#include "data/casting.hpp"
#include "data/matching.hpp"
#include "data/read/reader.hpp"
#include "saved/matrix_input.hpp"
#include "saved/predictor.hpp"
#include "system/threads.hpp"
#include "text/csv.hpp"
#include "text/numbers.hpp"

namespace foldwise {
namespace {

std::string header_line(const Table& table, std::span<const Index> kept, const Schema& schema, bool probabilities) {
  std::string line;
  for (const Index column : kept) line += csv_cell(table.columns[column].name) + ',';
  line += "prediction";
  for (const std::string& name : schema.classes) line += probabilities ? ',' + csv_cell("p_" + name) : "";
  return line + '\n';
}

std::string prediction_lines(const Table& table, std::span<const Index> kept, const Schema& schema,
                             const Predictions& predictions) {
  std::string lines;
  Fields fields;
  for (Index row = 0; row < table.rows; ++row) {
    if (!kept.empty()) table.spell(row, fields);
    for (const Index column : kept) lines += csv_cell(fields.cells[column]) + ',';
    const Prediction prediction = predictions[row];
    lines += schema.classes.empty() ? exact_text(prediction.value)
                                    : csv_cell(schema.classes[static_cast<Index>(prediction.value)]);
    for (const double probability : prediction.probabilities) lines += ',' + exact_text(probability);
    lines += '\n';
  }
  return lines;
}

std::vector<std::string> predict_file(const Predictor& predictor, const std::filesystem::path& file,
                                      const PredictOptions& options,
                                      const std::function<void(std::string_view)>& write) {
  const Schema& schema = predictor.file().schema;
  ReadOptions reading = options.read;
  reading.na.insert(reading.na.end(), schema.missing_words.begin(), schema.missing_words.end());
  TableReader reader(file, reading, TableReader::Mode::pieces, schema.form);
  std::vector<Feature> features = schema.features;
  FeatureMatcher matcher(features);
  Remarks remarks;
  for (bool first = true; !reader.done(); first = false) {
    const Table table = reader.next();
    remarks.append(table.remarks);
    const Indices kept = listed_columns(table, options.keep, "--keep");
    const Buffer raw(table.rows * std::ssize(features));
    matcher.match(table, first_indices(table.rows), raw.data());
    PredictionStore predictions = predictor.predict({raw.data(), table.rows, std::ssize(features)});
    if (!options.probabilities) predictions.probabilities.clear();
    if (first) write(header_line(table, kept, schema, options.probabilities));
    write(prediction_lines(table, kept, schema, predictions.view()));
  }
  matcher.report(remarks);
  remarks.warnings.insert(remarks.warnings.end(), remarks.notes.begin(),
                          std::unique(remarks.notes.begin(), remarks.notes.end()));
  return remarks.warnings;
}

}  // namespace

SavedModel SavedModel::load(const Registry& registry, const std::filesystem::path& file) {
  const std::string bytes = read_file(file);
  try {
    const auto predictor = std::make_shared<const Predictor>(registry.catalog(), parse_model(bytes));
    predictor->load();
    return SavedModel(predictor);
  } catch (const std::runtime_error& error) {
    throw InvalidInput(fmt::format("{}: {}", file.string(), error.what()));
  }
}

void SavedModel::save(const std::filesystem::path& file) const {
  write_atomically(file, model_bytes(predictor_->file()));
}

std::vector<std::string> SavedModel::features() const {
  std::vector<std::string> names;
  for (const Feature& feature : predictor_->file().schema.features) names.push_back(feature.name);
  return names;
}

const std::vector<std::string>& SavedModel::classes() const { return predictor_->file().schema.classes; }

PredictResult SavedModel::predict(const Matrix& features, const MatrixOptions& options) const {
  Remarks remarks;
  const std::vector<Feature>& known = predictor_->file().schema.features;
  const std::vector<double> raw = match_matrix(known, features, options, remarks);
  return {predictor_->predict({raw.data(), features.rows, std::ssize(known)}), std::move(remarks.warnings)};
}

std::vector<std::string> SavedModel::predict(const std::filesystem::path& file, const PredictOptions& options,
                                             const std::function<void(std::string_view)>& write) const {
  if (options.probabilities && !predictor_->file().outputs.probabilities) {
    throw InvalidInput(classes().empty() ? "--probabilities needs a model of classes, and this one predicts numbers."
                                         : fmt::format("this {} model gives no probabilities.\nFit it again with "
                                                       "--metric log, which asks for them, or choose another model.",
                                                       predictor_->file().model.first));
  }
  std::vector<std::string> warnings;
  with_threads(options.read.jobs, [&] {
    require_memory(100e6, "predicting", "Lower --jobs.", thread_reservation * thread_count());
    warnings = predict_file(*predictor_, file, options, write);
  });
  return warnings;
}

}  // namespace foldwise

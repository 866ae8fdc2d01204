#include "saved/file_input.hpp"

#include <algorithm>

#include "data/casting.hpp"
#include "data/matching.hpp"
#include "data/read/reader.hpp"
#include "options/messages.hpp"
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

}  // namespace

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
    const Indices kept = listed_columns(table, options.keep, compose("[keep]"));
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

}  // namespace foldwise

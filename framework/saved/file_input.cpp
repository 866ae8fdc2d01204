#include "saved/file_input.hpp"

#include <algorithm>
#include <set>

#include "data/column_roles.hpp"
#include "data/matching.hpp"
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

std::string prediction_lines(const Table& table, std::span<const Index> kept, const Schema& schema, Index first_row,
                             const Predictions& predictions) {
  std::string lines;
  for (Index row = 0; row < predictions.count(); ++row) {
    for (const Index column : kept) lines += csv_cell(table.columns[column].written[first_row + row]) + ',';
    const Prediction prediction = predictions[row];
    lines += schema.classes.empty() ? exact_text(prediction.value)
                                    : csv_cell(schema.classes[static_cast<Index>(prediction.value)]);
    for (const double probability : prediction.probabilities) lines += ',' + exact_text(probability);
    lines += '\n';
  }
  return lines;
}

/// Columns that are copied to the output, and those of categorical features, are wanted as they were written.
TableRequest request_for(const Indices& kept, const Schema& schema, const Indices& feature_columns) {
  std::set<Index> written(kept.begin(), kept.end());
  for (std::size_t feature = 0; feature < feature_columns.size(); ++feature) {
    if (schema.features[feature].categorical) written.insert(feature_columns[feature]);
  }
  return {{written.begin(), written.end()}};
}

}  // namespace

std::vector<std::string> predict_file(const Predictor& predictor, const std::filesystem::path& file,
                                      const PredictOptions& options,
                                      const std::function<void(std::string_view)>& write) {
  const Schema& schema = predictor.file().schema;
  const std::unique_ptr<TableSource> source = open_table(file, options.read, Reading::pieces, predictor.file().form);
  std::vector<Feature> features = schema.features;
  FeatureMatcher matcher(features);
  const Indices kept = listed_columns(source->header(), options.keep, compose("[keep]"));
  const TableRequest request = request_for(kept, schema, matcher.columns_in(source->header()));
  Remarks remarks;
  for (bool first = true; !source->done(); first = false) {
    const Table table = source->next(request);
    remarks.append(table.remarks);
    const FeatureStore rows({matcher.match(table, first_indices(table.rows))});
    // A row's scores and probabilities can outweigh its features many times.
    const Index block = 250'000 / (1 + std::ssize(schema.classes));
    for (Index start = 0; start < table.rows || start == 0; start += block) {
      PredictionStore predictions = predictor.predict(rows.slice(start, std::min(block, table.rows - start)));
      if (!options.probabilities) predictions.probabilities.clear();
      if (first && start == 0) write(header_line(table, kept, schema, options.probabilities));
      write(prediction_lines(table, kept, schema, start, predictions.view()));
    }
  }
  matcher.report(remarks, fate_of_new_levels(predictor.file()));
  remarks.warnings.insert(remarks.warnings.end(), remarks.notes.begin(),
                          std::unique(remarks.notes.begin(), remarks.notes.end()));
  return remarks.warnings;
}

}  // namespace foldwise

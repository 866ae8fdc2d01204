#include "saved/table_input.hpp"

#include <algorithm>
#include <cmath>

#include "data/column_roles.hpp"
#include "data/matching.hpp"
#include "options/messages.hpp"
#include "text/csv.hpp"
#include "text/numbers.hpp"
#include "text/words.hpp"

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

/// Reads the side columns of each piece. Unlike a feature, none can have a gap or a level that training never saw.
class SideReader {
 public:
  SideReader(const std::vector<Side>& sides, const TableHeader& header, const ReadOptions& options)
      : sides_(sides), features_(columns_of(sides)), matcher_(features_, options) {
    for (const Feature& side : features_) {
      if (header.find(side.name) >= 0) continue;
      throw InvalidInput(fmt::format(
          "{} lacks the column {}, which a parameter of the model names.\nAdd it, with a value in every row.",
          header.source, in_quotes(side.name)));
    }
    columns_ = matcher_.columns_in(header);
  }

  void add_needs(TableRequest& request) const {
    matcher_.add_needs(columns_, request);
    request.dense.insert(request.dense.end(), columns_.begin(), columns_.end());
  }
  void report(Remarks& remarks) const { matcher_.report(remarks); }

  /// It leaves the table's cells as they are.
  FeatureStore read(const Table& table, std::span<const Index> rows) {
    if (sides_.empty()) return {};
    std::vector<std::string> no_texts;
    FeatureStore::Columns found = matcher_.match(table, columns_, rows, no_texts);
    for (std::size_t side = 0; side < sides_.size(); ++side) {
      found.features[side] = Cells(found.features[side].values());
      require_usable(table, side, found.features[side]);
    }
    return FeatureStore({found});
  }

 private:
  void require_usable(const Table& table, std::size_t side, const Cells& cells) const {
    const Feature& known = sides_[side].column;
    for (Index row = 0; row < table.rows; ++row) {
      if (std::isnan(cells[row])) {
        throw InvalidInput(table.place(row, columns_[side]) +
                           ": the value is missing, but a parameter of the model names this column.\nFill it in, or "
                           "remove the row.");
      }
      if (known.categorical && cells[row] >= static_cast<double>(known.levels.size())) {
        throw InvalidInput(fmt::format(
            "{} is a level that training never saw, but a parameter of the model names this column.\nUse one of {}, or "
            "remove the row.",
            table.quote(row, columns_[side]), listing(known.levels, "or")));
      }
    }
  }

  const std::vector<Side>& sides_;
  std::vector<Feature> features_;
  FeatureMatcher matcher_;
  Indices columns_;
};

/// Takes one piece of a table, with the features and the side columns of its rows.
using PieceVisitor = std::function<void(const Table& table, const FeatureStore& rows, const FeatureStore& sides)>;

/// The tables have the text of the `kept` columns. Returns the warnings.
std::vector<std::string> for_each_piece(const ModelFile& model, TableSource& source, const ReadOptions& options,
                                        const Indices& kept, const PieceVisitor& visit) {
  std::vector<Feature> features = model.schema.features;
  FeatureMatcher matcher(features, options);
  const Indices columns = matcher.columns_in(source.header());
  SideReader side_reader(model.schema.sides, source.header(), options);
  TableRequest request{.written = kept, .dense = kept};
  matcher.add_needs(columns, request);
  side_reader.add_needs(request);
  Remarks remarks;
  while (!source.done()) {
    const Table table = source.next(request);
    remarks.append(table.remarks);
    const Indices every_row = first_indices(table.rows);
    const FeatureStore sides = side_reader.read(table, every_row);
    std::vector<std::string> texts;
    const FeatureStore cells({matcher.match(table, columns, every_row, texts)});
    visit(table, cells.with_texts(std::move(texts)), sides);
  }
  matcher.report(remarks, fate_of_new_levels(model));
  side_reader.report(remarks);
  remarks.warnings.insert(remarks.warnings.end(), remarks.notes.begin(),
                          std::unique(remarks.notes.begin(), remarks.notes.end()));
  return remarks.warnings;
}

}  // namespace

std::vector<std::string> predict_csv(const Predictor& predictor, TableSource& source, const PredictOptions& options,
                                     const std::function<void(std::string_view)>& write) {
  const Schema& schema = predictor.file().schema;
  const Indices kept = listed_columns(source.header(), options.keep, compose("[keep]"));
  bool has_header = false;
  const auto write_piece = [&](const Table& table, const FeatureStore& rows, const FeatureStore& sides) {
    // A row's scores and probabilities can outweigh its features many times.
    const Index block = 250'000 / (1 + std::ssize(schema.classes));
    for (Index start = 0; start < table.rows || start == 0; start += block) {
      const Index count = std::min(block, table.rows - start);
      PredictionStore predictions = predictor.predict(rows.slice(start, count), sides.slice(start, count));
      if (!options.probabilities) predictions.probabilities.clear();
      if (!std::exchange(has_header, true)) write(header_line(table, kept, schema, options.probabilities));
      write(prediction_lines(table, kept, schema, start, predictions.view()));
    }
  };
  return for_each_piece(predictor.file(), source, options.read, kept, write_piece);
}

std::vector<std::string> predict_table(const Predictor& predictor, TableSource& source, const ReadOptions& options,
                                       PredictionStore& all) {
  const auto keep_piece = [&](const Table& /*table*/, const FeatureStore& rows, const FeatureStore& sides) {
    all.append(predictor.predict(rows, sides).view());
  };
  return for_each_piece(predictor.file(), source, options, {}, keep_piece);
}

}  // namespace foldwise

#include "saved/table_input.hpp"

#include <algorithm>
#include <cmath>

#include "data/column_roles.hpp"
#include "data/matching.hpp"
#include "options/messages.hpp"
#include "read/cells.hpp"
#include "saved/feature_ranges.hpp"
#include "saved/input_watch.hpp"
#include "text/csv.hpp"
#include "text/numbers.hpp"
#include "text/words.hpp"

namespace foldwise {
namespace {

std::string header_line(const Table& table, std::span<const Index> kept, const Schema& schema,
                        const PredictOptions& options) {
  std::string line;
  for (const Index column : kept) line += csv_cell(table.columns[column].name) + ',';
  line += "prediction";
  for (const std::string& name : schema.classes) line += options.probabilities ? ',' + csv_cell("p_" + name) : "";
  if (!std::isnan(options.interval)) line += schema.classes.empty() ? ",low,high" : ",set";
  return line + '\n';
}

/// Joins the labels of a set with |. A | or a backslash inside a label is escaped with a backslash.
std::string set_text(const Schema& schema, std::span<const std::uint8_t> in_set) {
  std::string text;
  for (std::size_t label = 0; label < in_set.size(); ++label) {
    if (in_set[label] == 0) continue;
    if (!text.empty()) text += '|';
    for (const char letter : schema.classes[label]) {
      if (letter == '|' || letter == '\\') text += '\\';
      text += letter;
    }
  }
  return text;
}

std::string prediction_lines(const Table& table, std::span<const Index> kept, const Schema& schema, Index first_row,
                             const PredictResult& result) {
  const Predictions predictions = result.view();
  const std::size_t classes = schema.classes.size();
  std::string lines;
  for (Index row = 0; row < predictions.count(); ++row) {
    for (const Index column : kept) lines += csv_cell(table.columns[column].written[first_row + row]) + ',';
    const Prediction prediction = predictions[row];
    lines += schema.classes.empty() ? exact_text(prediction.value)
                                    : csv_cell(schema.classes[static_cast<Index>(prediction.value)]);
    for (const double probability : prediction.probabilities) lines += ',' + exact_text(probability);
    if (!result.low.empty()) lines += ',' + exact_text(result.low[row]) + ',' + exact_text(result.high[row]);
    if (!result.in_set.empty())
      lines += ',' + csv_cell(set_text(schema, std::span(result.in_set).subspan(row * classes, classes)));
    lines += '\n';
  }
  return lines;
}

/// Reads the side columns of each piece. Unlike a feature, none can have a gap or a level that training never saw.
class SideReader {
 public:
  SideReader(const std::vector<Side>& sides, const TableHeader& header, const ReadOptions& options)
      : features_(columns_of(sides)), matcher_(features_, options) {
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

  /// Copies the cells, since a side column may also be a feature, whose cells are matched afterwards.
  FeatureStore read(const Table& table, std::span<const Index> rows) {
    if (features_.empty()) return {};
    std::vector<std::string> no_texts;
    FeatureStore::Columns found = matcher_.match(table, columns_, rows, no_texts);
    for (std::size_t side = 0; side < features_.size(); ++side) {
      found.features[side] = Cells(found.features[side].values());
      require_usable(table, side, found.features[side]);
    }
    return FeatureStore({found});
  }

 private:
  void require_usable(const Table& table, std::size_t side, const Cells& cells) const {
    const Feature& known = features_[side];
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

  std::vector<Feature> features_;
  FeatureMatcher matcher_;
  Indices columns_;
};

/// Gives a clearer error for a row of units under the header: a first row that has words in two or more numeric
/// columns, and a number in none. Matching would refuse those words anyway.
void refuse_row_of_units(const Table& table, const std::vector<Feature>& features, const Indices& columns) {
  Indices with_words;
  for (std::size_t feature = 0; feature < features.size() && table.rows > 1; ++feature) {
    const TableColumn& column = table.columns[columns[feature]];
    if (!is_plain_number(features[feature]) || column.sparse) continue;
    if (column.numeric()) {
      if (!std::isnan(column.cells[0])) return;
      if (column.fault.starts_with(table.place(0, columns[feature]))) with_words.push_back(columns[feature]);
    } else if (const std::optional<std::string> word = column.word(0)) {
      if (read_cell(*word).kind == Cell::Kind::number) return;
      if (read_cell(*word).kind == Cell::Kind::text) with_words.push_back(columns[feature]);
    }
  }
  if (with_words.size() < 2) return;
  throw InvalidInput(table.place(0, with_words.front()) +
                     ": this row has words in the columns of numbers, and no number.\nIf it is a row of units or a "
                     "second header, remove it.");
}

/// Takes one piece of a table, with the features and the side columns of its rows.
using PieceVisitor = std::function<void(const Table& table, const FeatureStore& rows, const FeatureStore& sides)>;

/// Reads the source piece by piece, and calls `visit` for each. The `kept` columns also have their cells as they were
/// written. Returns the warnings.
std::vector<std::string> for_each_piece(const Predictor& predictor, TableSource& source, const ReadOptions& options,
                                        const Indices& kept, const PieceVisitor& visit) {
  const ModelFile& model = predictor.file();
  std::vector<Feature> features = model.schema.features;
  FeatureMatcher matcher(features, options);
  const Indices columns = matcher.columns_in(source.header());
  SideReader side_reader(model.schema.sides, source.header(), options);
  TableRequest request{.written = kept, .dense = kept};
  matcher.add_needs(columns, request);
  side_reader.add_needs(request);
  Remarks remarks;
  InputWatch watch(model, predictor.expectations());
  for (bool is_first = true; !source.done(); is_first = false) {
    const Table table = source.next(request);
    if (is_first) refuse_row_of_units(table, features, columns);
    remarks.append(table.remarks);
    const Indices every_row = first_indices(table.rows);
    const FeatureStore sides = side_reader.read(table, every_row);
    std::vector<std::string> texts;
    const FeatureStore cells({matcher.match(table, columns, every_row, texts)});
    watch.add(cells);
    visit(table, cells.with_texts(std::move(texts)), sides);
  }
  matcher.report(remarks, fate_of_new_levels(model));
  watch.report(remarks.warnings);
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
  const Answers answers(predictor, options.interval, options.threshold);
  bool has_header = false;
  const auto write_piece = [&](const Table& table, const FeatureStore& rows, const FeatureStore& sides) {
    // With many classes the probabilities take far more memory than the features, so a piece is predicted in blocks.
    const Index block = 250'000 / (1 + std::ssize(schema.classes));
    for (Index start = 0; start < table.rows || start == 0; start += block) {
      const Index count = std::min(block, table.rows - start);
      PredictResult predictions = answers.to(rows.slice(start, count), sides.slice(start, count));
      if (!options.probabilities) predictions.probabilities.clear();
      if (!std::exchange(has_header, true)) write(header_line(table, kept, schema, options));
      write(prediction_lines(table, kept, schema, start, predictions));
    }
  };
  return for_each_piece(predictor, source, options.read, kept, write_piece);
}

PredictResult predict_table(const Predictor& predictor, TableSource& source, const PredictOptions& options) {
  const Answers answers(predictor, options.interval, options.threshold);
  PredictResult all;
  const auto keep_piece = [&](const Table& /*table*/, const FeatureStore& rows, const FeatureStore& sides) {
    const PredictResult piece = answers.to(rows, sides);
    all.append(piece.view());
    all.low.insert(all.low.end(), piece.low.begin(), piece.low.end());
    all.high.insert(all.high.end(), piece.high.begin(), piece.high.end());
    all.in_set.insert(all.in_set.end(), piece.in_set.begin(), piece.in_set.end());
  };
  all.warnings = for_each_piece(predictor, source, options.read, {}, keep_piece);
  return all;
}

}  // namespace foldwise

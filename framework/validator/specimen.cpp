#include "validator/specimen.hpp"

#include <algorithm>
#include <cmath>
#include <foldwise/random.hpp>

#include "data/data.hpp"
#include "pipeline/outputs.hpp"
#include "pipeline/pipeline.hpp"
#include "registry/handles.hpp"

namespace foldwise {
namespace {

/// One of `count` numbers for each row.
Indices scattered(Index row_count, Index count) {
  Indices numbers = first_indices(row_count);
  for (Index& number : numbers) number %= count;
  Random(count).shuffle(numbers);
  return numbers;
}

}  // namespace

Excerpt excerpt_of(const Data& data) {
  Indices rows = first_indices(std::min<Index>(data.own_rows, 500));
  for (Index& row : rows) row = row * data.own_rows / std::ssize(rows);
  const Pipeline pipeline(data, rows, rows, {});
  const Matrix& features = pipeline.encoded_test();
  return {{features.values, features.values + features.rows * features.columns},
          gather<double>(data.targets, rows),
          gather<Index>(data.groups, rows),
          gather<double>(data.times, rows),
          data.schema.classes};
}

/// Of the classes and the columns, with the arrays of pointers in which they travel.
struct Specimen::Names {
  Names(std::vector<std::string> class_names, Index column_count) : classes(std::move(class_names)) {
    for (const std::string& name : classes) class_pointers.push_back(name.c_str());
    for (Index column = 1; column <= column_count; ++column) column_names.push_back('x' + std::to_string(column));
    for (const std::string& name : column_names)
      columns.push_back({sizeof(Column), name.c_str(), FW_COLUMN_NUMERIC, 0, 1, name.c_str(), 0});
    for (const Column& column : columns) column_pointers.push_back(&column);
  }

  std::vector<std::string> classes;
  std::vector<const char*> class_pointers;
  std::vector<std::string> column_names;
  std::vector<Column> columns;
  std::vector<const Column*> column_pointers;
};

Specimen::Specimen(const Excerpt& excerpt)
    : features(excerpt.features),
      targets(excerpt.targets),
      columns(std::ssize(features) / std::ssize(targets)),
      class_count(std::ssize(excerpt.classes)),
      made_up(false),
      names_(std::make_shared<const Names>(excerpt.classes, columns)) {}

Specimen::Specimen(Index row_count, Index column_count, Index classes, std::uint64_t seed)
    : columns(column_count), class_count(classes) {
  std::vector<std::string> class_names;
  for (Index label = 0; label < classes; ++label)
    class_names.emplace_back(1 + label / 26, static_cast<char>('a' + label % 26));
  names_ = std::make_shared<const Names>(std::move(class_names), columns);
  Random random(seed);
  for (Index row = 0; row < row_count; ++row) {
    const double shared = random.normal();
    double signal = 0.5 * random.normal();
    for (Index column = 0; column < columns; ++column) {
      signal += features.emplace_back(0.6 * shared + 0.8 * random.normal()) / static_cast<double>(column + 1);
    }
    const double band = classes == 2 ? (signal > 0 ? 1 : 0) : (signal > -0.6 ? 1 : 0) + (signal > 0.6 ? 1 : 0);
    targets.push_back(classes == 0 ? signal : band);
  }
}

Rows Specimen::rows() const { return {targets, weights, {}, groups, times, names_->class_pointers}; }

TrainingSet Specimen::training(Outputs outputs) const {
  return {matrix(), rows(), names_->column_pointers, outputs, loss ? std::optional(as_loss(*loss)) : std::nullopt};
}

Specimen Specimen::subset(std::span<const Index> positions) const {
  Specimen part = *this;
  part.features = gather<double>(features, positions, columns);
  part.targets = gather<double>(targets, positions);
  part.weights = gather<double>(weights, positions);
  part.groups = gather<Index>(groups, positions);
  part.times = gather<double>(times, positions);
  return part;
}

void Specimen::add_groups() { groups = scattered(std::ssize(targets), 30); }

void Specimen::add_times() {
  const Indices steps = scattered(std::ssize(targets), 60);
  times.assign(steps.begin(), steps.end());
}

void Specimen::declare_category(Index column, Index level_count) {
  auto names = std::make_shared<Names>(names_->classes, columns);
  for (Index other = 0; other < columns; ++other) {
    names->columns[other].kind = other == column ? FW_COLUMN_CATEGORY : names_->columns[other].kind;
    names->columns[other].level_count = other == column ? level_count : names_->columns[other].level_count;
  }
  names_ = std::move(names);
}

PredictionStore Specimen::predictions(std::span<const Index> positions, std::uint64_t seed) const {
  Random random(seed);
  PredictionStore store{class_count};
  const double mean = rows().mean(targets);
  const auto near = [&](double target) {
    return made_up ? target + 2 * random.normal() : std::lerp(target, mean, 0.1 + 0.8 * random.uniform());
  };
  for (const Index row : positions) {
    std::vector<double> odds(class_count);
    double total = 0;
    for (Index label = 0; label < class_count; ++label)
      total += odds[label] = std::exp(2 * random.normal() + (label == rows().label(row) ? 2 : 0));
    for (const double odd : odds) store.probabilities.push_back(odd / total);
    store.values.push_back(class_count == 0
                               ? near(targets[row])
                               : static_cast<double>(std::max_element(odds.begin(), odds.end()) - odds.begin()));
  }
  add_scores(store);
  return store;
}

DataSummary summary_of(Index rows, Index columns, Index class_count) {
  return {sizeof(DataSummary), rows, columns, class_count, static_cast<double>(columns), 1, 1};
}

Indices class_counts_of(const Description& description) {
  Indices counts;
  for (const auto& [count, capability] : {std::pair{0, can::regression}, {2, can::binary}, {3, can::multiclass}}) {
    if (description.has(capability)) counts.push_back(count);
  }
  return counts.empty() ? Indices{2} : counts;
}

}  // namespace foldwise

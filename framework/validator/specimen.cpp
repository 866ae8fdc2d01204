#include "validator/specimen.hpp"

#include <algorithm>
#include <cmath>
#include <foldwise/random.hpp>

#include "data/side_headers.hpp"
#include "pipeline/outputs.hpp"
#include "registry/handles.hpp"

namespace foldwise {
namespace {

/// A number below `count` for each row. Each is used about equally often, in a shuffled order.
Indices scattered(Index row_count, Index count) {
  Indices numbers = first_indices(row_count);
  for (Index& number : numbers) number %= count;
  Random(count).shuffle(numbers);
  return numbers;
}

std::vector<Heading> numbered_headings(Index count) {
  std::vector<Heading> headings;
  for (Index column = 1; column <= count; ++column) {
    const std::string name = 'x' + std::to_string(column);
    headings.push_back({name, name});
  }
  return headings;
}

}  // namespace

TextCells::TextCells(std::vector<std::string> texts) : texts_(std::move(texts)) {
  for (const std::string& text : texts_) pointers_.push_back(text.c_str());
}

void TextCells::overwrite() {
  for (std::string& text : texts_) std::fill(text.begin(), text.end(), '#');
}

/// The names of the classes and the columns, and the C arrays through which a component reads them.
struct Specimen::Names {
  Names(std::vector<std::string> class_names, std::vector<Heading> column_headings)
      : classes(std::move(class_names)), headings(std::move(column_headings)) {
    for (const std::string& name : classes) class_pointers.push_back(name.c_str());
    for (const Heading& one : headings)
      columns.push_back({sizeof(Column), one.name.c_str(), one.kind, 0, 1, one.source.c_str(), one.level_count});
    for (const Column& column : columns) column_pointers.push_back(&column);
  }

  std::vector<std::string> classes;
  std::vector<const char*> class_pointers;
  std::vector<Heading> headings;
  std::vector<Column> columns;
  std::vector<const Column*> column_pointers;
};

struct Specimen::Sides {
  explicit Sides(std::vector<Side> all) : sides(std::move(all)), headers(sides) {}

  std::vector<Side> sides;
  SideHeaders headers;
};

Specimen::Specimen(const Excerpt& excerpt)
    : features(excerpt.features),
      targets(excerpt.targets),
      columns(std::ssize(features) / std::ssize(targets)),
      class_count(std::ssize(excerpt.classes)),
      made_up(false),
      names_(std::make_shared<const Names>(excerpt.classes, numbered_headings(columns))) {}

Specimen::Specimen(Index row_count, Index column_count, Index classes, std::uint64_t seed)
    : columns(column_count), class_count(classes) {
  std::vector<std::string> class_names;
  for (Index label = 0; label < classes; ++label)
    class_names.emplace_back(1 + label / 26, static_cast<char>('a' + label % 26));
  names_ = std::make_shared<const Names>(std::move(class_names), numbered_headings(columns));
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

Matrix::Sides Specimen::sides() const {
  return {sides_ ? sides_->headers.of({}).columns : std::span<const fw_side* const>(), side_values.data()};
}

Matrix Specimen::matrix() const {
  const double* values = texts.pointers() == nullptr ? features.data() : nullptr;
  return {values, std::ssize(targets), columns, {}, texts.pointers(), sides()};
}

Rows Specimen::rows() const { return {targets, weights, {}, groups, times, names_->class_pointers, sides()}; }

TrainingSet Specimen::training(Outputs outputs) const {
  return {matrix(), rows(), names_->column_pointers, outputs, loss ? std::optional(as_loss(*loss)) : std::nullopt};
}

Specimen Specimen::subset(std::span<const Index> positions) const {
  Specimen part = *this;
  part.features = gather<double>(features, positions, columns);
  part.texts = TextCells(gather<std::string>(texts.texts(), positions, columns));
  part.side_values = gather<double>(side_values, positions, sides().count());
  part.targets = gather<double>(targets, positions);
  part.weights = gather<double>(weights, positions);
  part.groups = gather<Index>(groups, positions);
  part.times = gather<double>(times, positions);
  return part;
}

void Specimen::add_groups() {
  groups = scattered(std::ssize(targets), std::max<Index>(30, std::ssize(targets) / 4));
  side_values = gather<double>(side_values, groups, sides().count());
}

void Specimen::add_times() {
  const Indices steps = scattered(std::ssize(targets), 60);
  times.assign(steps.begin(), steps.end());
}

void Specimen::add_weights() {
  weights.clear();
  for (Index row = 0; row < std::ssize(targets); ++row) weights.push_back(0.5 + static_cast<double>(row % 3));
}

void Specimen::add_side(const Side& side, std::span<const double> cells) {
  std::vector<Side> all = sides_ ? sides_->sides : std::vector<Side>();
  const Index earlier = std::ssize(all);
  std::vector<double> values;
  for (Index row = 0; row < std::ssize(targets); ++row) {
    values.push_back(cells[row]);
    values.insert(values.end(), side_values.begin() + row * earlier, side_values.begin() + (row + 1) * earlier);
  }
  all.insert(all.begin(), side);
  side_values = std::move(values);
  sides_ = std::make_shared<const Sides>(std::move(all));
}

void Specimen::copy_sides(const Specimen& other) {
  Indices rows = first_indices(std::ssize(targets));
  for (Index& row : rows) row %= std::ssize(other.targets);
  side_values = gather<double>(other.side_values, rows, other.sides().count());
  sides_ = other.sides_;
}

void Specimen::set_column(Index column, const std::function<double(Index row, double value)>& cell) {
  for (Index row = 0; row < std::ssize(targets); ++row) {
    double& value = features[row * columns + column];
    value = cell(row, value);
  }
}

const std::vector<Heading>& Specimen::headings() const { return names_->headings; }

void Specimen::set_headings(std::vector<Heading> headings) {
  columns = std::ssize(headings);
  names_ = std::make_shared<const Names>(names_->classes, std::move(headings));
}

void Specimen::declare_category(Index column, Index level_count) {
  std::vector<Heading> changed = headings();
  changed[column].kind = FW_COLUMN_CATEGORY;
  changed[column].level_count = level_count;
  set_headings(std::move(changed));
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
  if (description.has(can::on_target)) return {0};
  Indices counts;
  for (const auto& [count, capability] : {std::pair{0, can::regression}, {2, can::binary}, {3, can::multiclass}}) {
    if (description.has(capability)) counts.push_back(count);
  }
  return counts.empty() ? Indices{2} : counts;
}

}  // namespace foldwise

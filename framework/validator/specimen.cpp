#include "validator/specimen.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <foldwise/random.hpp>

#include "pipeline/outputs.hpp"

namespace foldwise {

Specimen::Specimen(Index row_count, Index column_count, Index classes, std::uint64_t seed)
    : columns(column_count), class_count(classes) {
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

Rows Specimen::rows() const {
  static constexpr std::array<const char*, 3> names{"a", "b", "c"};
  return {targets, weights, {}, groups, times, std::span(names).first(class_count)};
}

TrainingSet Specimen::training(Outputs outputs) const {
  static constexpr std::array<Column, 4> known{{{sizeof(Column), "x1", FW_COLUMN_NUMERIC, 0, 1},
                                                {sizeof(Column), "x2", FW_COLUMN_NUMERIC, 0, 1},
                                                {sizeof(Column), "x3", FW_COLUMN_NUMERIC, 0, 1},
                                                {sizeof(Column), "x4", FW_COLUMN_NUMERIC, 0, 1}}};
  static constexpr std::array<const Column*, 4> pointers{known.data(), &known[1], &known[2], &known[3]};
  return {matrix(), rows(), std::span(pointers).first(columns), outputs};
}

Specimen Specimen::subset(std::span<const Index> positions) const {
  Specimen part(0, columns, class_count);
  part.features = gather<double>(features, positions, columns);
  part.targets = gather<double>(targets, positions);
  part.weights = gather<double>(weights, positions);
  return part;
}

PredictionStore Specimen::predictions(std::span<const Index> positions, std::uint64_t seed) const {
  Random random(seed);
  PredictionStore store{class_count};
  for (const Index row : positions) {
    std::vector<double> odds(class_count);
    double total = 0;
    for (Index label = 0; label < class_count; ++label)
      total += odds[label] = std::exp(2 * random.normal() + (label == rows().label(row) ? 2 : 0));
    for (const double odd : odds) store.probabilities.push_back(odd / total);
    store.values.push_back(class_count == 0
                               ? targets[row] + 2 * random.normal()
                               : static_cast<double>(std::max_element(odds.begin(), odds.end()) - odds.begin()));
  }
  add_scores(store);
  return store;
}

Indices class_counts_of(const Description& description) {
  Indices counts;
  for (const auto& [count, capability] : {std::pair{0, can::regression}, {2, can::binary}, {3, can::multiclass}}) {
    if (description.has(capability)) counts.push_back(count);
  }
  return counts.empty() ? Indices{2} : counts;
}

}  // namespace foldwise

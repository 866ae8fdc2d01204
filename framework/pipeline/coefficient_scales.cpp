#include "pipeline/coefficient_scales.hpp"

#include <cmath>
#include <map>

namespace foldwise {
namespace {

/// Calls visit(column, weight, value) for each cell of dense rows, and for each stored entry of sparse ones.
template <class Visit>
void visit_stored_cells(const TrainingSet& training, const Visit& visit) {
  for (Index row = 0; row < training.features.rows; ++row) {
    const double weight = training.rows.weight(row);
    if (training.features.is_sparse()) {
      const Matrix::Entries stored = training.features.entries(row);
      for (std::size_t entry = 0; entry < stored.values.size(); ++entry)
        visit(stored.columns[entry], weight, stored.values[entry]);
    } else {
      const std::span<const double> cells = training.row(row);
      for (Index column = 0; column < std::ssize(cells); ++column) visit(column, weight, cells[column]);
    }
  }
}

/// Weighted standard deviations. The variance's divisor is W - sum w^2 / W for the total weight W: n - 1 without
/// weights.
std::vector<double> deviation_of_each_column(const TrainingSet& training) {
  double total = 0;
  double squared_weights = 0;
  for (Index row = 0; row < training.features.rows; ++row) {
    total += training.rows.weight(row);
    squared_weights += training.rows.weight(row) * training.rows.weight(row);
  }
  struct Sums {
    double weight = 0;  ///< The weight of the stored cells. All other cells are 0.
    double mean = 0;
    double squares = 0;
  };
  std::vector<Sums> columns(training.features.columns);
  visit_stored_cells(training, [&](Index column, double weight, double value) {
    columns[column].weight += weight;
    columns[column].mean += weight / total * value;
  });
  visit_stored_cells(training, [&](Index column, double weight, double value) {
    columns[column].squares += weight * (value - columns[column].mean) * (value - columns[column].mean);
  });

  std::vector<double> deviations;
  for (Index column = 0; column < std::ssize(columns); ++column) {
    const auto& [weight, mean, squares] = columns[column];
    const double variance = (squares + (total - weight) * mean * mean) / (total - squared_weights / total);
    const double factor = training.features.is_sparse() ? training.features.factor(column) : 1;
    const Column& described = *training.columns[column];
    deviations.push_back(
        described.kind == FW_COLUMN_CATEGORY ? undefined : std::sqrt(variance) * std::abs(factor * described.scale));
  }
  return deviations;
}

}  // namespace

std::vector<double> column_deviations(const NamedNumbers& coefficients, const TrainingSet& training) {
  const std::vector<double> of_columns = deviation_of_each_column(training);
  // Names may repeat, since a feature may be called "intercept". The multimap keeps equal names in order, and each
  // entry is used once.
  std::multimap<std::string, double> by_name;
  const auto expect = [&](const std::string& prefix) {
    by_name.emplace(prefix + "intercept", undefined);
    for (std::size_t column = 0; column < of_columns.size(); ++column)
      by_name.emplace(prefix + training.columns[column]->name, of_columns[column]);
  };
  expect("");
  if (training.rows.class_count() > 2) {
    for (const auto& name : training.rows.class_names) expect(std::string(name) + ':');
  }

  std::vector<double> deviations;
  for (const auto& coefficient : coefficients) {
    const auto found = by_name.lower_bound(coefficient.first);
    if (found == by_name.end() || found->first != coefficient.first) return {};
    deviations.push_back(found->second);
    by_name.erase(found);
  }
  return deviations;
}

}  // namespace foldwise
